/* Files that are named in a list, such as `replay rank --files` prints. */
#ifndef CLI_OPTIONS_LIST_OPTIONS_H
#define CLI_OPTIONS_LIST_OPTIONS_H

#include "cli/options/options.h"

/* --files-from and --ghosts-from. */
extern const option_t list_options[];

/* Adds what they list to the arguments, as operands and as --ghost options. With no operand,
 * the first of the ghosts becomes that. */
void arguments_add_lists(arguments_t *arguments);

#endif
