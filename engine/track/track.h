/* A compiled track: one array of 16-bit words, used in place. In order it holds a header, the
 * stages, the segments, the scenery lists, the scenery rows and any objects of its own. A stunt
 * track has one stage and no segments, and then its world. chicane-replay(5) specifies it. */
#ifndef ENGINE_TRACK_TRACK_H
#define ENGINE_TRACK_TRACK_H

#include "engine/art/catalogue.h"
#include "engine/art/theme.h"
#include "engine/track/own_objects.h"
#include "engine/track/stunt_world.h"

enum {
    SEGMENT_METRES = 8,
    SEGMENT_LENGTH = SEGMENT_METRES * METRE,
    TRACK_UNIT = METRE / 256, /* of the lengths stored in a track */
    CURVATURE_ONE = 1 << 20,  /* a radius of one metre */

    MAX_STAGES = 64,
    MAX_FORKS = 30, /* on any one route */
    MIN_STAGE_SEGMENTS = 12,
    MAX_STAGE_SEGMENTS = 7500,
    MAX_TRACK_SEGMENTS = UINT16_MAX,
    MAX_SCENERY_ROWS = 20, /* beside any one segment */
    MAX_STAGE_SECONDS = 9999,
    MIN_RADIUS_METRES = 64,
    MIN_WIDTH_METRES = 9,
    MAX_WIDTH_METRES = 30,
    MIN_VERGE_METRES = 2,
    MAX_VERGE_METRES = 24,
    MAX_SLOPE = PERCENT(30),
    MAX_SCENERY_METRES = 120, /* for each of a row's offset and spread */
    MAX_SCENERY_PERCENT = 400,
    MAX_COLLIDER_METRES = 5, /* half its depth: with half a car, under a segment */

    TRACK_NAME_WORDS = 64, /* a byte of UTF-8 in each, ended by a zero */
    NO_STAGE = UINT16_MAX,
};

typedef struct {
    uint16_t stage_count, segment_count, list_count, row_count;
    uint16_t name[TRACK_NAME_WORDS];
} track_header_t;

typedef struct {
    uint16_t first_segment, segment_count; /* an even count, so that bands run on */
    uint16_t next[2];                      /* left and right; alike unless the stage forks */
    uint16_t time_s;
    uint16_t verge; /* how far a car can leave the road, in track units */
    uint16_t name[TRACK_NAME_WORDS];
    theme_t theme;
} stage_t;

typedef struct {
    int16_t curvature;   /* throughout the segment; positive bends right */
    int16_t slope;       /* a ratio_t, at its start */
    uint16_t half_width; /* in track units, at its start */
    uint16_t scenery;    /* index of a list */
} segment_t;

typedef struct {
    uint16_t first_row, row_count;
} scenery_list_t;

/* One object repeated beside the road. Lengths are in track units. */
typedef struct {
    uint16_t art;
    uint16_t sides;         /* none: it spans the road, and its legs are what a car can hit */
    uint16_t period, phase; /* in segments */
    uint16_t offset;        /* from the edge of the road to the near side of the collider */
    uint16_t spread;        /* up to this much further out, at random */
    uint16_t size_percent;
    uint16_t collider, half_width, half_depth;
} scenery_row_t;

typedef struct {
    const uint16_t *words;
    size_t word_count;
    const track_header_t *header;
    const stage_t *stages;
    const segment_t *segments;
    const scenery_list_t *lists;
    const scenery_row_t *rows;
    world_t world;
#ifndef WITHOUT_STUNTS
    own_objects_t objects;
#endif
} track_t;

static inline bool track_is_stunt(const track_t *track)
{
    return HAS_STUNTS && track->world.header != NULL;
}

/* NULL if it has none. */
static inline const own_objects_t *track_objects(const track_t *track)
{
#ifndef WITHOUT_STUNTS
    if (track->objects.count != 0)
        return &track->objects;
#endif
    (void)track;
    return NULL;
}

/* NULL for any art id but that of one of the track's own objects. */
static inline const own_object_t *track_object(const track_t *track, int32_t art)
{
    const own_objects_t *objects = art_is_own(art) ? track_objects(track) : NULL;
    return objects != NULL && art - FIRST_OWN_ART < objects->count
               ? &objects->items[art - FIRST_OWN_ART]
               : NULL;
}

/* False for an id from a later version, which draws nothing. */
static inline bool track_has_art(const track_t *track, int32_t art)
{
    return art < ART_COUNT || track_object(track, art) != NULL;
}

/* These two serve for built-in art and for the track's own. */
static inline const art_t *track_art(const track_t *track, int32_t art)
{
    const own_object_t *object = track_object(track, art);
    return object != NULL ? &object->art : art_describe(art);
}

static inline const mesh_t *track_mesh(const track_t *track, int32_t art)
{
    const own_object_t *object = track_object(track, art);
    return object != NULL ? &object->mesh : &meshes[art < ART_COUNT ? art : ART_NONE];
}

/* Points `track` into `words` and checks all of it. Returns what is wrong, or NULL. */
const char *track_open(track_t *track, const uint16_t *words, size_t word_count);

static inline bool stage_has_fork(const stage_t *stage)
{
    return stage->next[0] != stage->next[1];
}

bool track_has_forks(const track_t *track);

/* The most forks on any one route. */
int32_t track_fork_depth(const track_t *track);

void track_name_text(char text[TRACK_NAME_WORDS], const uint16_t name[TRACK_NAME_WORDS]);

#endif
