#include "cli/options/lap_options.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "cli/replay/commands.h"
#include "engine/state/timing.h"
#include "formats/loggers/channel_roles.h"
#include "formats/replay/setup_codec.h"
#include "lib/describe/description.h"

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
        fprintf(out, "  assisted    %s tick %" PRId32 "\n",
                setup->is_practice ? "practice from" : "resumed at", setup->resumed_tick);
    else if (setup_is_assisted(setup))
        fputs("  assisted    yes\n", out);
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

static void print_origin(FILE *out, const origin_t *origin)
{
    const char *const lines[][2] = {{"source", origin->source},
                                    {"track", origin->track},
                                    {"car", origin->car},
                                    {"name", origin->driver}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (*lines[i][1] != '\0')
            print_line(out, "  %-12s%s", lines[i][0], lines[i][1]);
    }
}

static void print_channels(FILE *out, const channel_log_t *log)
{
    fprintf(out, "  channels    %zu\n", log->channel_count);
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (log->roles[role].channel == NO_CHANNEL)
            continue;
        const log_channel_t *channel = &log->channels[log->roles[role].channel];
        char rate[32] = "";
        if (channel->rate_hz > 0)
            snprintf(rate, sizeof rate, ", %g Hz", channel->rate_hz);
        print_line(out, "    %-16s%s%s%s%s", channel_role_names[role], channel->name,
                   *channel->unit != '\0' ? ", " : "", channel->unit, rate);
    }
}

static void print_laps(FILE *out, const outing_t *outing)
{
    static const char *const notes[] = {
        [LAP_WHOLE] = "", [LAP_OUT] = ", an out lap", [LAP_CUT_OFF] = ", cut off"};
    if (outing->lap_origin == LAPS_NOT_FOUND) {
        fprintf(out, "  laps        none: it has no mark within it, and %s\n",
                outing_has_positions(outing) ? "its path never comes round again" : "no positions");
        return;
    }
    fprintf(out, "  laps from   %s", outing_lap_origin_text(outing));
    if (outing->is_on_earth && outing->line.half_width_m > 0)
        fprintf(out, ", at %.6f,%.6f", outing_line_point(outing).latitude_deg,
                outing_line_point(outing).longitude_deg);
    fputc('\n', out);
    for (size_t i = 0; i < outing->lap_count; i++) {
        const lap_t *lap = &outing->laps[i];
        fprintf(out, "  lap %-8" PRId32 "%s%s\n", lap->number, time_text(lap->time_ms).text,
                lap->is_pit ? ", a pit lap" : notes[lap->kind]);
    }
}

static void print_facts(FILE *out, const lap_facts_t *facts)
{
    if (facts->best_ms != NO_TIME)
        fprintf(out, "  best lap    %s\n", time_text(facts->best_ms).text);
    if (facts->ideal_ms != NO_TIME)
        fprintf(out, "  ideal lap   %s\n", time_text(facts->ideal_ms).text);
    if (!isnan(facts->top_speed_mps))
        fprintf(out, "  top speed   %.1f km/h\n", facts->top_speed_mps * 3.6);
}

static void print_series(FILE *out, const char *path, const description_t *description,
                         verdict_t verdict)
{
    const series_t *series = description->series;
    const replay_t *replay = series->replay;
    const char *form = replay != NULL && replay->is_lean ? ", lean" : "";
    print_line(out, "%s: %s, %" PRId64 " ticks%s", path, verdict_name(verdict), series->tick,
               series->ghost != NULL ? ", a ghost" : form);
    if (replay != NULL) {
        print_race(out, &replay->setup, &replay->summary, NULL);
    } else if (series->ghost != NULL) {
        print_race(out, &series->ghost->setup, &description->gathered, series->ghost);
    } else {
        print_origin(out, &series->origin);
        fprintf(out, "  table       %" PRId64 " rows, %zu columns\n", series->row_count,
                series->table.count);
        fprintf(out, "  state hash  %016" PRIx64 "\n", description->gathered.state_hash);
    }
}

static void print_text(FILE *out, const char *path, const description_t *description,
                       verdict_t verdict)
{
    const outing_t *outing = description->outing;
    if (description->series != NULL) {
        print_series(out, path, description, verdict);
    } else if (outing != NULL) {
        print_line(out, "%s: %s, %.3f s", path, verdict_name(verdict), outing_duration_s(outing));
        print_origin(out, &outing->origin);
    }
    if (outing != NULL) {
        print_channels(out, outing->log);
        print_laps(out, outing);
    }
    print_facts(out, &description->facts);
}

static void describe_one(FILE *out, const char *path, const arguments_t *arguments, fault_t *fault)
{
    const lap_settings_t settings = lap_settings_from_options(arguments);
    description_t description = {0};
    if (fault->verdict == VERDICT_OK)
        description_read(&description, path, &settings, fault);
    if (option_given(arguments, "json"))
        json_print_measures(out, description_json(&description, path, fault));
    else if (fault_is_benign(fault))
        print_text(out, path, &description, fault->verdict);
    description_free(&description);
}

verdict_t replay_info(const arguments_t *arguments)
{
    /* Wrong usage must end the program before its threads begin. */
    lap_settings_from_options(arguments);
    return per_file_report_run(arguments, WANTS_REPLAYS_OR_ELSE_ANY, describe_one);
}
