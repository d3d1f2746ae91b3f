#include "engine/stunt/lap_progress.h"
#include "lib/ui/route_aids.h"
#include "tests/support/fixture.h"

START_TEST(a_straight_course_is_one_line_up_the_map)
{
    static route_map_t map;
    fixture_t *race =
        fixture_start_stunt(STUNT_TRACK("straight, straight, straight, straight, finish"), 1);
    route_map_make(&map, &race->setup.track.world);
    ck_assert_uint_eq(map.line_count, 1);
    ck_assert(map.lines[0][0] == 0 && map.lines[0][2] == 0);
    ck_assert_int_eq(map.lines[0][1], -map.lines[0][3]);
    assert_between(map.lines[0][1], ROUTE_MAP_SIDE * HUD_PIXEL / 3, ROUTE_MAP_SIDE * HUD_PIXEL / 2);
    fixture_free(race);
}
END_TEST

START_TEST(the_arrow_points_at_the_route_from_either_side)
{
    fixture_t *race = fixture_start_stunt(STUNT_TRACK("straight, straight, finish"), 1);
    const int32_t side = _i == 0 ? -1 : 1;
    angle_t turn = 0;
    ck_assert(!route_find_way_back(&race->setup, &race->state, 0, &turn));
    race->stunt->body.x += side * 50 * METRE;
    fixture_hold(race, (input_t){0}, ASTRAY_TICKS + 1);
    ck_assert(route_find_way_back(&race->setup, &race->state, 0, &turn));
    assert_between(-side * turn, DEGREES(40), DEGREES(100));
    fixture_hold(race, (input_t){.buttons = BUTTON_RESET}, 2);
    ck_assert(!route_find_way_back(&race->setup, &race->state, 0, &turn));
    fixture_free(race);
}
END_TEST

void route_aids_tests(TCase *tests)
{
    tcase_add_test(tests, a_straight_course_is_one_line_up_the_map);
    tcase_add_loop_test(tests, the_arrow_points_at_the_route_from_either_side, 0, 2);
}
