/* Road track files: see chicane-track(5). */
#ifndef FORMATS_ROAD_TRACK_ROAD_FILE_H
#define FORMATS_ROAD_TRACK_ROAD_FILE_H

#include "formats/io/bytes.h"
#include "formats/yaml/reader.h"

enum { DEFAULT_RADIUS_METRES = 400, DEFAULT_WIDTH_METRES = 14 };

/* A stage without a time of its own allows for this pace, a standing start and a fork. */
enum { PAR_METRES_PER_SECOND = 55, PAR_EXTRA_SECONDS = 15 };

/* Appends the compiled track. */
bool road_file_compile(bytes_t *words, value_t root);

#endif
