#include "lib/editor/relief.h"

#include "lib/editor/clearance.h"

#include <string.h>

enum { CORNERS = 4, ALL_CORNERS = 0xF, NO_SLOPE = -1 };

/* A bit for each corner that is a level up: north-west, and on clockwise. */
typedef struct {
    const char *model;
    unsigned high;
} landform_t;

enum { FORM_HILL, FORM_HOLLOW, FORM_SLOPE, FORM_TIP, FORM_COUNT };

static const landform_t landforms[FORM_COUNT] = {
    {"hill", ALL_CORNERS}, {"hill-hollow", 0xB}, {"slope", 0x3}, {"hill-tip", 0x1}};

typedef struct {
    int32_t corners[CORNERS];
    const tile_t *other; /* ground that is no landform at a whole level; or NULL */
} cell_ground_t;

typedef struct {
    int32_t low, high;
    int32_t slope_turns; /* if it is one cell, with a slope */
} footing_t;

static unsigned turned(unsigned corners, int32_t turns)
{
    return (corners << turns | corners >> (CORNERS - turns)) & ALL_CORNERS;
}

static const landform_t *landform_of(const tile_edit_t *edit, const tile_t *tile)
{
    for (const landform_t *form = landforms; form < landforms + FORM_COUNT; form++) {
        if (tile_edit_is(edit, tile, form->model))
            return form;
    }
    return NULL;
}

static cell_ground_t read_ground(const tile_edit_t *edit, grid_cell_t cell)
{
    cell_ground_t ground = {0};
    for (size_t i = 0; tile_edit_find(edit, cell_box_of(cell), &i); i++) {
        const tile_t *tile = &tile_edit_at(edit, i)->tile;
        const parsed_model_t *model = tile_edit_model(edit, tile);
        if (model->purpose != PURPOSE_GROUND)
            continue;
        const landform_t *form = landform_of(edit, tile);
        for (int32_t k = 0; k < CORNERS; k++) {
            const int32_t rise =
                form != NULL ? (int32_t)(turned(form->high, tile->turns) >> k & 1) * LEVEL_HEIGHT
                             : clearance_lowest_face(model) / HEIGHT_UNIT;
            ground.corners[k] = max32(ground.corners[k], tile->height + rise);
        }
        if (form == NULL || tile->height % LEVEL_HEIGHT != 0)
            ground.other = tile;
    }
    return ground;
}

static int32_t lowest(const cell_ground_t *ground)
{
    const int32_t *corners = ground->corners;
    return min32(min32(corners[0], corners[1]), min32(corners[2], corners[3]));
}

static int32_t highest(const cell_ground_t *ground)
{
    const int32_t *corners = ground->corners;
    return max32(max32(corners[0], corners[1]), max32(corners[2], corners[3]));
}

static unsigned corners_above(const cell_ground_t *ground, int32_t height)
{
    unsigned high = 0;
    for (int32_t k = 0; k < CORNERS; k++)
        high |= (unsigned)(ground->corners[k] > height) << k;
    return high;
}

int32_t relief_height(const tile_edit_t *edit, grid_cell_t cell)
{
    const cell_ground_t ground = read_ground(edit, cell);
    return lowest(&ground);
}

static footing_t footing_of(const tile_edit_t *edit, const tile_t *tile)
{
    const cell_box_t box = stunt_layout_tile_box(edit->layout, tile);
    footing_t footing = {INT32_MAX, 0, NO_SLOPE};
    for (int32_t i = 0; i < cell_box_count(box); i++) {
        if (!tile_edit_covers(edit, tile, cell_box_of(cell_box_cell(box, i))))
            continue;
        const cell_ground_t ground = read_ground(edit, cell_box_cell(box, i));
        footing.low = min32(footing.low, lowest(&ground));
        footing.high = max32(footing.high, highest(&ground));
        for (int32_t turns = 0; turns < CORNERS && cell_box_count(box) == 1; turns++) {
            if (corners_above(&ground, footing.low) == turned(landforms[FORM_SLOPE].high, turns))
                footing.slope_turns = turns;
        }
    }
    return footing;
}

int32_t relief_lift(const tile_edit_t *edit, const tile_t *tile)
{
    return tile->height - footing_of(edit, tile).low;
}

bool relief_seat(const tile_edit_t *edit, tile_t *tile, int32_t lift)
{
    const parsed_model_t *model = tile_edit_model(edit, tile);
    const footing_t footing = footing_of(edit, tile);
    const bool is_straight =
        tile_edit_is(edit, tile, "straight") || tile_edit_is(edit, tile, "slope-road");
    tile->height = (uint16_t)clamp32(footing.low + lift, 0, MAX_LEVELS * LEVEL_HEIGHT);
    if (lift != 0 || model->purpose == PURPOSE_GROUND || clearance_is_elevated(model))
        return true;
    if (footing.low == footing.high)
        return !is_straight || stunt_layout_load(edit->layout, tile, "straight", 0, edit->fault);
    if (!is_straight || footing.slope_turns == NO_SLOPE ||
        footing.slope_turns % 2 != tile->turns % 2)
        return tile_edit_refuse(edit, tile,
                                is_straight
                                    ? "would lie across a slope; a road goes straight up one"
                                    : "would be on a slope; it needs level ground");
    tile->turns = (uint16_t)footing.slope_turns;
    return stunt_layout_load(edit->layout, tile, "slope-road", 0, edit->fault);
}

/* The tiles of one cell's ground: at most a flat top, and two tips on it. */
typedef struct {
    tile_t tiles[3];
    size_t count;
} ground_tiles_t;

static bool add_landform(ground_tiles_t *made, const tile_edit_t *edit, grid_cell_t cell,
                         const landform_t *form, int32_t height, int32_t turns)
{
    tile_t *tile = &made->tiles[made->count++];
    *tile = (tile_t){.height = (uint16_t)height, .turns = (uint16_t)turns};
    return tile_edit_move_to(edit, tile, cell) &&
           stunt_layout_load(edit->layout, tile, form->model, 0, edit->fault);
}

static bool make_ground(ground_tiles_t *made, const tile_edit_t *edit, grid_cell_t cell,
                        const cell_ground_t *ground)
{
    const int32_t base = max32(lowest(ground), highest(ground) - LEVEL_HEIGHT);
    unsigned high = corners_above(ground, base);
    bool is_covered = false;
    bool ok = true;
    for (int32_t i = FORM_HOLLOW * CORNERS; ok && i < FORM_COUNT * CORNERS; i++) {
        const unsigned corners = turned(landforms[i / CORNERS].high, i % CORNERS);
        if ((high & corners) != corners)
            continue;
        ok = add_landform(made, edit, cell, &landforms[i / CORNERS], base, i % CORNERS);
        high &= ~corners;
        is_covered |= i / CORNERS != FORM_TIP;
    }
    return ok && (is_covered || base == 0 ||
                  add_landform(made, edit, cell, &landforms[FORM_HILL], base - LEVEL_HEIGHT, 0));
}

static bool write_ground(tile_edit_t *edit, grid_cell_t cell, const cell_ground_t *ground)
{
    ground_tiles_t made = {0};
    if (!make_ground(&made, edit, cell, ground))
        return false;
    for (size_t i = 0; tile_edit_find(edit, cell_box_of(cell), &i); i++) {
        edited_tile_t *old = tile_edit_at(edit, i);
        old->is_removed = tile_edit_model(edit, &old->tile)->purpose == PURPOSE_GROUND;
    }
    for (size_t i = 0; i < made.count; i++)
        tile_edit_set(edit, NEW_TILE, made.tiles[i]);
    return true;
}

/* A level for each cell away from the box, so that no slope is steeper than the models are. */
static int32_t fall_to_corner(cell_box_t box, grid_cell_t cell, int32_t corner)
{
    const int32_t x = cell.x + (corner == 1 || corner == 2);
    const int32_t z = cell.z + (corner >= 2);
    const int32_t across = max32(box.west - x, x - box.east - 1);
    const int32_t along = max32(box.north - z, z - box.south - 1);
    return max32(max32(across, along), 0) * LEVEL_HEIGHT;
}

static bool reshape_cell(tile_edit_t *edit, grid_cell_t cell, cell_box_t box, int32_t height,
                         int32_t direction)
{
    const cell_ground_t old = read_ground(edit, cell);
    cell_ground_t ground = old;
    for (int32_t k = 0; k < CORNERS; k++) {
        const int32_t fall = fall_to_corner(box, cell, k);
        ground.corners[k] = direction > 0 ? max32(old.corners[k], height - fall)
                                          : min32(old.corners[k], height + fall);
    }
    if (memcmp(old.corners, ground.corners, sizeof old.corners) == 0)
        return true;
    return old.other != NULL
               ? tile_edit_refuse(edit, old.other, "is not ground that can be reshaped")
               : write_ground(edit, cell, &ground);
}

static bool reseat(tile_edit_t *edit, const tile_edit_t *before, size_t index)
{
    edited_tile_t *edited = tile_edit_at(edit, index);
    const parsed_model_t *model = tile_edit_model(edit, &edited->tile);
    const footing_t old = footing_of(before, &edited->tile);
    const footing_t now = footing_of(edit, &edited->tile);
    const int32_t level = edited->tile.height + (clearance_is_elevated(model) ? LEVEL_HEIGHT : 0);
    if (memcmp(&old, &now, sizeof old) == 0 || (level > old.low && level >= now.high))
        return true;
    if (model->lane_count != 0)
        return relief_seat(edit, &edited->tile, 0);
    edited->is_removed = now.low != now.high;
    edited->tile.height = (uint16_t)now.low;
    return true;
}

/* A level above the lowest corner in the box, or below the highest. */
static int32_t target_height(const tile_edit_t *edit, cell_box_t box, int32_t direction)
{
    int32_t low = INT32_MAX;
    int32_t high = 0;
    for (int32_t i = 0; i < cell_box_count(box); i++) {
        const cell_ground_t ground = read_ground(edit, cell_box_cell(box, i));
        low = min32(low, lowest(&ground));
        high = max32(high, highest(&ground));
    }
    const int32_t level =
        direction > 0 ? low / LEVEL_HEIGHT : (high + LEVEL_HEIGHT - 1) / LEVEL_HEIGHT;
    return (level + direction) * LEVEL_HEIGHT;
}

bool relief_reshape(tile_edit_t *edit, cell_box_t box, int32_t direction)
{
    const int32_t height = target_height(edit, box, direction);
    if (height < 0)
        return FAIL(edit->fault, "the ground is as low as it goes");
    /* Ground that falls by at most a level a cell changes no further away than this. */
    const int32_t reach = height / LEVEL_HEIGHT + 1;
    const cell_box_t area = {box.west - reach, box.north - reach, box.east + reach,
                             box.south + reach};
    tile_edit_t before = {edit->layout, .fault = edit->fault};
    bytes_add(&before.tiles, edit->tiles.data, edit->tiles.size);
    bool ok = true;
    for (int32_t i = 0; ok && i < cell_box_count(area); i++)
        ok = reshape_cell(edit, cell_box_cell(area, i), box, height, direction);
    for (size_t i = 0; ok && tile_edit_find(edit, area, &i); i++)
        ok = tile_edit_model(edit, &tile_edit_at(edit, i)->tile)->purpose == PURPOSE_GROUND ||
             reseat(edit, &before, i);
    tile_edit_close(&before);
    return ok;
}
