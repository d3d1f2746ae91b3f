/* Compiling stunt tracks. */
#include "engine/stunt/collision_query.h"
#include "engine/stunt/route.h"
#include "formats/io/memory.h"
#include "formats/tiles/stunt_file.h"
#include "formats/tiles/tile_list_writer.h"
#include "formats/track_loader/track_file.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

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
    {STUNT_TRACK("{at: [4, 18], model: loop, omit: [0, 1]}, finish"),
     "cell 4,20: the 'start' is a dead end"},
    {STUNT_TRACK("{at: [4, 18], model: loop, omit: [[1, 0]]}"), "has no cell [1, 0] to omit"},
    {STUNT_TRACK("{at: [4, 18], model: loop, omit: [[0, 0], [0, 1]]}"), "cannot omit all"},
    {STUNT_TRACK("{at: [4, 18], model: loop, omit: [[0, 0], 1]}"), "should be two numbers"},
    {STUNT_TRACK("{model: loop, omit: [0, 0]}"), "'omit' is for a tile that has 'at'"},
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

static track_t compile(const char *text)
{
    track_t track = {0};
    fault_t fault = {0};
    ck_assert_msg(track_file_load(&track, scratch_text(text), &fault), "%s", fault.text);
    return track;
}

static length_t height_of_top(const track_t *track, length_t x, length_t z)
{
    enum { SKY = 100 * METRE };
    surface_hit_t touch;
    world_cast(&touch, &track->world, (vector_t){x, SKY, z}, vector_negate(VECTOR_UP), 2 * SKY);
    return SKY - touch.distance;
}

/* For each of two models, four facings and four cells. */
START_TEST(an_omitted_cell_is_empty_and_the_others_are_as_they_were)
{
#define SINGLE_TILE \
    STUNT_TRACK("straight, finish, {at: [10, 10], model: %s, facing: %s, omit: [%s]}")
    static const char *const cells[] = {"0, 0", "1, 0", "0, 1", "1, 1"};
    const char *model = _i < 16 ? "raised-right" : "spiral-left";
    char text[200];
    snprintf(text, sizeof text, SINGLE_TILE, model, facing_names[_i / 4 % 4], "");
    track_t whole = compile(text);
    snprintf(text, sizeof text, SINGLE_TILE, model, facing_names[_i / 4 % 4], cells[_i % 4]);
    track_t part = compile(text);
    int32_t removed = 0;
    int32_t changed = 0;
    for (int32_t i = 0; i < 128 * 128; i++) {
        const length_t x = 10 * CELL_LENGTH + i % 128 * METRE + METRE / 3;
        const length_t z = 10 * CELL_LENGTH + i / 128 * METRE + METRE / 3;
        const length_t before = height_of_top(&whole, x, z);
        const length_t after = height_of_top(&part, x, z);
        if (i % 128 / 64 + i / 128 / 64 * 2 == _i % 4) {
            ck_assert_int_eq(after, 0);
            removed += before != 0;
        } else {
            changed += abs32(after - before) > METRE / 16;
        }
    }
    ck_assert_int_gt(removed, 0);
    ck_assert_int_eq(changed, 0);
    track_free(&whole);
    track_free(&part);
}
END_TEST

START_TEST(a_prop_goes_with_its_cell)
{
    track_t track =
        compile(STUNT_TRACK("straight, finish, {at: [10, 10], model: pair, facing: south, omit: "
                            "[0, 0]}") "models: {name: pair, cells: [2, 1], props: [{object: rock, "
                                       "at: [-30, 0, 0]}, "
                                       "{object: rock, at: [30, 0, 0]}]}");
    const world_t *world = &track.world;
    const index_range_t props = world->models[world->tiles[3].model].props;
    ck_assert_uint_eq(props.count, 1);
    ck_assert_int_lt(world->props[props.first].at.x, 0);
    track_free(&track);
}
END_TEST

/* As the editor does when it saves. */
START_TEST(omitted_cells_are_written_back)
{
    static const char text[] = STUNT_TRACK("{at: [4, 18], model: wide-right, omit: [1, 1]}, "
                                           "{at: [6, 18], model: wide-right, facing: east, omit: "
                                           "[[0, 1], [1, 0]]}, wide-right, finish");
    tile_grid_t *grid = memory_zeroed(1, sizeof *grid);
    document_t document;
    fault_t fault = {0};
    ck_assert(document_open(&document, "a", (const uint8_t *)text, strlen(text), &fault));
    ck_assert(stunt_file_read(grid, document_root(&document, "a track")));
    json_t *tree = json_pack("{s:s, s:[]}", "name", "T", "tiles");
    tile_list_append(json_object_get(tree, "tiles"), &(tile_list_end_t){0}, &grid->library,
                     tile_grid_tile(grid, 0), COUNT_IN(grid->tiles, tile_t));
    bytes_t written = {0};
    yaml_tree_write(&written, tree);
    bytes_add(&written, "", 1);
    track_t before = compile(text);
    track_t after = compile((const char *)written.data);
    ck_assert_uint_eq(after.word_count, before.word_count);
    ck_assert_mem_eq(after.header, before.header, before.word_count * sizeof(uint16_t));
    track_free(&before);
    track_free(&after);
    bytes_free(&written);
    json_decref(tree);
    tile_grid_free(grid);
    free(grid);
    document_close(&document);
}
END_TEST

/* The first spiral would go down to a road that turns east. But its lower part is missing, and
 * there the second takes the car up again, to a bridge. Both lead to the finish. */
START_TEST(the_route_changes_to_the_lane_that_has_the_road)
{
    fixture_t *race = fixture_start_stunt(
        "name: T\ntiles: [{at: [5, 1], model: start, facing: south}, straight, ramp, span, "
        "{at: [4, 5], model: spiral-left, omit: [0, 1]}, "
        "{at: [5, 7], model: straight, facing: south}, {model: straight, count: 2}, right, "
        "{at: [4, 10], model: split-right}, {at: [4, 11], model: straight, facing: south}, finish, "
        "{at: [4, 6], model: spiral-left, facing: south, omit: [[1, 0], [1, 1]]}, "
        "span, {model: ramp, reversed: yes}]",
        1);
    fixture_autopilot(race, AI_PLANNER);
    ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
    ck_assert_int_eq(race->timing->penalty + race->timing->resets, 0);
    fixture_free(race);
}
END_TEST

/* A tile's lanes go straight on, left and right, and another like it joins them again. */
#define SPLIT_IN_THREE(ways)                                                               \
    STUNT_TRACK("three, {at: [4, 16], model: three, facing: south}, {at: [4, 15], model: " \
                "straight}, finish, " ways)                                                \
    "models: {name: three, lanes: [{section: road, path: {straight: 64}}, "                \
    "{section: road, path: {left: 90}}, {section: road, path: {right: 90}}]}"
#define FIRST_TWO_WAYS                           \
    "{at: [4, 18], model: straight}, straight, " \
    "{at: [3, 19], model: right, facing: west}, {model: straight, count: 2}, right, "
#define THREE_WAYS(third_way) SPLIT_IN_THREE(FIRST_TWO_WAYS third_way)

START_TEST(a_third_branch_is_part_of_the_route)
{
    track_t two = compile(THREE_WAYS("{at: [9, 9], model: pines}"));
    track_t three = compile(
        THREE_WAYS("{at: [5, 19], model: left, facing: east}, {model: straight, count: 2}, left"));
    ck_assert_uint_eq(three.world.header->counts.pieces, two.world.header->counts.pieces + 6U);
    ck_assert_int_eq(route_lap_length(&three.world), route_lap_length(&two.world));
    track_free(&two);
    track_free(&three);
}
END_TEST

/* The AI takes the third branch where it is the only one, and its inputs are then played where it
 * is the longest of three. */
START_TEST(a_third_branch_costs_no_penalty)
{
#define LONG_WAY                                                                              \
    "{at: [5, 19], model: straight, facing: east}, left, {model: straight, count: 2}, left, " \
    "straight"
    fixture_t *only = fixture_start_stunt(SPLIT_IN_THREE(LONG_WAY), 1);
    fixture_t *all = fixture_start_stunt(THREE_WAYS(LONG_WAY), 1);
    ai_t ai;
    ai_start(&ai, AI_PLANNER, &only->setup, 0);
    while (!race_is_over(&only->state) && only->state.race.tick < SECONDS(60)) {
        const input_t input = ai_drive(&ai, &only->setup, &only->state);
        fixture_hold(only, input, 1);
        fixture_hold(all, input, 1);
    }
    ck_assert_int_eq(all->timing->status, STATUS_FINISHED);
    ck_assert_int_eq(all->timing->penalty + all->timing->resets, 0);
    fixture_free(only);
    fixture_free(all);
}
END_TEST

/* Release 0.1.0 never looked there, and accepted it. */
START_TEST(a_mistake_on_a_third_branch_is_only_a_dead_end)
{
    track_t track = compile(THREE_WAYS("{at: [5, 19], model: pipe, facing: east}"));
    track_free(&track);
}
END_TEST

void tiles_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_flawed_track_is_refused_with_the_reason, 0, COUNT_OF(flawed));
    tcase_add_test(tests, a_huge_grid_takes_no_more_room_and_races_alike);
    tcase_add_loop_test(tests, the_ai_drives_every_kind_of_road_cleanly, 0, COUNT_OF(roads));
    tcase_add_loop_test(tests, an_omitted_cell_is_empty_and_the_others_are_as_they_were, 0, 32);
    tcase_add_test(tests, a_prop_goes_with_its_cell);
    tcase_add_test(tests, omitted_cells_are_written_back);
    tcase_add_test(tests, the_route_changes_to_the_lane_that_has_the_road);
    tcase_add_test(tests, a_third_branch_is_part_of_the_route);
    tcase_add_test(tests, a_third_branch_costs_no_penalty);
    tcase_add_test(tests, a_mistake_on_a_third_branch_is_only_a_dead_end);
}
