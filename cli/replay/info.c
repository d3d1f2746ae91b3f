#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "cli/replay/commands.h"
#include "engine/state/timing.h"
#include "formats/replay/setup_codec.h"
#include "formats/series/series.h"

#include <inttypes.h>

static void print_setup(FILE *out, const setup_t *setup)
{
    const event_t *event = &setup->event;
    const entrant_t *player = &setup->entrants[setup->own_car];
    char track[TRACK_NAME_WORDS];
    char stage[TRACK_NAME_WORDS];
    track_name_text(track, setup->track.header->name);
    track_name_text(stage, setup->track.stages[event->stage].name);
    print_line(out, "  track       %s, stage %" PRId32 " (%s)", track, event->stage + 1, stage);
    fprintf(out, "  mode        %s, %s, seed %" PRIu32 "\n", mode_names[event->mode],
            difficulty_names[event->difficulty], (uint32_t)event->seed);
    print_line(out, "  car         %s, %s gears", player->model,
               player->trim.manual ? "manual" : "automatic");
    if (player->driver[0] != '\0')
        print_line(out, "  name        %s", player->driver);
    if (player->driver_kind != DRIVEN_UNKNOWN)
        fprintf(out, "  driver      %s\n", driver_kind_names[player->driver_kind]);
    if (event->players > 1)
        fprintf(out, "  players     %" PRId32 "; %s car %" PRId32 "\n", event->players,
                setup->has_owner ? "recorded by the one in" : "the times below are of",
                setup->own_car);
    fprintf(out, "  others      %" PRId32 " rivals, %" PRId32 " traffic\n",
            event->cars - event->players, event->traffic_most);
    if (setup->resumed_tick != 0)
        fprintf(out, "  resumed     at tick %" PRId32 "\n", setup->resumed_tick);
}

static void print_race(FILE *out, const setup_t *setup, const summary_t *summary,
                       const ghost_file_t *ghost)
{
    const timing_t *timing = &summary->timings[setup->own_car];
    const lap_times_t *laps = &summary->laps[setup->own_car];
    print_setup(out, setup);
    fprintf(out, "  setup hash  %016" PRIx64 "\n",
            ghost != NULL ? ghost->setup_hash : setup_hash(setup));
    if (ghost == NULL)
        fprintf(out, "  state hash  %016" PRIx64 "\n", summary->state_hash);
    fprintf(out, "  result      %s at %s\n", summary_result(summary, setup->own_car),
            time_text(timing_elapsed(timing, (moment_t){.tick = (ticks_t)summary->ticks})).text);
    if (timing_has_countdown(&setup->event) && ghost == NULL)
        fprintf(out, "  score       %" PRId32 "\n", timing->score);
    if (timing->penalty > 0)
        fprintf(out, "  penalty     %s, which the times include\n",
                time_text(timing->penalty).text);
    if (timing->resets > 0)
        fprintf(out, "  resets      %" PRId32 "\n", timing->resets);
    for (size_t i = 0; i < laps->count; i++)
        fprintf(out, "  lap %-8zu%s\n", (size_t)timing->laps - laps->count + i + 1,
                time_text(laps->times[i]).text);
    if (setup->event.players > 1)
        print_standings(out, setup, summary);
}

static void print_import(FILE *out, const series_t *series, uint64_t hash)
{
    const origin_t *origin = &series->origin;
    const char *const lines[][2] = {{"source", origin->source},
                                    {"track", origin->track},
                                    {"car", origin->car},
                                    {"name", origin->driver}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (*lines[i][1] != '\0')
            print_line(out, "  %-12s%s", lines[i][0], lines[i][1]);
    }
    fprintf(out, "  table       %" PRId64 " rows, %zu columns\n", series->row_count,
            series->table.count);
    fprintf(out, "  state hash  %016" PRIx64 "\n", hash);
}

/* The keys are those of any replay, with null for what another engine does not tell. */
static void json_add_import(json_t *object, const series_t *series, uint64_t hash)
{
    const origin_t *origin = &series->origin;
    const char *const texts[][2] = {{"track", origin->track},
                                    {"car", origin->car},
                                    {"name", origin->driver},
                                    {"source", origin->source}};
    static const char *const unknown[] = {"mode",       "stage",  "seed",       "result", "time_ms",
                                          "penalty_ms", "resets", "setup_hash", "driver"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        json_object_set_new(object, texts[i][0],
                            json_text(*texts[i][1] != '\0' ? texts[i][1] : NULL));
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        json_object_set_new(object, unknown[i], json_null());
    json_object_set_new(object, "laps_ms", json_array());
    json_object_set_new(object, "rows", json_integer(series->row_count));
    json_object_set_new(object, "state_hash", json_sprintf("%016" PRIx64, hash));
}

/* A ghost does not know all of its race. */
static void json_add_ghost(json_t *object, const ghost_file_t *ghost, const summary_t *summary)
{
    json_add_race(object, &ghost->setup, summary, 0);
    json_object_set_new(object, "car_number", json_integer(ghost->car));
    json_object_update_new(object, json_pack("{s:o, s:n, s:n, s:n, s:n, s:n}", "setup_hash",
                                             json_sprintf("%016" PRIx64, ghost->setup_hash),
                                             "state_hash", "score", "rivals", "players", "cars"));
}

/* `gathered` is of a ghost or an import; a replay keeps its own summary. */
static void print_json(FILE *out, const char *path, const series_t *series,
                       const summary_t *gathered, const fault_t *fault)
{
    json_t *object = json_verdict(path, fault);
    json_object_set_new(object, "ticks", json_integer(series != NULL ? series->tick : 0));
    if (series != NULL && fault_is_benign(fault)) {
        if (series->replay != NULL)
            json_add_race(object, &series->replay->setup, &series->replay->summary,
                          series->replay->setup.own_car);
        else if (series->ghost != NULL)
            json_add_ghost(object, series->ghost, gathered);
        else
            json_add_import(object, series, gathered->state_hash);
    }
    json_print_line(out, object);
}

static void print_text(FILE *out, const char *path, const series_t *series,
                       const summary_t *gathered, const fault_t *fault)
{
    const replay_t *replay = series->replay;
    const char *form = replay != NULL && replay->is_lean ? ", lean" : "";
    print_line(out, "%s: %s, %" PRId64 " ticks%s", path, verdict_name(fault->verdict), series->tick,
               series->ghost != NULL ? ", a ghost" : form);
    if (replay != NULL)
        print_race(out, &replay->setup, &replay->summary, NULL);
    else if (series->ghost != NULL)
        print_race(out, &series->ghost->setup, gathered, series->ghost);
    else
        print_import(out, series, gathered->state_hash);
}

static void describe_one(FILE *out, const char *path, const arguments_t *arguments, fault_t *fault)
{
    series_t *series = fault->verdict == VERDICT_OK ? series_open_race(path, fault) : NULL;
    summary_t gathered = {0};
    if (series != NULL && series->ghost != NULL)
        gathered.timings[0] = series->ghost->state.cars[0].timing;
    for (bool has_row = series != NULL; has_row; has_row = series_next(series, fault)) {
        if (series->ghost != NULL)
            summary_add(&gathered, &series->ghost->state, NULL, 0);
        else if (series->replay == NULL)
            gathered.state_hash = row_hash(gathered.state_hash, series->row, series->table.width);
    }
    if (option_given(arguments, "json"))
        print_json(out, path, series, &gathered, fault);
    else if (series != NULL && fault_is_benign(fault))
        print_text(out, path, series, &gathered, fault);
    summary_free(&gathered);
    series_close(series);
}

verdict_t replay_info(const arguments_t *arguments)
{
    return per_file_report_run(arguments, describe_one);
}
