/* The stages in an export of LayOut, the track editor for CannonBall, segment by segment. */
#ifndef FORMATS_CANNONBALL_EXPORT_READER_H
#define FORMATS_CANNONBALL_EXPORT_READER_H

#include "engine/art/colour.h"
#include "formats/io/bytes.h"
#include "formats/io/fault.h"

enum {
    CANNONBALL_TIERS = 5,
    CANNONBALL_STAGES = 15,
    CANNONBALL_SEGMENTS = 487, /* of four of its positions, which are 2 m apart */
    CANNONBALL_PATH_BYTES = 9232,
    CANNONBALL_PATTERNS = 256,
    CANNONBALL_ROWS = 16,
    CANNONBALL_MERGED_WIDTH = 212, /* from the centre line to the middle of each of its two roads */
    NO_PATTERN = -1,
    SPRITE_TYPES = 256,
    SPRITE_WATER = 62,
};

/* The id of the scenery that is most like each sprite type, or ART_NONE. */
extern const uint8_t sprite_type_arts[SPRITE_TYPES];

typedef struct {
    double turn; /* in radians, to the right */
    double rise_m;
    int32_t width;
    int32_t pattern; /* of scenery */
} cannonball_segment_t;

/* clang-format off */
#define CANNONBALL_COLOURS(X) X(zenith) X(sky) X(horizon) X(ground) X(shoulder) X(road) X(line) X(kerb)
/* clang-format on */
#define CANNONBALL_COLOUR_MEMBER(name) colour_t name;

typedef struct {
    cannonball_segment_t segments[CANNONBALL_SEGMENTS];
    CANNONBALL_COLOURS(CANNONBALL_COLOUR_MEMBER)
    bool has_water[2]; /* anywhere on its left, and on its right */
} cannonball_stage_t;

/* The objects of a pattern that are of one type, on one side or across the road. */
typedef struct {
    int32_t type;
    int32_t x; /* of the first, from the centre line, in the units of a width */
    double every_m;
} cannonball_row_t;

typedef struct {
    bool is_read;
    cannonball_row_t rows[CANNONBALL_ROWS];
    size_t count;
    bool has_water[2];
} cannonball_pattern_t;

typedef struct {
    cannonball_stage_t stages[CANNONBALL_STAGES]; /* in tiers of 1 to 5, each from the right */
    cannonball_pattern_t patterns[CANNONBALL_PATTERNS];
    bool has_start_line;
    bool has_sprite_type[SPRITE_TYPES];
    /* How many of each there were. The last three kinds have no place in the above. */
    int32_t hills, horizons, ignored_heights, lost_objects;
} cannonball_export_t;

/* Zero `parsed` first. */
bool cannonball_read_export(cannonball_export_t *parsed, const bytes_t *contents, const char *name,
                            fault_t *fault);

#endif
