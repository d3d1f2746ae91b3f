#include "formats/tiles/missing_road.h"

enum { MOST_BUMP = METRE / 2 };

vector_t step_middle(const site_t *site, passage_t passage, int32_t point)
{
    return vector_mix(site_point(site, passage, point), site_point(site, passage, point + 1),
                      ONE / 2);
}

bool step_has_road(const site_t *site, passage_t passage, int32_t point)
{
    const vector_t middle = step_middle(site, passage, point);
    return !site_omits(site, passage.tile, middle.x / CELL_LENGTH, middle.z / CELL_LENGTH);
}

static bool is_level_and_dry(const design_t *design)
{
    const draft_face_t *faces = ITEMS_IN(design->faces[MESH_FINE], draft_face_t);
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_IN(design->faces[MESH_FINE], draft_face_t); i++)
        ok = faces[i].paint.surface != SURFACE_WATER && abs32(faces[i].normal.y) > PERCENT(99);
    return ok;
}

/* Judges the whole cell, so a tree or a shore anywhere in it counts against it. */
static bool is_on_open_ground(const site_t *site, vector_t at)
{
    const int32_t x = at.x / CELL_LENGTH;
    const int32_t z = at.z / CELL_LENGTH;
    size_t count = 0;
    const occupant_t *occupants = site_cell(site, x, z, &count);
    length_t ground = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t tile = occupants[i].tile;
        if (site_omits(site, tile, x, z))
            continue;
        if (!is_level_and_dry(site_design(site, tile)))
            return false;
        ground = max32(ground, site_tile(site, tile)->height * HEIGHT_UNIT +
                                   site_design(site, tile)->top * MODEL_UNIT);
    }
    return x < site->width && z < site->depth && abs32(at.y - ground) <= MOST_BUMP;
}

length_t missing_road_length(const site_t *site, const link_t *link)
{
    const passage_t passage = link->passage;
    length_t length = 0;
    if (site_design(site, passage.tile)->omitted == 0)
        return 0;
    for (int32_t point = link->first_point; point < link->last_point; point++) {
        if (!step_has_road(site, passage, point) &&
            !is_on_open_ground(site, step_middle(site, passage, point)))
            length += vector_length(
                vector_sub(site_point(site, passage, point + 1), site_point(site, passage, point)));
    }
    return length;
}
