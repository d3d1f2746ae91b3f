/* Draws a stunt track's facets, the plain and the sky, with a depth buffer. */
#ifndef PORTS_PC_MODEL_STUNT_FACETS_H
#define PORTS_PC_MODEL_STUNT_FACETS_H

#include "ports/pc/model/painter.h"

enum { PC_FACETS = 20000 };

/* A facet on the picture. */
typedef struct {
    const facet_t *facet;
    point2d_t corners[MAX_EDGES];
    int32_t count;
    pc_plane_t inv_depth;
} projected_facet_t;

/* Their rows are kept apart, since each strip looks through them all. */
typedef struct {
    int32_t count;
    pc_strip_t rows[PC_FACETS];
    projected_facet_t items[PC_FACETS];
} projected_facets_t;

size_t facets_bytes(int32_t width, int32_t height);

/* Leaves the depth buffer in the painter. `memory` is of facets_bytes. */
void facets_draw(pc_painter_t *painter, const picture_t *picture, projected_facets_t *list,
                 void *memory);

/* Blends the pixels on either side of a facet's edges, where they show. */
void facets_antialias(const depth_image_t *image, const projected_facet_t *projected,
                      pc_strip_t strip);

#endif
