/* Pictures of a tile model, drawn from its own faces and props. Free their pixels. */
#ifndef LIB_PLAN_MODEL_PICTURE_H
#define LIB_PLAN_MODEL_PICTURE_H

#include "engine/art/picture_buffer.h"
#include "engine/art/theme.h"
#include "formats/tiles/tile_grid.h"

/* A pixel's top byte is its opacity, by which its colour has been multiplied. */
typedef struct {
    picture_t picture;
    int32_t left, top; /* from the tile's north-west corner */
} tile_stamp_t;

/* From straight above, as the tile is turned and paved. What is high casts a shadow, and props lean
 * back so that their sides show. */
tile_stamp_t model_picture_from_above(const parsed_model_t *model, const tile_t *tile,
                                      const theme_t *theme, int32_t cell_pixels);

/* From the south-east, on its cells of ground, as large as fits. `size` has no pixels. */
picture_t model_picture_portrait(const parsed_model_t *model, const theme_t *theme, picture_t size);

#endif
