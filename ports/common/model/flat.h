/* Flat polygons on a console's screen, for a stunt track. They are painted from back to front. */
#ifndef PORTS_COMMON_MODEL_FLAT_H
#define PORTS_COMMON_MODEL_FLAT_H

#include "engine/art/mesh.h"
#include "ports/common/model/lens.h"

enum { MOST_FLAT_ROWS = 256, MOST_FLAT_POINTS = 2 * MAX_FACE_CORNERS, MOST_FLAT_FACETS = 900 };

/* In fine pixels. */
typedef struct {
    int32_t x, y;
} flat_point_t;

/* The pixels of a convex shape: in each row from `top` up to `end`, from its left up to
 * its right. */
typedef struct {
    int32_t top, end;
    int16_t lefts[MOST_FLAT_ROWS], rights[MOST_FLAT_ROWS];
} flat_t;

/* In place of lens_aim. */
void flat_aim(lens_t *lens, const scene_t *scene, int32_t end_line);

/* Cuts off what is behind the camera. Returns how many points are left. */
int32_t flat_project(flat_point_t points[MOST_FLAT_POINTS], const lens_t *lens,
                     const vector_t corners[], int32_t count);

void flat_scan(flat_t *flat, const flat_point_t points[], int32_t count, int32_t width,
               int32_t height);

/* The facets of a vista, from front to back. */
typedef struct {
    struct flat_rank {
        length_t distance;
        uint16_t facet;
    } ranks[MOST_FLAT_FACETS];
} flat_order_t;

void flat_sort(flat_order_t *order, const vista_t *vista);

#endif
