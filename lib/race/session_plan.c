/* From the settings to a session that is ready to begin. */
#include "engine/race/race.h"
#include "formats/io/input.h"
#include "formats/io/user_text.h"
#include "formats/replay/replay.h"
#include "formats/series/series.h"
#include "formats/track/track_memory.h"
#include "lib/race/session.h"

#include <inttypes.h>

driver_kind_t driver_kind_of(driver_t driver)
{
    if (driver == DRIVER_AI || driver == DRIVER_CLASSIC_AI)
        return DRIVEN_BY_AI;
    if (driver == DRIVER_FILE)
        return DRIVEN_BY_SCRIPT;
    return driver == DRIVER_LIVE ? DRIVEN_LIVE : DRIVEN_BY_PIPE;
}

/* Returns whether the AI has all the rivals. */
static bool assign_drivers(race_session_t *session)
{
    setup_t *setup = &session->setup;
    const driver_t driver = session->settings.driver;
    const int32_t seats = driver == DRIVER_LIVE ? session->seats : 1;
    bool rivals_are_ai = true;
    for (int32_t car = 0; car < setup->event.cars; car++) {
        const bool is_chosen = driver == DRIVER_FILE
                                   ? car == setup->own_car || session->script.cars[car].count != 0
                                   : car >= setup->own_car && car < setup->own_car + seats;
        entrant_t *entrant = &setup->entrants[car];
        entrant->driver_kind = is_chosen ? driver_kind_of(driver) : DRIVEN_BY_AI;
        rivals_are_ai &= car < setup->event.players || entrant->driver_kind == DRIVEN_BY_AI;
    }
    return rivals_are_ai;
}

/* NULL if a race can set a record. */
static const char *why_no_record(const setup_t *setup, bool rivals_are_ai)
{
    if (setup->resumed_tick != 0)
        return "that is resumed";
    if (setup->event.players != 1)
        return "of several players";
    if (setup->event.mode == MODE_TRIAL && setup->event.laps == 0)
        return "with no end";
    return rivals_are_ai ? NULL : "with scripted rivals";
}

static bool read_resumed_inputs(race_session_t *session, replay_t *replay, int64_t at,
                                fault_t *fault)
{
    fault_t own = {0};
    while (replay->tick != at && replay_next(replay, &own))
        race_session_keep_inputs(session, replay->inputs);
    session->setup.resumed_tick = (ticks_t)replay->tick;
    /* A recording that was cut short can be resumed. */
    if (!fault_is_benign(&own))
        return FAIL_AS(fault, own.verdict, "%s", own.text);
    if (at > replay->tick)
        return FAIL(fault, "%s: there is no tick %" PRId64 "; it ends at tick %" PRId64,
                    replay->name, at, replay->tick);
    return !race_is_over(&replay->state) ||
           FAIL(fault, "%s: its race is over at tick %" PRId64 "; give an earlier --at",
                replay->name, replay->tick);
}

static bool copy_setup(race_session_t *session, fault_t *fault)
{
    const race_settings_t *settings = &session->settings;
    replay_t *replay = replay_open(settings->setup_path,
                                   settings->resumes ? REPLAY_VERIFYING : REPLAY_TRUSTING, fault);
    const bool ok =
        replay != NULL && fault->verdict == VERDICT_OK &&
        race_request_copy(&session->setup, &settings->request, &replay->setup, settings->resumes,
                          fault) &&
        (!settings->resumes || read_resumed_inputs(session, replay, settings->resume_tick, fault));
    replay_close(replay);
    return ok;
}

static bool resolve_with_event(setup_t *setup, race_request_t request, const event_t *event,
                               fault_t *fault)
{
    char stage[16];
    snprintf(stage, sizeof stage, "%d", (int)event->stage + 1);
    request.stage = stage;
    request.mode = event->mode;
    request.difficulty = event->difficulty;
    request.seed = (uint32_t)event->seed;
    request.traffic = event->traffic == event->traffic_most ? event->traffic : USUAL;
    request.laps = event->mode == MODE_TRIAL ? event->laps : USUAL;
    return race_request_resolve(setup, &request, fault);
}

static bool plan_setup(race_session_t *session, fault_t *fault)
{
    const race_settings_t *settings = &session->settings;
    const char *ghost = settings->ghosts.names[0];
    if (settings->setup_path != NULL)
        return copy_setup(session, fault);
    /* A pipe cannot be read twice. */
    if (!settings->uses_ghost_event || !path_is_file(ghost) || text_names_match(ghost, "best"))
        return race_request_resolve(&session->setup, &settings->request, fault);
    series_t *series = series_open_race(ghost, fault);
    if (series == NULL)
        return false;
    const setup_t *model = series->replay != NULL ? &series->replay->setup : NULL;
    model = series->ghost != NULL ? &series->ghost->setup : model;
    const bool ok =
        model != NULL ? resolve_with_event(&session->setup, settings->request, &model->event, fault)
                      : race_request_resolve(&session->setup, &settings->request, fault);
    series_close(series);
    return ok;
}

bool race_session_plan(race_session_t *session, const race_settings_t *settings, fault_t *fault)
{
    *session = (race_session_t){session->telemetry, .settings = *settings};
    const bool is_scripted = settings->driver == DRIVER_FILE;
    const bool is_remote = settings->join.address != NULL;
    if ((!is_remote && !plan_setup(session, fault)) ||
        (is_scripted &&
         !script_load(&session->script, settings->script_path,
                      is_remote ? 1 : session->setup.event.cars, session->setup.own_car, fault)))
        return false;
    const ticks_t usual_last_tick = is_scripted ? session->script.last_tick : MAX_TICKS;
    session->last_tick = settings->last_tick != USUAL ? settings->last_tick : usual_last_tick;
    session->seats = settings->request.players != USUAL ? session->setup.event.players : 1;
    const char *no_record = why_no_record(&session->setup, assign_drivers(session));
    session->seeks_records =
        no_record == NULL && (settings->driver == DRIVER_LIVE || settings->keeps_best);
    if (settings->keeps_best && no_record != NULL)
        settings->say("--keep-best has nothing to keep: a race %s sets no record", no_record);
    return session->last_tick >= session->setup.resumed_tick ||
           FAIL(fault,
                "the race would stop at tick %" PRId32 ", before it is resumed at tick %" PRId32
                "; ticks count from the start of the race",
                session->last_tick, session->setup.resumed_tick);
}

bool race_session_open_telemetry(race_session_t *session, fault_t *fault)
{
    const race_settings_t *settings = &session->settings;
    const char *path = settings->telemetry_path;
    const bool is_live =
        settings->driver == DRIVER_LIVE || settings->is_realtime || settings->join.address != NULL;
    if (path != NULL && session->telemetry == NULL)
        session->telemetry = telemetry_stream_open(path, settings->telemetry_flags, is_live,
                                                   settings->must_stop, fault);
    return path == NULL || session->telemetry != NULL;
}

void race_session_close_telemetry(race_session_t *session, fault_t *fault)
{
    const int64_t lost_lines =
        session->telemetry != NULL ? telemetry_stream_close(session->telemetry, fault) : 0;
    session->telemetry = NULL;
    if (lost_lines != 0)
        session->settings.say("the reader of the telemetry missed %" PRId64
                              " lines; 'chicane export' gives them all from a replay",
                              lost_lines);
}

void race_session_free(race_session_t *session)
{
    script_free(&session->script);
    bytes_free(&session->tape);
    track_free(&session->setup.track);
    *session = (race_session_t){.telemetry = session->telemetry};
}
