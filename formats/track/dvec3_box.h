/* A box whose edges lie along the axes. */
#ifndef FORMATS_TRACK_DVEC3_BOX_H
#define FORMATS_TRACK_DVEC3_BOX_H

#include "formats/track/dvec3.h"

#include <stddef.h>
#include <stdint.h>

enum { DVEC3_BOX_SIDES = 6 };

typedef struct {
    dvec3_t low, high;
} dvec3_box_t;

static inline dvec3_box_t dvec3_box_empty(void)
{
    return (dvec3_box_t){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool dvec3_box_is_empty(dvec3_box_t box)
{
    return box.low.x > box.high.x;
}

static inline void dvec3_box_include(dvec3_box_t *box, dvec3_t at)
{
    box->low = (dvec3_t){fmin(box->low.x, at.x), fmin(box->low.y, at.y), fmin(box->low.z, at.z)};
    box->high =
        (dvec3_t){fmax(box->high.x, at.x), fmax(box->high.y, at.y), fmax(box->high.z, at.z)};
}

static inline dvec3_t dvec3_box_size(dvec3_box_t box)
{
    return dvec3_sub(box.high, box.low);
}

/* The corners go anticlockwise, as seen from outside. The underside is the last side. */
static inline void dvec3_box_side(dvec3_t corners[4], dvec3_box_t box, size_t side)
{
    /* Each corner's bits choose its X, Y and Z. */
    static const uint8_t sides[DVEC3_BOX_SIDES][4] = {{2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5},
                                                      {0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}};
    for (size_t i = 0; i < 4; i++) {
        const uint8_t bits = sides[side][i];
        corners[i] = (dvec3_t){bits & 1 ? box.high.x : box.low.x, bits & 2 ? box.high.y : box.low.y,
                               bits & 4 ? box.high.z : box.low.z};
    }
}

#endif
