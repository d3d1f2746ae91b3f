#include "lib/editor/clearance.h"

#include "formats/io/user_text.h"

enum {
    HEADROOM = 8 * METRE,
    PROP_HEIGHT = 40 * METRE,
    SLACK = 3 * METRE / 2, /* a deck's underside is a little below the hill that it leaves */
};

typedef struct {
    length_t low, high;
} heights_t;

static bool is_ground(const parsed_model_t *model)
{
    return model->purpose == PURPOSE_GROUND;
}

static bool is_scenery(const parsed_model_t *model)
{
    return model->lane_count == 0 && !is_ground(model);
}

static length_t lowest_face(const parsed_model_t *model)
{
    const parsed_face_t *faces = ITEMS_IN(model->faces[MESH_FINE], parsed_face_t);
    int32_t low = model->top;
    for (size_t i = 0; i < 4 * COUNT_IN(model->faces[MESH_FINE], parsed_face_t); i++)
        low = min32(low, faces[i / 4].corners[i % 4].y);
    return low * MODEL_UNIT;
}

static heights_t heights_of(const tile_grid_t *grid, const tile_t *tile)
{
    const parsed_model_t *model = &grid->library.models[tile->model];
    const length_t base = tile->height * HEIGHT_UNIT;
    const length_t top = model->top * MODEL_UNIT;
    if (is_ground(model))
        return (heights_t){base, base + top};
    if (is_scenery(model) && model->props.size != 0)
        return (heights_t){base, base + max32(top, PROP_HEIGHT)};
    return (heights_t){base + lowest_face(model), base + max32(top, lowest_face(model) + HEADROOM)};
}

static bool overlap(heights_t a, heights_t b)
{
    return a.low < b.high - SLACK && b.low < a.high - SLACK;
}

uint16_t clearance_ground_height(const tile_grid_t *grid, int32_t x, int32_t z)
{
    size_t count = 0;
    const cell_entry_t *occupants = tile_grid_cell(grid, x, z, &count);
    int32_t height = 0;
    for (size_t i = 0; i < count; i++) {
        const parsed_model_t *model = tile_grid_model(grid, occupants[i].tile);
        if (is_ground(model))
            height = max32(height, tile_grid_tile(grid, occupants[i].tile)->height +
                                       lowest_face(model) / HEIGHT_UNIT);
    }
    return (uint16_t)height;
}

static bool fits_in_cell(const tile_grid_t *grid, const tile_t *tile, int32_t x, int32_t z,
                         bool climbs_slope)
{
    const bool is_road = grid->library.models[tile->model].lane_count != 0;
    size_t count = 0;
    const cell_entry_t *occupants = tile_grid_cell(grid, x, z, &count);
    bool lacks_slope = climbs_slope;
    for (size_t i = 0; i < count; i++) {
        const tile_t *other = tile_grid_tile(grid, occupants[i].tile);
        const parsed_model_t *model = tile_grid_model(grid, occupants[i].tile);
        if (climbs_slope && text_names_match(model->name, "slope") && other->turns == tile->turns)
            lacks_slope = false;
        else if (!(is_road && is_scenery(model)) &&
                 overlap(heights_of(grid, tile), heights_of(grid, other)))
            return false;
    }
    return !lacks_slope && clearance_ground_height(grid, x, z) == tile->height;
}

bool clearance_fits_tile(const tile_grid_t *grid, const tile_t *tile, bool climbs_slope)
{
    const parsed_model_t *model = &grid->library.models[tile->model];
    const int32_t width = parsed_model_width(model, tile);
    bool ok = true;
    for (int32_t i = 0; ok && i < model->width * model->depth; i++)
        ok = fits_in_cell(grid, tile, tile->x + i % width, tile->z + i / width, climbs_slope);
    return ok;
}

bool clearance_displaces(const tile_grid_t *grid, const tile_t *tile, size_t other)
{
    const parsed_model_t *own = &grid->library.models[tile->model];
    const parsed_model_t *model = tile_grid_model(grid, other);
    const tile_t *there = tile_grid_tile(grid, other);
    return is_scenery(model) && there->x < tile->x + parsed_model_width(own, tile) &&
           tile->x < there->x + parsed_model_width(model, there) &&
           there->z < tile->z + parsed_model_depth(own, tile) &&
           tile->z < there->z + parsed_model_depth(model, there) &&
           overlap(heights_of(grid, tile), heights_of(grid, there));
}

bool clearance_allows_jump(const tile_grid_t *grid, vector_t at)
{
    size_t count = 0;
    const cell_entry_t *occupants =
        tile_grid_cell(grid, at.x / CELL_LENGTH, at.z / CELL_LENGTH, &count);
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= !overlap((heights_t){at.y, at.y + LEVEL_LENGTH},
                       heights_of(grid, tile_grid_tile(grid, occupants[i].tile)));
    return ok;
}
