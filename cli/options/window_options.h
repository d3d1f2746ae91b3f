#ifndef CLI_OPTIONS_WINDOW_OPTIONS_H
#define CLI_OPTIONS_WINDOW_OPTIONS_H

#include "cli/options/options.h"

extern const option_t window_options[];

/* `replay play` and `track edit` each hand over to another program, and both need these. */
extern const manual_t play_manual, edit_manual;

#endif
