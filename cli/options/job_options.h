/* For commands that work on many files or threads. */
#ifndef CLI_OPTIONS_JOB_OPTIONS_H
#define CLI_OPTIONS_JOB_OPTIONS_H

#include "cli/options/options.h"
#include "formats/replay/file_list.h"

/* What --jobs asks for, or the number of cores that this program may use. */
size_t thread_count_from_options(const arguments_t *arguments);

file_list_t file_list_from_operands(const arguments_t *arguments, bool lists_ghosts);

#endif
