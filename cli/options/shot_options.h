#ifndef CLI_OPTIONS_SHOT_OPTIONS_H
#define CLI_OPTIONS_SHOT_OPTIONS_H

#include "cli/options/options.h"
#include "lib/film/film.h"

extern const option_t shot_options[];

/* Reads the list that --shots names, or leaves it empty. The other options give what a shot does
 * not say; `speed` is in thousandths. Free the list either way. */
bool shot_list_from_options(shot_list_t *list, const arguments_t *arguments,
                            const render_settings_t *render, int32_t speed, fault_t *fault);

/* Refuses an option that every shot overrides, where the film is all that is made. */
bool shot_list_check_options(const shot_list_t *list, const arguments_t *arguments, fault_t *fault);

#endif
