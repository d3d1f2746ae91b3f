#include "cli/output/print_values.h"

#include "cli/output/message.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"

#include <inttypes.h>
#include <stdio.h>

void json_print_measures(FILE *file, json_t *object)
{
    json_dumpf(object, file, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    json_decref(object);
    fputc('\n', file);
}

void json_print_line(FILE *file, json_t *object)
{
    json_write(file, object);
    fputc('\n', file);
}

void print_standings(FILE *file, const setup_t *setup, const summary_t *summary)
{
    for (int32_t place = 1; place <= MAX_CARS + 1; place++) {
        for (int32_t car = 0; car < setup->event.cars; car++) {
            const entrant_t *entrant = &setup->entrants[car];
            const int32_t own = summary_place(summary, car);
            if (own == place)
                print_line(file, "  place %-6" PRId32 "%-10s car %" PRId32 ", %s (%s)", place,
                           time_text(timing_result(&summary->timings[car])).text, car,
                           entrant->driver, entrant->model);
            else if (own == 0 && place > MAX_CARS)
                print_line(file, "  no place    %-10s car %" PRId32 ", %s (%s)",
                           summary_result(summary, car), car, entrant->driver, entrant->model);
        }
    }
}

void race_result_print_json(const race_session_t *session, const fault_t *fault)
{
    json_t *object = json_verdict(session->settings.replay_path, fault);
    json_add_race(object, &session->setup, &session->recorder.summary, session->setup.own_car);
    json_print_measures(stdout, object);
}

void race_result_say(const race_session_t *session, const fault_t *fault)
{
    (void)fault;
    const summary_t *summary = &session->recorder.summary;
    const char *path = session->settings.replay_path;
    const char *where = path != NULL ? "the replay is " : "give -o FILE to keep the replay";
    const moment_t now = {.tick = session->state.race.tick};
    if (session->setup.event.players > 1) {
        message_say("the race %s at %s; %s%s", race_is_over(&session->state) ? "ended" : "stopped",
                    time_text(timing_clock(now)).text, where, path != NULL ? path : "");
        print_standings(stderr, &session->setup, summary);
        return;
    }
    if (session->best_laps.kept_count != 0)
        message_say("a lap record of %s", time_text(session->best_laps.best).text);
    if (session->best_before_help != 0)
        message_say("a personal best of %s, before any help",
                    time_text(session->best_before_help).text);
    message_say("%s at %s%s; %s%s", summary_result(summary, 0),
                time_text(timing_elapsed(&summary->timings[0], now)).text,
                session->record_result.is_best ? ", a personal best" : "", where,
                path != NULL ? path : "");
}
