#include "cli/editor/offers.h"

#include "cli/editor/room.h"

#include <string.h>

enum { REVERSED = 1, AFTER_GAP = 2, ON_SLOPE = 4 };

typedef struct {
    const char *model;
    unsigned how;
} step_t;

typedef struct {
    offer_kind_t kind;
    const char *label;
    step_t steps[MOST_NEW_TILES];
} recipe_t;

/* The first of a kind that fits is the usual one. Most fit only one sort of end. */
static const recipe_t recipes[] = {
    {OFFER_STRAIGHT, "road", {{"straight", 0}}},
    {OFFER_STRAIGHT, "on a pier", {{"raised", 0}}},
    {OFFER_STRAIGHT, "span", {{"span", 0}}},
    {OFFER_STRAIGHT, "embankment", {{"solid-raised", 0}}},
    {OFFER_STRAIGHT, "off the hill", {{"bridgehead", 0}}},
    {OFFER_STRAIGHT, "onto the hill", {{"bridgehead", REVERSED}}},
    {OFFER_STRAIGHT, "level out", {{"bank-left-up", REVERSED}}},
    {OFFER_STRAIGHT, "level out", {{"bank-right-up", REVERSED}}},
    {OFFER_STRAIGHT, "banked", {{"banked", 0}}},
    {OFFER_STRAIGHT, "banked", {{"banked", REVERSED}}},
    {OFFER_STRAIGHT, "pipe", {{"pipe", 0}}},
    {OFFER_STRAIGHT, "end of pipe", {{"pipe-mouth", REVERSED}}},
    {OFFER_STRAIGHT, "highway", {{"highway", 0}}},
    {OFFER_STRAIGHT, "end of highway", {{"highway-mouth", REVERSED}}},
    {OFFER_LEFT, "wide", {{"wide-left", 0}}},
    {OFFER_LEFT, "tight", {{"left", 0}}},
    {OFFER_LEFT, "chicane", {{"chicane-left", 0}}},
    {OFFER_LEFT, "banked", {{"bank-right-up", 0}, {"banked-left", 0}}},
    {OFFER_LEFT, "banked", {{"banked-left", 0}}},
    {OFFER_LEFT, "raised", {{"raised-left", 0}}},
    {OFFER_RIGHT, "wide", {{"wide-right", 0}}},
    {OFFER_RIGHT, "tight", {{"right", 0}}},
    {OFFER_RIGHT, "chicane", {{"chicane-right", 0}}},
    {OFFER_RIGHT, "banked", {{"bank-left-up", 0}, {"banked-right", 0}}},
    {OFFER_RIGHT, "banked", {{"banked-right", 0}}},
    {OFFER_RIGHT, "raised", {{"raised-right", 0}}},
    {OFFER_UP, "the slope", {{"slope-road", ON_SLOPE}}},
    {OFFER_UP, "ramp", {{"ramp", 0}}},
    {OFFER_UP, "bridge", {{"bridge-ramp", 0}}},
    {OFFER_UP, "embankment", {{"solid-ramp", 0}}},
    {OFFER_UP, "spiral left", {{"spiral-left", 0}}},
    {OFFER_UP, "spiral right", {{"spiral-right", 0}}},
    {OFFER_DOWN, "the slope", {{"slope-road", ON_SLOPE | REVERSED}}},
    {OFFER_DOWN, "ramp", {{"ramp", REVERSED}}},
    {OFFER_DOWN, "bridge", {{"bridge-ramp", REVERSED}}},
    {OFFER_DOWN, "embankment", {{"solid-ramp", REVERSED}}},
    {OFFER_DOWN, "spiral left", {{"spiral-right", REVERSED}}},
    {OFFER_DOWN, "spiral right", {{"spiral-left", REVERSED}}},
    {OFFER_STUNT, "loop", {{"loop", 0}}},
    {OFFER_STUNT, "jump", {{"ramp", 0}, {"ramp", REVERSED | AFTER_GAP}}},
    {OFFER_STUNT, "jump down", {{"ramp", REVERSED | AFTER_GAP}}},
    {OFFER_STUNT, "jump across", {{"raised", AFTER_GAP}}},
    {OFFER_STUNT, "corkscrew", {{"corkscrew", 0}}},
    {OFFER_STUNT, "pipe", {{"pipe-mouth", 0}}},
    {OFFER_STUNT, "hump", {{"pipe-hump", 0}}},
    {OFFER_STUNT, "slalom", {{"slalom", 0}}},
    {OFFER_STUNT, "tunnel", {{"tunnel", 0}}},
    {OFFER_STUNT, "highway", {{"highway-mouth", 0}}},
    {OFFER_FINISH, "end of a run", {{"finish", 0}}},
    {OFFER_SCENERY, "trees", {{"trees", 0}}},
    {OFFER_SCENERY, "pines", {{"pines", 0}}},
    {OFFER_SCENERY, "palms", {{"palms", 0}}},
    {OFFER_SCENERY, "cacti", {{"cacti", 0}}},
    {OFFER_SCENERY, "grandstand", {{"grandstand", 0}}},
    {OFFER_SCENERY, "barn", {{"barn", 0}}},
    {OFFER_SCENERY, "windmill", {{"windmill", 0}}},
    {OFFER_SCENERY, "diner", {{"diner", 0}}},
    {OFFER_SCENERY, "office", {{"office", 0}}},
    {OFFER_SCENERY, "filling station", {{"filling-station", 0}}},
    {OFFER_SCENERY, "tennis court", {{"tennis-court", 0}}},
    {OFFER_SCENERY, "water", {{"water", 0}}},
};

/* The end of the road, as a recipe's steps are added to it. */
typedef struct {
    port_t port;
    int32_t straight_count; /* of the pieces before it */
} end_t;

static bool runs_straight(const yard_t *yard, int32_t index)
{
    const passage_t passage = yard->road[max32(index, 0)].passage;
    return design_runs_straight(site_design(&yard->site, passage.tile),
                                site_tile(&yard->site, passage.tile), passage);
}

static bool leap(const site_t *site, end_t *end)
{
    const vector_t middle = vector_move(end->port.at, end->port.heading, CELL_LENGTH / 2);
    end->port.at = vector_move(end->port.at, end->port.heading, CELL_LENGTH);
    return end->straight_count >= 2 && room_to_fly(site, middle);
}

static bool add_step(const site_t *site, end_t *end, tile_t *tile, unsigned how)
{
    const design_t *design = &site->library.designs[tile->model];
    if (((how & AFTER_GAP) != 0 && !leap(site, end)) ||
        design_follow(design, tile, (how & REVERSED) != 0, &end->port) != NULL ||
        !room_is_there(site, tile, (how & ON_SLOPE) != 0))
        return false;
    for (size_t lane = 0; lane < design->lane_count; lane++) {
        const passage_t passage = {0, lane, (how & REVERSED) != 0};
        const port_t entry = design_port(design, tile, passage, false);
        if (vector_is_within(vector_sub(entry.at, end->port.at), METRE) &&
            ports_fit(&end->port, &entry)) {
            *end =
                (end_t){design_port(design, tile, passage, true),
                        design_runs_straight(design, tile, passage) ? end->straight_count + 1 : 0};
            return true;
        }
    }
    return false;
}

static bool has_finish(const yard_t *yard)
{
    bool has = false;
    for (size_t tile = 0; tile < yard_tile_count(yard); tile++)
        has |= site_design(&yard->site, tile)->purpose == PURPOSE_FINISH;
    return has;
}

static bool plan_road(const yard_t *yard, const recipe_t *recipe, work_t *work)
{
    const int32_t index = work->index;
    end_t end = {yard_exit(yard, index),
                 runs_straight(yard, index) ? 1 + runs_straight(yard, index - 1) : 0};
    bool ok = yard->road[index].is_open &&
              (recipe->kind != OFFER_FINISH || (index > 0 && !has_finish(yard)));
    for (size_t i = 0; ok && i < work->count; i++) {
        work->tiles[i].paving = site_tile(&yard->site, yard->road[index].passage.tile)->paving;
        ok = add_step(&yard->site, &end, &work->tiles[i], recipe->steps[i].how);
    }
    return ok && !router_meets_misfit(&yard->site, &end.port);
}

/* In the nearest free cell beside the way on from a piece, turned toward that. */
static bool plan_scenery(const yard_t *yard, work_t *work)
{
    static const int32_t cells_right[] = {1, -1, 2, -2};
    const port_t exit = yard_exit(yard, work->index);
    const vector_t middle = vector_move(exit.at, exit.heading, CELL_LENGTH / 2);
    tile_t *tile = &work->tiles[0];
    for (size_t i = 0; i < COUNT_OF(cells_right); i++) {
        const vector_t away = vector_turned(exit.heading, cells_right[i] > 0 ? 1 : 3);
        const vector_t at = vector_move(middle, away, abs32(cells_right[i]) * CELL_LENGTH);
        tile->x = (uint16_t)(at.x / CELL_LENGTH);
        tile->z = (uint16_t)(at.z / CELL_LENGTH);
        tile->height = room_ground(&yard->site, tile->x, tile->z);
        tile->turns = 0;
        while (tile->turns < 3 &&
               vector_dot(vector_turned((vector_t){ONE, 0, 0}, tile->turns), away) < ONE / 2)
            tile->turns++;
        if (room_is_there(&yard->site, tile, false))
            return true;
    }
    return false;
}

/* A model that will not load, being faulty or one too many, is simply not offered. */
static void consider(bytes_t *offers, yard_t *yard, int32_t index, const recipe_t *recipe)
{
    library_t *library = &yard->site.library;
    offer_t offer = {recipe->label, .work.index = index};
    fault_t *fault = library->builtin.fault;
    fault_t ignored = {0};
    bool ok = true;
    library->roots[0].document->fault = library->builtin.fault = &ignored;
    for (const step_t *step = recipe->steps;
         ok && step < recipe->steps + MOST_NEW_TILES && step->model != NULL; step++) {
        int32_t model = 0;
        ok = library_named_design(&model, library, step->model);
        offer.work.tiles[offer.work.count++].model = (uint16_t)model;
    }
    library->roots[0].document->fault = library->builtin.fault = fault;
    if (ok && (recipe->kind == OFFER_SCENERY ? plan_scenery(yard, &offer.work)
                                             : plan_road(yard, recipe, &offer.work)))
        bytes_add(offers, &offer, sizeof offer);
}

offer_t offer_find(yard_t *yard, int32_t index, offer_kind_t kind, int32_t choice)
{
    const value_t own_models = value_at(yard->site.library.roots[0], "models");
    bytes_t offers = {0};
    for (const recipe_t *recipe = recipes; recipe < recipes + COUNT_OF(recipes); recipe++) {
        if (recipe->kind == kind)
            consider(&offers, yard, index, recipe);
    }
    for (size_t i = 0; kind == OFFER_STUNT && i < value_count(own_models); i++) {
        const char *name = "";
        value_text(value_at(value_item(own_models, i), "name"), MAX_TILE_NAME_BYTES, &name);
        consider(&offers, yard, index, &(recipe_t){kind, name, {{name, 0}}});
    }
    const int32_t count = (int32_t)COUNT_IN(offers, offer_t);
    offer_t offer = count != 0 ? ITEMS_IN(offers, offer_t)[choice % count] : (offer_t){0};
    offer.choice_count = count;
    bytes_free(&offers);
    return offer;
}
