#include "lib/editor/stunt_layout.h"

#include "formats/io/memory.h"
#include "formats/tiles/stunt_file.h"
#include "formats/tiles/tile_list_writer.h"
#include "lib/editor/clearance.h"

enum { MARGIN_CELLS = 2 }; /* between a new tile and the fence */

/* A circuit's is the one that leads back to the start. */
static int32_t find_last_link(const route_graph_t *graph, bool is_whole)
{
    if (!is_whole || graph->goal != 0)
        return is_whole ? graph->goal : graph->dead_end;
    int32_t last = 0;
    while (!route_link_leads_to(&graph->links[last], 0))
        last++;
    return last;
}

/* The lips that the router adds are no part of the file. */
static void trace_road(stunt_layout_t *layout, const route_graph_t *graph, size_t tile_count)
{
    const route_link_t *links = graph->links;
    const bool is_whole = layout->problem.verdict == VERDICT_OK;
    const int32_t last = find_last_link(graph, is_whole);
    road_piece_t *road = layout->road = memory_zeroed((size_t)graph->count, sizeof *road);
    bool is_open = !is_whole;
    for (int32_t link = last, done = false; !done; link = links[link].reached_from) {
        is_open |= links[link].jumps;
        done = link == 0;
        if (links[link].lane_ref.tile < tile_count) {
            road[layout->road_length++] = (road_piece_t){links[link].lane_ref, is_open};
            is_open = false;
        }
    }
    for (int32_t i = 0, j = layout->road_length - 1; i < j; i++, j--) {
        const road_piece_t first = road[i];
        road[i] = road[j];
        road[j] = first;
    }
    layout->is_reached = memory_zeroed(COUNT_IN(layout->grid.tiles, tile_t), sizeof(bool));
    for (int32_t link = 0; link < graph->count; link++)
        layout->is_reached[links[link].lane_ref.tile] = true;
}

static void drop_lips(tile_grid_t *grid, size_t tile_count)
{
    cell_entry_t *occupants = ITEMS_IN(grid->occupants, cell_entry_t);
    size_t count = 0;
    for (size_t i = 0; i < COUNT_IN(grid->occupants, cell_entry_t); i++) {
        if (occupants[i].tile < tile_count)
            occupants[count++] = occupants[i];
    }
    grid->occupants.size = count * sizeof *occupants;
    grid->tiles.size = tile_count * sizeof(tile_t);
}

stunt_layout_t *stunt_layout_open(value_t root)
{
    stunt_layout_t *layout = memory_zeroed(1, sizeof *layout);
    route_graph_t *graph = memory_zeroed(1, sizeof *graph);
    stunt_file_read(&layout->grid, root);
    const size_t tile_count = stunt_layout_tile_count(layout);
    layout->grid.path = "";
    layout->grid.fault = &layout->problem;
    router_explore(graph, &layout->grid);
    layout->is_refused = graph->is_refused;
    trace_road(layout, graph, tile_count);
    drop_lips(&layout->grid, tile_count);
    tile_grid_shift(&layout->grid, LAYOUT_SHIFT_CELLS);
    memory_free(graph);
    return layout;
}

void stunt_layout_close(stunt_layout_t *layout)
{
    if (layout == NULL)
        return;
    tile_grid_free(&layout->grid);
    memory_free(layout->road);
    memory_free(layout->is_reached);
    memory_free(layout);
}

static void list_once(bytes_t *tiles, bool is_done[], const stunt_layout_t *layout, size_t tile)
{
    if (!is_done[tile])
        bytes_add(tiles, tile_grid_tile(&layout->grid, tile), sizeof(tile_t));
    is_done[tile] = true;
}

/* The road comes first, in order, so that each piece follows on. */
static bytes_t list_tiles(const stunt_layout_t *layout, const layout_edit_t *edit)
{
    bool *is_done = memory_zeroed(stunt_layout_tile_count(layout), sizeof *is_done);
    bytes_t tiles = {0};
    for (size_t tile = 0; tile < stunt_layout_tile_count(layout); tile++) {
        is_done[tile] = edit->removes_loose && stunt_layout_is_loose(layout, tile);
        for (size_t i = 0; i < edit->count; i++)
            is_done[tile] |= clearance_displaces(&layout->grid, &edit->tiles[i], tile);
    }
    is_done[layout->road[edit->index].lane_ref.tile] = edit->removes_piece;
    const bool adds_road =
        edit->count != 0 && layout->grid.library.models[edit->tiles[0].model].lane_count != 0;
    for (int32_t i = 0; i < layout->road_length; i++) {
        list_once(&tiles, is_done, layout, layout->road[i].lane_ref.tile);
        if (i == edit->index && adds_road)
            bytes_add(&tiles, edit->tiles, edit->count * sizeof(tile_t));
    }
    for (size_t tile = 0; tile < stunt_layout_tile_count(layout); tile++)
        list_once(&tiles, is_done, layout, tile);
    if (!adds_road && edit->count != 0)
        bytes_add(&tiles, edit->tiles, edit->count * sizeof(tile_t));
    memory_free(is_done);
    return tiles;
}

void stunt_layout_write(const stunt_layout_t *layout, const layout_edit_t *edit, json_t *tree)
{
    const tile_grid_t *grid = &layout->grid;
    bytes_t tiles = list_tiles(layout, edit);
    int32_t west = LAYOUT_SHIFT_CELLS;
    int32_t north = LAYOUT_SHIFT_CELLS;
    int32_t east = grid->width;
    int32_t south = grid->depth;
    for (const tile_t *tile = edit->tiles; tile < edit->tiles + edit->count; tile++) {
        const parsed_model_t *model = &grid->library.models[tile->model];
        west = min32(west, tile->x - MARGIN_CELLS);
        north = min32(north, tile->z - MARGIN_CELLS);
        east = max32(east, tile->x + parsed_model_width(model, tile) + MARGIN_CELLS);
        south = max32(south, tile->z + parsed_model_depth(model, tile) + MARGIN_CELLS);
    }
    for (size_t i = 0; i < COUNT_IN(tiles, tile_t); i++) {
        tile_t *tile = &ITEMS_IN(tiles, tile_t)[i];
        tile->x = (uint16_t)(tile->x - west);
        tile->z = (uint16_t)(tile->z - north);
    }
    json_object_set_new(
        tree, "tiles",
        tile_list_tree(&grid->library, ITEMS_IN(tiles, tile_t), COUNT_IN(tiles, tile_t)));
    if (json_object_get(tree, "cells") != NULL)
        json_object_set_new(tree, "cells",
                            json_pack("[oo]", json_sprintf("%d", (int)(east - west)),
                                      json_sprintf("%d", (int)(south - north))));
    bytes_free(&tiles);
}
