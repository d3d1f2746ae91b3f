#ifndef CLI_EXPORT_EXPORT_OPTIONS_H
#define CLI_EXPORT_EXPORT_OPTIONS_H

#include "cli/options/options.h"
#include "lib/export/job.h"

/* The settings point into the arguments, and into `parameters`, which this fills. */
export_settings_t export_settings_from_options(const arguments_t *arguments,
                                               export_parameter_t parameters[MAX_GIVEN_OPTIONS]);

/* From a value of --fps. */
void video_choose_rate(video_options_t *video, const char *text);

void video_require_even_size(const video_options_t *video, const arguments_t *arguments);

#endif
