/* Projects a scene onto a console's screen, with 16-bit multiplies and no division for a line. */
#ifndef PORTS_COMMON_MODEL_ROAD_PROJECTOR_H
#define PORTS_COMMON_MODEL_ROAD_PROJECTOR_H

#include "engine/math/fixed.h"
#include "engine/scene/scene.h"
#include "ports/common/model/console_timing.h"

enum {
    FINE = 256,                     /* subpixels in a pixel; a "fine" value is in these */
    PROJECTOR_NEAR = 9 * METRE / 4, /* any nearer, and a scale would not fit 16 bits */
    MAX_PROJECTOR_SLICES = 48,
    OFF_SCREEN = 1 << 28,
};

typedef struct {
    const scene_t *scene;
    int32_t focal_pixels; /* across; a line is taller than a pixel is wide */
    int32_t centre_line, horizon_line;
    int32_t top_line, end_line; /* of the ground */
    bool has_fork, has_water[2];
    int32_t first_slice;
    slice_t nearest; /* the first slice, cut at PROJECTOR_NEAR */
    int16_t scales[MAX_PROJECTOR_SLICES];
    int32_t ys[MAX_PROJECTOR_SLICES];
    int16_t skyline[MAX_PROJECTOR_SLICES]; /* the highest line of the ground up to each slice */
} projector_t;

/* Sets only the scene, the focal length and the centre. */
void projector_set_camera(projector_t *projector, const scene_t *scene);

/* Ground that would rise above `highest_line` levels off there. It is wanted down to `end_line`. */
void projector_set_road(projector_t *projector, const scene_t *scene, int32_t highest_line,
                        int32_t end_line);

/* Fine pixels across for a metre, at a distance of at least PROJECTOR_NEAR. Costs a division. */
int32_t projector_scale(const projector_t *projector, length_t z);

/* The inverse of projector_scale, from a table. */
length_t projector_depth(const projector_t *projector, int32_t scale);

/* Fine pixels across for a length. */
static inline int32_t projector_span(length_t length, int32_t scale)
{
    _Static_assert((int)METRE == (int)ONE, "a scale serves as a ratio");
    return fixed_scale_roughly(length, scale);
}

static inline int32_t projector_fine_y(const projector_t *projector, length_t y, int32_t scale)
{
    return projector->centre_line * FINE -
           projector_span(y, shift_down(mul16(scale, 2 * PIXEL_ASPECT), 16) * 2);
}

/* The ground across one line, in fine pixels. Each pair is the left and then the right. There is a
 * second road only if the projector has a fork, and a shore only where it has water. */
enum {
    SCANLINE_SCALE,
    SCANLINE_X,
    SCANLINE_HALF_WIDTH = SCANLINE_X + 2,
    SCANLINE_SHORE = SCANLINE_HALF_WIDTH + 2,
    SCANLINE_VALUES = 8 /* a power of two, for quick indexing */
};

typedef int32_t road_scanline_t[SCANLINE_VALUES];

/* Fills in the scanlines of `count` lines, 1 << pitch_bits apart, from `first_line` down. Past the
 * last slice the ground is as far off as can be, and the road has no width. */
void projector_scan_ground(const projector_t *projector, road_scanline_t scanlines[],
                           int32_t first_line, int32_t count, int32_t pitch_bits);

#endif
