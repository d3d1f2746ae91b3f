/* The options that say how a race looks and sounds. */
#ifndef CLI_OPTIONS_MEDIA_OPTIONS_H
#define CLI_OPTIONS_MEDIA_OPTIONS_H

#include "cli/options/options.h"
#include "lib/render/render_settings.h"

/* A window takes the first group only. */
extern const option_t model_options[];
extern const option_t picture_options[];

typedef enum { MEDIUM_STILL, MEDIUM_VIDEO, MEDIUM_WINDOW } medium_t;

/* For a window the size is left at 0. */
render_settings_t render_settings_from_options(const arguments_t *arguments, medium_t medium);

extern const option_t sound_options[];

int32_t tune_from_options(const arguments_t *arguments);

#endif
