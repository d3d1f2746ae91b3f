/* Ultimate Stunts' tracks, and the loose routing that they are given. All of these are made up. */
#include "engine/stunt/collision_query.h"
#include "engine/stunt/route.h"
#include "formats/io/doubles.h"
#include "formats/track_loader/track_file.h"
#include "formats/ultimate_stunts/import.h"
#include "formats/yaml/text_writer.h"
#include "lib/staging/track_snapping.h"
#include "tests/support/fixture.h"

#include <math.h>

#define MODELS                                                                                 \
    "tiles/horiz.conf\ntiles/roadhoriz.conf\ntiles/start.conf\ntiles/finish.conf\n"            \
    "tiles/jump1.conf\ntiles/roaddiag.conf\ntiles/bridgeroad2.conf\ntiles/water1.conf\n"       \
    "tiles/zigzag.conf\ntiles/trench1.conf\ntiles/tunnelin1.conf\ntiles/looping-bottom.conf\n" \
    "tiles/corner.conf\ntiles/splitsright1.conf\ntiles/startfinish.conf\n"

/* The models end at line 25, so a track's first row is line 27. */
#define HEAD(size) "TRACKFILE\n" size "\nBEGIN\nEND\nBEGIN\nEND\nBEGIN\n" MODELS "END\nBEGIN\n"
#define TRACK(size, rows, routes) HEAD(size) rows "END\nBEGIN\n" routes "END\n"
#define SPRINT(rows, routes) TRACK("1\n2\n1", rows, routes)
#define SPRINT_ROWS "3/0/0\n2/0/0\n"
#define SPRINT_ROUTE "0,1,0:\n0,0,0:end\n"

static const struct {
    const char *track, *complaint;
} flawed[] = {
    {"TRACKFILE 2\n", ":1: should be TRACKFILE alone"},
    {"TRACKFILE\n4\n", ":2: is cut short before the number of rows"},
    {"TRACKFILE\n4\n1501\n1\n", ":3: the number of rows should be from 1 to 1500, and is '1501'"},
    {"TRACKFILE\n4.5\n", ":2: the number of columns should be"},
    {"TRACKFILE\n1500\n1500\n1\n", ":4: that makes more tiles than the limit of 1000000"},
    {"TRACKFILE\n1\n1\n1\nBEGIN\nBEGIN\n", ":6: this BEGIN comes before the END of the materials"},
    {"TRACKFILE\n1\n1\n1\nEND\n", ":5: this END has no BEGIN"},
    {HEAD("1\n2\n1") "3/0/0\n", ":27: is cut short: there is no END to layer 0"},
    {SPRINT("3/0/0\n", SPRINT_ROUTE), ":28: layer 0 has 1 of the track's 2 rows"},
    {SPRINT(SPRINT_ROWS "0/0/0\n", SPRINT_ROUTE), ":29: this layer has more rows"},
    {SPRINT("3/0/0\t0/0/0\n2/0/0\n", SPRINT_ROUTE), ":27: this row has more than"},
    {TRACK("2\n2\n1", SPRINT_ROWS, SPRINT_ROUTE), ":27: this row has 1 of the track's 2 columns"},
    {SPRINT("3/0\n2/0/0\n", SPRINT_ROUTE), ":27: column 0: '3/0' should be model/rotation/height"},
    {SPRINT("3/0/0.5\n2/0/0\n", SPRINT_ROUTE), ":27: column 0: '3/0/0.5' should be"},
    {SPRINT("15/0/0\n2/0/0\n", SPRINT_ROUTE), ":27: column 0: there is no model 15"},
    {SPRINT("3/4/0\n2/0/0\n", SPRINT_ROUTE), ":27: column 0: the rotation should be from 0 to 3"},
    {SPRINT("3/0/97\n2/0/0\n", SPRINT_ROUTE), ":28: column 0: heights run from 0 to 97"},
    {SPRINT(SPRINT_ROWS, ""), ":31: there is no route"},
    {SPRINT(SPRINT_ROWS, "0,1,0:\n0,2,0:\n"), ":32: the route leaves the track"},
    {SPRINT(SPRINT_ROWS, "0,1,0:\n0;0;0:\n"), ":32: '0;0;0:' should be"},
    {SPRINT(SPRINT_ROWS, "0,0,0:\n0,1,0:\n"), ":31: the first route begins on a 'finish'"},
    {STUNT_TRACK("{model: ramp, jump: 1}"), "'jump' is for a track with 'routing: loose'"},
    {STUNT_TRACK("{model: straight, route: no}, finish"), "the 'start' is a dead end"},
};

START_TEST(a_flawed_track_is_refused_with_the_line_and_the_reason)
{
    track_t track = {0};
    fault_t fault = {0};
    ck_assert(!track_file_load(&track, scratch_text(flawed[_i].track), &fault));
    assert_contains(fault.text, flawed[_i].complaint);
}
END_TEST

/* The caller frees it. It ends with a zero byte. */
static bytes_t import(const char *track)
{
    bytes_t yaml = {0};
    fault_t fault = {0};
    ck_assert_msg(track_file_import(&yaml, scratch_text(track), &fault), "%s", fault.text);
    bytes_add(&yaml, "", 1);
    return yaml;
}

/* Returns the length of the route, in metres. */
static int32_t drive_cleanly(const char *track)
{
    fixture_t *race = fixture_start_stunt(track, 1);
    const length_t length = route_lap_length(&race->setup.track.world);
    fixture_autopilot(race, AI_PLANNER);
    ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
    ck_assert_int_eq(race->timing->penalty + race->timing->resets, 0);
    fixture_free(race);
    return (length + METRE / 2) / METRE;
}

/* A track of one column, driven southward through the cells that are listed. The route jumps
 * those that are water. */
static bytes_t column_track(const char *cells)
{
    bytes_t rows = {0};
    bytes_t route = {0};
    bytes_t track = {0};
    int count = 0;
    for (const char *cell = cells; *cell != '\0'; count++) {
        const size_t length = strcspn(cell, " ");
        yaml_add_text(&rows, "\t%.*s\n", (int)length, cell);
        if (strncmp(cell, "7/", 2) != 0)
            yaml_add_text(&route, "0,%d,0:\n", count);
        cell += length + (cell[length] != '\0');
    }
    yaml_add_text(&track, TRACK("1\n%d\n1", "%.*s", "%.*s"), count, (int)rows.size, rows.data,
                  (int)route.size, route.data);
    bytes_add(&track, "", 1);
    bytes_free(&rows);
    bytes_free(&route);
    return track;
}

static const struct {
    const char *cells, *yaml;
} columns[] = {
    {"2/2/0 1/0/0 4/2/0 7/0/-1 4/0/0 1/0/0 3/0/0", "[0, 2], model: ramp, facing: south, jump: 1}"},
    {"2/2/0 1/0/0 1/0/0 4/2/0 7/0/-1 7/0/-1 1/0/0 1/0/0 3/0/0", "jump: 2}"},
    /* Too far to jump. */
    {"2/2/0 4/2/0 7/0/-1 7/0/-1 7/0/-1 4/0/0 3/0/0", "at 0,2 0,3 0,4\n"},
    {"2/2/0 4/2/0 6/0/1 1/0/1 5/0/0 3/0/0", "[0, 2], model: span}"},
    {"2/2/-2 5/2/-2 3/0/-1", "the lowest land, which is at -2"},
    {"2/2/0 11/2/0 11/0/0 3/0/0", "[0, 1], model: loop, facing: south}"},
    /* Half of a loop. */
    {"2/2/0 11/2/0 3/0/0", "[0, 1], model: straight"},
    {"2/2/0 10/2/0 10/0/0 3/0/0", "[0, 1], model: tunnel-mouth, facing: south}"},
    {"2/2/0 0/0/0 3/0/0", "[0, 1], model: straight, facing: south, surface: dirt}"},
    {"2/2/0 8/1/0 8/3/1 3/0/1", "'zigzag' is unknown"},
    {"2/2/0 8/1/0 8/3/1 3/0/1", "[0, 1], model: slope-road, facing: south}"},
    {"2/2/1 9/0/0 9/0/0 9/0/0 3/0/1", "[0, 2], model: trench}"},
    /* A drop, and a wall. */
    {"2/2/3 1/0/0 1/0/0 1/0/0 1/0/0 3/0/0", "[0, 1], model: slope-road, height: 2}"},
    {"2/2/0 1/0/0 1/0/0 1/0/0 3/0/2", "[0, 3], model: slope-road, facing: south, height: 1}"},
};

START_TEST(the_ai_drives_what_a_column_of_tiles_becomes)
{
    bytes_t track = column_track(columns[_i].cells);
    bytes_t yaml = import((const char *)track.data);
    assert_contains((const char *)yaml.data, columns[_i].yaml);
    drive_cleanly((const char *)track.data);
    bytes_free(&yaml);
    bytes_free(&track);
}
END_TEST

/* A ring round two squares, with a road across its middle. */
#define EIGHT(routes) \
    TRACK("3\n3\n1", "12/3/0 13/1/0 12/2/0\n14/0/0 1/0/0 1/0/0\n12/0/0 8/0/0 12/1/0\n", routes)
#define LONG_WAY "0,1,0:\n0,0,0:\n1,0,0:\n2,0,0:\n2,1,0:\n2,2,0:\n1,2,0:\n0,2,0:\n0,1,0:end\n"

START_TEST(only_the_listed_routes_count)
{
    ck_assert_int_eq(drive_cleanly(EIGHT(LONG_WAY)), 4 * 64 + 4 * 50 + 1);
    ck_assert_int_eq(drive_cleanly(EIGHT(LONG_WAY "1,0,0:\n1,1,0:\n1,2,0:\n0,2,0:end\n")),
                     2 * 64 + 4 * 50 + 1);
}
END_TEST

START_TEST(the_route_and_not_the_start_tile_says_which_way)
{
    bytes_t yaml =
        import(EIGHT("0,1,0:\n0,2,0:\n1,2,0:\n2,2,0:\n2,1,0:\n2,0,0:\n1,0,0:\n0,0,0:\n"));
    assert_contains((const char *)yaml.data, "{at: [0, 1], model: start, facing: south}");
    ck_assert_ptr_null(strstr((const char *)yaml.data, "model: finish"));
    bytes_free(&yaml);
}
END_TEST

START_TEST(a_road_can_be_driven_out_and_back)
{
    ck_assert_int_eq(
        drive_cleanly("name: T\nrouting: loose\ntiles: [{at: [4, 20], model: start}, split-right, "
                      "straight, split-right, right, right, right, "
                      "{at: [4, 19], model: split-right, facing: south}, "
                      "{at: [3, 19], model: finish, facing: west}]\n"),
        3 * 64 + 64 + 5 * 50 + 1);
}
END_TEST

START_TEST(a_step_in_the_land_is_closed_by_a_cliff)
{
    track_t track = {0};
    surface_hit_t hit;
    ck_assert(
        track_file_load(&track,
                        scratch_text(TRACK("2\n3\n1", "3/0/0 0/0/2\n1/0/0 0/0/2\n2/0/0 0/0/2\n",
                                           "0,2,0:\n" SPRINT_ROUTE)),
                        &(fault_t){0}));
    ck_assert(world_cast(&hit, &track.world, (vector_t){32 * METRE, 40 * METRE, 96 * METRE},
                         (vector_t){ONE, 0, 0}, 60 * METRE));
    assert_between(hit.distance, 31 * METRE, 33 * METRE);
    track_free(&track);
}
END_TEST

/* Any tiles at any heights, and a route that wanders south over them with gaps. */
START_TEST(whatever_the_tiles_the_route_gets_to_the_finish)
{
    enum { SIDE = 7, KINDS = 14 };
    uint32_t random = (uint32_t)_i + 1;
    int32_t draws[SIDE * SIDE];
    bytes_t text = {0};
    yaml_add_text(&text, HEAD("7\n7\n1"));
    for (int i = 0; i < SIDE * SIDE; i++) {
        random = random * 1664525 + 1013904223;
        draws[i] = (int32_t)(random >> 16);
        const int kind = draws[i] % KINDS == 2 || draws[i] % KINDS == 3 ? 1 : draws[i] % KINDS;
        yaml_add_text(&text, "\t%d/%d/%d%s", i == 0 ? 2 : kind, (int)draws[i] / 16 % 4,
                      (int)draws[i] / 64 % 3, i % SIDE == SIDE - 1 ? "\n" : "");
    }
    yaml_add_text(&text, "END\nBEGIN\n0,0,0:\n");
    for (int z = 1; z < SIDE; z++)
        yaml_add_text(&text, "%d,%d,0:\n", (int)draws[z] / 256 % SIDE, z);
    yaml_add_text(&text, "END\n");
    track_t track = {0};
    fault_t fault = {0};
    ck_assert_msg(track_file_load(&track, scratch_file(text.data, text.size), &fault), "%s",
                  fault.text);
    const tile_t *finish = &track.world.tiles[track.world.pieces[track.world.header->goal].tile];
    ck_assert_int_eq(finish->x, draws[SIDE - 1] / 256 % SIDE);
    ck_assert_int_eq(finish->z, SIDE - 1);
    track_free(&track);
    bytes_free(&text);
}
END_TEST

static track_t compile(const char *text)
{
    track_t track = {0};
    ck_assert(track_file_load(&track, scratch_text(text), &(fault_t){0}));
    return track;
}

static double gap_below_m(const world_t *world, const road_place_t *place)
{
    surface_hit_t hit;
    const dvec3_t from = dvec3_move(place->at, place->up, 1);
    const dvec3_t down = dvec3_move((dvec3_t){0}, place->up, -ONE);
    ck_assert(world_cast(&hit, world,
                         (vector_t){(length_t)(from.x * METRE), (length_t)(from.y * METRE),
                                    (length_t)(from.z * METRE)},
                         (vector_t){(ratio_t)down.x, (ratio_t)down.y, (ratio_t)down.z},
                         60 * METRE));
    return (double)hit.distance / METRE - 1;
}

/* Each begins at z = 1280 m, and runs north along x = 288 m. */
START_TEST(a_car_from_a_straight_ramp_sits_on_ours_and_flies_from_its_top)
{
    track_t track = compile(STUNT_TRACK("ramp, {model: ramp, reversed: yes, gap: yes}, finish"));
    track_snap_t snap = {0};
    for (int metres = -20; metres < 100; metres++) {
        const double height_m = clamp_double(metres, 0, 80) * 28 / 64;
        track_snap_move(&snap, &track.world, (dvec3_t){291, height_m + 0.2, 1280 - metres},
                        (dvec3_t){0, 0, -60});
        if (metres < 64)
            assert_between(gap_below_m(&track.world, &snap.place), -0.05, 0.05);
    }
    assert_between(snap.place.at.y, 35.1, 35.3);
    assert_between(snap.place.at.x, 290.9, 291.1);
    track_free(&track);
}
END_TEST

START_TEST(a_car_from_a_taller_loop_goes_round_ours)
{
    track_t track = compile(STUNT_TRACK("loop, finish"));
    track_snap_t snap = {0};
    double least_up = 1;
    for (int metres = 0; metres < 64; metres++)
        track_snap_move(&snap, &track.world, (dvec3_t){285, 0.2, 1280 - metres},
                        (dvec3_t){0, 0, -60});
    for (int degrees = 0; degrees < 360; degrees++) {
        const double angle = degrees * M_PI / 180;
        track_snap_move(
            &snap, &track.world,
            (dvec3_t){285 + degrees / 60.0, 38 - 38 * cos(angle), 1216 - 25 * sin(angle)},
            (dvec3_t){0, 38 * sin(angle), -25 * cos(angle)});
        assert_between(gap_below_m(&track.world, &snap.place), -0.1, 0.1);
        least_up = fmin(least_up, snap.place.up.y);
    }
    assert_between(least_up, -1.01, -0.98);
    track_free(&track);
}
END_TEST

START_TEST(a_section_after_the_routes_is_passed_over_with_a_note)
{
    char text[] = SPRINT(SPRINT_ROWS, SPRINT_ROUTE) "BEGIN\n9,9,9:\nEND\n";
    bytes_t yaml = {0};
    ck_assert(ultimate_to_yaml(&yaml, &(bytes_t){(uint8_t *)text, .size = strlen(text)}, "a.track",
                               &(fault_t){0}));
    bytes_add(&yaml, "", 1);
    assert_contains((const char *)yaml.data, "# line 34 begins a section after the routes");
    bytes_free(&yaml);
}
END_TEST

void ultimate_track_tests(TCase *tests)
{
    tcase_add_test(tests, a_section_after_the_routes_is_passed_over_with_a_note);
    tcase_add_loop_test(tests, a_flawed_track_is_refused_with_the_line_and_the_reason, 0,
                        COUNT_OF(flawed));
    tcase_add_loop_test(tests, the_ai_drives_what_a_column_of_tiles_becomes, 0, COUNT_OF(columns));
    tcase_add_test(tests, only_the_listed_routes_count);
    tcase_add_test(tests, the_route_and_not_the_start_tile_says_which_way);
    tcase_add_test(tests, a_road_can_be_driven_out_and_back);
    tcase_add_test(tests, a_step_in_the_land_is_closed_by_a_cliff);
    tcase_add_loop_test(tests, whatever_the_tiles_the_route_gets_to_the_finish, 0, 60);
    tcase_add_test(tests, a_car_from_a_straight_ramp_sits_on_ours_and_flies_from_its_top);
    tcase_add_test(tests, a_car_from_a_taller_loop_goes_round_ours);
}
