/* A race's setup as a replay stores it. */
#ifndef FORMATS_REPLAY_SETUP_CODEC_H
#define FORMATS_REPLAY_SETUP_CODEC_H

#include "engine/state/setup.h"
#include "formats/io/fault.h"
#include "formats/journal/journal.h"

extern const char *const mode_names[MODE_COUNT + 1];
extern const char *const difficulty_names[DIFFICULTY_COUNT + 1];
extern const char *const driver_kind_names[DRIVEN_KIND_COUNT]; /* NULL for DRIVEN_UNKNOWN */

void track_encode(bytes_t *payload, const track_t *track);
void setup_encode(journal_header_t *header, const setup_t *setup);

/* Gives a prepared setup. Release its track with track_free, whether or not this succeeds. */
bool setup_decode(setup_t *setup, const journal_header_t *header, const char *name, fault_t *fault);

/* Equal for two tracks that differ only in their names and themes. */
uint64_t track_hash(const track_t *track);

/* Equal for two races over the same bends, hills and widths, whatever stands beside them. */
uint64_t course_hash(const setup_t *setup);

/* Equal for two races whose times can be compared. */
uint64_t setup_hash(const setup_t *setup);

/* That of the same race with car 0 alone. */
uint64_t setup_solo_hash(const setup_t *setup);

#endif
