/* Where the car is on the course. */
#include "engine/hud/hud.h"
#include "engine/race/race.h"
#include "engine/road/course.h"

enum {
    MAP_RIGHT = -HUD_MARGIN * HUD_PIXEL,
    MAP_WIDTH = 52 * HUD_PIXEL,
    MAP_FOOT = 204 * HUD_PIXEL,
    MAP_HEIGHT = 34 * HUD_PIXEL,
    UNREACHED = -1,
};

/* Stages are set out in rows, by the most stages that can come before them. */
typedef struct {
    int32_t x[MAX_STAGES], y[MAX_STAGES];
    int32_t levels[MAX_STAGES];
} plan_t;

static void lay_out(plan_t *plan, const setup_t *setup)
{
    const int32_t count = setup->track.header->stage_count;
    int32_t sizes[MAX_STAGES] = {0};
    int32_t deepest = 1;
    int32_t widest = 2;
    for (int32_t i = 0; i < MAX_STAGES; i++)
        plan->levels[i] = i == setup->event.stage ? 0 : UNREACHED;
    for (int32_t i = 0; i < count; i++) {
        const int32_t level = plan->levels[i];
        if (level == UNREACHED)
            continue;
        for (int32_t side = -1; side <= 1; side += 2) {
            const int32_t next = course_next(setup, i, side);
            if (next != i)
                plan->levels[next] = max32(plan->levels[next], level + 1);
        }
        plan->x[i] = sizes[level]++;
        deepest = max32(deepest, level);
        widest = max32(widest, sizes[level]);
    }
    for (int32_t i = 0; i < count; i++) {
        if (plan->levels[i] != UNREACHED) {
            plan->x[i] =
                MAP_RIGHT - MAP_WIDTH / 2 +
                (2 * plan->x[i] + 1 - sizes[plan->levels[i]]) * MAP_WIDTH / (2 * (widest - 1));
            plan->y[i] = MAP_FOOT - MAP_HEIGHT * plan->levels[i] / deepest;
        }
    }
}

static void add_link(scene_t *scene, const plan_t *plan, int32_t from, int32_t to, int32_t width,
                     hud_ink_t ink)
{
    if (plan->levels[from] != UNREACHED && plan->levels[to] != UNREACHED)
        hud_line(scene, HUD_RIGHT,
                 (int32_t[4]){plan->x[from], plan->y[from], plan->x[to], plan->y[to]}, width, ink);
}

static void add_route_map(scene_t *scene, const setup_t *setup, const road_car_t *car)
{
    plan_t plan = {0};
    lay_out(&plan, setup);
    add_link(scene, &plan, car->body.stage, car->body.stage, 40, INK_RED);
    int32_t forks = 0;
    for (int32_t stage = setup->event.stage; stage < car->body.stage;) {
        const int32_t next =
            course_next(setup, stage, car->handling.route >> min32(forks, MAX_FORKS) & 1);
        forks += stage_has_fork(&setup->track.stages[stage]);
        add_link(scene, &plan, stage, next, 20, INK_GOLD);
        stage = next != stage ? next : MAX_STAGES;
    }
    for (int32_t stage = 0; stage < setup->track.header->stage_count; stage++) {
        for (int32_t side = -1; side <= 1; side += 2)
            add_link(scene, &plan, stage, course_next(setup, stage, side), 10, INK_WHITE);
    }
}

static void add_progress(scene_t *scene, const frame_spec_t *spec)
{
    enum { LEFT = MAP_RIGHT - MAP_WIDTH, Y = 211 * HUD_PIXEL };
    const setup_t *setup = spec->setup;
    const length_t length = race_lap_length(setup, race_lap_stage(spec->before, setup, spec->car));
    const bool has_finished = spec->before->cars[spec->car].timing.status == STATUS_FINISHED;
    const length_t distance =
        has_finished ? length : race_lap_distance(spec->before, setup, spec->car);
    const int32_t x = LEFT + fixed_mul(MAP_WIDTH, fixed_share(distance, length));
    hud_line(scene, HUD_RIGHT, (int32_t[4]){LEFT, Y + 12, x, Y + 12}, 20, INK_GOLD);
    hud_line(scene, HUD_RIGHT, (int32_t[4]){LEFT, Y + 12, MAP_RIGHT, Y + 12}, 20, INK_DIM);
}

void hud_add_map(scene_t *scene, const frame_spec_t *spec)
{
    const setup_t *setup = spec->setup;
    const timing_t *timing = &spec->before->cars[spec->car].timing;
    const bool has_map = !scene->detail->has_plain_hud && setup->event.mode == MODE_ARCADE &&
                         track_has_forks(&setup->track);
    const int32_t number = setup->event.mode == MODE_TRIAL
                               ? setup->event.stage + 1
                               : timing->laps + (timing->status != STATUS_FINISHED);
    hud_string_t label = {0};
    hud_string_add(&label, "STAGE ");
    hud_string_add_number(&label, number, 1);
    if (simulation_of(setup->event.simulation)->has_stages)
        hud_text(scene, HUD_RIGHT, -HUD_MARGIN, has_map ? 163 : 206, 6, INK_WHITE, label.text);
    add_progress(scene, spec);
    if (has_map)
        add_route_map(scene, setup, &spec->before->road.cars[spec->car]);
}
