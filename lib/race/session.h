/* A race in progress: its state, who drives each car, and its recording. It can be run again. */
#ifndef LIB_RACE_SESSION_H
#define LIB_RACE_SESSION_H

#include "engine/drivers/ai.h"
#include "engine/frame/frame.h"
#include "formats/replay/input_script.h"
#include "formats/replay/recorder.h"
#include "formats/telemetry/telemetry_stream.h"
#include "lib/race/request.h"
#include "lib/race/resume_point.h"
#include "lib/records/lap_keeper.h"

typedef enum {
    DRIVER_FILE = -1,
    DRIVER_LIVE,
    DRIVER_AI,
    DRIVER_CLASSIC_AI,
    DRIVER_AMATEUR_AI,
    DRIVER_PIPE
} driver_t;

driver_kind_t driver_kind_of(driver_t driver);

typedef struct {
    const char *names[MAX_GHOSTS]; /* paths, or what records_alias knows */
    size_t count;
} ghost_list_t;

typedef struct {
    const char *address;  /* NULL for a race that is run here */
    const char *password; /* or NULL */
    bool is_spectator;
} join_settings_t;

enum { SAVED_PLACES = 4 };

typedef struct race_session race_session_t;
typedef void message_callback_t(const char *format, ...) PRINTF_LIKE(1, 2);

/* How a race is to be run and recorded. A session borrows the texts. */
typedef struct {
    race_request_t request;
    const char *setup_path; /* a replay whose setup is copied; or NULL */
    bool resumes;           /* that replay's race is taken over, */
    int64_t resume_tick;    /* at this tick, or at its end if this is USUAL */
    ghost_list_t ghosts;
    bool uses_ghost_event; /* the first ghost gives the mode, stage, laps and so on */
    join_settings_t join;

    driver_t driver;
    const char *script_path; /* for DRIVER_FILE */
    ticks_t last_tick;       /* or USUAL */
    bool is_realtime, keeps_best, is_lean;
    const char *replay_path, *telemetry_path; /* or NULL */
    unsigned replay_flags, telemetry_flags;   /* for output_open */

    message_callback_t *say;
    bool (*must_stop)(void); /* may be NULL if there is no telemetry */
    void (*report_result)(const race_session_t *session, const fault_t *fault); /* or NULL */
} race_settings_t;

struct race_session {
    /* Or NULL. It outlasts planning and freeing, for the caller to close. */
    telemetry_stream_t *telemetry;

    race_settings_t settings;
    setup_t setup;
    int32_t seats;   /* how many people drive in the window */
    script_t script; /* the own car follows it, and so does any other car that has rows */
    ticks_t last_tick;
    resume_point_t resume;
    bool may_set_records;                /* as it is planned */
    race_history_t places[SAVED_PLACES]; /* which practice saves; they outlast a restart */

    bool seeks_records;     /* until it has help */
    bytes_t tape;           /* its inputs, for as long as that */
    race_history_t history; /* if one person drives, and no server has a say */
    state_t state;
    input_t inputs[MAX_CARS]; /* that led to it */
    ai_t ais[MAX_CARS];
    recorder_t recorder;
    output_t output;
    record_result_t record_result; /* once it has ended */
    millis_t best_before_help;     /* a finish that was stored as the best and then left; or 0 */
    lap_keeper_t best_laps;
    ghost_set_t *ghosts; /* in which a new best lap takes the old one's place; or NULL */
};

/* Loads what the settings name. Release the session whether or not this succeeds. The setup of a
 * race that is joined is left for the server to send. */
bool race_session_plan(race_session_t *session, const race_settings_t *settings, fault_t *fault);
void race_session_free(race_session_t *session);

/* Opens the telemetry, if the settings have any and it is not open yet. */
bool race_session_open_telemetry(race_session_t *session, fault_t *fault);
void race_session_close_telemetry(race_session_t *session, fault_t *fault);

/* Puts the cars on the grid, or where the race resumes, and records that. On success, end it. */
bool race_session_begin(race_session_t *session, fault_t *fault);

bool race_session_is_interrupted(const race_session_t *session);
bool race_session_is_over(const race_session_t *session);

/* Runs and records one tick. The cars from `first_car` on take the inputs given. */
bool race_session_step(race_session_t *session, const input_t given[], int32_t first_car,
                       int32_t given_count, fault_t *fault);

/* Whether it keeps a history, and has no replay that is beyond recall, as in a pipe. */
bool race_session_can_branch(const race_session_t *session);

/* Replaces a history with the race's own so far. */
bool race_session_copy_history(race_session_t *session, race_history_t *copy, fault_t *fault);

/* Goes on from a tick of such a copy, as an assisted race. The replay so far is closed and, unless
 * `kept_path` is NULL, moved there. The new one takes its place in one step. */
bool race_session_branch(race_session_t *session, const race_history_t *history, ticks_t tick,
                         const char *kept_path, fault_t *fault);

/* Closes the replay, enters records and reports the result. `is_intact` unless a step failed. */
bool race_session_end(race_session_t *session, bool is_intact, fault_t *fault);

#endif
