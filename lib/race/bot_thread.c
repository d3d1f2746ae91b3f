#include "lib/race/bot_thread.h"

#include "formats/io/memory.h"
#include "formats/telemetry/bot_protocol.h"
#include "lib/clock/pace.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

enum { TIMEOUT_S = 10 };

static const double poll_interval_s = 0.0005;

struct bot_thread {
    const setup_t *setup;
    bot_pipes_t pipes;
    pthread_t thread;
    sem_t question;
    atomic_bool is_asked, is_closing, has_ended;
    bool is_pending; /* from a question until its answer has been used */
    double asked_s;
    input_t input;

    /* These are the thread's while `is_asked`. */
    state_t state;
    int32_t car;
    input_t answer;
    bool has_left, has_stopped_reading;
    fault_t fault;
};

static void *ask_repeatedly(void *context)
{
    bot_thread_t *bot = context;
    /* A write that blocks holds its stream's lock, and the caller may flush its own. */
    FILE *questions = memory_require(fdopen(dup(fileno(bot->pipes.questions)), "w"));
    int64_t line = 0;
    while (!bot->is_closing) {
        if (sem_wait(&bot->question) != 0)
            continue;
        bot->has_stopped_reading =
            !bot_write_observation(questions, bot->setup, &bot->state, bot->car);
        bot->has_left = bot->has_stopped_reading ||
                        !bot_read_input(&bot->answer, bot->pipes.answers, &line, &bot->fault);
        bot->is_asked = false;
    }
    fclose(questions);
    bot->has_ended = true;
    return NULL;
}

bot_thread_t *bot_thread_open(const setup_t *setup, const bot_pipes_t *pipes)
{
    bot_thread_t *bot = memory_zeroed(1, sizeof *bot);
    bot->setup = setup;
    bot->pipes = *pipes;
    sem_init(&bot->question, 0, 0);
    if (pthread_create(&bot->thread, NULL, ask_repeatedly, bot) != 0)
        memory_require(NULL);
    return bot;
}

bool bot_thread_close(bot_thread_t *bot)
{
    bot->is_closing = true;
    /* An interruption may come just before the thread blocks, so it is repeated. */
    while (!bot->has_ended) {
        bot->pipes.interrupt(bot->thread);
        pace_wait_until(clock_seconds() + poll_interval_s);
    }
    pthread_join(bot->thread, NULL);
    const bool is_reading = !bot->has_stopped_reading;
    sem_destroy(&bot->question);
    memory_free(bot);
    return is_reading;
}

bool bot_thread_ask(bot_thread_t *bot, const state_t *state, int32_t car, input_t *input,
                    fault_t *fault)
{
    if (!bot->is_pending) {
        bot->state = *state;
        bot->car = car;
        bot->asked_s = clock_seconds();
        bot->is_pending = true;
        bot->is_asked = true;
        sem_post(&bot->question);
    }
    while (bot->is_asked && clock_seconds() - bot->asked_s < 0.5 / TICKS_PER_SECOND)
        pace_wait_until(clock_seconds() + poll_interval_s);
    /* Even a late answer is used, as it may be the only one to ask for a gear or a reset. */
    if (!bot->is_asked) {
        if (bot->has_left) {
            *fault = bot->fault;
            return false;
        }
        bot->input = bot->answer;
        bot->is_pending = false;
    }
    *input = bot->input;
    return !bot->is_pending || clock_seconds() - bot->asked_s < TIMEOUT_S ||
           FAIL(fault, "standard input: the program has not answered for %d seconds", TIMEOUT_S);
}
