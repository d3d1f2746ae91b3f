/* Which race a window's options ask for, and what fills their gaps. */
#ifndef CLI_WINDOW_REQUEST_H
#define CLI_WINDOW_REQUEST_H

#include "cli/common/options.h"
#include "formats/content/settings_file.h"

/* If they do not, the menu comes first. */
bool request_names_a_race(const arguments_t *arguments);

/* A ghost that comes with no race named brings its own. The new options point into `texts`. */
bool request_follow_ghost(arguments_t *arguments, char texts[4][16], fault_t *fault);

/* The settings are those of the first player, where the options are silent. */
void request_add_settings(arguments_t *arguments, const settings_t *settings);

#endif
