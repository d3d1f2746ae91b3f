#include "cli/editor/yard.h"

#include "cli/editor/room.h"
#include "formats/io/memory.h"
#include "formats/tiles/stunt_file.h"
#include "formats/tiles/tile_list.h"

#include <stdlib.h>

enum { MARGIN_CELLS = 2 }; /* between a new tile and the fence */

/* A circuit's is the one that leads back to the start. */
static int32_t find_last_link(const network_t *network, bool is_whole)
{
    if (!is_whole || network->goal != 0)
        return is_whole ? network->goal : network->dead_end;
    int32_t last = 0;
    while (!link_leads_to(&network->links[last], 0))
        last++;
    return last;
}

/* The lips that the router adds are no part of the file. */
static void trace_road(yard_t *yard, const network_t *network, size_t tile_count)
{
    const link_t *links = network->links;
    const bool is_whole = yard->problem.verdict == VERDICT_OK;
    const int32_t last = find_last_link(network, is_whole);
    road_piece_t *road = yard->road = memory_zeroed((size_t)network->count, sizeof *road);
    bool is_open = !is_whole;
    for (int32_t link = last, done = false; !done; link = links[link].reached_from) {
        is_open |= links[link].jumps;
        done = link == 0;
        if (links[link].passage.tile < tile_count) {
            road[yard->road_length++] = (road_piece_t){links[link].passage, is_open};
            is_open = false;
        }
    }
    for (int32_t i = 0, j = yard->road_length - 1; i < j; i++, j--) {
        const road_piece_t first = road[i];
        road[i] = road[j];
        road[j] = first;
    }
    yard->is_reached = memory_zeroed(COUNT_IN(yard->site.tiles, tile_t), sizeof(bool));
    for (int32_t link = 0; link < network->count; link++)
        yard->is_reached[links[link].passage.tile] = true;
}

static void drop_lips(site_t *site, size_t tile_count)
{
    occupant_t *occupants = ITEMS_IN(site->occupants, occupant_t);
    size_t kept = 0;
    for (size_t i = 0; i < COUNT_IN(site->occupants, occupant_t); i++) {
        if (occupants[i].tile < tile_count)
            occupants[kept++] = occupants[i];
    }
    site->occupants.size = kept * sizeof *occupants;
    site->tiles.size = tile_count * sizeof(tile_t);
}

yard_t *yard_open(value_t root)
{
    yard_t *yard = memory_zeroed(1, sizeof *yard);
    network_t *network = memory_zeroed(1, sizeof *network);
    stunt_file_read(&yard->site, root);
    const size_t tile_count = yard_tile_count(yard);
    yard->site.path = "";
    yard->site.fault = &yard->problem;
    router_explore(network, &yard->site);
    yard->is_refused = network->is_refused;
    trace_road(yard, network, tile_count);
    drop_lips(&yard->site, tile_count);
    site_shift(&yard->site, YARD_SHIFT_CELLS);
    free(network);
    return yard;
}

void yard_close(yard_t *yard)
{
    if (yard == NULL)
        return;
    site_free(&yard->site);
    free(yard->road);
    free(yard->is_reached);
    free(yard);
}

static void list_once(bytes_t *tiles, bool is_done[], const yard_t *yard, size_t tile)
{
    if (!is_done[tile])
        bytes_add(tiles, site_tile(&yard->site, tile), sizeof(tile_t));
    is_done[tile] = true;
}

/* The road comes first, in order, so that each piece follows on. */
static bytes_t list_tiles(const yard_t *yard, const work_t *work)
{
    bool *is_done = memory_zeroed(yard_tile_count(yard), sizeof *is_done);
    bytes_t tiles = {0};
    for (size_t tile = 0; tile < yard_tile_count(yard); tile++) {
        is_done[tile] = work->removes_loose && yard_is_loose(yard, tile);
        for (size_t i = 0; i < work->count; i++)
            is_done[tile] |= room_must_clear(&yard->site, &work->tiles[i], tile);
    }
    is_done[yard->road[work->index].passage.tile] = work->removes_piece;
    const bool adds_road =
        work->count != 0 && yard->site.library.designs[work->tiles[0].model].lane_count != 0;
    for (int32_t i = 0; i < yard->road_length; i++) {
        list_once(&tiles, is_done, yard, yard->road[i].passage.tile);
        if (i == work->index && adds_road)
            bytes_add(&tiles, work->tiles, work->count * sizeof(tile_t));
    }
    for (size_t tile = 0; tile < yard_tile_count(yard); tile++)
        list_once(&tiles, is_done, yard, tile);
    if (!adds_road && work->count != 0)
        bytes_add(&tiles, work->tiles, work->count * sizeof(tile_t));
    free(is_done);
    return tiles;
}

void yard_write(const yard_t *yard, const work_t *work, json_t *outline)
{
    const site_t *site = &yard->site;
    bytes_t tiles = list_tiles(yard, work);
    int32_t west = YARD_SHIFT_CELLS;
    int32_t north = YARD_SHIFT_CELLS;
    int32_t east = site->width;
    int32_t south = site->depth;
    for (const tile_t *tile = work->tiles; tile < work->tiles + work->count; tile++) {
        const design_t *design = &site->library.designs[tile->model];
        west = min32(west, tile->x - MARGIN_CELLS);
        north = min32(north, tile->z - MARGIN_CELLS);
        east = max32(east, tile->x + design_width(design, tile) + MARGIN_CELLS);
        south = max32(south, tile->z + design_depth(design, tile) + MARGIN_CELLS);
    }
    for (size_t i = 0; i < COUNT_IN(tiles, tile_t); i++) {
        tile_t *tile = &ITEMS_IN(tiles, tile_t)[i];
        tile->x = (uint16_t)(tile->x - west);
        tile->z = (uint16_t)(tile->z - north);
    }
    json_object_set_new(
        outline, "tiles",
        tile_list_outline(&site->library, ITEMS_IN(tiles, tile_t), COUNT_IN(tiles, tile_t)));
    if (json_object_get(outline, "cells") != NULL)
        json_object_set_new(outline, "cells",
                            json_pack("[oo]", json_sprintf("%d", (int)(east - west)),
                                      json_sprintf("%d", (int)(south - north))));
    bytes_free(&tiles);
}
