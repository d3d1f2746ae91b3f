#include "cli/output/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t has_come;

static void note(int signal_number)
{
    (void)signal_number;
    has_come = 1;
}

void interrupt_catch(bool breaks_reads)
{
    const struct sigaction action = {.sa_handler = note, .sa_flags = breaks_reads ? 0 : SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Unless nohup has asked that it go on. */
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

bool interrupt_has_come(void)
{
    return has_come;
}

static void do_nothing(int signal_number)
{
    (void)signal_number;
}

void interrupt_thread(pthread_t thread)
{
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    pthread_kill(thread, SIGUSR1);
}
