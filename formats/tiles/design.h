/* A tile model as it is read, before it is packed into a track. */
#ifndef FORMATS_TILES_DESIGN_H
#define FORMATS_TILES_DESIGN_H

#include "engine/stunt/world.h"
#include "formats/content/yaml.h"
#include "formats/io/bytes.h"

enum { MAX_LANES = 4, MAX_TILE_NAME_BYTES = 63 };

/* Only sums, products and roots are taken of these, which are the same on every machine. */
typedef struct {
    double x, y, z;
} metres_t;

typedef struct {
    surface_kind_t surface;
    colour_t colour;
} paint_t;

typedef struct {
    triple_t corners[4], normal;
    paint_t paint;
} draft_face_t;

#define JOINT_NAMES "plain", "raised", "pipe", "highway"
typedef enum { JOINT_PLAIN, JOINT_RAISED } joint_t;

typedef struct {
    bytes_t points;
    int joints[2];
    vector_t headings[2]; /* level, at its start and its end */
} lane_t;

typedef enum { PURPOSE_NONE, PURPOSE_START, PURPOSE_FINISH, PURPOSE_GROUND } purpose_t;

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
    const char *problem; /* the first limit that it has passed */
    int32_t top;         /* of its faces, in model units */
    bytes_t faces[MESH_COUNT], props;
    lane_t lanes[MAX_LANES];
    size_t lane_count;
} design_t;

#define EVERY_MESH MESH_COUNT
#define COUNT_IN(bytes, type) ((bytes).size / sizeof(type))
#define ITEMS_IN(bytes, type) ((type *)(void *)(bytes).data)

triple_t design_point(design_t *design, metres_t point);
triple_t design_direction(const design_t *design, metres_t direction);

/* A convex outline, for one mesh or for every one. What is not flat becomes triangles, what has no
 * area is left out, and what is under the floor is brought up to it. */
void design_add_face(design_t *design, int mesh, const metres_t corners[], size_t count,
                     paint_t paint);

void design_add_box(design_t *design, metres_t low, metres_t high, paint_t paint);
void design_free(design_t *design);

bool value_metres(value_t value, double *metres);
bool value_point(value_t value, metres_t *point);
bool value_facing(value_t value, int *turns);

/* The name of a surface, or a colour. */
bool value_paint(value_t value, paint_t *paint);

extern const char *const surface_names[SURFACE_COUNT + 1];
extern const char *const facing_names[5];

static inline metres_t metres_move(metres_t from, metres_t direction, double distance)
{
    return (metres_t){from.x + direction.x * distance, from.y + direction.y * distance,
                      from.z + direction.z * distance};
}

static inline metres_t metres_cross(metres_t a, metres_t b)
{
    return (metres_t){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double metres_dot(metres_t a, metres_t b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Zero stays zero. */
metres_t metres_unit(metres_t a);

#endif
