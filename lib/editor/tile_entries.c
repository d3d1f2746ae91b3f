#include "lib/editor/tile_entries.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/tiles/tile_list_writer.h"

#include <stdlib.h>

enum { MARGIN_CELLS = 2 }; /* between the fence and a tile that it has moved for */

/* An entry as it was written, and the layout's tiles that it made. */
typedef struct {
    json_t *item;
    size_t first, count;
    int32_t at[2], to[2];
    bool follows, is_reversed, has_gap;
} written_entry_t;

typedef struct {
    const tile_edit_t *edit;
    const model_library_t *library;
    grid_cell_t growth;
    json_t *list;
    tile_list_end_t end;
    bytes_t new_road, new_others; /* tiles that have yet to be listed */
} list_builder_t;

static written_entry_t read_entry(const tile_grid_t *grid, value_t value, json_t *item,
                                  size_t first)
{
    written_entry_t entry = {item, first, .follows = value_at(value, "at").node == NULL};
    const parsed_model_t *model = tile_grid_model(grid, first);
    const tile_t *tile = tile_grid_tile(grid, first);
    int32_t count = 1;
    value_whole(value_at(value, "count"), 1, MAX_GRID_CELLS, &count);
    value_flag(value_at(value, "reversed"), &entry.is_reversed);
    value_flag(value_at(value, "gap"), &entry.has_gap);
    value_pair(value_at(value, "at"), 0, MAX_GRID_CELLS, &entry.at[0], &entry.at[1]);
    if (value_at(value, "to").node != NULL) {
        value_pair(value_at(value, "to"), 0, MAX_GRID_CELLS, &entry.to[0], &entry.to[1]);
        count = (abs32(entry.to[0] - entry.at[0]) / parsed_model_width(model, tile) + 1) *
                (abs32(entry.to[1] - entry.at[1]) / parsed_model_depth(model, tile) + 1);
    }
    entry.count = (size_t)count;
    return entry;
}

/* A tile of the edit, in the cells of the new file. */
static tile_t in_file(const list_builder_t *builder, size_t index)
{
    tile_t tile = tile_edit_at(builder->edit, index)->tile;
    tile.x = (uint16_t)(tile.x + builder->growth.x - LAYOUT_SHIFT_CELLS);
    tile.z = (uint16_t)(tile.z + builder->growth.z - LAYOUT_SHIFT_CELLS);
    return tile;
}

static void move_pair(json_t *item, const char *key, const int32_t pair[2], grid_cell_t growth)
{
    json_t *written = json_object_get(item, key);
    if (growth.x != 0)
        json_array_set_new(written, 0, json_sprintf("%d", (int)(pair[0] + growth.x)));
    if (growth.z != 0)
        json_array_set_new(written, 1, json_sprintf("%d", (int)(pair[1] + growth.z)));
}

static bool can_keep(const list_builder_t *builder, const written_entry_t *entry)
{
    for (size_t i = entry->first; i < entry->first + entry->count; i++) {
        if (tile_edit_touches(builder->edit, i))
            return false;
    }
    const tile_t first = in_file(builder, entry->first);
    return !entry->follows ||
           tile_list_leads_to(&builder->end, &builder->library->models[first.model], &first,
                              entry->is_reversed, entry->has_gap);
}

static void keep_entry(list_builder_t *builder, const written_entry_t *entry)
{
    const tile_t last = in_file(builder, entry->first + entry->count - 1);
    move_pair(entry->item, "at", entry->at, builder->growth);
    move_pair(entry->item, "to", entry->to, builder->growth);
    json_array_append(builder->list, entry->item);
    tile_list_pass(&builder->end, &builder->library->models[last.model], &last, entry->is_reversed);
}

static void append_tiles(list_builder_t *builder, bytes_t *tiles)
{
    if (tiles->size != 0)
        tile_list_append(builder->list, &builder->end, builder->library, ITEMS_IN(*tiles, tile_t),
                         COUNT_IN(*tiles, tile_t));
    bytes_free(tiles);
}

/* An entry that is only a name becomes a mapping, so that it can have other keys. */
static json_t *mapping_at(json_t *list, size_t index)
{
    json_t *item = json_array_get(list, index);
    if (!json_is_object(item))
        json_array_set_new(list, index, json_pack("{s:O}", "model", item));
    return json_array_get(list, index);
}

static void append_hinted(list_builder_t *builder, bytes_t *tiles, route_hint_t hint)
{
    const size_t first = json_array_size(builder->list);
    append_tiles(builder, tiles);
    for (size_t i = first; i < json_array_size(builder->list); i++) {
        if (hint.is_off_route)
            yaml_tree_set_text(mapping_at(builder->list, i), "route", "no");
        if (hint.jump_cells != 0)
            yaml_tree_set_number(mapping_at(builder->list, i), "jump", hint.jump_cells);
    }
}

static void rewrite_entry(list_builder_t *builder, const written_entry_t *entry)
{
    bytes_t tiles = {0};
    route_hint_t hint = {0};
    bool needs_cell = !entry->follows; /* what had a cell of its own goes on having one */
    for (size_t i = entry->first; i < entry->first + entry->count; i++) {
        const edited_tile_t *edited = tile_edit_at(builder->edit, i);
        const tile_t tile = in_file(builder, i);
        if (edited->is_removed)
            continue;
        if (!route_hints_are_same(edited->hint, hint))
            append_hinted(builder, &tiles, hint);
        if (needs_cell && builder->library->models[tile.model].lane_count != 0)
            builder->end.has_road = needs_cell = false;
        hint = edited->hint;
        bytes_add(&tiles, &tile, sizeof tile);
    }
    append_hinted(builder, &tiles, hint);
}

/* Takes from the new road a tile that follows on from an end, and moves the end past it. */
static bool take_follower(list_builder_t *builder, tile_list_end_t *end, bytes_t *taken)
{
    tile_t *tiles = ITEMS_IN(builder->new_road, tile_t);
    const size_t count = COUNT_IN(builder->new_road, tile_t);
    const grid_cell_t near = cell_of_point(end->lane_end.at);
    const int32_t ways = end->lane_end.joint == JOINT_RAISED ? 4 : 2;
    for (size_t i = 0; i < count; i++) {
        const parsed_model_t *model = &builder->library->models[tiles[i].model];
        if (max32(abs32(tiles[i].x - near.x), abs32(tiles[i].z - near.z)) > MAX_MODEL_CELLS + 1)
            continue;
        for (int32_t way = 0; way < ways; way++) {
            if (!tile_list_leads_to(end, model, &tiles[i], way % 2 != 0, way >= 2))
                continue;
            tile_list_pass(end, model, &tiles[i], way % 2 != 0);
            bytes_add(taken, &tiles[i], sizeof *tiles);
            for (builder->new_road.size -= sizeof *tiles; i + 1 < count; i++)
                tiles[i] = tiles[i + 1];
            return true;
        }
    }
    return false;
}

static const char *model_of(const json_t *item)
{
    return json_string_value(json_is_object(item) ? json_object_get(item, "model") : item);
}

/* Whether a new entry says what the one before it does, but for its count. */
static bool repeats(json_t *earlier, json_t *later)
{
    static const char *const keys[] = {"at", "reversed", "surface", "route", "jump"};
    bool is_same = text_names_match(model_of(earlier), model_of(later)) &&
                   json_object_get(later, "gap") == NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *values[] = {json_object_get(earlier, keys[i]),
                                  json_object_get(later, keys[i])};
        is_same &= values[0] == values[1] || (i != 0 && json_equal(values[0], values[1]));
    }
    return is_same;
}

/* Makes one entry of the one at `index` and the one before, if a count can say both. */
static void merge_counts(json_t *list, size_t index)
{
    json_t *earlier = json_array_get(list, index - 1);
    json_t *later = json_array_get(list, index);
    const double count =
        yaml_tree_number(earlier, "count", 1) + yaml_tree_number(later, "count", 1);
    if (later == NULL || !repeats(earlier, later) || count > MAX_GRID_CELLS)
        return;
    yaml_tree_set_number(mapping_at(list, index - 1), "count", count);
    json_array_remove(list, index);
}

/* New road is listed after the road that leads to it. */
static void append_followers(list_builder_t *builder)
{
    const size_t index = json_array_size(builder->list);
    tile_list_end_t end = builder->end;
    bytes_t tiles = {0};
    while (end.has_road && take_follower(builder, &end, &tiles))
        continue;
    append_tiles(builder, &tiles);
    merge_counts(builder->list, index);
}

static int64_t rank_of(const tile_t *tile)
{
    return (int64_t)tile->height << 48 | (int64_t)tile->model << 36 | (int64_t)tile->turns << 32 |
           (int64_t)tile->z << 16 | tile->x;
}

/* So that they make rectangles. */
static int compare_tiles(const void *a, const void *b)
{
    return (rank_of(a) > rank_of(b)) - (rank_of(a) < rank_of(b));
}

static bool has_hint(const edited_tile_t *edited)
{
    return !route_hints_are_same(edited->hint, (route_hint_t){0});
}

static void collect_new_tiles(list_builder_t *builder)
{
    const tile_edit_t *edit = builder->edit;
    for (size_t i = stunt_layout_tile_count(edit->layout); i < tile_edit_count(edit); i++) {
        const tile_t tile = in_file(builder, i);
        const bool is_road = tile_edit_model(edit, &tile)->lane_count != 0;
        if (!tile_edit_at(edit, i)->is_removed && !has_hint(tile_edit_at(edit, i)))
            bytes_add(is_road ? &builder->new_road : &builder->new_others, &tile, sizeof tile);
    }
    if (builder->new_others.size != 0)
        qsort(builder->new_others.data, COUNT_IN(builder->new_others, tile_t), sizeof(tile_t),
              compare_tiles);
}

/* A new tile that has a hint has an entry to itself. */
static void append_new_hinted(list_builder_t *builder)
{
    const tile_edit_t *edit = builder->edit;
    for (size_t i = stunt_layout_tile_count(edit->layout); i < tile_edit_count(edit); i++) {
        const edited_tile_t *edited = tile_edit_at(edit, i);
        const tile_t tile = in_file(builder, i);
        bytes_t tiles = {0};
        if (edited->is_removed || !has_hint(edited))
            continue;
        bytes_add(&tiles, &tile, sizeof tile);
        append_hinted(builder, &tiles, edited->hint);
    }
}

/* It moves only where a tile would be beyond it. */
static cell_box_t fence_after(const tile_edit_t *edit)
{
    const cell_box_t old = stunt_layout_fence(edit->layout);
    cell_box_t all = old;
    for (size_t i = 0; i < tile_edit_count(edit); i++) {
        if (tile_edit_touches(edit, i) && !tile_edit_at(edit, i)->is_removed)
            all = cell_box_around(
                all, stunt_layout_tile_box(edit->layout, &tile_edit_at(edit, i)->tile));
    }
    return (cell_box_t){all.west - (all.west < old.west ? MARGIN_CELLS : 0),
                        all.north - (all.north < old.north ? MARGIN_CELLS : 0),
                        all.east + (all.east > old.east ? MARGIN_CELLS : 0),
                        all.south + (all.south > old.south ? MARGIN_CELLS : 0)};
}

static void write_cells(json_t *tree, cell_box_t old, cell_box_t fence)
{
    const int32_t size[] = {old.east - old.west + 1, old.south - old.north + 1};
    move_pair(tree, "cells", size,
              (grid_cell_t){min32(fence.east - fence.west + 1, MAX_GRID_CELLS) - size[0],
                            min32(fence.south - fence.north + 1, MAX_GRID_CELLS) - size[1]});
}

grid_cell_t tile_entries_write(const tile_edit_t *edit, json_t *tree)
{
    const tile_grid_t *grid = &edit->layout->grid;
    const value_t values = value_at(grid->library.roots[0], "tiles");
    const json_t *items = yaml_tree_list(tree, "tiles");
    const cell_box_t fence = fence_after(edit);
    list_builder_t builder = {edit,
                              &grid->library,
                              {LAYOUT_SHIFT_CELLS - fence.west, LAYOUT_SHIFT_CELLS - fence.north},
                              .list = memory_require(json_array())};
    collect_new_tiles(&builder);
    for (size_t i = 0, first = 0; i < json_array_size(items); i++) {
        const written_entry_t entry =
            read_entry(grid, value_item(values, i), json_array_get(items, i), first);
        (can_keep(&builder, &entry) ? keep_entry : rewrite_entry)(&builder, &entry);
        if (tile_grid_model(grid, first)->lane_count != 0)
            append_followers(&builder);
        first += entry.count;
    }
    append_tiles(&builder, &builder.new_road);
    append_new_hinted(&builder);
    append_tiles(&builder, &builder.new_others);
    json_object_set_new(tree, "tiles", builder.list);
    write_cells(tree, stunt_layout_fence(edit->layout), fence);
    return builder.growth;
}
