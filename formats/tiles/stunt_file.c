#include "formats/tiles/stunt_file.h"

#include "formats/content/track_builder.h"
#include "formats/io/memory.h"
#include "formats/tiles/detour.h"
#include "formats/tiles/packing.h"
#include "formats/tiles/router.h"

#include <stdlib.h>

enum { MARGIN_CELLS = 2 };

typedef struct {
    site_t *site;
    bool has_road;
    port_t road_end;
} layer_t;

static void note_road_end(layer_t *layer, bool is_reversed)
{
    const size_t last = COUNT_IN(layer->site->tiles, tile_t) - 1;
    if (site_design(layer->site, last)->lane_count == 0)
        return;
    layer->has_road = true;
    layer->road_end = site_port(layer->site, (passage_t){last, 0, is_reversed}, true);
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
static bool omit_cells(tile_t *tile, library_t *library, value_t list)
{
    const design_t *design = &library->designs[tile->model];
    const bool is_one_cell =
        value_count(list) != 0 && value_item(list, 0).node->type == YAML_SCALAR_NODE;
    cell_set_t omitted = 0;
    for (size_t i = 0; i < (is_one_cell ? 1 : value_count(list)); i++) {
        const value_t cell = is_one_cell ? list : value_item(list, i);
        int32_t east = 0;
        int32_t south = 0;
        if (!value_pair(cell, 0, MAX_GRID_CELLS - 1, &east, &south))
            return false;
        if (east >= design_width(design, tile) || south >= design_depth(design, tile))
            return REFUSE(cell,
                          "the '%s' has no cell [%d, %d] to omit; counted from its north-west "
                          "cell, its last is [%d, %d]",
                          design->name, (int)east, (int)south, (int)design_width(design, tile) - 1,
                          (int)design_depth(design, tile) - 1);
        omitted |= (cell_set_t)(1U << design_cell(design, tile, east, south));
    }
    if (omitted + 1 == 1 << (design->width * design->depth))
        return REFUSE(list, "the '%s' cannot omit all of its cells", design->name);
    int32_t model = tile->model;
    const bool ok = library_clipped_design(&model, library, omitted, list);
    tile->model = (uint16_t)model;
    return ok;
}

static bool place_in_cells(layer_t *layer, tile_t tile, value_t item)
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
    if (!omit_cells(&tile, &layer->site->library, value_at(item, "omit")))
        return false;
    const design_t *design = &layer->site->library.designs[tile.model];
    for (int32_t z = min32(from[1], to[1]); z <= max32(from[1], to[1]);
         z += design_depth(design, &tile)) {
        for (int32_t x = min32(from[0], to[0]); x <= max32(from[0], to[0]);
             x += design_width(design, &tile)) {
            tile.x = (uint16_t)x;
            tile.z = (uint16_t)z;
            const char *problem = site_add_tile(layer->site, tile);
            if (problem != NULL)
                return REFUSE(item, "cannot place the '%s': %s", design->name, problem);
        }
    }
    note_road_end(layer, false);
    return true;
}

static bool place_after_road(layer_t *layer, tile_t tile, value_t item)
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
    if (!layer->has_road)
        return REFUSE(item,
                      "there is no road yet for this tile to follow; give it a cell with 'at'");
    layer->road_end.at =
        vector_move(layer->road_end.at, layer->road_end.heading, has_gap * CELL_LENGTH);
    for (int32_t i = 0; i < count; i++) {
        const char *problem = site_add_after(layer->site, tile, is_reversed, &layer->road_end);
        if (problem != NULL)
            return REFUSE(item, "cannot place the '%s': %s",
                          layer->site->library.designs[tile.model].name, problem);
        note_road_end(layer, is_reversed);
    }
    return true;
}

static bool read_tile(layer_t *layer, value_t item)
{
    static const char *const keys[] = {"model", "at",       "to",  "facing", "height", "surface",
                                       "count", "reversed", "gap", "omit",   NULL};
    const char *const pavings[] = {surface_names[SURFACE_TARMAC], surface_names[SURFACE_DIRT],
                                   surface_names[SURFACE_ICE], NULL};
    const bool is_bare = item.node->type == YAML_SCALAR_NODE;
    int32_t model = 0;
    int paving = SURFACE_TARMAC;
    item.key = "a tile";
    if ((!is_bare && (!value_has_only(item, keys) || !value_requires(item, "model"))) ||
        !library_design(&model, &layer->site->library, is_bare ? item : value_at(item, "model")) ||
        !value_choice(value_at(item, "surface"), pavings, &paving))
        return false;
    const tile_t tile = {(uint16_t)model, .paving = (uint16_t)paving};
    return (value_at(item, "at").node != NULL ? place_in_cells : place_after_road)(layer, tile,
                                                                                   item);
}

bool stunt_file_read(site_t *site, value_t root)
{
    static const char *const keys[] = {"name",   "theme", "cells", "sections",
                                       "models", "tiles", NULL};
    const value_t tiles = value_at(root, "tiles");
    const value_t cells = value_at(root, "cells");
    layer_t layer = {.site = site};
    site->path = root.document->name;
    site->fault = root.document->fault;
    if (!value_has_only(root, keys) || !library_open(&site->library, root) ||
        !value_pair(cells, 1, MAX_GRID_CELLS, &site->width, &site->depth))
        return false;
    for (size_t i = 0; i < value_count(tiles); i++) {
        if (!read_tile(&layer, value_item(tiles, i)))
            return false;
    }
    if (cells.node == NULL) {
        site->width = min32(site->width + MARGIN_CELLS, MAX_GRID_CELLS);
        site->depth = min32(site->depth + MARGIN_CELLS, MAX_GRID_CELLS);
    }
    return site->tiles.size == 0 || site_index(site);
}

/* A stunt track has one stage, with no road, for its name and its theme. */
static bool add_heading(bytes_t *words, value_t root)
{
    const char *name = "";
    look_t look;
    if (!value_requires(root, "name") ||
        !value_text(value_at(root, "name"), TRACK_NAME_WORDS - 1, &name) ||
        !look_read(&look, value_at(root, "theme")))
        return false;
    track_header_t header = {.stage_count = 1};
    stage_t stage = {.next = {NO_STAGE, NO_STAGE}, .theme = look.theme};
    builder_set_name(header.name, name);
    builder_set_name(stage.name, name);
    bytes_add(words, &header, sizeof header);
    bytes_add(words, &stage, sizeof stage);
    return true;
}

static bool find_route(network_t *network, site_t *site, bool is_draft)
{
    fault_t *fault = site->fault;
    fault_t own = {0};
    site->fault = &own;
    const bool ok = router_explore(network, site) || (is_draft && router_run_out(network, site));
    site->fault = fault;
    return ok ? detours_add(network, site) && router_measure(site, network)
              : FAIL(fault, "%s", own.text);
}

bool stunt_file_compile(bytes_t *words, value_t root, bool is_draft)
{
    site_t *site = memory_zeroed(1, sizeof *site);
    network_t *network = memory_zeroed(1, sizeof *network);
    const bool ok = stunt_file_read(site, root) && add_heading(words, root) &&
                    find_route(network, site, is_draft) && site_pack(words, site);
    site_free(site);
    free(site);
    free(network);
    return ok;
}
