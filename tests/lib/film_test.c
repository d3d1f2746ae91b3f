/* Shot lists, their timing, their camera paths and their sound. */
#include "formats/io/memory.h"
#include "lib/film/film_sound.h"
#include "lib/film/shot_editor.h"
#include "tests/support/fixture.h"

#include <math.h>
#include <stdlib.h>

enum { LAST_TICK = 1200 };

static bool parse(shot_list_t *list, const char *text, fault_t *fault)
{
    const shot_t usual =
        shot_of_whole(VIEW_RAISED, (subject_t){OWN_CAR, 0}, (hud_style_t){0}, REAL_TIME_SPEED);
    return shot_list_parse(list, "s.yaml", &(bytes_t){(uint8_t *)text, .size = strlen(text)},
                           &usual, fault);
}

static timeline_t plan(shot_list_t *list, const char *text, int32_t rate)
{
    fault_t fault = {0};
    timeline_t timeline;
    ck_assert_msg(parse(list, text, &fault) &&
                      timeline_plan(&timeline, list, LAST_TICK, rate, 1, &fault),
                  "%s", fault.text);
    return timeline;
}

START_TEST(shots_play_in_order_and_may_go_back)
{
    shot_list_t list;
    timeline_t timeline = plan(&list,
                               "shots:\n- {from: 10, to: 14, view: tv}\n"
                               "- {from: 13, to: 14, view: orbit, speed: 0.25, caption: Turn 3}\n"
                               "- {from: end-5, follow: ghost:7}\n- {to: 99, speed: 4}\n",
                               60);
    static const int64_t wanted[][4] = {
        {600, 840, 0, 240}, {780, 840, 240, 240}, {900, 1200, 480, 300}, {0, 1200, 780, 300}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        const take_t *take = &timeline.takes[i];
        ck_assert_int_eq(take->from, wanted[i][0]);
        ck_assert_int_eq(take->to, wanted[i][1]);
        ck_assert_int_eq(take->first_frame, wanted[i][2]);
        ck_assert_int_eq(take->frame_count, wanted[i][3]);
        ck_assert_ptr_eq(timeline_take_at(&timeline, take->first_frame + take->frame_count - 1),
                         take);
    }
    ck_assert_double_eq(take_position(&timeline.takes[1], 6), 781.5);
    ck_assert_str_eq(list.shots[1].caption, "Turn 3");
    ck_assert_int_eq(list.shots[2].view, VIEW_RAISED);
    ck_assert_int_eq(list.shots[2].subject.ghost, 7);
    timeline_free(&timeline);
    shot_list_free(&list);
}
END_TEST

START_TEST(a_caption_may_be_null_or_have_a_comment)
{
    static const char *const wanted[] = {"", "", "null", "Driver #2", "Away"};
    shot_list_t list;
    timeline_t timeline = plan(&list,
                               "shots:\n- caption: null\n- caption: ~\n- caption: 'null'\n"
                               "- caption: 'Driver #2' #note\n- caption: Away # note\n",
                               60);
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        ck_assert_str_eq(list.shots[i].caption, wanted[i]);
    timeline_free(&timeline);
    shot_list_free(&list);
}
END_TEST

START_TEST(rounding_to_frames_does_not_add_up)
{
    shot_list_t list;
    timeline_t timeline =
        plan(&list, "shots: [&a {to: t6}, *a, *a, *a, *a, *a, *a, *a, *a, *a]", 25);
    ck_assert_int_eq(timeline.frame_count, 25);
    timeline_free(&timeline);
    shot_list_free(&list);
}
END_TEST

START_TEST(a_ramp_has_each_speed_at_its_place_in_the_range)
{
    shot_list_t list;
    timeline_t timeline = plan(&list, "shots: {from: 1, to: 3, speed: [1, 0.2, 1.8]}", 60);
    const take_t *take = timeline.takes;
    /* 60 ticks at a mean of 0.6, and 60 at a mean of 1. */
    ck_assert_int_eq(timeline.frame_count, 160);
    ck_assert_double_eq_tol(take_position(take, 50), 100, 1e-9);
    ck_assert_double_eq_tol(take_position(take, 100), 120, 1e-9);
    ck_assert_double_eq_tol(take_position(take, 100.001) - take_position(take, 99.999), 0.2 * 0.002,
                            1e-7);
    ck_assert_double_eq_tol(take_position(take, 160), 180, 1e-9);
    timeline_free(&timeline);
    shot_list_free(&list);
}
END_TEST

START_TEST(the_camera_passes_through_its_keys_and_never_overshoots)
{
    shot_list_t list;
    timeline_t timeline =
        plan(&list,
             "shots: {to: 4, speed: 0.5, camera: [{at: 1, distance: 10, zoom: 2}, "
             "{at: 1.1, distance: 50}, {at: 3, distance: 51, bearing: 720}]}",
             60);
    const take_t *take = timeline.takes;
    ck_assert_int_eq(take_camera(take, 0).distance, 10 * METRE);
    ck_assert_int_eq(take_camera(take, 132).distance, 50 * METRE);
    ck_assert_int_eq(take_camera(take, 246).bearing, TURN);
    ck_assert_int_eq(take_camera(take, 479).bearing, 2 * TURN);
    for (int32_t time = 1; time < 480; time++) {
        assert_between(take_camera(take, time).distance, take_camera(take, time - 1).distance,
                       51 * METRE);
        ck_assert_int_eq(take_camera(take, time).zoom, 2 * ONE);
    }
    timeline_free(&timeline);
    shot_list_free(&list);
}
END_TEST

static const char *const mistakes[][2] = {
    {"shots: []", "s.yaml:1: shots is empty"},
    {"shots:\n- {to: 1}\n- {veiw: tv}", "s.yaml:3: unknown key 'veiw'"},
    {"shots:\n- view: drone", "s.yaml:2: unknown view 'drone'; choose from chase, raised"},
    {"shots:\n- to: 3\n  from: soon", "s.yaml:3: from is 'soon'"},
    {"shots:\n- {from: 3, to: 3}", "s.yaml:2: a shot's 'to' must come after"},
    {"shots:\n- {from: end-1, to: end-2}", "s.yaml:2: a shot's 'to' must come after"},
    {"shots:\n- {from: end+1}", "s.yaml:2: from is 'end+1'"},
    {"shots:\n- {speed: [1, 0]}", "s.yaml:2: speed is 0, but must be from 0.01 to 16"},
    {"shots:\n- {speed: []}", "s.yaml:2: speed is empty"},
    {"shots:\n- {follow: \"ghost:0\"}", "s.yaml:2: follow is 'ghost:0'"},
    {"# Ω\nshots:\n- caption: Ωж #2 wins", "s.yaml:3: caption stops at a #"},
    {"shots:\r- caption: Driver #2", "s.yaml:2: caption stops at a #"},
    {"# a\xE2\x80\xA8\nshots:\n- caption: Driver #2", "s.yaml:4: caption stops at a #"},
    {"shots:\n- {caption: \"a\\nb\"}", "s.yaml:2: caption must be one line"},
    {"shots:\n- {hud: [speed, none]}", "s.yaml:2: hud has 'none'"},
    {"shots:\n- {view: tv, camera: {zoom: 2}}", "s.yaml:2: a shot has a view or a camera"},
    {"shots:\n- camera:\n  - {at: 1}\n  - {zoom: 2}", "s.yaml:4: either every camera key"},
    {"shots:\n- camera:\n  - {at: 2}\n  - {at: 1}", "s.yaml:4: a camera key must come after"},
    {"shots:\n- camera: {aim: [1, 2]}", "s.yaml:2: aim should be"},
    /* These need the replay. */
    {"shots:\n- {to: 1}\n- {from: 20}", "s.yaml:3: the shot has no frames"},
    {"shots:\n- {from: end-1, to: 5}", "s.yaml:2: the shot has no frames"},
    {"shots:\n- {to: 1, camera: {at: 2}}", "s.yaml:2: camera key 1 is at tick 120"},
    {"shots:\n- camera: [{at: end-1}, {at: 5}]", "s.yaml:2: camera key 2 must come after"},
    {"shots: [&a {speed: 0.01}, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, "
     "*a, *a, *a, *a, *a, "
     "*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]",
     "longer than the limit of 24 hours"},
};

START_TEST(a_mistake_is_named_with_its_line)
{
    shot_list_t list;
    timeline_t timeline = {0};
    fault_t fault = {0};
    ck_assert(!parse(&list, mistakes[_i][0], &fault) ||
              !timeline_plan(&timeline, &list, LAST_TICK, 60, 1, &fault));
    assert_contains(fault.text, mistakes[_i][1]);
    timeline_free(&timeline);
    shot_list_free(&list);
}
END_TEST

START_TEST(a_list_of_parts_starts_afresh_unless_it_has_a_sign)
{
    static const char *const lists[][2] = {
        {"name,speed", "usual, -times, -map, -messages, -gap, -labels, -ranking, name"},
        {"-map, +inputs", "usual, -map, inputs"},
        {"usual,-times,-speed,-gap", "usual, -times, -speed, -gap"},
        {"name", "none, name"},
        {"none", "none"}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        hud_style_t hud = {0};
        ck_assert(hud_style_from_text(&hud, lists[i][0]));
        char *text = hud_style_text(&hud);
        ck_assert_str_eq(text, lists[i][1]);
        hud_style_t again = {0};
        ck_assert(hud_style_from_text(&again, text));
        ck_assert_mem_eq(&again, &hud, sizeof hud);
        memory_free(text);
    }
    ck_assert(!hud_style_from_text(&(hud_style_t){0}, "speed,"));
}
END_TEST

START_TEST(the_loop_keeps_between_the_marks_in_both_directions)
{
    shot_editor_t editor = {LAST_TICK, .loops = true};
    playback_t playback = {.last_tick = LAST_TICK, .is_reversed = _i != 0};
    shot_editor_clear(&editor);
    shot_editor_mark_out(&editor, 100);
    shot_editor_mark_in(&editor, LAST_TICK - 30);
    ck_assert_int_eq(editor.out, LAST_TICK);
    int32_t laps = 0;
    for (int32_t frame = 1; frame <= 100; frame++) {
        const double before = playback.pace.position;
        shot_editor_advance(&editor, &playback, frame / 64.0, 1);
        assert_between(pace_tick(&playback.pace), LAST_TICK - 30, LAST_TICK - 1);
        laps += frame > 1 && fabs(playback.pace.position - before) > 20;
    }
    ck_assert_int_eq(laps, 3);
}
END_TEST

/* A car at speed, with its engine and the music well under way. */
static playback_t record(replay_t *replay, fixture_t *race)
{
    *replay = (replay_t){.setup = race->setup};
    state_layout(&replay->shape.state, &race->setup);
    const playback_t playback = {replay, state_cache_create(&replay->shape.state),
                                 .last_tick = 480};
    for (ticks_t tick = 0; tick <= playback.last_tick; tick++) {
        state_cache_add(playback.states, &race->state);
        fixture_hold(race, FLAT_OUT, 1);
    }
    return playback;
}

/* Returns the left channel, to be freed. */
static int32_t *listen_to(const char *text, int32_t tune, size_t *count)
{
    static replay_t replay;
    static film_sound_t sound;
    fixture_t *race = fixture_start(BARE_TRACK("{straight: 2000}"), (event_t){0});
    const playback_t playback = record(&replay, race);
    const render_settings_t render = {.machine_count = 1};
    shot_list_t list;
    film_t film = {0};
    fault_t fault = {0};
    ck_assert(parse(&list, text, &fault) &&
              film_open(&film, &(film_source_t){&list, &playback, NULL, &render}, 60, 1, &fault));
    film_sound_start(&sound, &film, tune);
    int32_t *left = memory_zeroed((size_t)sound.sample_count, sizeof *left);
    stereo_t samples[MAX_TICK_SAMPLES];
    *count = 0;
    for (size_t made; (made = film_sound_read(&sound, samples, film.timeline.frame_count)) != 0;) {
        for (size_t i = 0; i < made; i++)
            left[(*count)++] = samples[i].left;
    }
    ck_assert_int_eq((int64_t)*count, film.timeline.frame_count * 800);
    film_close(&film);
    shot_list_free(&list);
    state_cache_free(playback.states);
    fixture_free(race);
    return left;
}

static int32_t greatest_step(const int32_t samples[], size_t from, size_t to)
{
    int32_t greatest = 0;
    for (size_t i = from + 1; i < to; i++)
        greatest = max32(greatest, abs32(samples[i] - samples[i - 1]));
    return greatest;
}

/* Slow motion is so smooth that any click would stand out. */
START_TEST(a_cut_makes_no_click)
{
    enum { SHOT = 20 * 800 };
    size_t count = 0;
    int32_t *samples = listen_to(
        "shots: [{from: t470, to: t471, speed: 0.05}, {from: t300, to: t301, speed: 0.05},"
        "{from: t479, speed: 0.05}, {from: t411, to: t412, speed: 0.05}]",
        TUNE_NONE, &count);
    int32_t usual = 0;
    for (size_t start = 0; start < count; start += SHOT)
        usual = max32(usual, greatest_step(samples, start + 800, start + SHOT - 800));
    ck_assert_int_gt(usual, 10);
    ck_assert_int_le(greatest_step(samples, 0, count), usual * 5 / 4);
    ck_assert_int_eq(samples[0], 0);
    ck_assert_int_eq(samples[count - 1], 0);
    memory_free(samples);
}
END_TEST

START_TEST(a_change_of_view_alone_leaves_the_sound_as_it_is)
{
    size_t count = 0;
    int32_t *cut = listen_to("shots: [{from: 5, to: 5.5}, {from: 5.5, to: 6, view: side}]",
                             TUNE_REDLINE, &count);
    int32_t *whole = listen_to("shots: {from: 5, to: 6}", TUNE_REDLINE, &count);
    ck_assert_mem_eq(cut, whole, count * sizeof *cut);
    memory_free(cut);
    memory_free(whole);
}
END_TEST

START_TEST(unbroken_music_keeps_its_own_time)
{
    static const char text[] =
        "music: unbroken\nshots: [{from: 6, to: 6.1}, {from: 5, to: 5.5, speed: 0.25}]";
    enum { TICK = 30 };
    size_t count = 0;
    int32_t *with = listen_to(text, TUNE_REDLINE, &count);
    int32_t *without = listen_to(text, TUNE_NONE, &count);
    stereo_t music[800];
    sound_render_music(music, 800, TUNE_REDLINE, TICK);
    for (size_t i = 0, at = (size_t)TICK * 800; i < 800; i++, at++)
        assert_between(with[at] - without[at] - music[i].left, -1, 1);
    ck_assert_int_gt(abs32(music[100].left) + abs32(music[300].left), 0);
    memory_free(with);
    memory_free(without);
}
END_TEST

void film_tests(TCase *tests)
{
    tcase_add_test(tests, shots_play_in_order_and_may_go_back);
    tcase_add_test(tests, a_caption_may_be_null_or_have_a_comment);
    tcase_add_test(tests, rounding_to_frames_does_not_add_up);
    tcase_add_test(tests, a_ramp_has_each_speed_at_its_place_in_the_range);
    tcase_add_test(tests, the_camera_passes_through_its_keys_and_never_overshoots);
    tcase_add_loop_test(tests, a_mistake_is_named_with_its_line, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, a_list_of_parts_starts_afresh_unless_it_has_a_sign);
    tcase_add_loop_test(tests, the_loop_keeps_between_the_marks_in_both_directions, 0, 2);
    tcase_add_test(tests, a_cut_makes_no_click);
    tcase_add_test(tests, a_change_of_view_alone_leaves_the_sound_as_it_is);
    tcase_add_test(tests, unbroken_music_keeps_its_own_time);
}
