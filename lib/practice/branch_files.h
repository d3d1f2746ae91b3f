/* Which of the drives that practice leaves behind are kept, and where. */
#ifndef LIB_PRACTICE_BRANCH_FILES_H
#define LIB_PRACTICE_BRANCH_FILES_H

#include "lib/race/session.h"

enum { LONG_BRANCH_TICKS = SECONDS(60) };

/* The quickest of a car's laps, or INT32_MAX. */
millis_t branch_best_lap(const summary_t *summary, int32_t car);

/* For a session that is about to go on from `state`, which is one of a history's. `kept_lap_ms` is
 * the best lap of the branches that have been kept. */
bool branch_is_worth_keeping(const race_session_t *session, const race_history_t *history,
                             const state_t *state, millis_t kept_lap_ms);

/* For NAME.replay, the first of NAME.branches/NAME-1.replay and so on that is free. It makes the
 * folder. Returns the path, to be freed; or NULL. */
char *branch_prepare_path(const char *replay_path, fault_t *fault);

#endif
