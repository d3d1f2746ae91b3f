#ifndef CLI_COMMON_SIBLING_H
#define CLI_COMMON_SIBLING_H

#include "cli/common/options.h"

/* Becomes the program chicane-NAME that stands beside this one, with the arguments from argv[1].
 * Returns only if it cannot, having said why. */
void sibling_run(const char *name, char *argv[]);

/* Likewise, for a command of one file that needs a window: so the other commands load no SDL. */
verdict_t sibling_take_over(const char *name, const arguments_t *arguments);

#endif
