/* Lets a signal end the work cleanly. */
#ifndef CLI_OUTPUT_INTERRUPT_H
#define CLI_OUTPUT_INTERRUPT_H

#include <pthread.h>
#include <stdbool.h>

/* From here on SIGINT, SIGTERM and SIGHUP only set a flag. With `breaks_reads`, they also make a
 * read or a write that is waiting fail. */
void interrupt_catch(bool breaks_reads);

bool interrupt_has_come(void);

/* Makes a call that blocks the thread fail. */
void interrupt_thread(pthread_t thread);

#endif
