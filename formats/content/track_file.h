/* Track files: see chicane-track(5). */
#ifndef FORMATS_CONTENT_TRACK_FILE_H
#define FORMATS_CONTENT_TRACK_FILE_H

#include "engine/road/track.h"
#include "formats/content/yaml.h"

enum { USUAL_RADIUS_METRES = 400, USUAL_WIDTH_METRES = 14 };

/* Compiles a built-in track or a file. Release it with track_free. */
bool track_file_load(track_t *track, const char *name_or_path, fault_t *fault);
bool track_file_read(track_t *track, value_t root);

/* The same, but a stunt track's road need not lead anywhere yet. */
bool track_file_read_draft(track_t *track, value_t root);

/* Gives a track words of its own, to be released likewise. */
void track_copy(track_t *copy, const track_t *track);

/* Frees the words of a track that was loaded from a file or a replay. */
void track_free(track_t *track);

#endif
