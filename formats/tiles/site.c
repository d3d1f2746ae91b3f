#include "formats/tiles/site.h"

#include <stdlib.h>

int32_t design_cell(const design_t *design, const tile_t *tile, int32_t east, int32_t south)
{
    /* In half cells from the middle, about which the model is turned. */
    const vector_t own = vector_turned((vector_t){2 * east + 1 - design_width(design, tile), 0,
                                                  2 * south + 1 - design_depth(design, tile)},
                                       4 - tile->turns);
    return (own.z + design->depth) / 2 * design->width + (own.x + design->width) / 2;
}

bool site_omits(const site_t *site, size_t tile, int32_t x, int32_t z)
{
    const design_t *design = site_design(site, tile);
    const tile_t *placed = site_tile(site, tile);
    const int32_t east = x - placed->x;
    const int32_t south = z - placed->z;
    return east >= 0 && east < design_width(design, placed) && south >= 0 &&
           south < design_depth(design, placed) &&
           cell_set_has(design->omitted, design_cell(design, placed, east, south));
}

const lane_point_t *site_lane_point(const site_t *site, passage_t passage, int32_t point)
{
    const lane_point_t *points = ITEMS_IN(site_lane(site, passage)->points, lane_point_t);
    return &points[passage.is_reversed ? site_last_point(site, passage) - point : point];
}

vector_t site_point(const site_t *site, passage_t passage, int32_t point)
{
    const tile_t *tile = site_tile(site, passage.tile);
    return vector_add(design_origin(site_design(site, passage.tile), tile),
                      tile_offset(tile, site_lane_point(site, passage, point)->at));
}

vector_t design_origin(const design_t *design, const tile_t *tile)
{
    return tile_origin(tile,
                       &(tile_model_t){(uint16_t)design->width, .depth = (uint16_t)design->depth});
}

port_t design_port(const design_t *design, const tile_t *tile, passage_t passage, bool is_exit)
{
    const lane_t *lane = &design->lanes[passage.lane];
    const bool is_end = is_exit != passage.is_reversed;
    const lane_point_t *point = &ITEMS_IN(
        lane->points, lane_point_t)[is_end ? COUNT_IN(lane->points, lane_point_t) - 1 : 0];
    return (port_t){vector_add(design_origin(design, tile), tile_offset(tile, point->at)),
                    vector_turned(lane->headings[is_end], tile->turns + 2 * passage.is_reversed),
                    vector_turned(vector_of(point->up), tile->turns), lane->joints[is_end]};
}

const char *site_add_tile(site_t *site, tile_t tile)
{
    const design_t *design = &site->library.designs[tile.model];
    const int32_t width = design_width(design, &tile);
    const int32_t depth = design_depth(design, &tile);
    if (tile.x + width > MAX_GRID_CELLS || tile.z + depth > MAX_GRID_CELLS)
        return "it goes past the limit of 1500 cells a side";
    if (COUNT_IN(site->occupants, occupant_t) + (size_t)(width * depth) > MAX_OCCUPANTS)
        return "the track's tiles cover more cells than the limit of 60000";
    for (int32_t i = 0; i < width * depth; i++) {
        /* The engine's search needs every cell of the rectangle, even one that is omitted. */
        bytes_add(&site->occupants,
                  &(occupant_t){(uint16_t)(tile.z + i / width), (uint16_t)(tile.x + i % width),
                                (uint16_t)COUNT_IN(site->tiles, tile_t)},
                  sizeof(occupant_t));
        if (cell_set_has(design->omitted, design_cell(design, &tile, i % width, i / width)))
            continue;
        site->width = max32(site->width, tile.x + i % width + 1);
        site->depth = max32(site->depth, tile.z + i / width + 1);
    }
    tile.first_piece = NO_PIECE;
    bytes_add(&site->tiles, &tile, sizeof tile);
    return NULL;
}

static int32_t nearest(length_t length, length_t unit)
{
    return (length + toward(side_of(length), unit / 2)) / unit;
}

bool port_is_at_edge(const port_t *port)
{
    const length_t along =
        abs32(port->heading.x) > abs32(port->heading.z) ? port->at.x : port->at.z;
    return max32(abs32(port->heading.x), abs32(port->heading.z)) >= PERCENT(99) &&
           abs32(along - nearest(along, CELL_LENGTH) * CELL_LENGTH) < METRE;
}

static ratio_t bank_of(const port_t *port)
{
    return vector_dot(port->up, vector_cross(port->heading, VECTOR_UP));
}

bool ports_fit(const port_t *exit, const port_t *entry)
{
    return entry->joint == exit->joint && abs32(bank_of(entry) - bank_of(exit)) <= PERCENT(15);
}

bool design_runs_straight(const design_t *design, const tile_t *tile, passage_t passage)
{
    const port_t entry = design_port(design, tile, passage, false);
    const port_t exit = design_port(design, tile, passage, true);
    return vector_dot(entry.heading, exit.heading) > PERCENT(99) &&
           abs32(vector_dot(vector_sub(exit.at, entry.at),
                            vector_cross(entry.heading, VECTOR_UP))) < CELL_LENGTH / 2;
}

const char *design_follow(const design_t *design, tile_t *tile, bool is_reversed,
                          const port_t *port)
{
    if (design->lane_count == 0)
        return "it has no lane to carry the road on; give it a cell with 'at'";
    if (!port_is_at_edge(port))
        return "the lane before it does not end square to the edge of a cell";
    tile->x = tile->z = tile->height = 0;
    for (tile->turns = 0; tile->turns < 4; tile->turns++) {
        const port_t entry =
            design_port(design, tile, (passage_t){.is_reversed = is_reversed}, false);
        const vector_t gap = vector_sub(port->at, entry.at);
        const int32_t x = nearest(gap.x, CELL_LENGTH);
        const int32_t z = nearest(gap.z, CELL_LENGTH);
        const int32_t height = nearest(gap.y, HEIGHT_UNIT);
        if (vector_dot(entry.heading, port->heading) < PERCENT(99))
            continue;
        if (x < 0 || z < 0)
            return "the road runs off the north or the west of the grid; start it further in";
        if (height < 0 || height > MAX_LEVELS * (LEVEL_LENGTH / HEIGHT_UNIT))
            return height < 0 ? "its lane begins higher than the road before it ends"
                              : "it would be more than 100 levels up";
        tile->x = (uint16_t)x;
        tile->z = (uint16_t)z;
        tile->height = (uint16_t)height;
        return NULL;
    }
    return "its lane cannot be turned to meet the road";
}

const char *site_add_after(site_t *site, tile_t tile, bool is_reversed, const port_t *port)
{
    const char *problem =
        design_follow(&site->library.designs[tile.model], &tile, is_reversed, port);
    return problem != NULL ? problem : site_add_tile(site, tile);
}

void site_shift(site_t *site, uint16_t cells)
{
    for (size_t i = 0; i < COUNT_IN(site->occupants, occupant_t); i++) {
        ITEMS_IN(site->occupants, occupant_t)[i].x += cells;
        ITEMS_IN(site->occupants, occupant_t)[i].z += cells;
    }
    for (size_t tile = 0; tile < COUNT_IN(site->tiles, tile_t); tile++) {
        site_tile(site, tile)->x += cells;
        site_tile(site, tile)->z += cells;
    }
    site->width += cells;
    site->depth += cells;
}

static int64_t rank_of(const occupant_t *occupant)
{
    return (int64_t)occupant->z << 32 | (int64_t)occupant->x << 16 | occupant->tile;
}

static int compare_occupants(const void *a, const void *b)
{
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

const occupant_t *site_cell(const site_t *site, int32_t x, int32_t z, size_t *count)
{
    const occupant_t *all = ITEMS_IN(site->occupants, occupant_t);
    const size_t total = COUNT_IN(site->occupants, occupant_t);
    const size_t first = world_find_cell(all, total, x, z);
    *count = world_find_cell(all, total, x + 1, z) - first;
    return all + first;
}

const occupant_t *site_cell_at(const site_t *site, vector_t at, size_t *count)
{
    *count = 0;
    return at.x >= 0 && at.z >= 0 ? site_cell(site, at.x / CELL_LENGTH, at.z / CELL_LENGTH, count)
                                  : NULL;
}

bool site_index(site_t *site)
{
    qsort(site->occupants.data, COUNT_IN(site->occupants, occupant_t), sizeof(occupant_t),
          compare_occupants);
    for (size_t i = 0; i < COUNT_IN(site->occupants, occupant_t); i++) {
        const occupant_t *occupant = &ITEMS_IN(site->occupants, occupant_t)[i];
        tile_t *tile = site_tile(site, occupant->tile);
        size_t count = 0;
        const occupant_t *others = site_cell(site, occupant->x, occupant->z, &count);
        if (count > MAX_CELL_TILES)
            return site_refuse(site, occupant->tile,
                               "shares a cell with more tiles than the limit of 32");
        for (const occupant_t *other = others; other < others + count; other++) {
            const design_t *design = site_design(site, other->tile);
            const int32_t top =
                site_tile(site, other->tile)->height + design->top * MODEL_UNIT / HEIGHT_UNIT;
            if (design->purpose == PURPOSE_GROUND && top <= tile->height && top > tile->floor &&
                !site_omits(site, other->tile, other->x, other->z))
                tile->floor = (uint16_t)top;
        }
    }
    return true;
}

bool site_refuse(const site_t *site, size_t tile, const char *problem)
{
    return FAIL(site->fault, "%s: cell %d,%d: the '%s' %s", site->path, site_tile(site, tile)->x,
                site_tile(site, tile)->z, site_design(site, tile)->name, problem);
}

void site_free(site_t *site)
{
    library_close(&site->library);
    bytes_free(&site->tiles);
    bytes_free(&site->occupants);
    bytes_free(&site->pieces);
}
