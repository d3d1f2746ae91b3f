#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): memfd */
#include "tests/fuzz/harness.h"

#include "engine/drivers/ai.h"
#include "engine/math/random.h"
#include "engine/race/race.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/io/memory.h"
#include "formats/series/imported_replay.h"
#include "formats/telemetry/row_writer.h"
#include "formats/telemetry/telemetry.h"
#include "formats/track_loader/track_file.h"
#include "lib/compare/comparison_reports.h"
#include "lib/render/machine_renderer.h"
#include "ports/probe/probe.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { WIDTH = 48, HEIGHT = 32, MOST_ROWS = 2000, MOST_SURVEYED_TICKS = 20000 };

void harness_insist(bool holds, const char *promise)
{
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

const char *harness_file(const void *data, size_t size)
{
    static int descriptor = -1;
    static char path[32];
    if (descriptor < 0)
        descriptor = memfd_create("input", 0);
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    harness_insist(ftruncate(descriptor, 0) == 0 &&
                       pwrite(descriptor, data, size, 0) == (ssize_t)size,
                   "the input can be stored");
    return path;
}

const char *harness_named_file(const char *name, const void *data, size_t size)
{
    unlink(name);
    harness_insist(symlink(harness_file(data, size), name) == 0, "the input can be named");
    return name;
}

cursor_t harness_tape;

int32_t platform_read(void *bytes, size_t size)
{
    const size_t count = size < harness_tape.left ? size : harness_tape.left;
    if (count != 0)
        memcpy(bytes, cursor_take(&harness_tape, count), count);
    return (int32_t)count;
}

void harness_look(const setup_t *setup, const state_t *before, const state_t *after,
                  uint32_t choice)
{
    const int32_t car = (int32_t)(choice / VIEW_COUNT % (uint32_t)setup->event.cars);
    machine_renderer_t model = machine_renderer_open((machine_t)(choice / 11 % MACHINE_COUNT),
                                                     WIDTH, HEIGHT, TELEVISION_NTSC, NULL);
    machine_renderer_draw(&model, &(frame_spec_t){setup, before, after, (ratio_t)(choice % ONE),
                                                  (view_t)(choice % VIEW_COUNT), .car = car});
    machine_renderer_close(&model);
    stereo_t sound[MIN_TICK_SAMPLES];
    sound_render(sound, MIN_TICK_SAMPLES,
                 &(sound_spec_t){setup, before, after, car,
                                 .tune = (int32_t)(choice / 7 % (TUNE_NONE + 1))});
    int64_t sample[CAR_COLUMN_COUNT];
    /* A pose costs as much as the race so far, and a made-up tick would only waste time. */
    if (before->race.tick < MOST_SURVEYED_TICKS)
        car_columns_fill(sample, &(track_cursor_t){0}, setup, before, car);
}

void harness_drive(const setup_t *setup, state_t *state, ticks_t ticks, uint32_t seed)
{
    layout_t layout;
    state_layout(&layout, setup);
    uint32_t random = random_stream(seed, 0);
    ai_t ais[MAX_CARS];
    input_t inputs[MAX_CARS];
    for (int32_t car = 0; car < setup->event.cars; car++)
        ai_start(&ais[car], AI_PLANNER, setup, car);
    state_t before = *state;
    for (ticks_t tick = 0; tick < ticks && !race_is_over(state); tick++) {
        for (int32_t car = 0; car < setup->event.cars; car++) {
            inputs[car] = ai_drive(&ais[car], setup, state);
            if (seed >> (tick / 64 + car) % 32 & 1)
                inputs[car] =
                    (input_t){seed % 2 ? STEER_MAX : -STEER_MAX, PEDAL_MAX, 0,
                              random_below(&random, 99) == 0 ? random_below(&random, 16) : 0};
        }
        before = *state;
        race_step(state, setup, inputs);
    }
    harness_insist(state_is_sound(state, setup, &layout), "a sound state leads only to sound ones");
    harness_look(setup, &before, state, seed);
}

void harness_race(setup_t *setup, uint32_t seed)
{
    setup->event = track_is_stunt(&setup->track)
                       ? (event_t){.simulation = SIMULATION_STUNT, .mode = MODE_TRIAL, .laps = 1}
                       : (event_t){.simulation = SIMULATION_ROAD,
                                   .mode = (number_t)(seed % MODE_COUNT),
                                   .stage = (number_t)(seed / 4 % setup->track.header->stage_count),
                                   .traffic = 3,
                                   .traffic_most = 3};
    setup->event.physics = newest_physics(setup->event.simulation);
    setup->event.cars = 2;
    setup->event.players = 1;
    setup->entrants[1] = setup->entrants[0];
    harness_insist(setup_prepare(setup) == NULL, "what a file's reader accepts can be raced");
    state_t state;
    race_start(&state, setup);
    harness_drive(setup, &state, (ticks_t)(seed % 900), seed);
}

void harness_track(const char *path, uint32_t seed)
{
    fault_t fault = {0};
    setup_t setup = {0};
    if (track_file_load(&setup.track, path, &fault) &&
        car_file_load(&setup.entrants[0], DEFAULT_CAR, &fault))
        harness_race(&setup, seed);
    else
        harness_insist(fault.verdict != VERDICT_OK, "a refusal has a reason");
    track_free(&setup.track);
}

static void export_start(FILE *nowhere, series_t *series, size_t choice, fault_t *fault)
{
    row_writer_t sheet = row_writer_begin(
        nowhere, choice % 2 ? ROW_FORMAT_CSV : ROW_FORMAT_JSON_LINES, &series->table);
    row_writer_add_units(&sheet);
    row_writer_add(&sheet, series->row);
    row_writer_free(&sheet);
    while (series->row_count < MOST_ROWS && series_next(series, fault))
        continue;
}

const char *harness_import(const char *path, bool is_shifted)
{
    static int descriptors[2];
    static char paths[2][32];
    if (descriptors[is_shifted] == 0)
        descriptors[is_shifted] = memfd_create("import", 0);
    snprintf(paths[is_shifted], sizeof *paths, "/dev/fd/%d", descriptors[is_shifted]);
    fault_t fault = {0};
    output_t output = {memory_require(fopen(paths[is_shifted], "w")), .name = paths[is_shifted]};
    series_t *series = series_open(path, &fault);
    if (!is_shifted || series_next(series, &fault))
        import_write(&output, series, INT64_MAX, &fault, &fault);
    series_close(series);
    fclose(output.file);
    return paths[is_shifted];
}

static void check_import(const char *path)
{
    fault_t fault = {0};
    series_t *copy = series_open(harness_import(path, false), &fault);
    series_t *series = series_open(path, &fault);
    for (bool has_row = true; has_row; has_row = series_next(series, &fault)) {
        harness_insist(copy != NULL && !copy->has_ended &&
                           memcmp(copy->row, series->row, series->table.width * sizeof(int64_t)) ==
                               0,
                       "an import keeps every bit");
        series_next(copy, &(fault_t){0});
    }
    series_close(series);
    series_close(copy);
}

/* Returns how many groups they make. */
static size_t compare(FILE *nowhere, const char *a, const char *b, size_t choice)
{
    tolerance_rule_t rules[] = {{"*2*", 0.5, TOLERANCE_IN_UNIT, false},
                                {"x*", 1, TOLERANCE_IN_ULPS, false}};
    file_groups_t groups = {
        {{rules, COUNT_OF(rules)}, .undoes_rollbacks = choice % 3 == 0},
        &(float_rule_t){"*1", .type = choice % 2 ? COLUMN_FLOAT : COLUMN_DOUBLE},
        .float_rule_count = choice % 5 == 0};
    file_groups_run(&groups, (char *[]){(char *)a, (char *)b, (char *)a}, 2 + (choice % 7 == 0));
    const char *message = NULL;
    const verdict_t verdict = file_groups_verdict(&groups, &message);
    json_write(nowhere, file_groups_json(&groups, verdict, message));
    file_groups_write_junit(nowhere, &groups);
    if (verdict <= VERDICT_DIVERGED)
        file_groups_write_html(nowhere, &groups);
    const size_t count = groups.group_count;
    file_groups_free(&groups);
    return count;
}

void harness_series(const void *data, size_t size)
{
    static FILE *nowhere;
    if (nowhere == NULL)
        nowhere = memory_require(fopen("/dev/null", "w"));
    const char *path = harness_file(data, size);
    fault_t fault = {0};
    series_t *series = series_open(path, &fault);
    harness_insist(series != NULL || fault.verdict != VERDICT_OK, "a refusal has a reason");
    if (series == NULL)
        return;
    export_start(nowhere, series, size, &fault);
    const bool is_short = series->has_ended;
    const bool is_foreign = series_is_foreign(series);
    series_close(series);
    if (is_short)
        harness_insist(compare(nowhere, path, path, size) <= 1, "a file is the same as itself");
    if (is_short && is_foreign) {
        check_import(path);
        compare(nowhere, path, harness_import(path, true), size);
    }
}
