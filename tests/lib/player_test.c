/* The browser player's logic, natively. The clock here is made up. */
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "lib/player/player_json.h"
#include "tests/support/recording.h"

#include <jansson.h>

static player_t *watch(const char *track, event_t event)
{
    fixture_t *race = fixture_start(track, event);
    player_t *player = memory_zeroed(1, sizeof *player);
    opening_t result = player_open(player, recording_of(race, AI_PLANNER, MAX_TICKS), SOURCE_PAGE);
    while (result == OPENING_BUSY)
        result = player_read(player, 100);
    ck_assert_int_eq(result, OPENING_DONE);
    fixture_free(race);
    return player;
}

static player_t *drive(event_t event, const char *name)
{
    player_t *player = watch(BARE_TRACK("{straight: 400}"), event);
    ck_assert(player_go_to_grid(player, 0, name, false));
    player_set_phase(player, PHASE_DRIVING);
    return player;
}

static void leave(player_t *player)
{
    player_free(player);
    memory_free(player);
}

START_TEST(a_run_keeps_to_real_time_on_any_display_and_stops_while_paused)
{
    static const int32_t rates_hz[] = {24, 60, 75, 144};
    const int32_t rate_hz = rates_hz[_i];
    player_t *player = drive((event_t){.mode = MODE_TRIAL, .laps = 1}, "");
    for (int32_t frame = 0; frame <= 12 * rate_hz; frame++) {
        const bool is_paused = frame >= 4 * rate_hz && frame < 6 * rate_hz;
        if (is_paused != (player->phase == PHASE_PAUSED))
            player_set_phase(player, is_paused ? PHASE_PAUSED : PHASE_DRIVING);
        player_advance(player, 1 + (double)frame / rate_hz);
    }
    assert_between(player->run->state.race.tick, SECONDS(10) - 3, SECONDS(10));
    leave(player);
}
END_TEST

START_TEST(a_run_with_rivals_verifies_under_the_same_setup_hash)
{
    player_t *player = drive((event_t){.mode = MODE_TRIAL, .laps = 1, .cars = 1 + _i}, "Name");
    live_run_set_controls(player->run, (live_controls_t){.held = action_bit(ACTION_THROTTLE)});
    for (int32_t frame = 1; frame < SECONDS(60); frame++)
        player_advance(player, frame / 60.0);
    ck_assert_int_eq(player->phase, PHASE_FINISHED);
    ck_assert_uint_eq(setup_hash(&player->run->setup), setup_hash(player->race->setup));
    bytes_t replay = {0};
    ck_assert(live_run_write(player->run, &replay, &player->fault));
    ck_assert_int_gt(live_run_time(player->run), 0);
    ck_assert_int_eq(live_run_time_of_file(player->run, scratch_file(replay.data, replay.size)),
                     live_run_time(player->run));
    ck_assert_int_eq(live_run_time_of_file(player->run, scratch_file(replay.data, replay.size - 9)),
                     0);
    bytes_free(&replay);
    leave(player);
}
END_TEST

START_TEST(old_physics_is_renewed_only_where_times_still_compare)
{
    fixture_t *race = fixture_start_stunt(STUNT_TRACK("straight, straight, finish"), 1 + _i);
    race->setup.event.players = race->setup.event.cars;
    race->setup.event.physics = 1;
    live_run_t *run = live_run_open(&race->setup, "", false, &(fault_t){0});
    ck_assert_uint_eq(setup_hash(&run->setup), setup_hash(&race->setup));
    ck_assert_int_eq(run->setup.event.physics, _i == 0 ? STUNT_PHYSICS_VERSION : 1);
    live_run_close(run);
    fixture_free(race);
}
END_TEST

START_TEST(a_tap_between_two_ticks_counts_once)
{
    player_t *player = drive((event_t){.mode = MODE_TRIAL, .laps = 1}, "");
    live_run_t *run = player->run;
    live_run_set_controls(run, (live_controls_t){.held = action_bit(ACTION_SHIFT_UP)});
    live_run_set_controls(run, (live_controls_t){0});
    run->pace.position = 2;
    ck_assert(live_run_step(run));
    ck_assert_int_eq(run->easing.buttons, BUTTON_SHIFT_UP);
    ck_assert(live_run_step(run));
    ck_assert_int_eq(run->easing.buttons, 0);
    leave(player);
}
END_TEST

START_TEST(a_long_name_is_cut_between_characters_and_any_is_valid_json)
{
    char name[2 * MAX_NAME_BYTES] = "\"\\\n<";
    for (size_t at = 4; at + 3 < sizeof name; at += 2)
        memcpy(&name[at], "\xC3\xAB", 3);
    player_t *player = drive((event_t){.mode = MODE_TRIAL, .laps = 1}, name);
    const char *driver = player->run->setup.entrants[0].driver;
    ck_assert_uint_eq(strlen(driver), MAX_NAME_BYTES - 1);
    memcpy(player->opponents.ghosts[0].name, driver, MAX_NAME_BYTES + 1);
    bytes_t text = {0};
    json_t *contents = json_loads(player_contents_json(&text, player), 0, NULL);
    const char *shown = "";
    json_unpack(contents, "{s:{s:[{s:s}]}}", "run", "opponents", "name", &shown);
    ck_assert_str_eq(shown, driver);
    json_decref(contents);
    bytes_free(&text);
    leave(player);
}
END_TEST

START_TEST(a_link_cannot_ask_for_what_is_not_there)
{
    static const char *const refused[][2] = {{"follow", "2"}, {"follow", "ghost:1"}, {"t", "soon"},
                                             {"view", ""},    {"model", "saturn"},   {"no", "1"}};
    player_t *player =
        watch(BARE_TRACK("{straight: 96}"), (event_t){.mode = MODE_TRIAL, .laps = 1, .cars = 2});
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        ck_assert(!player_set(player, refused[i][0], refused[i][1]));
    ck_assert(player_set(player, "follow", "1") && player_set(player, "t", "end-1"));
    ck_assert_int_eq(pace_tick(&player->race->playback.pace),
                     player->race->playback.last_tick - SECONDS(1));
    leave(player);
}
END_TEST

/* Returns how many of ten seconds' frames missed the display. */
static int32_t draw_for_a_while(resolution_t *resolution, double full_size_ms)
{
    int32_t missed = 0;
    for (int32_t frame = 0; frame < SECONDS(10); frame++) {
        const picture_t size = resolution_size(resolution->step, 1920, 1080);
        const double cost_ms = full_size_ms * size.width * size.height / (1920 * 1080);
        missed += cost_ms > 1000.0 / 60;
        resolution_note_frame(resolution, cost_ms, 1920, 1080);
    }
    return missed;
}

START_TEST(the_resolution_falls_before_frames_are_missed_and_rises_again)
{
    resolution_t resolution = {0};
    ck_assert_int_eq(draw_for_a_while(&resolution, 14), 0);
    ck_assert_int_eq(resolution.step, 1);
    assert_between(draw_for_a_while(&resolution, 100), 1, 20);
    ck_assert_int_eq(draw_for_a_while(&resolution, 100), 0);
    draw_for_a_while(&resolution, 5);
    draw_for_a_while(&resolution, 5);
    ck_assert_int_eq(resolution_size(resolution.step, 1920, 1080).width, 1920);
    draw_for_a_while(&resolution, 1e6);
    assert_between(resolution_size(resolution.step, 1920, 1080).height, 180, 208);
}
END_TEST

void player_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_run_keeps_to_real_time_on_any_display_and_stops_while_paused, 0,
                        4);
    tcase_add_loop_test(tests, a_run_with_rivals_verifies_under_the_same_setup_hash, 0, 3);
    tcase_add_loop_test(tests, old_physics_is_renewed_only_where_times_still_compare, 0, 2);
    tcase_add_test(tests, a_tap_between_two_ticks_counts_once);
    tcase_add_test(tests, a_long_name_is_cut_between_characters_and_any_is_valid_json);
    tcase_add_test(tests, a_link_cannot_ask_for_what_is_not_there);
    tcase_add_test(tests, the_resolution_falls_before_frames_are_missed_and_rises_again);
}
