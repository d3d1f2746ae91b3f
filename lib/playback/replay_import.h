/* Keeps another engine's log as a replay. */
#ifndef LIB_PLAYBACK_REPLAY_IMPORT_H
#define LIB_PLAYBACK_REPLAY_IMPORT_H

#include "formats/series/float_bits.h"
#include "lib/playback/replay_copy.h"

/* While a pipe stays open, the output holds all that has come so far, and so survives a kill. If
 * the log is then refused, its text is kept beside where the output would have been. */
void replay_import_log(replay_copy_t *copy, const char *path, const log_choices_t *choices,
                       const float_rule_t rules[], size_t rule_count);

#endif
