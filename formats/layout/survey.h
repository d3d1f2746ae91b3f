/* The stages in an export of LayOut, the track editor for CannonBall, segment by segment. */
#ifndef FORMATS_LAYOUT_SURVEY_H
#define FORMATS_LAYOUT_SURVEY_H

#include "engine/art/colour.h"
#include "formats/io/bytes.h"
#include "formats/io/fault.h"
#include "formats/layout/sprite_types.h"

enum {
    LAYOUT_TIERS = 5,
    LAYOUT_STAGES = 15,
    LAYOUT_SEGMENTS = 487, /* of four of its positions, which are 2 m apart */
    LAYOUT_PATH_BYTES = 9232,
    LAYOUT_PATTERNS = 256,
    LAYOUT_ROWS = 16,
    MERGED_WIDTH = 212, /* from the centre line to the middle of each of its two roads */
    NO_PATTERN = -1,
};

typedef struct {
    double turn; /* in radians, to the right */
    double rise_m;
    int32_t width;
    int32_t pattern; /* of scenery */
} layout_segment_t;

/* clang-format off */
#define LAYOUT_COLOURS(X) X(zenith) X(sky) X(horizon) X(ground) X(shoulder) X(road) X(line) X(kerb)
/* clang-format on */
#define LAYOUT_COLOUR_MEMBER(name) colour_t name;

typedef struct {
    layout_segment_t segments[LAYOUT_SEGMENTS];
    LAYOUT_COLOURS(LAYOUT_COLOUR_MEMBER)
    bool has_water[2]; /* anywhere on its left, and on its right */
} layout_stage_t;

/* The objects of a pattern that are of one type, on one side or across the road. */
typedef struct {
    int32_t type;
    int32_t x; /* of the first, from the centre line, in the units of a width */
    double every_m;
} layout_row_t;

typedef struct {
    bool is_read;
    layout_row_t rows[LAYOUT_ROWS];
    size_t count;
    bool has_water[2];
} layout_pattern_t;

typedef struct {
    layout_stage_t stages[LAYOUT_STAGES]; /* in tiers of 1 to 5, each from the right */
    layout_pattern_t patterns[LAYOUT_PATTERNS];
    bool has_start_line;
    bool has_sprite_type[SPRITE_TYPES];
    /* How many of each there were. The last three kinds have no place in the above. */
    int32_t hills, horizons, ignored_heights, lost_objects;
} layout_survey_t;

/* Zero the survey first. */
bool layout_survey(layout_survey_t *survey, const bytes_t *contents, const char *name,
                   fault_t *fault);

#endif
