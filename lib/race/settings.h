/* How a race is to be run and recorded. A session borrows the texts. */
#ifndef LIB_RACE_SETTINGS_H
#define LIB_RACE_SETTINGS_H

#include "engine/frame/frame.h"
#include "lib/race/request.h"

typedef enum { DRIVER_FILE = -1, DRIVER_LIVE, DRIVER_AI, DRIVER_CLASSIC_AI, DRIVER_PIPE } driver_t;

driver_kind_t driver_kind_of(driver_t driver);

typedef struct {
    const char *names[MAX_GHOSTS]; /* paths, or "best" */
    size_t count;
} ghost_list_t;

typedef struct {
    const char *address;  /* NULL for a race that is run here */
    const char *password; /* or NULL */
    bool is_spectator;
} join_settings_t;

typedef struct race_session race_session_t;
typedef void message_callback_t(const char *format, ...) PRINTF_LIKE(1, 2);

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

#endif
