#include "cli/common/message.h"
#include "cli/common/report.h"
#include "cli/replay/commands.h"
#include "cli/replay/survey.h"
#include "engine/race/timing.h"
#include "formats/replay/setup_codec.h"
#include "formats/series/series.h"

#include <inttypes.h>

static void print_setup(FILE *out, const setup_t *setup)
{
    const event_t *event = &setup->event;
    const entrant_t *player = &setup->entrants[0];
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
    fprintf(out, "  others      %" PRId32 " rivals, %" PRId32 " traffic\n", event->cars - 1,
            event->traffic_most);
    fprintf(out, "  setup hash  %016" PRIx64 "\n", setup_hash(setup));
}

static void print_race(FILE *out, const replay_t *replay)
{
    const summary_t *summary = &replay->summary;
    print_setup(out, &replay->setup);
    fprintf(out, "  state hash  %016" PRIx64 "\n", summary->state_hash);
    fprintf(out, "  result      %s at %s\n", summary_result(summary),
            time_text(timing_elapsed(&summary->timing, (moment_t){.tick = (ticks_t)summary->ticks}))
                .text);
    if (timing_has_countdown(&replay->setup.event))
        fprintf(out, "  score       %" PRId32 "\n", summary->timing.score);
    for (size_t i = 0; i < summary->lap_count; i++)
        fprintf(out, "  lap %-8zu%s\n", i + 1, time_text(summary->laps[i]).text);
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
    static const char *const unknown[] = {"mode",    "stage",      "seed",   "result",
                                          "time_ms", "penalty_ms", "resets", "setup_hash"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        json_object_set_new(object, texts[i][0],
                            json_text(*texts[i][1] != '\0' ? texts[i][1] : NULL));
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        json_object_set_new(object, unknown[i], json_null());
    json_object_set_new(object, "laps_ms", json_array());
    json_object_set_new(object, "rows", json_integer(series->row_count));
    json_object_set_new(object, "state_hash", json_sprintf("%016" PRIx64, hash));
}

static void describe_one(FILE *out, const char *path, const arguments_t *arguments, fault_t *fault)
{
    series_t *series = fault->verdict == VERDICT_OK ? series_open_replay(path, fault) : NULL;
    uint64_t hash = 0;
    for (bool has_row = series != NULL; has_row; has_row = series_next(series, fault)) {
        if (series->replay == NULL)
            hash = row_hash(hash, series->row, series->table.width);
    }
    const bool is_usable = series != NULL && fault_is_benign(fault);
    const replay_t *replay = is_usable ? series->replay : NULL;
    if (option_given(arguments, "json")) {
        json_t *object = json_verdict(path, fault);
        json_object_set_new(object, "ticks", json_integer(series != NULL ? series->tick : 0));
        if (replay != NULL)
            json_add_race(object, &replay->setup, &replay->summary);
        else if (is_usable)
            json_add_import(object, series, hash);
        json_print_line(out, object);
    } else if (is_usable) {
        print_line(out, "%s: %s, %" PRId64 " ticks%s", path, verdict_name(fault->verdict),
                   series->tick, replay != NULL && replay->is_lean ? ", lean" : "");
        if (replay != NULL)
            print_race(out, replay);
        else
            print_import(out, series, hash);
    }
    series_close(series);
}

verdict_t replay_info(const arguments_t *arguments)
{
    return survey_run(arguments, describe_one);
}
