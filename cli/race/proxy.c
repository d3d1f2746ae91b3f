#include "cli/race/proxy.h"

#include "cli/common/progress.h"
#include "formats/io/memory.h"
#include "formats/telemetry/bot.h"
#include "lib/clock/pace.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATIENCE_S = 10 };

static const double glance_s = 0.0005;

struct proxy {
    const setup_t *setup;
    pthread_t thread;
    sem_t question;
    atomic_bool is_asked, is_closing;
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

static void *converse(void *context)
{
    proxy_t *proxy = context;
    /* A write that blocks holds its stream's lock, and every message flushes `stdout`. */
    FILE *questions = memory_require(fdopen(dup(STDOUT_FILENO), "w"));
    int64_t line = 0;
    while (!proxy->is_closing) {
        if (sem_wait(&proxy->question) != 0)
            continue;
        proxy->has_stopped_reading = !bot_tell(questions, proxy->setup, &proxy->state, proxy->car);
        proxy->has_left =
            proxy->has_stopped_reading || !bot_listen(&proxy->answer, stdin, &line, &proxy->fault);
        proxy->is_asked = false;
    }
    fclose(questions);
    return NULL;
}

proxy_t *proxy_open(const setup_t *setup)
{
    proxy_t *proxy = memory_zeroed(1, sizeof *proxy);
    proxy->setup = setup;
    sem_init(&proxy->question, 0, 0);
    if (pthread_create(&proxy->thread, NULL, converse, proxy) != 0)
        memory_require(NULL);
    return proxy;
}

static void do_nothing(int signal_number)
{
    (void)signal_number;
}

bool proxy_close(proxy_t *proxy)
{
    proxy->is_closing = true;
    /* A signal breaks whatever the thread waits on, but may come just before it does. */
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    while (pthread_tryjoin_np(proxy->thread, NULL) != 0) {
        pthread_kill(proxy->thread, SIGUSR1);
        pace_wait_until(clock_seconds() + glance_s);
    }
    const bool is_reading = !proxy->has_stopped_reading;
    sem_destroy(&proxy->question);
    free(proxy);
    return is_reading;
}

bool proxy_ask(proxy_t *proxy, const state_t *state, int32_t car, input_t *input, fault_t *fault)
{
    if (!proxy->is_pending) {
        proxy->state = *state;
        proxy->car = car;
        proxy->asked_s = clock_seconds();
        proxy->is_pending = true;
        proxy->is_asked = true;
        sem_post(&proxy->question);
    }
    while (proxy->is_asked && clock_seconds() - proxy->asked_s < 0.5 / TICKS_PER_SECOND)
        pace_wait_until(clock_seconds() + glance_s);
    /* Even a late answer is used, as it may be the only one to ask for a gear or a reset. */
    if (!proxy->is_asked) {
        if (proxy->has_left) {
            *fault = proxy->fault;
            return false;
        }
        proxy->input = proxy->answer;
        proxy->is_pending = false;
    }
    *input = proxy->input;
    return !proxy->is_pending || clock_seconds() - proxy->asked_s < PATIENCE_S ||
           FAIL(fault, "standard input: the program has not answered for %d seconds", PATIENCE_S);
}
