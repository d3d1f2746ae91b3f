/* Lets a signal end the work in good order. */
#ifndef CLI_COMMON_INTERRUPT_H
#define CLI_COMMON_INTERRUPT_H

#include <stdbool.h>

/* From here on SIGINT, SIGTERM and SIGHUP only set a flag. With `breaks_reads`, they also make a
 * read or a write that is waiting fail. */
void interrupt_catch(bool breaks_reads);

bool interrupt_has_come(void);

#endif
