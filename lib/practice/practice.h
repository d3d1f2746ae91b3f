/* The clock of a race that people drive, and the help that a lone driver can have: rewinding, saved
 * places, a slow clock and single ticks. Going back changes only what is shown. The session and its
 * replay branch when the next tick is driven. */
#ifndef LIB_PRACTICE_PRACTICE_H
#define LIB_PRACTICE_PRACTICE_H

#include "lib/clock/pace.h"
#include "lib/practice/past_view.h"
#include "lib/race/session.h"

typedef enum { HOLDS_NOTHING, HOLDS_REWIND, HOLDS_ADVANCE } practice_hold_t;

typedef struct {
    race_session_t *session;
    int32_t slowdown;     /* the clock takes this many times as long */
    bool is_stopped;      /* ticks come only when asked for */
    double ready_ticks;   /* of real time, before the race moves */
    practice_hold_t hold; /* the key that is down; the caller ends this */
    int32_t kept_count;   /* of branches */

    pace_t pace;
    double held_ticks; /* of real time */
    double asked_ticks;
    state_t before;   /* the session's last but one */
    past_view_t past; /* not empty while the driver has gone back */
    millis_t kept_lap_ms;
} practice_t;

/* For a session that has begun. One that is under way first gives time to get ready. */
void practice_start(practice_t *practice, race_session_t *session);
void practice_free(practice_t *practice);

/* Moves the clock on to a time, or only takes note of that if the game is paused. */
void practice_run_clock(practice_t *practice, double now_s, bool is_paused);

bool practice_tick_is_due(const practice_t *practice);

/* Drives a tick, with an input for each seat. After a failure, the session can only be ended. */
bool practice_step(practice_t *practice, const input_t inputs[], fault_t *fault);

/* The state that the next tick starts from. It lasts until the next call of anything here. */
const state_t *practice_state(practice_t *practice);

/* Gives a frame its states and the share between them. */
void practice_fill_frame(practice_t *practice, frame_spec_t *spec);

bool practice_has_gone_back(const practice_t *practice);

/* For a driver who has: whether the history reaches further. */
bool practice_can_go_back(const practice_t *practice);

/* Whether it is, or will be from the next tick. */
bool practice_is_assisted(const practice_t *practice);

/* The rest need race_session_can_branch. */

/* Each moves by a tick, and goes on for as long as `hold` is left as it sets it. A running clock is
 * only stopped by the first advance. */
bool practice_rewind(practice_t *practice, fault_t *fault);
void practice_advance(practice_t *practice);

/* To a half, a quarter, an eighth, and back to full speed. */
void practice_change_speed(practice_t *practice);
void practice_restart_clock(practice_t *practice);

/* Slots count from 0. Each returns false if there is nothing to save or load, or with a fault. */
bool practice_save_place(practice_t *practice, int32_t slot, fault_t *fault);
bool practice_load_place(practice_t *practice, int32_t slot, fault_t *fault);

#endif
