/* Talks to a bot on a thread of its own, for a race that cannot wait for it. */
#ifndef LIB_RACE_BOT_THREAD_H
#define LIB_RACE_BOT_THREAD_H

#include "engine/state/state.h"
#include "formats/io/fault.h"

#include <pthread.h>
#include <stdio.h>

typedef struct {
    FILE *questions, *answers;
    void (*interrupt)(pthread_t thread); /* makes a call that blocks the thread fail */
} bot_pipes_t;

typedef struct bot_thread bot_thread_t;

/* The setup need not be filled in until the first question. */
bot_thread_t *bot_thread_open(const setup_t *setup, const bot_pipes_t *pipes);

/* Returns false if the bot has stopped reading. */
bool bot_thread_close(bot_thread_t *bot);

/* Puts a question, unless the last is unanswered, and gives the newest answer within half a tick.
 * Returns false once the bot has left, has answered badly or has long been silent. */
bool bot_thread_ask(bot_thread_t *bot, const state_t *state, int32_t car, input_t *input,
                    fault_t *fault);

#endif
