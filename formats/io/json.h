#ifndef FORMATS_IO_JSON_H
#define FORMATS_IO_JSON_H

#include "engine/track/track.h"

#include <jansson.h>

/* Bytes that are not UTF-8 become U+FFFD. NULL becomes null. */
json_t *json_text(const char *text);

/* Of a track or a stage. */
json_t *json_track_name(const uint16_t words[TRACK_NAME_WORDS]);

/* Writes a value on one line, with no line end, and releases it. */
void json_write(FILE *file, json_t *value);

#endif
