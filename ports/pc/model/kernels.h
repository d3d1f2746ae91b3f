/* The inner loops of the PC model. There is a set in plain C, and others in a processor's vector
 * instructions, and all give the same bits. */
#ifndef PORTS_PC_MODEL_KERNELS_H
#define PORTS_PC_MODEL_KERNELS_H

#include "ports/pc/model/depth_image.h"
#include "ports/pc/model/display_list.h"
#include "ports/pc/model/pc.h"

enum {
    NEAR_PLANE = METRE / 4,
    SCALE_ONE = 1 << 20,
    TRACE_REACH = 1 << 21, /* edges within this are traced in 32 bits */
    MAX_BORDERS = 64,
};

/* From a mesh's space to the canvas. */
typedef struct {
    int64_t matrix[3][4]; /* gives ONE for each length unit from the camera */
    point2d_t centre;     /* where straight ahead is */
    int32_t focal_length; /* in subpixels */
} pc_projection_t;

/* Where a row of pixels changes colour: at its top edge, and at its bottom one. */
typedef struct {
    int32_t top_x, bottom_x; /* within TRACE_REACH */
    colour_t colour;
} pc_border_t;

/* A whole row, from left to right. The first border is off its left end. */
typedef struct {
    size_t count;
    pc_border_t borders[MAX_BORDERS];
} pc_stripes_t;

struct pc_kernels {
    /* Finds each vertex's position, and grows a box around them. One that is too near is taken to
     * be on the near plane. Returns the least distance ahead. */
    length_t (*project)(point2d_t positions[], pc_box_t *box, const pc_projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count);

    /* Adds a fill, yet to be inked, for each of some faces that shows above `clip_y`. Leaves only
     * those in `faces`, and returns how many. The list must have room, and the positions be within
     * TRACE_REACH. */
    size_t (*trace)(pc_list_t *list, const point2d_t positions[], const mesh_t *mesh,
                    uint16_t faces[], size_t count, int32_t clip_y);

    /* Paints a band's items on a canvas that has no colours. */
    void (*paint_band)(canvas_t *canvas, const pc_list_t *list, int32_t band,
                       const band_rows_t *rows);

    /* These two draw in rows of whole chunks. */
    void (*stripe_row)(colour_t pixels[], int32_t width, const pc_stripes_t *stripes);
    void (*composite)(const picture_t *rows, canvas_t *canvas);

    /* depth_kernels.h and edge_kernels.h describe these. */
    void (*shade_facet)(const depth_image_t *image, const pc_ground_view_t *view,
                        const pc_shading_t *shading, const facet_edge_t edges[], int32_t edge_count,
                        int32_t band);
    void (*shade_plain)(const depth_image_t *image, const pc_ground_view_t *view,
                        const pc_shading_t *shading, int32_t y, int32_t first, int32_t end);
    void (*shade_sky)(colour_t pixels[], const colour_t table[SKY_COLOURS],
                      const pc_plane_t *elevation, int32_t y, int32_t first, int32_t end);
    void (*antialias_facet)(const depth_image_t *image, const pc_plane_t *inv_depth,
                            const facet_edge_t edges[], int32_t edge_count, int32_t band);
};

length_t scalar_project(point2d_t positions[], pc_box_t *box, const pc_projection_t *projection,
                        const mesh_vertex_t vertices[], size_t count);

/* Subpixels for each length unit at a distance, in 1/SCALE_ONE. */
static inline int64_t projection_scale(const pc_projection_t *projection, length_t z)
{
    return (int64_t)projection->focal_length * SCALE_ONE / z;
}

static inline point2d_t projection_place(const pc_projection_t *projection, length_t x, length_t y,
                                         length_t z)
{
    const int64_t scale = projection_scale(projection, z);
    return (point2d_t){canvas_limit(projection->centre.x + x * scale / SCALE_ONE),
                       canvas_limit(projection->centre.y - y * scale / SCALE_ONE)};
}

#endif
