#include "lib/editor/clearance.h"

enum {
    HEADROOM = 8 * METRE,
    PROP_HEIGHT = 40 * METRE,
    SLACK = 3 * METRE / 2, /* a deck's underside is a little below the hill that it leaves */
};

typedef struct {
    length_t low, high;
} heights_t;

tile_layer_t clearance_layer(const parsed_model_t *model)
{
    if (model->purpose == PURPOSE_GROUND)
        return LAYER_GROUND;
    if (model->lane_count != 0)
        return LAYER_ROAD;
    const bytes_t *faces = &model->faces[MESH_FINE];
    bool is_water = model->props.size == 0;
    for (size_t i = 0; i < COUNT_IN(*faces, parsed_face_t) && is_water; i++)
        is_water = ITEMS_IN(*faces, parsed_face_t)[i].paint.surface == SURFACE_WATER;
    return is_water ? LAYER_WATER : LAYER_SCENERY;
}

length_t clearance_lowest_face(const parsed_model_t *model)
{
    const parsed_face_t *faces = ITEMS_IN(model->faces[MESH_FINE], parsed_face_t);
    int32_t low = model->top;
    for (size_t i = 0; i < 4 * COUNT_IN(model->faces[MESH_FINE], parsed_face_t); i++)
        low = min32(low, faces[i / 4].corners[i % 4].y);
    return low * MODEL_UNIT;
}

bool clearance_is_elevated(const parsed_model_t *model)
{
    bool is_elevated = model->lane_count != 0;
    for (size_t i = 0; i < 2 * model->lane_count; i++)
        is_elevated &=
            parsed_model_lane_end(model, &(tile_t){0}, (lane_ref_t){.lane = i / 2}, i % 2 != 0)
                .at.y > LEVEL_LENGTH - METRE;
    return is_elevated;
}

static heights_t heights_of(const parsed_model_t *model, const tile_t *tile)
{
    const tile_layer_t layer = clearance_layer(model);
    const length_t base = tile->height * HEIGHT_UNIT;
    const length_t top = model->top * MODEL_UNIT;
    if (layer == LAYER_GROUND)
        return (heights_t){base, base + top};
    if (layer != LAYER_ROAD && model->props.size != 0)
        return (heights_t){base, base + max32(top, PROP_HEIGHT)};
    const length_t low = clearance_lowest_face(model);
    return (heights_t){base + low, base + max32(top, low + HEADROOM)};
}

static bool overlap(heights_t a, heights_t b)
{
    return a.low < b.high - SLACK && b.low < a.high - SLACK;
}

static bool share_a_cell(const tile_edit_t *edit, const tile_t *a, const tile_t *b)
{
    const cell_box_t common = cell_box_common(stunt_layout_tile_box(edit->layout, a),
                                              stunt_layout_tile_box(edit->layout, b));
    bool share = false;
    for (int32_t i = 0; i < cell_box_count(common); i++) {
        const cell_box_t cell = cell_box_of(cell_box_cell(common, i));
        share |= tile_edit_covers(edit, a, cell) && tile_edit_covers(edit, b, cell);
    }
    return share;
}

bool clearance_clash(const tile_edit_t *edit, const tile_t *a, const tile_t *b)
{
    const bool is_in_order =
        clearance_layer(tile_edit_model(edit, a)) <= clearance_layer(tile_edit_model(edit, b));
    const tile_t *lower = is_in_order ? a : b;
    const tile_t *upper = is_in_order ? b : a;
    const parsed_model_t *lower_model = tile_edit_model(edit, lower);
    const parsed_model_t *upper_model = tile_edit_model(edit, upper);
    const tile_layer_t layer = clearance_layer(lower_model);
    if (layer == LAYER_WATER && clearance_layer(upper_model) != LAYER_WATER)
        return false;
    if (layer == LAYER_GROUND &&
        (clearance_is_elevated(upper_model) ||
         (tile_edit_is(edit, upper, "slope-road") && tile_edit_is(edit, lower, "slope"))))
        return false;
    return share_a_cell(edit, a, b) &&
           overlap(heights_of(lower_model, lower), heights_of(upper_model, upper));
}

bool clearance_allows_jump(const tile_edit_t *edit, vector_t at)
{
    bool ok = true;
    for (size_t i = 0; tile_edit_find(edit, cell_box_of(cell_of_point(at)), &i); i++) {
        const tile_t *tile = &tile_edit_at(edit, i)->tile;
        const parsed_model_t *model = tile_edit_model(edit, tile);
        ok &= clearance_layer(model) == LAYER_WATER ||
              !overlap((heights_t){at.y, at.y + LEVEL_LENGTH}, heights_of(model, tile));
    }
    return ok;
}
