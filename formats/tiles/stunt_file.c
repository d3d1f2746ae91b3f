#include "formats/tiles/stunt_file.h"

#include "formats/io/memory.h"
#include "formats/road_track/theme.h"
#include "formats/tiles/detour.h"
#include "formats/tiles/router.h"
#include "formats/tiles/world_packing.h"
#include "formats/track/track_name.h"

#include <stdlib.h>

enum { MARGIN_CELLS = 2 };

typedef struct {
    tile_grid_t *grid;
    bool has_road;
    lane_end_t road_end;
} tile_placer_t;

static void note_road_end(tile_placer_t *placer, bool is_reversed)
{
    const size_t last = COUNT_IN(placer->grid->tiles, tile_t) - 1;
    if (tile_grid_model(placer->grid, last)->lane_count == 0)
        return;
    placer->has_road = true;
    placer->road_end = tile_grid_lane_end(placer->grid, (lane_ref_t){last, 0, is_reversed}, true);
}

static bool forbid(value_t item, const char *const keys[], const char *reason)
{
    for (; *keys != NULL; keys++) {
        if (value_at(item, *keys).node != NULL)
            return REFUSE(value_at(item, *keys), "'%s' is %s", *keys, reason);
    }
    return true;
}

/* Gives a tile, which is already turned, a model without the cells that are listed. */
static bool omit_cells(tile_t *tile, model_library_t *library, value_t list)
{
    const parsed_model_t *model = &library->models[tile->model];
    const bool is_one_cell =
        value_count(list) != 0 && value_item(list, 0).node->type == YAML_SCALAR_NODE;
    cell_set_t omitted = 0;
    for (size_t i = 0; i < (is_one_cell ? 1 : value_count(list)); i++) {
        const value_t cell = is_one_cell ? list : value_item(list, i);
        int32_t east = 0;
        int32_t south = 0;
        if (!value_pair(cell, 0, MAX_GRID_CELLS - 1, &east, &south))
            return false;
        if (east >= parsed_model_width(model, tile) || south >= parsed_model_depth(model, tile))
            return REFUSE(cell,
                          "the '%s' has no cell [%d, %d] to omit; counted from its north-west "
                          "cell, its last is [%d, %d]",
                          model->name, (int)east, (int)south,
                          (int)parsed_model_width(model, tile) - 1,
                          (int)parsed_model_depth(model, tile) - 1);
        omitted |= (cell_set_t)(1U << parsed_model_cell(model, tile, east, south));
    }
    if (omitted + 1 == 1 << (model->width * model->depth))
        return REFUSE(list, "the '%s' cannot omit all of its cells", model->name);
    int32_t index = tile->model;
    const bool ok = library_load_clipped(&index, library, omitted, list);
    tile->model = (uint16_t)index;
    return ok;
}

static bool place_in_cells(tile_placer_t *placer, tile_t tile, value_t item)
{
    int32_t from[2] = {0};
    int32_t height = 0;
    int turns = 0;
    if (!forbid(item, (const char *const[]){"count", "reversed", "gap", NULL},
                "for a tile that follows on, with no 'at'") ||
        !value_pair(value_at(item, "at"), 0, MAX_GRID_CELLS - 1, &from[0], &from[1]) ||
        !value_facing(value_at(item, "facing"), &turns) ||
        !value_number(value_at(item, "height"), 0, MAX_LEVELS, (double)LEVEL_LENGTH / HEIGHT_UNIT,
                      &height))
        return false;
    int32_t to[2] = {from[0], from[1]};
    if (!value_pair(value_at(item, "to"), 0, MAX_GRID_CELLS - 1, &to[0], &to[1]))
        return false;
    tile.turns = (uint16_t)turns;
    tile.height = (uint16_t)height;
    if (!omit_cells(&tile, &placer->grid->library, value_at(item, "omit")))
        return false;
    const parsed_model_t *model = &placer->grid->library.models[tile.model];
    for (int32_t z = min32(from[1], to[1]); z <= max32(from[1], to[1]);
         z += parsed_model_depth(model, &tile)) {
        for (int32_t x = min32(from[0], to[0]); x <= max32(from[0], to[0]);
             x += parsed_model_width(model, &tile)) {
            tile.x = (uint16_t)x;
            tile.z = (uint16_t)z;
            const char *problem = tile_grid_add_tile(placer->grid, tile);
            if (problem != NULL)
                return REFUSE(item, "cannot place the '%s': %s", model->name, problem);
        }
    }
    note_road_end(placer, false);
    return true;
}

static bool place_after_road(tile_placer_t *placer, tile_t tile, value_t item)
{
    int32_t count = 1;
    bool is_reversed = false;
    bool has_gap = false;
    if (!forbid(item, (const char *const[]){"to", "facing", "height", "omit", NULL},
                "for a tile that has 'at'") ||
        !value_whole(value_at(item, "count"), 1, MAX_GRID_CELLS, &count) ||
        !value_flag(value_at(item, "reversed"), &is_reversed) ||
        !value_flag(value_at(item, "gap"), &has_gap))
        return false;
    if (!placer->has_road)
        return REFUSE(item,
                      "there is no road yet for this tile to follow; give it a cell with 'at'");
    placer->road_end.at =
        vector_move(placer->road_end.at, placer->road_end.heading, has_gap * CELL_LENGTH);
    for (int32_t i = 0; i < count; i++) {
        const char *problem =
            tile_grid_add_after(placer->grid, tile, is_reversed, &placer->road_end);
        if (problem != NULL)
            return REFUSE(item, "cannot place the '%s': %s",
                          placer->grid->library.models[tile.model].name, problem);
        note_road_end(placer, is_reversed);
    }
    return true;
}

/* For each of the tiles that an item has just placed. */
static bool read_hint(tile_grid_t *grid, value_t item)
{
    route_hint_t hint = {0};
    bool is_on_route = true;
    if (!value_flag(value_at(item, "route"), &is_on_route) ||
        !value_whole(value_at(item, "jump"), 1, MAX_JUMP_CELLS, &hint.jump_cells))
        return false;
    if (hint.jump_cells != 0 && !grid->has_loose_routing)
        return REFUSE(value_at(item, "jump"), "'jump' is for a track with 'routing: loose'");
    hint.is_off_route = !is_on_route;
    while (COUNT_IN(grid->hints, route_hint_t) < COUNT_IN(grid->tiles, tile_t))
        bytes_add(&grid->hints, &hint, sizeof hint);
    return true;
}

static bool read_tile(tile_placer_t *placer, value_t item)
{
    static const char *const keys[] = {"model",   "at",    "to",       "facing", "height",
                                       "surface", "count", "reversed", "gap",    "omit",
                                       "route",   "jump",  NULL};
    const char *const pavings[] = {surface_names[SURFACE_TARMAC], surface_names[SURFACE_DIRT],
                                   surface_names[SURFACE_ICE], NULL};
    const bool is_bare = item.node->type == YAML_SCALAR_NODE;
    int32_t model = 0;
    int paving = SURFACE_TARMAC;
    item.key = "a tile";
    if ((!is_bare && (!value_has_only(item, keys) || !value_requires(item, "model"))) ||
        !library_load(&model, &placer->grid->library, is_bare ? item : value_at(item, "model")) ||
        !value_choice(value_at(item, "surface"), pavings, &paving))
        return false;
    const tile_t tile = {(uint16_t)model, .paving = (uint16_t)paving};
    return (value_at(item, "at").node != NULL ? place_in_cells : place_after_road)(placer, tile,
                                                                                   item) &&
           read_hint(placer->grid, item);
}

bool stunt_file_read(tile_grid_t *grid, value_t root)
{
    static const char *const keys[] = {"name",   "theme", "cells",   "sections",
                                       "models", "tiles", "routing", NULL};
    static const char *const routings[] = {"strict", "loose", NULL};
    int routing = 0;
    const value_t tiles = value_at(root, "tiles");
    const value_t cells = value_at(root, "cells");
    tile_placer_t placer = {.grid = grid};
    grid->path = root.document->name;
    grid->fault = root.document->fault;
    if (!value_has_only(root, keys) || !library_open(&grid->library, root) ||
        !value_pair(cells, 1, MAX_GRID_CELLS, &grid->width, &grid->depth) ||
        !value_choice(value_at(root, "routing"), routings, &routing))
        return false;
    grid->has_loose_routing = routing != 0;
    for (size_t i = 0; i < value_count(tiles); i++) {
        if (!read_tile(&placer, value_item(tiles, i)))
            return false;
    }
    if (cells.node == NULL) {
        grid->width = min32(grid->width + MARGIN_CELLS, MAX_GRID_CELLS);
        grid->depth = min32(grid->depth + MARGIN_CELLS, MAX_GRID_CELLS);
    }
    return grid->tiles.size == 0 || tile_grid_index(grid);
}

/* A stunt track has one stage, with no road, for its name and its theme. */
static bool add_header(bytes_t *words, value_t root)
{
    const char *name = "";
    stage_theme_t style;
    if (!value_requires(root, "name") ||
        !value_text(value_at(root, "name"), TRACK_NAME_WORDS - 1, &name) ||
        !stage_theme_read(&style, value_at(root, "theme")))
        return false;
    track_header_t header = {.stage_count = 1};
    stage_t stage = {.next = {NO_STAGE, NO_STAGE}, .theme = style.theme};
    track_name_store(header.name, name);
    track_name_store(stage.name, name);
    bytes_add(words, &header, sizeof header);
    bytes_add(words, &stage, sizeof stage);
    return true;
}

static bool find_route(route_graph_t *graph, tile_grid_t *grid, bool may_be_unfinished)
{
    fault_t *fault = grid->fault;
    fault_t own = {0};
    grid->fault = &own;
    const bool ok =
        router_explore(graph, grid) || (may_be_unfinished && router_run_out(graph, grid));
    grid->fault = fault;
    return ok ? detours_add(graph, grid) && router_measure(grid, graph)
              : FAIL(fault, "%s", own.text);
}

bool stunt_file_compile(bytes_t *words, value_t root, bool may_be_unfinished)
{
    tile_grid_t *grid = memory_zeroed(1, sizeof *grid);
    route_graph_t *graph = memory_zeroed(1, sizeof *graph);
    const bool ok = stunt_file_read(grid, root) && add_header(words, root) &&
                    find_route(graph, grid, may_be_unfinished) && tile_grid_pack(words, grid);
    tile_grid_free(grid);
    memory_free(grid);
    memory_free(graph);
    return ok;
}
