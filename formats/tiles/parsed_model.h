/* A tile model as it is read, before it is packed into a track. */
#ifndef FORMATS_TILES_PARSED_MODEL_H
#define FORMATS_TILES_PARSED_MODEL_H

#include "engine/track/stunt_world.h"
#include "formats/io/bytes.h"
#include "formats/track/dvec3.h"
#include "formats/yaml/reader.h"

enum { MAX_LANES = 4, MAX_TILE_NAME_BYTES = 63 };

typedef struct {
    surface_kind_t surface;
    colour_t colour;
} face_paint_t;

typedef struct {
    short_vector_t corners[4], normal;
    face_paint_t paint;
} parsed_face_t;

#define JOINT_NAMES "plain", "raised", "pipe", "highway"
typedef enum { JOINT_PLAIN, JOINT_RAISED } lane_joint_t;

typedef struct {
    bytes_t points;
    int joints[2];
    vector_t headings[2]; /* level, at its start and its end */
} parsed_lane_t;

typedef enum { PURPOSE_NONE, PURPOSE_START, PURPOSE_FINISH, PURPOSE_GROUND } model_purpose_t;

/* A bit for each cell of a model that faces north, row by row from its north-west. */
typedef uint16_t cell_set_t;
_Static_assert(MAX_MODEL_CELLS *MAX_MODEL_CELLS <= 16, "a cell_set_t has a bit for each cell");

static inline bool cell_set_has(cell_set_t set, int32_t cell)
{
    return (set >> cell & 1) != 0;
}

typedef struct {
    char name[MAX_TILE_NAME_BYTES + 1];
    int32_t width, depth;
    cell_set_t omitted; /* the cells that have been cut out of it */
    int purpose;
    bool is_mirrored;    /* as things are added to it */
    const char *problem; /* the first limit exceeded */
    int32_t top;         /* of its faces, in model units */
    bytes_t faces[MESH_COUNT], props;
    parsed_lane_t lanes[MAX_LANES];
    size_t lane_count;
} parsed_model_t;

#define EVERY_MESH MESH_COUNT

short_vector_t parsed_model_point(parsed_model_t *model, dvec3_t point);
short_vector_t parsed_model_direction(const parsed_model_t *model, dvec3_t direction);

/* A convex polygon, for one mesh or for every one. What is not flat becomes triangles, what has no
 * area is left out, and what is under the floor is brought up to it. */
void parsed_model_add_face(parsed_model_t *model, int mesh, const dvec3_t corners[], size_t count,
                           face_paint_t paint);

void parsed_model_add_box(parsed_model_t *model, dvec3_t low, dvec3_t high, face_paint_t paint);
void parsed_model_free(parsed_model_t *model);

bool value_metres(value_t value, double *metres);
bool value_point(value_t value, dvec3_t *point);
bool value_facing(value_t value, int *turns);

/* The name of a surface, or a colour. */
bool value_paint(value_t value, face_paint_t *paint);

extern const char *const surface_names[SURFACE_COUNT + 1];
extern const char *const facing_names[5];

#endif
