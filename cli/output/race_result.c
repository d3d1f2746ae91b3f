#include "cli/output/race_result.h"

#include "cli/output/message.h"
#include "cli/output/report.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"

void race_result_print_json(const race_session_t *session, const fault_t *fault)
{
    json_t *object = json_verdict(session->settings.replay_path, fault);
    json_add_race(object, &session->setup, &session->recorder.summary, session->setup.own_car);
    json_print_line(stdout, object);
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
    message_say("%s at %s%s; %s%s", summary_result(summary, 0),
                time_text(timing_elapsed(&summary->timings[0], now)).text,
                session->record_result.is_best ? ", a personal best" : "", where,
                path != NULL ? path : "");
}
