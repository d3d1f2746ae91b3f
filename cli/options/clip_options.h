/* The options that choose a part of a replay. */
#ifndef CLI_OPTIONS_CLIP_OPTIONS_H
#define CLI_OPTIONS_CLIP_OPTIONS_H

#include "cli/options/options.h"
#include "lib/playback/clip_reader.h"

extern const option_t clip_options[];

clip_range_t clip_range_from_options(const arguments_t *arguments);

/* "from" or "to", if that was given in seconds and not as a tick; otherwise NULL. */
const char *bound_in_seconds_from_options(const arguments_t *arguments);

#endif
