/* Talks to a program on a thread of its own, for a race that cannot wait for it. */
#ifndef CLI_RACE_PROXY_H
#define CLI_RACE_PROXY_H

#include "engine/race/state.h"
#include "formats/io/fault.h"

typedef struct proxy proxy_t;

/* The setup need not be filled in until the first question. */
proxy_t *proxy_open(const setup_t *setup);

/* Returns false if the program has stopped reading. */
bool proxy_close(proxy_t *proxy);

/* Puts a question, unless the last is unanswered, and gives the newest answer within half a tick.
 * Returns false once the program has left, has answered badly or has long been silent. */
bool proxy_ask(proxy_t *proxy, const state_t *state, int32_t car, input_t *input, fault_t *fault);

#endif
