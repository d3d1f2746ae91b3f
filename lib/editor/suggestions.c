#include "lib/editor/suggestions.h"

#include "lib/editor/clearance.h"

enum { REVERSED = 1, AFTER_GAP = 2, ON_SLOPE = 4 };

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
    {SUGGEST_LEFT, "wide", {{"wide-left", 0}}},
    {SUGGEST_LEFT, "tight", {{"left", 0}}},
    {SUGGEST_LEFT, "chicane", {{"chicane-left", 0}}},
    {SUGGEST_LEFT, "banked", {{"bank-right-up", 0}, {"banked-left", 0}}},
    {SUGGEST_LEFT, "banked", {{"banked-left", 0}}},
    {SUGGEST_LEFT, "raised", {{"raised-left", 0}}},
    {SUGGEST_RIGHT, "wide", {{"wide-right", 0}}},
    {SUGGEST_RIGHT, "tight", {{"right", 0}}},
    {SUGGEST_RIGHT, "chicane", {{"chicane-right", 0}}},
    {SUGGEST_RIGHT, "banked", {{"bank-left-up", 0}, {"banked-right", 0}}},
    {SUGGEST_RIGHT, "banked", {{"banked-right", 0}}},
    {SUGGEST_RIGHT, "raised", {{"raised-right", 0}}},
    {SUGGEST_UP, "the slope", {{"slope-road", ON_SLOPE}}},
    {SUGGEST_UP, "ramp", {{"ramp", 0}}},
    {SUGGEST_UP, "bridge", {{"bridge-ramp", 0}}},
    {SUGGEST_UP, "embankment", {{"solid-ramp", 0}}},
    {SUGGEST_UP, "spiral left", {{"spiral-left", 0}}},
    {SUGGEST_UP, "spiral right", {{"spiral-right", 0}}},
    {SUGGEST_DOWN, "the slope", {{"slope-road", ON_SLOPE | REVERSED}}},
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

static bool runs_straight(const stunt_layout_t *layout, int32_t index)
{
    const lane_ref_t lane_ref = layout->road[max32(index, 0)].lane_ref;
    return parsed_model_runs_straight(tile_grid_model(&layout->grid, lane_ref.tile),
                                      tile_grid_tile(&layout->grid, lane_ref.tile), lane_ref);
}

static bool cross_gap(const tile_grid_t *grid, road_end_t *end)
{
    const vector_t middle = vector_move(end->lane_end.at, end->lane_end.heading, CELL_LENGTH / 2);
    end->lane_end.at = vector_move(end->lane_end.at, end->lane_end.heading, CELL_LENGTH);
    return end->straight_count >= 2 && clearance_allows_jump(grid, middle);
}

static bool add_step(const tile_grid_t *grid, road_end_t *end, tile_t *tile, unsigned flags)
{
    const parsed_model_t *model = &grid->library.models[tile->model];
    if (((flags & AFTER_GAP) != 0 && !cross_gap(grid, end)) ||
        parsed_model_place_after(model, tile, (flags & REVERSED) != 0, &end->lane_end) != NULL ||
        !clearance_fits_tile(grid, tile, (flags & ON_SLOPE) != 0))
        return false;
    for (size_t lane = 0; lane < model->lane_count; lane++) {
        const lane_ref_t lane_ref = {0, lane, (flags & REVERSED) != 0};
        const lane_end_t entry = parsed_model_lane_end(model, tile, lane_ref, false);
        if (vector_is_within(vector_sub(entry.at, end->lane_end.at), METRE) &&
            lane_ends_fit(&end->lane_end, &entry)) {
            *end = (road_end_t){
                parsed_model_lane_end(model, tile, lane_ref, true),
                parsed_model_runs_straight(model, tile, lane_ref) ? end->straight_count + 1 : 0};
            return true;
        }
    }
    return false;
}

static bool has_finish(const stunt_layout_t *layout)
{
    bool has = false;
    for (size_t tile = 0; tile < stunt_layout_tile_count(layout); tile++)
        has |= tile_grid_model(&layout->grid, tile)->purpose == PURPOSE_FINISH;
    return has;
}

static bool fit_road(const stunt_layout_t *layout, const piece_template_t *pattern,
                     layout_edit_t *edit)
{
    const int32_t index = edit->index;
    road_end_t end = {stunt_layout_exit(layout, index),
                      runs_straight(layout, index) ? 1 + runs_straight(layout, index - 1) : 0};
    bool ok = layout->road[index].is_open &&
              (pattern->kind != SUGGEST_FINISH || (index > 0 && !has_finish(layout)));
    for (size_t i = 0; ok && i < edit->count; i++) {
        edit->tiles[i].paving =
            tile_grid_tile(&layout->grid, layout->road[index].lane_ref.tile)->paving;
        ok = add_step(&layout->grid, &end, &edit->tiles[i], pattern->steps[i].flags);
    }
    return ok && !router_meets_mismatch(&layout->grid, &end.lane_end);
}

/* In the nearest free cell beside the way on from a piece, turned toward that. */
static bool fit_scenery(const stunt_layout_t *layout, layout_edit_t *edit)
{
    static const int32_t cells_right[] = {1, -1, 2, -2};
    const lane_end_t exit = stunt_layout_exit(layout, edit->index);
    const vector_t middle = vector_move(exit.at, exit.heading, CELL_LENGTH / 2);
    tile_t *tile = &edit->tiles[0];
    for (size_t i = 0; i < COUNT_OF(cells_right); i++) {
        const vector_t away = vector_turned(exit.heading, cells_right[i] > 0 ? 1 : 3);
        const vector_t at = vector_move(middle, away, abs32(cells_right[i]) * CELL_LENGTH);
        tile->x = (uint16_t)(at.x / CELL_LENGTH);
        tile->z = (uint16_t)(at.z / CELL_LENGTH);
        tile->height = clearance_ground_height(&layout->grid, tile->x, tile->z);
        tile->turns = 0;
        while (tile->turns < 3 &&
               vector_dot(vector_turned((vector_t){ONE, 0, 0}, tile->turns), away) < ONE / 2)
            tile->turns++;
        if (clearance_fits_tile(&layout->grid, tile, false))
            return true;
    }
    return false;
}

/* A model that will not load, being faulty or one too many, is not suggested. */
static void add_if_it_fits(bytes_t *suggestions, stunt_layout_t *layout, int32_t index,
                           const piece_template_t *pattern)
{
    model_library_t *library = &layout->grid.library;
    suggestion_t suggestion = {pattern->label, .edit.index = index};
    fault_t *fault = library->builtin.fault;
    fault_t ignored = {0};
    bool ok = true;
    library->roots[0].document->fault = library->builtin.fault = &ignored;
    for (const template_tile_t *step = pattern->steps;
         ok && step < pattern->steps + MAX_NEW_TILES && step->model != NULL; step++) {
        int32_t model = 0;
        ok = library_load_named(&model, library, step->model);
        suggestion.edit.tiles[suggestion.edit.count++].model = (uint16_t)model;
    }
    library->roots[0].document->fault = library->builtin.fault = fault;
    if (ok && (pattern->kind == SUGGEST_SCENERY ? fit_scenery(layout, &suggestion.edit)
                                                : fit_road(layout, pattern, &suggestion.edit)))
        bytes_add(suggestions, &suggestion, sizeof suggestion);
}

suggestion_t suggestion_find(stunt_layout_t *layout, int32_t index, suggestion_kind_t kind,
                             int32_t choice)
{
    const value_t own_models = value_at(layout->grid.library.roots[0], "models");
    bytes_t suggestions = {0};
    for (const piece_template_t *pattern = templates; pattern < templates + COUNT_OF(templates);
         pattern++) {
        if (pattern->kind == kind)
            add_if_it_fits(&suggestions, layout, index, pattern);
    }
    for (size_t i = 0; kind == SUGGEST_STUNT && i < value_count(own_models); i++) {
        const char *name = "";
        value_text(value_at(value_item(own_models, i), "name"), MAX_TILE_NAME_BYTES, &name);
        add_if_it_fits(&suggestions, layout, index, &(piece_template_t){kind, name, {{name, 0}}});
    }
    const int32_t count = (int32_t)COUNT_IN(suggestions, suggestion_t);
    suggestion_t suggestion =
        count != 0 ? ITEMS_IN(suggestions, suggestion_t)[choice % count] : (suggestion_t){0};
    suggestion.choice_count = count;
    bytes_free(&suggestions);
    return suggestion;
}
