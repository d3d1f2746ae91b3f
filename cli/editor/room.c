#include "cli/editor/room.h"

#include "formats/io/text.h"

enum {
    HEADROOM = 8 * METRE,
    PROP_HEIGHT = 40 * METRE,
    SLACK = 3 * METRE / 2, /* a deck's underside is a little below the hill that it leaves */
};

typedef struct {
    length_t low, high;
} heights_t;

static bool is_ground(const design_t *design)
{
    return design->purpose == PURPOSE_GROUND;
}

static bool is_scenery(const design_t *design)
{
    return design->lane_count == 0 && !is_ground(design);
}

static length_t lowest_face(const design_t *design)
{
    const draft_face_t *faces = ITEMS_IN(design->faces[MESH_FINE], draft_face_t);
    int32_t low = design->top;
    for (size_t i = 0; i < 4 * COUNT_IN(design->faces[MESH_FINE], draft_face_t); i++)
        low = min32(low, faces[i / 4].corners[i % 4].y);
    return low * MODEL_UNIT;
}

static heights_t heights_of(const site_t *site, const tile_t *tile)
{
    const design_t *design = &site->library.designs[tile->model];
    const length_t base = tile->height * HEIGHT_UNIT;
    const length_t top = design->top * MODEL_UNIT;
    if (is_ground(design))
        return (heights_t){base, base + top};
    if (is_scenery(design) && design->props.size != 0)
        return (heights_t){base, base + max32(top, PROP_HEIGHT)};
    return (heights_t){base + lowest_face(design),
                       base + max32(top, lowest_face(design) + HEADROOM)};
}

static bool overlap(heights_t a, heights_t b)
{
    return a.low < b.high - SLACK && b.low < a.high - SLACK;
}

uint16_t room_ground(const site_t *site, int32_t x, int32_t z)
{
    size_t count = 0;
    const occupant_t *occupants = site_cell(site, x, z, &count);
    int32_t height = 0;
    for (size_t i = 0; i < count; i++) {
        const design_t *design = site_design(site, occupants[i].tile);
        if (is_ground(design))
            height = max32(height, site_tile(site, occupants[i].tile)->height +
                                       lowest_face(design) / HEIGHT_UNIT);
    }
    return (uint16_t)height;
}

static bool cell_has_room(const site_t *site, const tile_t *tile, int32_t x, int32_t z,
                          bool climbs_slope)
{
    const bool is_road = site->library.designs[tile->model].lane_count != 0;
    size_t count = 0;
    const occupant_t *occupants = site_cell(site, x, z, &count);
    bool lacks_slope = climbs_slope;
    for (size_t i = 0; i < count; i++) {
        const tile_t *other = site_tile(site, occupants[i].tile);
        const design_t *design = site_design(site, occupants[i].tile);
        if (climbs_slope && text_names_match(design->name, "slope") && other->turns == tile->turns)
            lacks_slope = false;
        else if (!(is_road && is_scenery(design)) &&
                 overlap(heights_of(site, tile), heights_of(site, other)))
            return false;
    }
    return !lacks_slope && room_ground(site, x, z) == tile->height;
}

bool room_is_there(const site_t *site, const tile_t *tile, bool climbs_slope)
{
    const design_t *design = &site->library.designs[tile->model];
    const int32_t width = design_width(design, tile);
    bool ok = true;
    for (int32_t i = 0; ok && i < design->width * design->depth; i++)
        ok = cell_has_room(site, tile, tile->x + i % width, tile->z + i / width, climbs_slope);
    return ok;
}

bool room_must_clear(const site_t *site, const tile_t *tile, size_t other)
{
    const design_t *own = &site->library.designs[tile->model];
    const design_t *design = site_design(site, other);
    const tile_t *there = site_tile(site, other);
    return is_scenery(design) && there->x < tile->x + design_width(own, tile) &&
           tile->x < there->x + design_width(design, there) &&
           there->z < tile->z + design_depth(own, tile) &&
           tile->z < there->z + design_depth(design, there) &&
           overlap(heights_of(site, tile), heights_of(site, there));
}

bool room_to_fly(const site_t *site, vector_t at)
{
    size_t count = 0;
    const occupant_t *occupants = site_cell(site, at.x / CELL_LENGTH, at.z / CELL_LENGTH, &count);
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= !overlap((heights_t){at.y, at.y + LEVEL_LENGTH},
                       heights_of(site, site_tile(site, occupants[i].tile)));
    return ok;
}
