// Drops a pile of boxes in Box2D, and records each through libchicane.
// Usage: box2d-pile RECORDING BODIES FRAMES [FRAME BODY], where that body is nudged by one ulp.
#include <box2d/box2d.h>
#include <chicane/chicane.h>

#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

struct row {
    b2Vec2 position, velocity;
    float angle, spin;
    bool is_awake;
};

static const chicane_field_t fields[] = {
    CHICANE_FIELD(row, position.x, CHICANE_FLOAT, "m"),
    CHICANE_FIELD(row, position.y, CHICANE_FLOAT, "m"),
    CHICANE_FIELD(row, velocity.x, CHICANE_FLOAT, "m/s"),
    CHICANE_FIELD(row, velocity.y, CHICANE_FLOAT, "m/s"),
    CHICANE_FIELD(row, angle, CHICANE_FLOAT, "rad"),
    CHICANE_FIELD(row, spin, CHICANE_FLOAT, "rad/s"),
    CHICANE_FIELD(row, is_awake, CHICANE_UNSIGNED, nullptr),
};

static std::vector<b2Body *> build_pile(b2World &world, int count)
{
    b2BodyDef definition;
    b2PolygonShape box;
    box.SetAsBox(100, 1);
    world.CreateBody(&definition)->CreateFixture(&box, 0);
    box.SetAsBox(0.5F, 0.5F);
    definition.type = b2_dynamicBody;
    std::vector<b2Body *> bodies;
    for (int i = 0; i < count; i++) {
        // Rows of twenty, each a little askew, so that the pile tumbles.
        const int level = i / 20;
        definition.position.Set(1.3F * float(i % 20) + 0.37F * float(level % 3),
                                2 + 1.6F * float(level));
        definition.angle = 0.1F * float(i % 7);
        bodies.push_back(world.CreateBody(&definition));
        bodies.back()->CreateFixture(&box, 1);
    }
    return bodies;
}

int main(int argc, char *argv[])
{
    if (argc != 4 && argc != 6)
        return 2;
    b2World world({0, -10});
    const std::vector<b2Body *> bodies = build_pile(world, std::stoi(argv[2]));
    chicane_error_t error;
    chicane_recorder_t *recorder =
        chicane_recorder_open(argv[1], "body", fields, sizeof fields / sizeof *fields, 0, &error);
    for (int frame = 0; frame < std::stoi(argv[3]); frame++) {
        world.Step(1.0F / 60, 8, 3);
        if (argc == 6 && frame == std::stoi(argv[4])) {
            b2Body *body = bodies.at(std::stoul(argv[5]));
            const b2Vec2 position = body->GetPosition();
            body->SetTransform({std::nextafter(position.x, INFINITY), position.y},
                               body->GetAngle());
        }
        for (size_t id = 0; id < bodies.size(); id++) {
            const b2Body *body = bodies[id];
            const row state = {body->GetPosition(), body->GetLinearVelocity(), body->GetAngle(),
                               body->GetAngularVelocity(), body->IsAwake()};
            chicane_recorder_write(recorder, frame, int64_t(id), &state, nullptr);
        }
    }
    if (chicane_recorder_close(recorder, &error) != CHICANE_OK)
        std::fprintf(stderr, "%s\n", error.message);
    return error.status == CHICANE_OK ? 0 : 1;
}
