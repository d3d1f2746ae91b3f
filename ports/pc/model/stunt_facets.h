/* Draws a stunt scene's facets, the plain and the sky, a band at a time, with a depth buffer. */
#ifndef PORTS_PC_MODEL_STUNT_FACETS_H
#define PORTS_PC_MODEL_STUNT_FACETS_H

#include "ports/pc/model/painter.h"

/* Four corners, and one more for the near plane and for each side of the picture. */
enum { PC_FACETS = 20000, MAX_FACET_EDGES = 9 };

typedef struct {
    pc_shading_t shading;
    const facet_edge_t *edges;
    int32_t edge_count;
} projected_facet_t;

typedef struct {
    const pc_painter_t *painter;
    depth_image_t image;
    int32_t bands;
    pc_ground_view_t view;
    pc_shading_t plain;
    pc_plane_t elevation;
    colour_t sky[SKY_COLOURS];
    bool has_facets[2]; /* each band of the depth buffer may not be blank */
    uint64_t *bins;
    int32_t count, edge_count;
    projected_facet_t facets[PC_FACETS];
    facet_edge_t edges[PC_FACETS * 4 + MAX_FACET_EDGES];
} pc_facets_t;

size_t facets_bytes(int32_t width, int32_t height);

/* `memory` is of facets_bytes. */
void facets_begin(pc_facets_t *facets, const pc_painter_t *painter, const picture_t *picture,
                  void *memory);

/* Call it for each band from the top. Returns its rows, which are the picture's own if that is of
 * whole chunks and bands; and finds their depths, or NULL if they have no facet. */
picture_t facets_finish_band(pc_facets_t *facets, int32_t band, const int32_t **inv_depth);

#endif
