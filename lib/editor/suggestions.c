#include "lib/editor/suggestions.h"

#include "lib/editor/clearance.h"
#include "lib/editor/placement.h"
#include "lib/editor/relief.h"

enum {
    REVERSED = 1,
    AFTER_GAP = 2,
    MEETS_ROAD = 4,  /* it makes a junction of the road that lies ahead */
    LEAVES_ROAD = 8, /* or of the road that goes on from here */
    MAX_NEW_TILES = 2,
};

typedef struct {
    const char *model;
    unsigned flags;
} template_tile_t;

typedef struct {
    suggestion_kind_t kind;
    const char *label;
    template_tile_t steps[MAX_NEW_TILES];
} piece_template_t;

/* The first of a kind that fits is the default. Most fit only one sort of end. */
static const piece_template_t templates[] = {
    {SUGGEST_STRAIGHT, "road", {{"straight", 0}}},
    {SUGGEST_STRAIGHT, "junction", {{"straight", MEETS_ROAD}}},
    {SUGGEST_STRAIGHT, "branch off", {{"straight", LEAVES_ROAD}}},
    {SUGGEST_STRAIGHT, "on a pier", {{"raised", 0}}},
    {SUGGEST_STRAIGHT, "span", {{"span", 0}}},
    {SUGGEST_STRAIGHT, "embankment", {{"solid-raised", 0}}},
    {SUGGEST_STRAIGHT, "off the hill", {{"bridgehead", 0}}},
    {SUGGEST_STRAIGHT, "onto the hill", {{"bridgehead", REVERSED}}},
    {SUGGEST_STRAIGHT, "level out", {{"bank-left-up", REVERSED}}},
    {SUGGEST_STRAIGHT, "level out", {{"bank-right-up", REVERSED}}},
    {SUGGEST_STRAIGHT, "banked", {{"banked", 0}}},
    {SUGGEST_STRAIGHT, "banked", {{"banked", REVERSED}}},
    {SUGGEST_STRAIGHT, "pipe", {{"pipe", 0}}},
    {SUGGEST_STRAIGHT, "end of pipe", {{"pipe-mouth", REVERSED}}},
    {SUGGEST_STRAIGHT, "highway", {{"highway", 0}}},
    {SUGGEST_STRAIGHT, "end of highway", {{"highway-mouth", REVERSED}}},
    {SUGGEST_LEFT, "join", {{"left", MEETS_ROAD}}},
    {SUGGEST_LEFT, "branch off", {{"left", LEAVES_ROAD}}},
    {SUGGEST_LEFT, "wide", {{"wide-left", 0}}},
    {SUGGEST_LEFT, "tight", {{"left", 0}}},
    {SUGGEST_LEFT, "chicane", {{"chicane-left", 0}}},
    {SUGGEST_LEFT, "banked", {{"bank-right-up", 0}, {"banked-left", 0}}},
    {SUGGEST_LEFT, "banked", {{"banked-left", 0}}},
    {SUGGEST_LEFT, "raised", {{"raised-left", 0}}},
    {SUGGEST_LEFT, "split", {{"split-left", 0}}},
    {SUGGEST_LEFT, "wide split", {{"wide-split-left", 0}}},
    {SUGGEST_RIGHT, "join", {{"right", MEETS_ROAD}}},
    {SUGGEST_RIGHT, "branch off", {{"right", LEAVES_ROAD}}},
    {SUGGEST_RIGHT, "wide", {{"wide-right", 0}}},
    {SUGGEST_RIGHT, "tight", {{"right", 0}}},
    {SUGGEST_RIGHT, "chicane", {{"chicane-right", 0}}},
    {SUGGEST_RIGHT, "banked", {{"bank-left-up", 0}, {"banked-right", 0}}},
    {SUGGEST_RIGHT, "banked", {{"banked-right", 0}}},
    {SUGGEST_RIGHT, "raised", {{"raised-right", 0}}},
    {SUGGEST_RIGHT, "split", {{"split-right", 0}}},
    {SUGGEST_RIGHT, "wide split", {{"wide-split-right", 0}}},
    {SUGGEST_UP, "the slope", {{"slope-road", 0}}},
    {SUGGEST_UP, "ramp", {{"ramp", 0}}},
    {SUGGEST_UP, "bridge", {{"bridge-ramp", 0}}},
    {SUGGEST_UP, "embankment", {{"solid-ramp", 0}}},
    {SUGGEST_UP, "spiral left", {{"spiral-left", 0}}},
    {SUGGEST_UP, "spiral right", {{"spiral-right", 0}}},
    {SUGGEST_DOWN, "the slope", {{"slope-road", REVERSED}}},
    {SUGGEST_DOWN, "ramp", {{"ramp", REVERSED}}},
    {SUGGEST_DOWN, "bridge", {{"bridge-ramp", REVERSED}}},
    {SUGGEST_DOWN, "embankment", {{"solid-ramp", REVERSED}}},
    {SUGGEST_DOWN, "spiral left", {{"spiral-right", REVERSED}}},
    {SUGGEST_DOWN, "spiral right", {{"spiral-left", REVERSED}}},
    {SUGGEST_STUNT, "loop", {{"loop", 0}}},
    {SUGGEST_STUNT, "jump", {{"ramp", 0}, {"ramp", REVERSED | AFTER_GAP}}},
    {SUGGEST_STUNT, "jump down", {{"ramp", REVERSED | AFTER_GAP}}},
    {SUGGEST_STUNT, "jump across", {{"raised", AFTER_GAP}}},
    {SUGGEST_STUNT, "corkscrew", {{"corkscrew", 0}}},
    {SUGGEST_STUNT, "pipe", {{"pipe-mouth", 0}}},
    {SUGGEST_STUNT, "hump", {{"pipe-hump", 0}}},
    {SUGGEST_STUNT, "slalom", {{"slalom", 0}}},
    {SUGGEST_STUNT, "tunnel", {{"tunnel", 0}}},
    {SUGGEST_STUNT, "highway", {{"highway-mouth", 0}}},
    {SUGGEST_FINISH, "end of a run", {{"finish", 0}}},
    {SUGGEST_SCENERY, "trees", {{"trees", 0}}},
    {SUGGEST_SCENERY, "pines", {{"pines", 0}}},
    {SUGGEST_SCENERY, "palms", {{"palms", 0}}},
    {SUGGEST_SCENERY, "cacti", {{"cacti", 0}}},
    {SUGGEST_SCENERY, "grandstand", {{"grandstand", 0}}},
    {SUGGEST_SCENERY, "barn", {{"barn", 0}}},
    {SUGGEST_SCENERY, "windmill", {{"windmill", 0}}},
    {SUGGEST_SCENERY, "diner", {{"diner", 0}}},
    {SUGGEST_SCENERY, "office", {{"office", 0}}},
    {SUGGEST_SCENERY, "filling station", {{"filling-station", 0}}},
    {SUGGEST_SCENERY, "tennis court", {{"tennis-court", 0}}},
    {SUGGEST_SCENERY, "water", {{"water", 0}}},
};

/* The end of the road, as a template's tiles are added to it. */
typedef struct {
    lane_end_t lane_end;
    int32_t straight_count; /* of the pieces before it */
} road_end_t;

static bool runs_straight(const stunt_layout_t *layout, int32_t piece)
{
    const lane_ref_t lane_ref = layout->road[piece].lane_ref;
    return parsed_model_runs_straight(tile_grid_model(&layout->grid, lane_ref.tile),
                                      tile_grid_tile(&layout->grid, lane_ref.tile), lane_ref);
}

static bool cross_gap(const tile_edit_t *edit, road_end_t *end)
{
    const vector_t middle = vector_move(end->lane_end.at, end->lane_end.heading, CELL_LENGTH / 2);
    end->lane_end.at = vector_move(end->lane_end.at, end->lane_end.heading, CELL_LENGTH);
    return end->straight_count >= 2 && clearance_allows_jump(edit, middle);
}

static bool stands_on_ground(const tile_edit_t *edit, const tile_t *tile)
{
    tile_t seated = *tile;
    return relief_seat(edit, &seated, 0) && tiles_are_same(&seated, tile);
}

static bool put_tile(tile_edit_t *edit, const tile_t *tile, unsigned flags)
{
    size_t slot = NEW_TILE;
    if ((flags & (MEETS_ROAD | LEAVES_ROAD)) != 0)
        return placement_make_junction(edit, tile);
    if (!stands_on_ground(edit, tile) || !placement_clear_way(edit, tile, KEEPS_OTHERS, &slot))
        return false;
    tile_edit_set(edit, slot, *tile);
    return true;
}

static bool add_step(tile_edit_t *edit, road_end_t *end, const template_tile_t *step,
                     uint16_t paving)
{
    const bool is_reversed = (step->flags & REVERSED) != 0;
    tile_t tile = {.paving = paving};
    if (!stunt_layout_load(edit->layout, &tile, step->model, 0, edit->fault))
        return false;
    const parsed_model_t *model = tile_edit_model(edit, &tile);
    if (((step->flags & AFTER_GAP) != 0 && !cross_gap(edit, end)) ||
        parsed_model_place_after(model, &tile, is_reversed, &end->lane_end) != NULL)
        return false;
    for (size_t lane = 0; lane < model->lane_count; lane++) {
        const lane_ref_t lane_ref = {0, lane, is_reversed};
        const lane_end_t entry = parsed_model_lane_end(model, &tile, lane_ref, false);
        if (vector_is_within(vector_sub(entry.at, end->lane_end.at), METRE) &&
            lane_ends_fit(&end->lane_end, &entry)) {
            *end = (road_end_t){
                parsed_model_lane_end(model, &tile, lane_ref, true),
                parsed_model_runs_straight(model, &tile, lane_ref) ? end->straight_count + 1 : 0};
            return put_tile(edit, &tile, step->flags);
        }
    }
    return false;
}

static bool meets_oncoming_cars(const stunt_layout_t *layout, const lane_end_t *exit)
{
    lane_ref_t match;
    if (!router_find_match(&match, &layout->grid, exit, 0))
        return false;
    const road_piece_t *piece = &layout->road[stunt_layout_piece(layout, match.tile, match.lane)];
    return piece->is_reached && piece->lane_ref.is_reversed != match.is_reversed;
}

static bool fit_road(tile_edit_t *edit, int32_t index, const piece_template_t *pattern,
                     lane_end_t *exit)
{
    const stunt_layout_t *layout = edit->layout;
    const road_piece_t *piece = &layout->road[index];
    const uint16_t paving = tile_grid_tile(&layout->grid, piece->lane_ref.tile)->paving;
    road_end_t end = {stunt_layout_exit(layout, index),
                      runs_straight(layout, index) ? 1 + runs_straight(layout, piece->previous)
                                                   : 0};
    bool ok = piece->is_open == ((pattern->steps[0].flags & LEAVES_ROAD) == 0) &&
              (pattern->kind != SUGGEST_FINISH || (index > 0 && layout->is_circuit));
    for (size_t i = 0; ok && i < MAX_NEW_TILES && pattern->steps[i].model != NULL; i++)
        ok = add_step(edit, &end, &pattern->steps[i], paving);
    *exit = end.lane_end;
    return ok && !router_meets_mismatch(&layout->grid, exit) &&
           !(piece->is_reached && meets_oncoming_cars(layout, exit));
}

static bool is_vacant(const tile_edit_t *edit, const tile_t *tile)
{
    bool ok = true;
    for (size_t i = 0; tile_edit_find(edit, stunt_layout_tile_box(edit->layout, tile), &i); i++)
        ok &= tile_edit_model(edit, &tile_edit_at(edit, i)->tile)->purpose == PURPOSE_GROUND;
    return ok;
}

/* In the nearest free cell beside the way on from a piece, turned toward that. */
static bool fit_scenery(tile_edit_t *edit, int32_t index, const piece_template_t *pattern,
                        lane_end_t *exit)
{
    static const int32_t cells_right[] = {1, -1, 2, -2};
    tile_t tile = {0};
    *exit = stunt_layout_exit(edit->layout, index);
    const vector_t middle = vector_move(exit->at, exit->heading, CELL_LENGTH / 2);
    if (!stunt_layout_load(edit->layout, &tile, pattern->steps[0].model, 0, edit->fault))
        return false;
    for (size_t i = 0; i < COUNT_OF(cells_right); i++) {
        const vector_t away = vector_turned(exit->heading, cells_right[i] > 0 ? 1 : 3);
        const vector_t at = vector_move(middle, away, abs32(cells_right[i]) * CELL_LENGTH);
        tile.turns = 0;
        while (tile.turns < 3 &&
               vector_dot(vector_turned((vector_t){ONE, 0, 0}, tile.turns), away) < ONE / 2)
            tile.turns++;
        if (tile_edit_move_to(edit, &tile, cell_of_point(at)) && relief_seat(edit, &tile, 0) &&
            is_vacant(edit, &tile)) {
            tile_edit_set(edit, NEW_TILE, tile);
            return true;
        }
    }
    return false;
}

static bool fit(tile_edit_t *edit, int32_t index, const piece_template_t *pattern, lane_end_t *exit)
{
    return (pattern->kind == SUGGEST_SCENERY ? fit_scenery : fit_road)(edit, index, pattern, exit);
}

/* A model that will not load, being faulty or one too many, is not suggested. */
static void add_if_it_fits(bytes_t *fitting, stunt_layout_t *layout, int32_t index,
                           const piece_template_t *pattern)
{
    fault_t ignored = {0};
    tile_edit_t trial = tile_edit_open(layout, &ignored);
    if (fit(&trial, index, pattern, &(lane_end_t){0}))
        bytes_add(fitting, pattern, sizeof *pattern);
    tile_edit_close(&trial);
}

suggestion_t suggestion_find(tile_edit_t *edit, int32_t index, suggestion_kind_t kind,
                             int32_t choice)
{
    stunt_layout_t *layout = edit->layout;
    const value_t own_models = value_at(layout->grid.library.roots[0], "models");
    bytes_t fitting = {0};
    for (const piece_template_t *pattern = templates; pattern < templates + COUNT_OF(templates);
         pattern++) {
        if (pattern->kind == kind)
            add_if_it_fits(&fitting, layout, index, pattern);
    }
    for (size_t i = 0; kind == SUGGEST_STUNT && i < value_count(own_models); i++) {
        const char *name = "";
        value_text(value_at(value_item(own_models, i), "name"), MAX_TILE_NAME_BYTES, &name);
        add_if_it_fits(&fitting, layout, index, &(piece_template_t){kind, name, {{name, 0}}});
    }
    suggestion_t suggestion = {.choice_count = (int32_t)COUNT_IN(fitting, piece_template_t)};
    if (suggestion.choice_count != 0) {
        const piece_template_t *pattern =
            &ITEMS_IN(fitting, piece_template_t)[choice % suggestion.choice_count];
        tile_edit_t made = {layout, edit->tiles, &(fault_t){0}};
        fit(&made, index, pattern, &suggestion.exit);
        edit->tiles = made.tiles;
        suggestion.label = pattern->label;
    }
    bytes_free(&fitting);
    return suggestion;
}
