/* From the settings to a session that is ready to begin. */
#include "formats/io/file_paths.h"
#include "formats/replay/replay.h"
#include "formats/series/series.h"
#include "formats/track/track_memory.h"
#include "lib/ghosts/ghost_files.h"
#include "lib/race/session.h"

#include <inttypes.h>

driver_kind_t driver_kind_of(driver_t driver)
{
    if (driver == DRIVER_AI || driver == DRIVER_CLASSIC_AI || driver == DRIVER_AMATEUR_AI)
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
    return rivals_are_ai ? NULL : "with scripted rivals";
}

static bool copy_setup(race_session_t *session, fault_t *fault)
{
    const race_settings_t *settings = &session->settings;
    replay_t *replay = replay_open(settings->setup_path,
                                   settings->resumes ? REPLAY_VERIFYING : REPLAY_TRUSTING, fault);
    const bool ok = replay != NULL && fault->verdict == VERDICT_OK &&
                    race_request_copy(&session->setup, &settings->request, &replay->setup,
                                      settings->resumes, fault) &&
                    (!settings->resumes ||
                     resume_point_read(&session->resume, replay, settings->resume_tick, fault));
    session->setup.resumed_tick = session->resume.tick;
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

static bool resolve_like_ghost(race_session_t *session, series_t *series, fault_t *fault)
{
    race_request_t request = session->settings.request;
    const setup_t *model = series->replay != NULL ? &series->replay->setup : NULL;
    model = series->ghost != NULL ? &series->ghost->setup : model;
    /* The road that was laid for a log is nowhere but in its ghost. */
    if (model != NULL && entrant_is_logged(model->entrants))
        request.own_track = &model->track;
    const bool ok = model != NULL && session->settings.uses_ghost_event
                        ? resolve_with_event(&session->setup, request, &model->event, fault)
                        : race_request_resolve(&session->setup, &request, fault);
    series_close(series);
    return ok;
}

static bool plan_setup(race_session_t *session, fault_t *fault)
{
    const race_settings_t *settings = &session->settings;
    const char *ghost = settings->ghosts.names[0];
    if (settings->setup_path != NULL)
        return copy_setup(session, fault);
    file_list_t list = {0};
    series_t *series = NULL;
    if (ghost != NULL && records_alias(ghost) == NULL)
        ghost_files_list(&list, ghost, settings->replay_path, false);
    /* A pipe cannot be read twice. What is wrong with a ghost is said when it is loaded. */
    for (size_t i = 0; i < list.count && series == NULL; i++) {
        if (path_is_file(list.files[i].path))
            series = series_open_race(list.files[i].path, &(fault_t){0});
    }
    const bool ok = series != NULL
                        ? resolve_like_ghost(session, series, fault)
                        : race_request_resolve(&session->setup, &settings->request, fault);
    file_list_free(&list);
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
    session->may_set_records =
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
    resume_point_free(&session->resume);
    for (size_t i = 0; i < SAVED_PLACES; i++)
        history_free(&session->places[i]);
    track_free(&session->setup.track);
    *session = (race_session_t){.telemetry = session->telemetry};
}
