#include "lib/editor/placement.h"

#include "formats/io/user_text.h"
#include "lib/editor/clearance.h"
#include "lib/editor/relief.h"

static tile_layer_t layer_of(const tile_edit_t *edit, const tile_t *tile)
{
    return clearance_layer(tile_edit_model(edit, tile));
}

static bool is_start(const tile_edit_t *edit, const tile_t *tile)
{
    return tile_edit_model(edit, tile)->purpose == PURPOSE_START;
}

static bool gives_way(const tile_edit_t *edit, const tile_t *old, const tile_t *tile,
                      clash_rule_t rule)
{
    const tile_layer_t layer = layer_of(edit, old);
    if (layer == LAYER_WATER || (layer == LAYER_SCENERY && layer_of(edit, tile) != LAYER_SCENERY))
        return true;
    return rule == REPLACES_OTHERS && layer == layer_of(edit, tile) && !is_start(edit, old);
}

bool placement_clear_way(tile_edit_t *edit, const tile_t *tile, clash_rule_t rule, size_t *slot)
{
    const cell_box_t box = stunt_layout_tile_box(edit->layout, tile);
    for (size_t i = 0; tile_edit_find(edit, box, &i); i++) {
        const tile_t *old = &tile_edit_at(edit, i)->tile;
        if (clearance_clash(edit, tile, old) && !gives_way(edit, old, tile, rule))
            return tile_edit_refuse(edit, old, "is in the way");
    }
    for (size_t i = 0; tile_edit_find(edit, box, &i); i++) {
        edited_tile_t *old = tile_edit_at(edit, i);
        old->is_removed = clearance_clash(edit, tile, &old->tile);
        if (old->is_removed && *slot == NEW_TILE &&
            (layer_of(edit, &old->tile) == LAYER_ROAD || tiles_are_same(&old->tile, tile)))
            *slot = i;
    }
    return true;
}

/* Whether a tile's lane runs between the same two points as another's first lane. */
static bool has_lane_of(const tile_edit_t *edit, const tile_t *tile, size_t lane,
                        const tile_t *other, bool is_reversed)
{
    bool has = true;
    for (int32_t end = 0; end < 2; end++) {
        const lane_end_t own = parsed_model_lane_end(tile_edit_model(edit, tile), tile,
                                                     (lane_ref_t){0, lane, is_reversed}, end != 0);
        const lane_end_t others =
            parsed_model_lane_end(tile_edit_model(edit, other), other, (lane_ref_t){0}, end != 0);
        has &= vector_is_within(vector_sub(own.at, others.at), METRE);
    }
    return has;
}

static bool has_lane(const tile_edit_t *edit, const tile_t *tile, size_t lane, const tile_t *other)
{
    return has_lane_of(edit, tile, lane, other, false) ||
           has_lane_of(edit, tile, lane, other, true);
}

static const char *const plain_roads[] = {"straight", "left", "right", "raised", NULL};
static const char *const junctions[] = {"crossroads", "split-left", "split-right", "overpass",
                                        NULL};

static bool is_plain_road(const tile_edit_t *edit, const tile_t *tile)
{
    const parsed_model_t *model = tile_edit_model(edit, tile);
    return model->lane_count == 1 && text_find_name(plain_roads, model->name) >= 0;
}

/* The best has the old road as its first lane, which the entries after it follow on from. */
static bool find_junction(tile_t *junction, const tile_edit_t *edit, const tile_t *old,
                          const tile_t *tile)
{
    int32_t best = 0;
    for (size_t i = 0; junctions[i / 4] != NULL; i++) {
        tile_t tried = *old;
        tried.turns = (uint16_t)(i % 4);
        if (!stunt_layout_load(edit->layout, &tried, junctions[i / 4], 0, &(fault_t){0}) ||
            tile_edit_model(edit, &tried)->lane_count != 2)
            continue;
        const int32_t score =
            has_lane(edit, &tried, 0, old) && has_lane(edit, &tried, 1, tile)
                ? 2 + has_lane_of(edit, &tried, 0, old, false)
                : has_lane(edit, &tried, 1, old) && has_lane(edit, &tried, 0, tile);
        *junction = score > best ? tried : *junction;
        best = max32(best, score);
    }
    return best != 0;
}

bool placement_make_junction(tile_edit_t *edit, const tile_t *tile)
{
    const cell_box_t box = stunt_layout_tile_box(edit->layout, tile);
    for (size_t i = 0; is_plain_road(edit, tile) && tile_edit_find(edit, box, &i); i++) {
        const tile_t old = tile_edit_at(edit, i)->tile;
        tile_t junction = old;
        if (is_plain_road(edit, &old) && find_junction(&junction, edit, &old, tile)) {
            tile_edit_set(edit, i, junction);
            return true;
        }
    }
    return false;
}

void placement_remove_lane(tile_edit_t *edit, lane_ref_t lane_ref)
{
    const tile_t old = tile_edit_at(edit, lane_ref.tile)->tile;
    const parsed_model_t *model = tile_edit_model(edit, &old);
    const bool is_junction = model->lane_count == 2 && text_find_name(junctions, model->name) >= 0;
    tile_edit_at(edit, lane_ref.tile)->is_removed = true;
    for (size_t i = 0; is_junction && plain_roads[i / 4] != NULL; i++) {
        tile_t tried = old;
        tried.turns = (uint16_t)(i % 4);
        if (stunt_layout_load(edit->layout, &tried, plain_roads[i / 4], 0, &(fault_t){0}) &&
            is_plain_road(edit, &tried) &&
            has_lane_of(edit, &old, 1 - lane_ref.lane, &tried, false))
            tile_edit_set(edit, lane_ref.tile, tried);
    }
}

bool placement_put(tile_edit_t *edit, tile_t tile, clash_rule_t rule)
{
    const int purpose = tile_edit_model(edit, &tile)->purpose;
    size_t slot = NEW_TILE;
    if (placement_make_junction(edit, &tile))
        return true;
    for (size_t i = 0; i < tile_edit_count(edit); i++) {
        edited_tile_t *old = tile_edit_at(edit, i);
        if ((purpose != PURPOSE_START && purpose != PURPOSE_FINISH) || old->is_removed ||
            tile_edit_model(edit, &old->tile)->purpose != purpose)
            continue;
        /* The road that it stood on stays. */
        if (!stunt_layout_load(edit->layout, &old->tile, "straight", 0, edit->fault))
            return false;
    }
    if (!placement_clear_way(edit, &tile, rule, &slot))
        return false;
    tile_edit_set(edit, slot, tile);
    return true;
}

/* A loose end counts for more than both ends of a road that the tile would replace, and being
 * entered from the front settles a tie. */
static int32_t score_ends(const tile_edit_t *edit, const tile_t *tile)
{
    enum { LOOSE_SCORE = 12, JOINED_SCORE = 4 };
    const stunt_layout_t *layout = edit->layout;
    const parsed_model_t *model = tile_edit_model(edit, tile);
    int32_t score = 0;
    for (size_t i = 0; i < 2 * model->lane_count; i++) {
        const bool is_entry = i % 2 != 0;
        const lane_end_t end =
            parsed_model_lane_end(model, tile, (lane_ref_t){0, i / 2, is_entry}, true);
        lane_ref_t match;
        if (!router_find_match(&match, &layout->grid, &end, 0) ||
            abs32(tile_grid_lane_end(&layout->grid, match, false).at.y - end.at.y) > METRE)
            continue;
        const road_piece_t *piece =
            &layout->road[stunt_layout_piece(layout, match.tile, match.lane)];
        const bool leads_here = piece->lane_ref.is_reversed != match.is_reversed;
        match.is_reversed = !match.is_reversed;
        const lane_end_t back = tile_grid_lane_end(&layout->grid, match, true);
        score += router_find_match(&match, &layout->grid, &back, 0) ? JOINED_SCORE : LOOSE_SCORE;
        score += piece->is_reached && leads_here && is_entry;
    }
    return score;
}

bool placement_aim(const tile_edit_t *edit, tile_t *tile, grid_cell_t cell, int32_t lift,
                   bool keeps_turns)
{
    const parsed_model_t *model = tile_edit_model(edit, tile);
    const tile_edit_t trial = {edit->layout, edit->tiles, &(fault_t){0}};
    const int32_t cell_count = model->width * model->depth;
    const tile_t asked = *tile;
    int32_t best = 0;
    for (int32_t i = 0; model->lane_count != 0 && i < (keeps_turns ? 1 : 4) * cell_count; i++) {
        tile_t tried = asked;
        tried.turns = (uint16_t)((asked.turns + i / cell_count) % 4);
        const int32_t width = parsed_model_width(model, &tried);
        const grid_cell_t corner = {cell.x - i % cell_count % width,
                                    cell.z - i % cell_count / width};
        const int32_t score =
            tile_edit_move_to(&trial, &tried, corner) && relief_seat(&trial, &tried, lift)
                ? score_ends(edit, &tried)
                : 0;
        *tile = score > best ? tried : *tile;
        best = max32(best, score);
    }
    return best != 0 || (tile_edit_move_to(edit, tile, cell) && relief_seat(edit, tile, lift));
}

bool placement_fill(tile_edit_t *edit, tile_t tile, cell_box_t box, int32_t lift)
{
    const parsed_model_t *model = tile_edit_model(edit, &tile);
    fault_t *fault = edit->fault;
    fault_t first = {0};
    bool has_placed = false;
    edit->fault = &first;
    for (int32_t i = 0; i < cell_box_count(box); i++) {
        const grid_cell_t cell = cell_box_cell(box, i);
        tile_t copy = tile;
        if ((cell.x - box.west) % parsed_model_width(model, &tile) == 0 &&
            (cell.z - box.north) % parsed_model_depth(model, &tile) == 0)
            has_placed |= tile_edit_move_to(edit, &copy, cell) && relief_seat(edit, &copy, lift) &&
                          placement_put(edit, copy, REPLACES_OTHERS);
    }
    edit->fault = fault;
    return has_placed || FAIL(fault, "%s", first.text);
}

bool placement_erase(tile_edit_t *edit, cell_box_t box)
{
    tile_layer_t top = LAYER_GROUND;
    bool has_start = false;
    for (size_t i = 0; tile_edit_find(edit, box, &i); i++) {
        const tile_layer_t layer = layer_of(edit, &tile_edit_at(edit, i)->tile);
        top = layer > top ? layer : top;
    }
    /* Road and scenery stand side by side, so they go together. */
    top = top == LAYER_ROAD ? LAYER_SCENERY : top;
    for (size_t i = 0; tile_edit_find(edit, box, &i); i++) {
        edited_tile_t *old = tile_edit_at(edit, i);
        has_start |= is_start(edit, &old->tile);
        old->is_removed = layer_of(edit, &old->tile) >= top && !is_start(edit, &old->tile);
    }
    return tile_edit_has_changes(edit) ||
           FAIL(edit->fault, has_start ? "the start stays" : "there is nothing here to remove");
}

bool placement_pave(tile_edit_t *edit, cell_box_t box, uint16_t paving)
{
    bool has_road = false;
    for (size_t i = 0; tile_edit_find(edit, box, &i); i++) {
        tile_t *tile = &tile_edit_at(edit, i)->tile;
        has_road |= layer_of(edit, tile) == LAYER_ROAD;
        tile->paving = layer_of(edit, tile) == LAYER_ROAD ? paving : tile->paving;
    }
    return has_road || FAIL(edit->fault, "there is no road here");
}

bool placement_toggle_omitted(tile_edit_t *edit, grid_cell_t cell)
{
    for (size_t i = tile_edit_count(edit); i > 0; i--) {
        tile_t *tile = &tile_edit_at(edit, i - 1)->tile;
        const parsed_model_t *model = tile_edit_model(edit, tile);
        const cell_box_t box = stunt_layout_tile_box(edit->layout, tile);
        if (cell_box_count(box) == 1 ||
            cell_box_count(cell_box_common(box, cell_box_of(cell))) == 0)
            continue;
        const unsigned omitted =
            model->omitted ^
            1U << parsed_model_cell(model, tile, cell.x - tile->x, cell.z - tile->z);
        if (omitted + 1 == 1U << cell_box_count(box))
            return tile_edit_refuse(edit, tile, "must keep one of its cells");
        return stunt_layout_load(edit->layout, tile, model->name, (cell_set_t)omitted, edit->fault);
    }
    return FAIL(edit->fault, "there is no piece of several cells here");
}
