/* Compiling stunt tracks. */
#include "engine/stunt/route.h"
#include "formats/content/track_file.h"
#include "tests/unit/fixture.h"

static const struct {
    const char *track, *complaint;
} flawed[] = {
    {"name: T\ntiles: [{at: [1, 1], model: straight}]", "no start"},
    {STUNT_TRACK("{at: [9, 9], model: start}"), "several starts"},
    {STUNT_TRACK("straight, right"), "cell 4,18: the 'right' is a dead end"},
    {STUNT_TRACK("straight, pipe, finish"), "cell 4,18: the 'pipe' does not fit"},
    {STUNT_TRACK("ramp, {at: [4, 18], model: finish}"), "cell 4,18: the 'finish' does not fit"},
    {STUNT_TRACK("{model: straight, count: 30}"), "cannot place the 'straight'"},
    {STUNT_TRACK("lop"), "'lop'"},
    {STUNT_TRACK("{model: straight, facing: east}"), "'facing' is for a tile that has 'at'"},
    {STUNT_TRACK("finish, {at: [0, 0], to: [1400, 1400], model: water}"),
     "cannot place the 'water'"},
    {STUNT_TRACK("mine, finish") "models: {name: mine, mirrors: mine}", "mirrors itself"},
    {STUNT_TRACK("ramp, ramp"), "its end is plain, and that road's is raised"},
    {STUNT_TRACK("bank-left-up, finish"), "banked differently"},
    {STUNT_TRACK("raised"), "begins higher than the road before it"},
    {STUNT_TRACK("straight, {model: finish, gap: yes}"), "only between raised ends"},
    {STUNT_TRACK("ramp, {model: finish, gap: yes}"), "only between raised ends"},
    {STUNT_TRACK("mine") "models: {name: mine, lanes: {path: {straight: 50}}}",
     "its lane does not end square"},
    {STUNT_TRACK("mine, finish") "models: {name: mine, lanes: {path: {right: 45}}}",
     "the lane before it does not end square"},
    {STUNT_TRACK("mine") "models: {name: mine, lanes: {path: {straight: 64, radius: 9}}}",
     "'radius' is for"},
    {STUNT_TRACK("mine") "models: {name: mine, boxes: {size: [1, -1, 1]}}", "more than 0"},
    {STUNT_TRACK("mine") "models: {name: mine, materials: {name: a, paint: ice}}", "has 'obj'"},
    {STUNT_TRACK("mine, finish") "models: {name: mine, lanes: {path: {straight: 64, left: 9}}}",
     "exactly one of"},
};

START_TEST(a_flawed_track_is_refused_with_the_reason)
{
    track_t track = {0};
    fault_t fault = {0};
    ck_assert(!track_file_load(&track, scratch_text(flawed[_i].track), &fault));
    assert_contains(fault.text, flawed[_i].complaint);
}
END_TEST

START_TEST(a_huge_grid_takes_no_more_room_and_races_alike)
{
#define RING "loop, right, right, {model: straight, count: 3}, right, right]\n"
    fixture_t *small =
        fixture_start_stunt("name: T\ntiles: [{at: [4, 20], model: start}, " RING, 1);
    fixture_t *huge = fixture_start_stunt(
        "name: T\ncells: [1500, 1500]\ntiles: [{at: [1494, 1490], model: start}, " RING, 1);
    ck_assert_uint_eq(huge->setup.track.word_count, small->setup.track.word_count);
    fixture_autopilot(small, AI_PLANNER);
    fixture_autopilot(huge, AI_PLANNER);
    ck_assert_int_eq(huge->timing->status, STATUS_FINISHED);
    ck_assert_int_eq(huge->timing->line_time, small->timing->line_time);
    fixture_free(small);
    fixture_free(huge);
}
END_TEST

static const char *const roads[] = {
    "slalom",
    "tunnel",
    "crossroads",
    "chicane-left",
    "chicane-right",
    "loop",
    "corkscrew",
    "wide-right, wide-left",
    "right, left",
    "highway-mouth, highway, {model: highway-mouth, reversed: yes}",
    "pipe-mouth, pipe, pipe-hump, {model: pipe-mouth, reversed: yes}",
    "bank-left-up, banked, banked-right, {model: bank-right-up, reversed: yes}",
    "ramp, raised, solid-raised, overpass, raised-right, {model: bridge-ramp, reversed: yes}",
    "solid-ramp, {model: solid-ramp, reversed: yes, gap: yes}",
    "spiral-left, span, {model: span, gap: yes}, span, {model: spiral-right, reversed: yes}",
    "{model: right, surface: ice}, {model: left, surface: dirt}"};

START_TEST(the_ai_drives_every_kind_of_road_cleanly)
{
    char track[300];
    snprintf(track, sizeof track, STUNT_TRACK("straight, straight, %s, straight, finish"),
             roads[_i]);
    fixture_t *race = fixture_start_stunt(track, 1);
    fixture_autopilot(race, AI_PLANNER);
    ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
    ck_assert_int_eq(race->timing->penalty + race->timing->resets, 0);
    fixture_free(race);
}
END_TEST

void tiles_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_flawed_track_is_refused_with_the_reason, 0, COUNT_OF(flawed));
    tcase_add_test(tests, a_huge_grid_takes_no_more_room_and_races_alike);
    tcase_add_loop_test(tests, the_ai_drives_every_kind_of_road_cleanly, 0, COUNT_OF(roads));
}
