#include "formats/tiles/route_graph.h"

enum { MAX_BUMP = METRE / 2 };

bool route_graph_add(route_graph_t *graph, const tile_grid_t *grid, lane_ref_t ref,
                     int32_t first_point, int32_t reached_from)
{
    if (graph->count == MAX_ROUTE_LINKS)
        return tile_grid_fail(grid, ref.tile, "takes the route past the limit of 8192 pieces");
    graph->links[graph->count++] = (route_link_t){ref, first_point, tile_grid_last_point(grid, ref),
                                                  .reached_from = reached_from};
    return true;
}

void route_link_connect(route_link_t *link, int32_t next)
{
    if (!route_link_leads_to(link, next))
        link->next[link->next_count++] = (int16_t)next;
}

bool route_link_leads_to(const route_link_t *link, int32_t next)
{
    bool leads = false;
    for (size_t i = 0; i < link->next_count; i++)
        leads |= link->next[i] == next;
    return leads;
}

static vector_t step_middle(const tile_grid_t *grid, lane_ref_t ref, int32_t point)
{
    return vector_mix(tile_grid_point(grid, ref, point), tile_grid_point(grid, ref, point + 1),
                      ONE / 2);
}

bool step_has_road(const tile_grid_t *grid, lane_ref_t ref, int32_t point)
{
    const vector_t middle = step_middle(grid, ref, point);
    return !tile_grid_omits(grid, ref.tile, middle.x / CELL_LENGTH, middle.z / CELL_LENGTH);
}

static bool is_level_and_dry(const parsed_model_t *model)
{
    const parsed_face_t *faces = ITEMS_IN(model->faces[MESH_FINE], parsed_face_t);
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_IN(model->faces[MESH_FINE], parsed_face_t); i++)
        ok = faces[i].paint.surface != SURFACE_WATER && abs32(faces[i].normal.y) > PERCENT(99);
    return ok;
}

/* Judges the whole cell, so a tree or a shore anywhere in it counts against it. */
static bool is_on_open_ground(const tile_grid_t *grid, vector_t at)
{
    const int32_t x = at.x / CELL_LENGTH;
    const int32_t z = at.z / CELL_LENGTH;
    size_t count = 0;
    const cell_entry_t *occupants = tile_grid_cell(grid, x, z, &count);
    length_t ground = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t tile = occupants[i].tile;
        if (tile_grid_omits(grid, tile, x, z))
            continue;
        if (!is_level_and_dry(tile_grid_model(grid, tile)))
            return false;
        ground = max32(ground, tile_grid_tile(grid, tile)->height * HEIGHT_UNIT +
                                   tile_grid_model(grid, tile)->top * MODEL_UNIT);
    }
    return x < grid->width && z < grid->depth && abs32(at.y - ground) <= MAX_BUMP;
}

length_t missing_road_length(const tile_grid_t *grid, const route_link_t *link)
{
    const lane_ref_t ref = link->lane_ref;
    length_t length = 0;
    if (tile_grid_model(grid, ref.tile)->omitted == 0)
        return 0;
    for (int32_t point = link->first_point; point < link->last_point; point++) {
        if (!step_has_road(grid, ref, point) &&
            !is_on_open_ground(grid, step_middle(grid, ref, point)))
            length += vector_length(vector_sub(tile_grid_point(grid, ref, point + 1),
                                               tile_grid_point(grid, ref, point)));
    }
    return length;
}
