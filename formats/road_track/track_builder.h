/* Compiles stages made of sections into the words of a road track. */
#ifndef FORMATS_ROAD_TRACK_TRACK_BUILDER_H
#define FORMATS_ROAD_TRACK_TRACK_BUILDER_H

#include "formats/io/bytes.h"
#include "formats/road_track/theme.h"

typedef struct {
    int32_t segment_count;
    int32_t curvature;    /* at its tightest */
    length_t climb, hump; /* by its end; and in its middle, to come down again */
    int32_t half_width;   /* in track units; 0 keeps the width */
    bool chevrons;        /* signs on the outside, from just before it */
    scenery_t scenery;
} road_section_t;

/* Zero it, then set the header's name and `half_width`. */
typedef struct {
    track_header_t header;
    stage_t stages[MAX_STAGES];
    bytes_t segments, lists, rows, object_words;
    own_objects_t objects;   /* which point into those */
    int32_t half_width;      /* at which stages meet, in track units */
    road_section_t previous; /* in the open stage; it has no segments before the first */
} track_builder_t;

/* How many segments at each end of a bend are gentler than its middle. */
int32_t track_builder_ease_segments(int32_t segment_count);

/* Opens the next stage, for the caller to fill in all but its segments. */
stage_t *track_builder_begin_stage(track_builder_t *builder);

/* Each returns what is wrong, or NULL. */
const char *track_builder_add_section(track_builder_t *builder, const road_section_t *section);
const char *track_builder_end_stage(track_builder_t *builder);

/* Appends the compiled track. */
void track_builder_add_words(bytes_t *words, const track_builder_t *builder);

void track_builder_free(track_builder_t *builder);

#endif
