/* How large scenery's bitmaps are, and where each is seen from: for the build, and for a track's
 * own objects. These follow the cameras of engine/scene/. If they drift, art is only scaled a
 * little more. */
#ifndef PORTS_COMMON_MODEL_PROP_VIEWS_H
#define PORTS_COMMON_MODEL_PROP_VIEWS_H

#include "engine/math/vector.h"
#include "ports/common/model/road_projector.h"

enum { FOCAL_PIXELS = 264, LEAST_PROP_SIDE = 6 };

typedef struct {
    int32_t texels; /* along the side of a square as large as the largest picture */
    int32_t longest_side, sizes, most_pixels_per_metre;
} prop_limits_t;

/* The camera looks straight at the anchor. The shears show the art as from the side or above. */
typedef struct {
    ratio_t shear_x, shear_y;
    length_t distance;
} prop_view_t;

/* As in atlas_bitmap_t. Given a scale, it gives the distance. */
static inline int32_t scale_at(int32_t focal_pixels, length_t distance)
{
    return (int32_t)((uint32_t)focal_pixels * FINE * METRE / (uint32_t)distance);
}

/* `side` is that of the road which it stands on, or 0 if it is seen from straight ahead. */
static inline length_t prop_seen_width(vector_t size, int32_t side)
{
    return size.x + (side != 0 ? size.z / 3 : 0);
}

static inline length_t prop_longest_side(vector_t size, int32_t side)
{
    return max32(prop_seen_width(size, side), size.y);
}

static inline int32_t prop_largest_scale(const prop_limits_t *limits, vector_t size, int32_t side)
{
    const length_t width = prop_seen_width(size, side);
    const length_t square = (length_t)fixed_root((uint64_t)width * (uint64_t)(size.y + size.z / 8));
    return min32(limits->most_pixels_per_metre * FINE,
                 min32(scale_at(limits->texels, square),
                       scale_at(limits->longest_side, prop_longest_side(size, side))));
}

/* From the distance at which it shows at that scale, in the middle of the road. */
static inline prop_view_t prop_view(vector_t size, int32_t side, int32_t scale)
{
    enum { EYE_HEIGHT = CENTIMETRES(280), ROADSIDE = 10 * METRE, MOST_BEARING = PERCENT(55) };
    const length_t distance = max32(scale_at(FOCAL_PIXELS, scale), size.z + 4 * METRE);
    const ratio_t bearing = min32(scale_by(ROADSIDE + size.x / 2, ONE, distance), MOST_BEARING);
    return (prop_view_t){-side * bearing, scale_by(EYE_HEIGHT, ONE, distance), distance};
}

#endif
