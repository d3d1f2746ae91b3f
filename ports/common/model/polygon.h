/* Projects, sorts and scan-converts a stunt track's polygons for a console, which paints them from
 * back to front. */
#ifndef PORTS_COMMON_MODEL_POLYGON_H
#define PORTS_COMMON_MODEL_POLYGON_H

#include "ports/common/model/geometry.h"
#include "ports/common/model/road_projector.h"

enum { MAX_POLYGON_ROWS = 256, MAX_POLYGON_POINTS = 2 * MAX_FACE_CORNERS, CONSOLE_FACETS = 900 };

/* The pixels of a convex shape: a span in each row from `top` up to `end`. */
typedef struct {
    int32_t top, end;
    int16_t lefts[MAX_POLYGON_ROWS], rights[MAX_POLYGON_ROWS];
} console_spans_t;

/* In place of projector_set_road. */
void console_polygon_set_camera(projector_t *projector, const scene_t *scene, int32_t end_line);

/* Cuts off what is behind the camera. Returns how many points are left. */
int32_t console_polygon_project(point2d_t points[MAX_POLYGON_POINTS], const projector_t *projector,
                                const vector_t corners[], int32_t count);

void console_polygon_scan(console_spans_t *spans, const point2d_t points[], int32_t count,
                          int32_t width, int32_t height);

/* A stunt scene's facets, from front to back. */
typedef struct {
    struct console_polygon_rank {
        length_t distance;
        uint16_t facet;
    } ranks[CONSOLE_FACETS];
} console_polygon_order_t;

void console_polygon_sort(console_polygon_order_t *order, const stunt_scene_t *stunts);

#endif
