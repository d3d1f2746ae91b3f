/* Shapes for modelling art. This folder runs only during the build. Sizes are in centimetres. */
#ifndef ENGINE_ART_STUDIO_SHAPES_H
#define ENGINE_ART_STUDIO_SHAPES_H

#include "engine/art/mesh.h"
#include "engine/math/random.h"
#include "engine/math/vector.h"

enum { MAX_POLYGONS = 8000 };

#define AT(x, y, z) ((vector_t){x, y, z})

typedef struct {
    material_t material;
    colour_t colour;
    int32_t opacity_percent;
} finish_t;

#define PLAIN(colour) ((finish_t){MATERIAL_PLAIN, colour, 100})
#define GLOW(colour) ((finish_t){MATERIAL_GLOW, colour, 100})
#define LAMP(colour) ((finish_t){MATERIAL_LAMP, colour, 100})
#define WINDOW(colour) ((finish_t){MATERIAL_WINDOW, colour, 100})
#define TINTED(material, percent) ((finish_t){MATERIAL_##material, (colour_t)PERCENT(percent), 100})
#define PAINT(percent) TINTED(PAINT, percent)
#define FOLIAGE(percent) TINTED(FOLIAGE, percent)
#define STONE(percent) TINTED(STONE, percent)
#define FLAT(percent) TINTED(FLAT_PAINT, percent)

enum { NORMAL_ONE = 1 << 28 };

/* Flat and convex. Its corners are in length units. */
typedef struct {
    vector_t corners[MAX_FACE_CORNERS];
    int32_t corner_count;
    vector_t normal;
    finish_t finish;
} sculpt_polygon_t;

typedef struct {
    sculpt_polygon_t polygons[MAX_POLYGONS];
    int32_t count;
    bool has_overflowed;
    uint32_t random;
    /* These apply to the shapes that follow: turned about Y, then moved, then mirrored. */
    angle_t turn;
    vector_t origin;
    bool is_symmetric;
} sculpt_model_t;

/* A level rectangle: X from `left` to `right`, Z from `near` to `far`. */
typedef struct {
    int32_t y, left, right, near, far;
} level_rect_t;

#define RECT(...) ((level_rect_t){__VA_ARGS__})

typedef struct {
    int32_t y, radius;
} lathe_ring_t;

/* For the array and count that some shapes take. */
#define LIST(type, ...) \
    (const type[]){__VA_ARGS__}, (int32_t)(sizeof((const type[]){__VA_ARGS__}) / sizeof(type))
#define POINTS(...) LIST(vector_t, __VA_ARGS__)
#define RINGS(...) LIST(lathe_ring_t, __VA_ARGS__)

/* Returns false for a polygon with no area. */
bool polygon_find_normal(sculpt_polygon_t *polygon);

/* How far a point is in front of a polygon's plane, in length units. */
int32_t polygon_distance(const sculpt_polygon_t *polygon, vector_t point);

/* Whether all of it is inside some solid shape. */
bool polygon_is_buried(const sculpt_model_t *model, const sculpt_polygon_t *polygon);

/* Points this close to a plane are in it. Sizes are in whole centimetres, so any less would make
 * triangles of what is meant to be flat, and cut off slivers. */
enum { PLANE_TOLERANCE = METRE / 125 };

/* Call it once in a statement, since compilers evaluate arguments in different orders. */
int32_t sculpt_random(sculpt_model_t *model, int32_t low, int32_t high);

/* A convex outline that faces away from `behind`. If it is not flat it becomes triangles. */
void sculpt_face(sculpt_model_t *model, finish_t finish, vector_t behind, const vector_t corners[],
                 int32_t count);

/* The same, seen from both sides. */
void sculpt_sheet(sculpt_model_t *model, finish_t finish, const vector_t corners[], int32_t count);

/* A smaller copy on top of each polygon from `first` on that does not face straight up or down. */
void sculpt_inset(sculpt_model_t *model, finish_t finish, int32_t first, int32_t percent);

/* The solid between two level rectangles. */
void sculpt_taper(sculpt_model_t *model, finish_t finish, level_rect_t bottom, level_rect_t top);
void sculpt_box(sculpt_model_t *model, finish_t finish, level_rect_t bottom, int32_t height);

void sculpt_rod(sculpt_model_t *model, finish_t finish, vector_t from, vector_t to,
                int32_t from_radius, int32_t to_radius, int32_t sides);

/* A solid of revolution about an upright axis. `roughness` jitters it, in percent of the radius. */
void sculpt_lathe(sculpt_model_t *model, finish_t finish, vector_t base, int32_t sides,
                  int32_t roughness, const lathe_ring_t rings[], int32_t count);
void sculpt_blob(sculpt_model_t *model, finish_t finish, vector_t centre, int32_t radius,
                 int32_t half_height);

/* These face the driver. Of two in one plane, the later is on top. */
void sculpt_panel(sculpt_model_t *model, finish_t finish, vector_t lower_left, int32_t width,
                  int32_t height);
void sculpt_disc(sculpt_model_t *model, finish_t finish, vector_t centre, int32_t radius_x,
                 int32_t radius_y, int32_t sides);
void sculpt_flat(sculpt_model_t *model, finish_t finish, const vector_t corners[], int32_t count);
void sculpt_lettering(sculpt_model_t *model, finish_t finish, vector_t lower_middle, int32_t height,
                      const char *text);

/* A panel that faces left, toward the road; its width runs along Z. */
void sculpt_side_panel(sculpt_model_t *model, finish_t finish, vector_t lower_near, int32_t width,
                       int32_t height);

#endif
