/* Pictures of stunt tracks. */
#include "engine/math/random.h"
#include "lib/render/machine_renderer.h"
#include "tests/support/fixture.h"

static const char stunts[] =
    STUNT_TRACK("straight, loop, straight, ramp, {model: ramp, reversed: yes, gap: yes}, "
                "bank-left-up, banked-right, {model: bank-right-up, reversed: yes}, corkscrew, "
                "tunnel, finish, {at: [3, 10], to: [3, 20], model: trees}");

static void drive_on(fixture_t *race, ticks_t ticks)
{
    ai_t ai;
    ai_start(&ai, AI_PLANNER, &race->setup, 0);
    for (ticks_t tick = 0; tick < ticks; tick++)
        fixture_hold(race, ai_drive(&ai, &race->setup, &race->state), 1);
}

/* A change of paint shows only where the car does. */
START_TEST(the_followed_car_is_always_in_the_picture)
{
    static const view_t views[] = {VIEW_CHASE, VIEW_RAISED, VIEW_TV};
    fixture_t *race = fixture_start_stunt(stunts, 1);
    machine_renderer_t model = machine_renderer_open((machine_t)(_i / 3), CONSOLE_WIDTH,
                                                     CONSOLE_HEIGHT, TELEVISION_NTSC, NULL);
    const frame_spec_t spec = {&race->setup, &race->state, &race->state, .view = views[_i % 3],
                               .hud.is_hidden = true};
    while (race->timing->status == STATUS_RACING) {
        drive_on(race, 20);
        uint64_t hashes[2];
        for (size_t i = 0; i < 2; i++) {
            race->setup.entrants[0].trim.paint = i == 0 ? 0xFF00FF : 0x00FFFF;
            machine_renderer_draw(&model, &spec);
            hashes[i] = picture_hash(&model.picture);
        }
        ck_assert_msg(hashes[0] != hashes[1], "not at tick %d", (int)race->state.race.tick);
    }
    machine_renderer_close(&model);
    fixture_free(race);
}
END_TEST

START_TEST(vector_and_plain_toolkits_give_the_same_vista)
{
    fixture_t *race = fixture_start_stunt(stunts, 1);
    uint32_t random = random_stream(11, (uint32_t)_i);
    drive_on(race, 150 * _i);
    fixture_compare_toolkits(race, _i, &random);
    fixture_free(race);
}
END_TEST

void stunt_scene_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_followed_car_is_always_in_the_picture, 0, 3 * MACHINE_COUNT);
    add_vector_tests(tests, vector_and_plain_toolkits_give_the_same_vista, 12);
}
