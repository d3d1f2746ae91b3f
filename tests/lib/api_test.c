/* The public API, as another program sees it. */
#include "lib/include/chicane/chicane.h"
#include "tests/support/fixture.h"

#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { WIDTH = 320, HEIGHT = 224 };

static const char *const tracks[] = {NULL, "funfair"};

static chicane_race_t *start(const char *track, bool is_ai, uint32_t seed)
{
    chicane_setup_t setup = chicane_default_setup();
    setup.track = track;
    setup.laps = 1;
    setup.rival_count = 1;
    setup.seed = seed;
    setup.players[0].is_ai = is_ai;
    chicane_error_t error;
    chicane_race_t *race = chicane_race_create(&setup, &error);
    ck_assert_msg(race != NULL, "%s", error.message);
    return race;
}

static void run(chicane_race_t *race, int ticks)
{
    const chicane_input_t input = {.throttle = 255};
    while (ticks > 0 && chicane_race_step(race, &input, NULL) == CHICANE_OK)
        ticks--;
    ck_assert_int_eq(ticks, 0);
}

static double value_of(const chicane_state_t *state, const char *name)
{
    return chicane_field_value(state, chicane_field_find(state, name));
}

/* Every field of `a` is in `b`, with the same value. */
static void assert_same_fields(const chicane_state_t *a, const chicane_state_t *b)
{
    ck_assert_int_gt(chicane_field_count(a), 40);
    for (int32_t field = 0; field < chicane_field_count(a); field++) {
        const char *name = chicane_field_name(a, field);
        ck_assert_msg(chicane_field_value(a, field) == value_of(b, name), "%s differs", name);
    }
}

typedef struct {
    char path[32];
} temporary_t;

static temporary_t temporary_file(void)
{
    temporary_t file = {"/tmp/chicane-api-XXXXXX"};
    ck_assert_int_eq(close(mkstemp(file.path)), 0);
    return file;
}

START_TEST(a_recording_begun_late_holds_the_whole_race_and_verifies)
{
    const temporary_t file = temporary_file();
    chicane_race_t *race = start(tracks[_i % 2], true, 1);
    run(race, 700);
    ck_assert_int_eq(chicane_race_record(race, file.path, 0, NULL), CHICANE_ERROR);
    const unsigned flags = CHICANE_REPLACE | (_i < 2 ? 0 : CHICANE_LEAN);
    ck_assert_int_eq(chicane_race_record(race, file.path, flags, NULL), CHICANE_OK);
    while (chicane_race_step(race, NULL, NULL) == CHICANE_OK)
        continue;
    ck_assert_int_eq(chicane_verify(file.path, 0, NULL, NULL), CHICANE_INCOMPLETE);
    ck_assert_int_eq(chicane_race_end_recording(race, NULL), CHICANE_OK);

    const chicane_state_t *state = chicane_race_state(race);
    chicane_car_t car;
    ck_assert(chicane_car(state, 0, &car) && car.has_finished && car.laps == 1);
    ck_assert(!chicane_car(state, 2, &car));
    chicane_verification_t result;
    ck_assert_int_eq(chicane_verify(file.path, CHICANE_PARANOID, &result, NULL), CHICANE_OK);
    ck_assert_int_eq(result.last_good_tick, chicane_tick(state));
    ck_assert_int_eq(result.first_bad_tick, -1);

    chicane_reader_t *reader = chicane_reader_open(file.path, NULL);
    ck_assert_int_eq(chicane_reader_seek(reader, chicane_tick(state), NULL), CHICANE_OK);
    assert_same_fields(state, chicane_reader_state(reader));
    ck_assert_int_eq(chicane_reader_next(reader, NULL), CHICANE_END);
    chicane_race_t *again = start(tracks[_i % 2], true, 1);
    run(again, 650);
    ck_assert_int_eq(chicane_reader_seek(reader, 650, NULL), CHICANE_OK);
    assert_same_fields(chicane_race_state(again), chicane_reader_state(reader));
    chicane_reader_close(reader);
    chicane_race_destroy(again);
    chicane_race_destroy(race);
    unlink(file.path);
}
END_TEST

START_TEST(a_restored_race_goes_on_as_the_first_did)
{
    chicane_race_t *first = start(tracks[_i], true, 1);
    chicane_race_t *second = start(tracks[_i], true, 1);
    chicane_race_t *other = start(tracks[_i], true, 2);
    run(first, 400);
    chicane_snapshot_t *snapshot = chicane_snapshot_create(first, NULL);
    run(first, 600);
    run(second, 1500);
    ck_assert_int_eq(chicane_race_restore(second, snapshot, NULL), CHICANE_OK);
    ck_assert_int_eq(chicane_tick(chicane_race_state(second)), 400);
    run(second, 600);
    assert_same_fields(chicane_race_state(first), chicane_race_state(second));
    chicane_error_t error;
    ck_assert_int_eq(chicane_race_restore(other, snapshot, &error), CHICANE_ERROR);
    assert_contains(error.message, "another setup");
    chicane_snapshot_destroy(snapshot);
    chicane_race_destroy(first);
    chicane_race_destroy(second);
    chicane_race_destroy(other);
}
END_TEST

START_TEST(fields_have_units_and_agree_with_the_car)
{
    chicane_race_t *race = start(NULL, false, 0);
    const chicane_state_t *state = chicane_race_state(race);
    ck_assert_int_eq(chicane_race_step(race, NULL, NULL), CHICANE_ERROR);
    run(race, 400);
    const chicane_input_t beyond = {.steer = -1000, .throttle = 1000, .brake = -5};
    ck_assert_int_eq(chicane_race_step(race, &beyond, NULL), CHICANE_OK);
    ck_assert(value_of(state, "car0.steer") == -127 && value_of(state, "car0.throttle") == 255);
    chicane_car_t car;
    ck_assert(chicane_car(state, 0, &car) && car.speed_kmh > 50);
    ck_assert_double_eq_tol(value_of(state, "car0.speed"), car.speed_kmh, 1e-9);
    ck_assert_str_eq(chicane_field_unit(state, chicane_field_find(state, "car0.speed")), "km/h");
    char text[8];
    ck_assert_uint_eq(chicane_field_text(state, chicane_field_find(state, "race.tick"), text, 3),
                      3);
    ck_assert_str_eq(text, "40");
    ck_assert(isnan(value_of(state, "no such")) && chicane_field_name(state, -1) == NULL);
    chicane_race_destroy(race);
}
END_TEST

START_TEST(curvature_is_that_of_the_road_ahead)
{
    static const char yaml[] =
        BARE_TRACK("{straight: 400}, {right: 800, radius: 200}, {straight: 400}");
    chicane_race_t *race = start(scratch_text(yaml), true, 0);
    const chicane_state_t *state = chicane_race_state(race);
    ck_assert(chicane_curvature(state, 0, 100) == 0);
    ck_assert_double_eq_tol(chicane_curvature(state, 0, 800), 1.0 / 200, 1e-5);
    ck_assert(chicane_curvature(state, 0, 800 + 1600) == chicane_curvature(state, 0, 800));
    ck_assert(isnan(chicane_curvature(state, 5, 0)) && isnan(chicane_curvature(state, 0, NAN)));
    chicane_race_destroy(race);
}
END_TEST

START_TEST(a_wrong_setup_or_file_is_an_error_that_says_why)
{
    chicane_error_t error;
    chicane_setup_t setup = chicane_default_setup();
    setup.rival_count = 8;
    ck_assert_ptr_null(chicane_race_create(&setup, &error));
    ck_assert_int_eq(error.status, CHICANE_ERROR);
    assert_contains(error.message, "8");
    setup.reserved[7] = 1;
    ck_assert_ptr_null(chicane_race_create(&setup, &error));
    ck_assert_int_eq(error.status, CHICANE_UNSUPPORTED);
    ck_assert_ptr_null(chicane_reader_open("/no/such.replay", &error));
    assert_contains(error.message, "/no/such.replay");
    ck_assert_ptr_null(chicane_renderer_create(&(chicane_picture_t){.width = 5000}, &error));
    assert_contains(error.message, "5000");
}
END_TEST

START_TEST(any_numbers_in_a_setup_give_a_race_or_an_error)
{
    static const int32_t numbers[] = {INT32_MIN, -2, -1, -1, -1, 0, 1, 1, 1, 2, 8, 9, INT32_MAX};
    uint32_t random = 1;
    int races = 0;
    for (int i = 0; i < 300; i++) {
        chicane_setup_t setup = chicane_default_setup();
        int32_t *const members[] = {&setup.mode,    &setup.laps,         &setup.difficulty,
                                    &setup.traffic, &setup.player_count, &setup.rival_count};
        for (int change = 0; change < 2; change++) {
            random = random * 1664525 + 1013904223;
            *members[(random >> 8) % 6] = numbers[(random >> 16) % 13];
        }
        chicane_error_t error;
        chicane_race_t *race = chicane_race_create(&setup, &error);
        ck_assert(race != NULL || (error.status == CHICANE_ERROR && error.message[0] != '\0'));
        const chicane_input_t inputs[CHICANE_MAX_CARS] = {{INT32_MIN, INT32_MAX, INT32_MIN, -1}};
        races += race != NULL && chicane_race_step(race, inputs, NULL) == CHICANE_OK;
        chicane_race_destroy(race);
    }
    assert_between(races, 50, 250);
}
END_TEST

START_TEST(another_engines_log_is_read_by_rows_in_any_locale)
{
    const locale_t host = newlocale(LC_ALL_MASK, "C.UTF-8", NULL);
    uselocale(host);
    const char *path = scratch_text("frame,car,x,note\n1,0,1.5,a\n1,1,2.5,b\n4,0,,c\n");
    chicane_reader_t *reader = chicane_reader_open(path, NULL);
    const chicane_state_t *state = chicane_reader_state(reader);
    ck_assert_int_eq(chicane_reader_next(reader, NULL), CHICANE_OK);
    ck_assert(chicane_tick(state) == 1 && value_of(state, "x") == 2.5);
    ck_assert_int_eq(chicane_reader_seek(reader, 1, NULL), CHICANE_OK);
    ck_assert(value_of(state, "x") == 1.5);
    ck_assert_int_eq(chicane_reader_seek(reader, 2, NULL), CHICANE_OK);
    char text[8];
    chicane_field_text(state, chicane_field_find(state, "note"), text, sizeof text);
    ck_assert(chicane_tick(state) == 4 && isnan(value_of(state, "x")) && strcmp(text, "c") == 0);
    ck_assert_int_eq(chicane_reader_seek(reader, 5, NULL), CHICANE_END);
    ck_assert(!chicane_car(state, 0, &(chicane_car_t){0}));
    chicane_reader_close(reader);
    ck_assert(uselocale(LC_GLOBAL_LOCALE) == host);
    freelocale(host);
}
END_TEST

START_TEST(a_renderer_forgets_a_track_whose_memory_another_has_taken)
{
    static const char *const themes[] = {"beach", "city", "snow"};
    static uint32_t kept[WIDTH * HEIGHT];
    static uint32_t fresh[WIDTH * HEIGHT];
    const chicane_picture_t picture = {.model = _i, .width = WIDTH, .height = HEIGHT};
    chicane_renderer_t *old = chicane_renderer_create(&picture, NULL);
    for (size_t i = 0; i < 18; i++) {
        char yaml[96];
        snprintf(yaml, sizeof yaml,
                 "{name: T, stages: {name: A, theme: %s, road: {straight: 900}}}", themes[i % 3]);
        chicane_race_t *race = start(scratch_text(yaml), true, 0);
        chicane_renderer_t *new = chicane_renderer_create(&picture, NULL);
        ck_assert_int_eq(chicane_render(old, chicane_race_state(race), kept, NULL), CHICANE_OK);
        ck_assert_int_eq(chicane_render(new, chicane_race_state(race), fresh, NULL), CHICANE_OK);
        ck_assert(memcmp(kept, fresh, sizeof kept) == 0);
        chicane_renderer_destroy(new);
        chicane_race_destroy(race);
    }
    chicane_renderer_destroy(old);
}
END_TEST

START_TEST(files_are_followed_across_a_change_of_folder_but_not_a_replacement)
{
    const temporary_t file = temporary_file();
    const char *name = strrchr(file.path, '/') + 1;
    chicane_race_t *race = start(NULL, true, 0);
    run(race, 100);
    ck_assert(unlink(file.path) == 0 && chdir("/tmp") == 0);
    ck_assert_int_eq(chicane_race_record(race, name, 0, NULL), CHICANE_OK);
    chicane_reader_t *reader = chicane_reader_open(name, NULL);
    ck_assert_int_eq(chdir("/"), 0);
    ck_assert_int_eq(chicane_race_end_recording(race, NULL), CHICANE_OK);
    ck_assert_int_eq(chicane_reader_seek(reader, 20, NULL), CHICANE_OK);
    ck_assert_int_eq(chicane_reader_seek(reader, 10, NULL), CHICANE_OK);
    ck_assert_int_eq(chicane_race_record(race, file.path, CHICANE_REPLACE, NULL), CHICANE_OK);
    chicane_error_t error;
    ck_assert_int_eq(chicane_reader_seek(reader, 5, &error), CHICANE_ERROR);
    assert_contains(error.message, "replaced");
    chicane_reader_close(reader);
    chicane_race_destroy(race);
    unlink(file.path);
}
END_TEST

/* Races, records, reads back and draws, with handles of its own. */
typedef struct {
    const char *track;
    const chicane_snapshot_t *snapshot;
    temporary_t file;
    uint32_t pixels[3][WIDTH * HEIGHT];
    int failures;
} worker_t;

static void *work(void *context)
{
    worker_t *worker = context;
    chicane_race_t *race = start(worker->track, true, 1);
    worker->failures += chicane_race_restore(race, worker->snapshot, NULL) != CHICANE_OK;
    worker->failures +=
        chicane_race_record(race, worker->file.path, CHICANE_REPLACE, NULL) != CHICANE_OK;
    run(race, 100);
    chicane_race_destroy(race);
    worker->failures += chicane_verify(worker->file.path, 0, NULL, NULL) != CHICANE_OK;
    chicane_reader_t *reader = chicane_reader_open(worker->file.path, NULL);
    worker->failures += chicane_reader_seek(reader, 350, NULL) != CHICANE_OK;
    for (int32_t model = CHICANE_PC; model <= CHICANE_MEGACD; model++) {
        const chicane_picture_t picture = {.model = model, .width = WIDTH, .height = HEIGHT};
        chicane_renderer_t *renderer = chicane_renderer_create(&picture, NULL);
        worker->failures += chicane_render(renderer, chicane_reader_state(reader),
                                           worker->pixels[model], NULL) != CHICANE_OK;
        chicane_renderer_destroy(renderer);
    }
    chicane_reader_close(reader);
    unlink(worker->file.path);
    return NULL;
}

START_TEST(separate_handles_work_on_separate_threads)
{
    enum { COUNT = 3 };
    static worker_t workers[COUNT];
    pthread_t threads[COUNT];
    chicane_race_t *race = start(tracks[_i], true, 1);
    run(race, 300);
    chicane_snapshot_t *snapshot = chicane_snapshot_create(race, NULL);
    for (size_t i = 0; i < COUNT; i++) {
        workers[i].track = tracks[_i];
        workers[i].snapshot = snapshot;
        workers[i].file = temporary_file();
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < COUNT; i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(workers[i].failures, 0);
        ck_assert(memcmp(workers[i].pixels, workers[0].pixels, sizeof workers->pixels) == 0);
    }
    ck_assert(memcmp(workers->pixels[0], workers->pixels[1], sizeof *workers->pixels) != 0);
    chicane_snapshot_destroy(snapshot);
    chicane_race_destroy(race);
}
END_TEST

void api_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_recording_begun_late_holds_the_whole_race_and_verifies, 0, 4);
    tcase_add_loop_test(tests, a_restored_race_goes_on_as_the_first_did, 0, 2);
    tcase_add_test(tests, fields_have_units_and_agree_with_the_car);
    tcase_add_test(tests, curvature_is_that_of_the_road_ahead);
    tcase_add_test(tests, a_wrong_setup_or_file_is_an_error_that_says_why);
    tcase_add_test(tests, any_numbers_in_a_setup_give_a_race_or_an_error);
    tcase_add_test(tests, another_engines_log_is_read_by_rows_in_any_locale);
    tcase_add_loop_test(tests, a_renderer_forgets_a_track_whose_memory_another_has_taken,
                        CHICANE_32X, CHICANE_MEGACD + 1);
    tcase_add_test(tests, files_are_followed_across_a_change_of_folder_but_not_a_replacement);
    tcase_add_loop_test(tests, separate_handles_work_on_separate_threads, 0, 2);
}
