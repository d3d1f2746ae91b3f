/* Makes valid track names from file names and metadata, and stores them. */
#ifndef FORMATS_TRACK_TRACK_NAME_H
#define FORMATS_TRACK_TRACK_NAME_H

#include "engine/track/track.h"

typedef struct {
    char text[TRACK_NAME_WORDS];
} track_name_t;

/* Text that is not UTF-8 keeps only its ASCII, and so does text that has to be cut. */
track_name_t track_name_from_text(const void *text, size_t length);

/* The file's name, without its extension. */
track_name_t track_name_from_path(const char *path);

/* Of built-in art, or of one of the track's own objects. */
track_name_t track_art_name(const track_t *track, int32_t art);

/* Stores a name in a zeroed header or stage, a byte to each word. */
void track_name_store(uint16_t name[TRACK_NAME_WORDS], const char *text);

#endif
