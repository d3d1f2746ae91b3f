/* What is to go on the canvas, from front to back, and which bands each item reaches. A picture is
 * listed whole and then painted a band at a time, so that the canvas stays in the cache. */
#ifndef PORTS_PC_MODEL_DISPLAY_LIST_H
#define PORTS_PC_MODEL_DISPLAY_LIST_H

#include "ports/pc/model/band_bins.h"

enum {
    GROUP_EDGES = 4,
    ITEM_EDGES = 2 * GROUP_EDGES, /* on average at most: few shapes have more */
    MAX_EDGES = 2 * MAX_FACE_CORNERS + 4,
    GRADIENT_BITS = 22,
    TEXEL_BITS = 16, /* of fraction, in a place on an image */
    WEIGHT_ONE = 32767,
    MAX_TAPS = 16,
};

/* The box around some positions. */
typedef struct {
    point2d_t low, high;
} pc_box_t;

#define PC_EMPTY_BOX ((pc_box_t){{MAX_POSITION, MAX_POSITION}, {-MAX_POSITION, -MAX_POSITION}})

/* The rows of samples and the columns of pixels that a box has in a picture. */
typedef struct {
    int32_t first_row, end_row;
    int32_t first_column, end_column;
} pc_patch_t;

/* An edge crosses the rows of samples from `first` up to `end`, each at `origin + step * row`. A
 * shape's last group is made up with edges that cross none. */
typedef struct {
    uint32_t origins[GROUP_EDGES], steps[GROUP_EDGES];
    int32_t firsts[GROUP_EDGES], ends[GROUP_EDGES];
} pc_edge_group_t;

/* A row whose top is `down` subpixels below `top_y` is `down * slope` of the way to `bottom`. */
typedef struct {
    colour_t top, bottom;
    int32_t top_y, fall;
    int32_t slope; /* gives 256ths, shifted by GRADIENT_BITS */
} pc_gradient_t;

typedef struct {
    const pc_edge_group_t *groups;
    int32_t group_count;
    uint32_t samples;
    pc_gradient_t gradient;
} pc_fill_t;

/* An image at its own size. */
typedef struct {
    pc_image_t image;
    int32_t left, top;
    int32_t share; /* its opacity, out of WHOLE_PIXEL */
} pc_blit_t;

/* One image of an impostor. Its first and last columns are blank. */
typedef struct {
    pc_image_t image;
    int32_t places[2]; /* the column, and the row plus one, under the patch's top left pixel */
    int32_t across[2], down[2]; /* what each pixel adds to those */
    int16_t weights[4];         /* of blue, green, red and the share */
} pc_tap_t;

/* The sum of some images, each scaled and turned, and then of haze by how much they cover. */
typedef struct {
    const pc_tap_t *taps;
    int32_t tap_count;
    colour_t haze;
    int32_t clip_y;
} pc_impostor_t;

typedef enum { ITEM_FILL, ITEM_BLIT, ITEM_IMPOSTOR, ITEM_DEPTH_MASK } pc_item_kind_t;

typedef struct {
    pc_item_kind_t kind;
    pc_patch_t patch;
    union {
        pc_fill_t fill;
        pc_blit_t blit;
        pc_impostor_t impostor;
        int32_t inv_depth; /* whatever the depth buffer has nearer hides all later items */
    };
} pc_item_t;

typedef struct {
    int32_t width, bands; /* the width is of whole chunks */
    int32_t item_count, item_capacity;
    pc_item_t *items;
    uint64_t *bins;
    uint8_t *data, *free_data, *data_end; /* edges and taps */
} pc_list_t;

/* For a list of so many items, in a picture up to this high. */
size_t pc_list_bytes(int32_t item_capacity, int32_t height);

/* The memory must be aligned as malloc aligns. */
pc_list_t pc_list_begin(int32_t item_capacity, int32_t width, int32_t height, void *memory);

/* Whether one more item fits, whatever it is; or so many with ITEM_EDGES each. */
bool pc_list_has_room(const pc_list_t *list, int32_t items);

/* Adds an item for the caller to fill in, which keeps so many bytes at `free_data`. There must be
 * room, and the patch must not be empty. */
static inline pc_item_t *pc_list_add(pc_list_t *list, pc_item_kind_t kind, const pc_patch_t *patch,
                                     size_t data_bytes)
{
    const int32_t index = list->item_count++;
    bins_add(list->bins, (size_t)list->bands, (size_t)index,
             (size_t)patch->first_row / BAND_SAMPLE_ROWS,
             (size_t)(patch->end_row - 1) / BAND_SAMPLE_ROWS);
    /* So that no group of edges lies across two lines of the cache. */
    list->free_data += (data_bytes + sizeof(pc_edge_group_t) - 1) & -sizeof(pc_edge_group_t);
    pc_item_t *item = &list->items[index];
    item->kind = kind;
    item->patch = *patch;
    return item;
}

static inline pc_gradient_t gradient_of(const pc_ink_t *ink)
{
    const int32_t fall = max32(ink->bottom_y - ink->top_y, SUBPIXELS);
    return (pc_gradient_t){ink->top, ink->bottom, ink->top_y - SUBPIXELS / 2, fall,
                           (256 << GRADIENT_BITS) / fall};
}

/* The first row of samples whose middle is at or below `y`, in a picture with `limit` of them. */
static inline int32_t sample_row(int32_t y, int32_t limit)
{
    return min32((int32_t)((uint32_t)(max32(y, 0) + ROW_SUBPIXELS / 2 - 1) / ROW_SUBPIXELS), limit);
}

static inline pc_patch_t patch_within(const pc_box_t *box, int32_t rows, int32_t columns)
{
    return (pc_patch_t){sample_row(box->low.y, rows), sample_row(box->high.y, rows),
                        min32(max32(box->low.x, 0) / SUBPIXELS, columns),
                        min32((max32(box->high.x, 0) + SUBPIXELS - 1) / SUBPIXELS, columns)};
}

static inline bool patch_is_empty(const pc_patch_t *patch)
{
    return (patch->first_row >= patch->end_row) | (patch->first_column >= patch->end_column);
}

/* Of the part above `clip_y`. Returns false if that is empty. */
static inline bool pc_list_patch(pc_patch_t *patch, const pc_list_t *list, const pc_box_t *box,
                                 int32_t clip_y)
{
    *patch = patch_within(box, sample_row(clip_y, list->bands * BAND_SAMPLE_ROWS), list->width);
    return !patch_is_empty(patch);
}

static inline void pc_box_grow(pc_box_t *box, point2d_t position)
{
    *box = (pc_box_t){{min32(box->low.x, position.x), min32(box->low.y, position.y)},
                      {max32(box->high.x, position.x), max32(box->high.y, position.y)}};
}

#endif
