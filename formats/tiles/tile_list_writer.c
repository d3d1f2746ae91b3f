#include "formats/tiles/tile_list_writer.h"

/* One entry of the list, for a run of tiles. */
typedef struct {
    const parsed_model_t *model;
    tile_t first, last;
    int32_t count;
    bool follows, is_reversed, has_gap;
} entry_t;

static bool are_alike(const tile_t *a, const tile_t *b)
{
    return a->model == b->model && a->paving == b->paving && a->turns == b->turns &&
           a->height == b->height;
}

bool tile_list_leads_to(const tile_list_end_t *end, const parsed_model_t *model, const tile_t *tile,
                        bool is_reversed, bool has_gap)
{
    lane_end_t lane_end = end->lane_end;
    tile_t follower = *tile;
    lane_end.at = vector_move(lane_end.at, lane_end.heading, has_gap * CELL_LENGTH);
    return end->has_road && model->omitted == 0 &&
           parsed_model_place_after(model, &follower, is_reversed, &lane_end) == NULL &&
           are_alike(&follower, tile) && follower.x == tile->x && follower.z == tile->z;
}

void tile_list_pass(tile_list_end_t *end, const parsed_model_t *model, const tile_t *tile,
                    bool is_reversed)
{
    if (model->lane_count != 0)
        *end = (tile_list_end_t){
            true, parsed_model_lane_end(model, tile, (lane_ref_t){0, 0, is_reversed}, true)};
}

/* Finds how, if at all, the reader would put a tile in its place by following on. */
static entry_t entry_of(const parsed_model_t *model, const tile_t *tile, const tile_list_end_t *end)
{
    for (int32_t way = 0; way < 4; way++) {
        const entry_t entry = {model, *tile, *tile, 1, true, way % 2 != 0, way >= 2};
        if (tile_list_leads_to(end, model, tile, entry.is_reversed, entry.has_gap))
            return entry;
    }
    return (entry_t){model, *tile, *tile, .count = 1};
}

static bool can_merge(const entry_t *run, const entry_t *next)
{
    if (run->follows || next->follows)
        return run->follows && next->follows && !next->has_gap &&
               run->first.model == next->first.model && run->first.paving == next->first.paving &&
               run->is_reversed == next->is_reversed && run->count < MAX_GRID_CELLS;
    const bool is_beside =
        next->first.z == run->first.z && next->last.z == run->last.z &&
        next->first.x == run->last.x + parsed_model_width(run->model, &run->last);
    const bool is_below = next->first.x == run->first.x && next->last.x == run->last.x &&
                          next->first.z == run->last.z + parsed_model_depth(run->model, &run->last);
    return run->model->lane_count == 0 && are_alike(&run->first, &next->first) &&
           (is_beside || is_below);
}

static json_t *cell_of(int x, int z)
{
    return json_pack("[oo]", json_sprintf("%d", x), json_sprintf("%d", z));
}

static json_t *omitted_cells(const parsed_model_t *model, const tile_t *tile)
{
    json_t *cells = json_array();
    for (int32_t south = 0; south < parsed_model_depth(model, tile); south++) {
        for (int32_t east = 0; east < parsed_model_width(model, tile); east++) {
            if (cell_set_has(model->omitted, parsed_model_cell(model, tile, east, south)))
                json_array_append_new(cells, cell_of(east, south));
        }
    }
    return cells;
}

static json_t *entry_tree(const entry_t *entry)
{
    const tile_t *tile = &entry->first;
    json_t *item = json_object();
    if (!entry->follows)
        json_object_set_new(item, "at", cell_of(tile->x, tile->z));
    if (!entry->follows && entry->count > 1)
        json_object_set_new(item, "to", cell_of(entry->last.x, entry->last.z));
    yaml_tree_set_text(item, "model", entry->model->name);
    if (entry->follows && entry->count > 1)
        yaml_tree_set_number(item, "count", entry->count);
    if (entry->is_reversed)
        yaml_tree_set_text(item, "reversed", "yes");
    if (entry->has_gap)
        yaml_tree_set_text(item, "gap", "yes");
    if (!entry->follows && tile->turns != 0)
        yaml_tree_set_text(item, "facing", facing_names[tile->turns]);
    if (!entry->follows && tile->height != 0)
        yaml_tree_set_number(item, "height", (double)tile->height * HEIGHT_UNIT / LEVEL_LENGTH);
    if (tile->paving != SURFACE_TARMAC)
        yaml_tree_set_text(item, "surface", surface_names[tile->paving]);
    if (entry->model->omitted != 0)
        json_object_set_new(item, "omit", omitted_cells(entry->model, tile));
    if (json_object_size(item) > 1)
        return item;
    json_decref(item);
    return json_string(entry->model->name);
}

void tile_list_append(json_t *list, tile_list_end_t *end, const model_library_t *library,
                      const tile_t tiles[], size_t count)
{
    bytes_t stack = {0};
    for (const tile_t *tile = tiles; tile < tiles + count; tile++) {
        const parsed_model_t *model = &library->models[tile->model];
        const entry_t entry = entry_of(model, tile, end);
        tile_list_pass(end, model, tile, entry.is_reversed);
        bytes_add(&stack, &entry, sizeof entry);
        /* A tile can complete a row, and that row a rectangle. */
        for (entry_t *top = &ITEMS_IN(stack, entry_t)[COUNT_IN(stack, entry_t) - 1];
             stack.size > sizeof entry && can_merge(top - 1, top); top--) {
            top[-1].last = top->last;
            top[-1].count += top->count;
            stack.size -= sizeof entry;
        }
    }
    for (size_t i = 0; i < COUNT_IN(stack, entry_t); i++)
        json_array_append_new(list, entry_tree(&ITEMS_IN(stack, entry_t)[i]));
    bytes_free(&stack);
}
