#include "ports/common/model/polygon.h"

enum { NEAR = METRE / 2, FURTHEST_FINE = 1 << 29, DECK_SETBACK = 3 * METRE };

void console_polygon_set_camera(projector_t *projector, const scene_t *scene, int32_t end_line)
{
    projector_set_camera(projector, scene);
    projector->horizon_line = projector->top_line = projector->centre_line;
    projector->end_line = end_line;
    projector->has_fork = projector->has_water[0] = projector->has_water[1] = false;
}

static int32_t fine_of(int64_t length, int64_t pixels, length_t z)
{
    const int64_t fine = length * pixels * FINE / z;
    return (int32_t)(fine < -FURTHEST_FINE ? -FURTHEST_FINE
                                           : (fine < FURTHEST_FINE ? fine : FURTHEST_FINE));
}

int32_t console_polygon_project(point2d_t points[MAX_POLYGON_POINTS], const projector_t *projector,
                                const vector_t corners[], int32_t count)
{
    const int32_t focal_lines = fixed_mul(projector->focal_pixels, PIXEL_ASPECT);
    vector_t kept[MAX_POLYGON_POINTS];
    count = clip_to_near_plane(kept, corners, count, NEAR);
    for (int32_t i = 0; i < count; i++)
        points[i] = (point2d_t){
            CONSOLE_WIDTH / 2 * FINE + fine_of(kept[i].x, projector->focal_pixels, kept[i].z),
            projector->centre_line * FINE - fine_of(kept[i].y, focal_lines, kept[i].z)};
    return count;
}

void console_polygon_scan(console_spans_t *spans, const point2d_t points[], int32_t count,
                          int32_t width, int32_t height)
{
    spans->top = height;
    spans->end = 0;
    for (int32_t i = 0; i < count; i++) {
        spans->top = min32(spans->top, first_pixel_from(points[i].y, height));
        spans->end = max32(spans->end, first_pixel_from(points[i].y, height));
    }
    for (int32_t row = spans->top; row < spans->end; row++) {
        spans->lefts[row] = INT16_MAX;
        spans->rights[row] = 0;
    }
    scan_edges(spans->lefts, spans->rights, points, count, width, 0, height);
}

/* By its furthest corner, so it comes before whatever stands on it. Land is put further back still,
 * and what lies on the plain is behind all else. A deck's far side goes behind its near one. */
static length_t distance_of(const facet_t *facet)
{
    static const length_t setbacks[LAYER_COUNT] = {48 * METRE, 24 * METRE, 0};
    vector_t furthest = facet->corners[0];
    for (size_t i = 1; i < 4; i++)
        furthest = vector_product(facet->corners[i], facet->corners[i]) >
                           vector_product(furthest, furthest)
                       ? facet->corners[i]
                       : furthest;
    const bool is_far_side = facet->surface == (facet->is_level ? SURFACE_STONE : SURFACE_TARMAC);
    return facet->is_on_plain ? INT32_MAX - facet->layer
                              : min32(vector_length(furthest), INT32_MAX / 2) +
                                    setbacks[facet->layer] + is_far_side * DECK_SETBACK;
}

/* Shell's sort. */
void console_polygon_sort(console_polygon_order_t *order, const stunt_scene_t *stunts)
{
    static const int32_t gaps[] = {301, 132, 57, 23, 10, 4, 1};
    struct console_polygon_rank *ranks = order->ranks;
    for (int32_t i = 0; i < stunts->facet_count; i++)
        ranks[i] = (struct console_polygon_rank){distance_of(&stunts->facets[i]), (uint16_t)i};
    for (const int32_t *gap = gaps; gap < gaps + COUNT_OF(gaps); gap++) {
        for (int32_t i = *gap; i < stunts->facet_count; i++) {
            const struct console_polygon_rank rank = ranks[i];
            int32_t at = i;
            for (; at >= *gap && ranks[at - *gap].distance > rank.distance; at -= *gap)
                ranks[at] = ranks[at - *gap];
            ranks[at] = rank;
        }
    }
}
