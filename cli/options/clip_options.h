/* The options that choose a part of a replay. */
#ifndef CLI_OPTIONS_CLIP_OPTIONS_H
#define CLI_OPTIONS_CLIP_OPTIONS_H

#include "cli/options/options.h"
#include "formats/series/float_bits.h"
#include "lib/playback/end_times.h"

extern const option_t clip_options[], float_bits_options[];

/* Another engine's log may have ticks below 0, and beyond any race of ours. */
clip_range_t clip_range_from_options(const arguments_t *arguments, bool may_be_of_log);

/* A value of --lap: a number from 1, or BEST_LAP. */
int32_t lap_from_text(const char *text);

/* Of --from, --to or --tick, any of which may count from the end. */
race_time_t race_time_from_option(const arguments_t *arguments, const char *name, int64_t fallback,
                                  bool may_be_of_log);

/* What --follow names; by default the replay's own car. */
subject_t subject_from_options(const arguments_t *arguments);

/* Returns how many. They point into the arguments. */
size_t float_rules_from_options(float_rule_t rules[MAX_GIVEN_OPTIONS],
                                const arguments_t *arguments);

/* "from" or "to", if that was given in seconds and not as a tick; otherwise NULL. */
const char *bound_in_seconds_from_options(const arguments_t *arguments);

#endif
