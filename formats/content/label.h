/* A name for a track, out of text that was not meant as one. */
#ifndef FORMATS_CONTENT_LABEL_H
#define FORMATS_CONTENT_LABEL_H

#include "engine/road/track.h"

typedef struct {
    char text[TRACK_NAME_WORDS];
} label_t;

/* Text that is not UTF-8 keeps only its ASCII, and so does text that has to be cut. */
label_t label_of(const void *text, size_t length);

/* The file's name, without its extension. */
label_t label_of_path(const char *path);

#endif
