/* The options of the tools that draw a log as if it were a race. */
#ifndef CLI_OPTIONS_STAGING_OPTIONS_H
#define CLI_OPTIONS_STAGING_OPTIONS_H

#include "cli/options/options.h"
#include "lib/staging/staging.h"

#define OPTION_OWN_TRACK                                                             \
    {                                                                                \
        "track", 0, "FILE", "the track that an Ultimate Stunts replay was driven on" \
    }

/* --no-ghosts and --track. */
extern const option_t staging_options[];

/* Of a film. It holds on to `laps`. */
staging_request_t staging_request_from_options(const arguments_t *arguments,
                                               const lap_settings_t *laps);

/* Opens the first operand, which must be a replay or a log, with its ghosts. */
bool staging_open_from_options(staging_t *staging, const arguments_t *arguments,
                               clip_range_t *range, fault_t *fault);

#endif
