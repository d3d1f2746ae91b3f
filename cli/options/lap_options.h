/* The options of every tool that finds laps in a log. */
#ifndef CLI_OPTIONS_LAP_OPTIONS_H
#define CLI_OPTIONS_LAP_OPTIONS_H

#include "cli/options/options.h"
#include "lib/outing/outing_set.h"

/* --line, --ignore-marks and --column. */
extern const option_t lap_options[];

/* Its warnings go to standard error. The caller chooses the car. */
lap_settings_t lap_settings_from_options(const arguments_t *arguments);

#endif
