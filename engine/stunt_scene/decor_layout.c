/* Scenery: rows along the route, and then whatever else a cell has room for. */
#include "engine/stunt_scene/decor_layout.h"

#include "engine/art/catalogue.h"
#include "engine/math/random.h"

enum {
    ROW_SPACING = 16 * METRE,
    VERGE_OFFSET = 11 * METRE,
    ANY_HEIGHT = 4000 * METRE,
};

typedef struct {
    decor_cell_t *cell;
    const survey_t *survey;
    const landscape_t *landscape;
    uint32_t random;
} cell_layout_t;

static uint32_t cell_stream(int32_t x, int32_t z, uint32_t consumer)
{
    return random_stream((uint32_t)z << 16 ^ (uint32_t)x, consumer);
}

static int32_t next_random(cell_layout_t *layout, int32_t count)
{
    return random_below(&layout->random, count);
}

/* Whether the ground all round a prop is what it stands on. A building also needs it level. */
static bool has_footing(const survey_t *survey, const decor_prop_t *prop, surface_kind_t surface)
{
    const bool is_plant = art_describe(prop->art)->role == ROLE_PLANT;
    const length_t spread = decor_prop_spread(prop);
    const bool may_slope = is_plant ? spread < 9 * METRE && prop->art != ART_SPIRE &&
                                          prop->art != ART_CLIFF && prop->art != ART_ROCK
                                    : spread < METRE;
    for (int32_t turns = 0; turns < 4; turns++) {
        vector_t corner =
            vector_add(prop->place, vector_turned((vector_t){spread, 0, spread}, turns));
        if (survey_ground(survey, &corner).surface != surface ||
            abs32(corner.y - prop->place.y) > (may_slope ? spread + METRE / 4 : METRE / 4))
            return false;
    }
    return true;
}

static bool is_apart(const decor_cell_t *cell, const decor_prop_t *prop)
{
    for (const decor_prop_t *other = cell->props; other < cell->props + cell->prop_count; other++) {
        if (vector_is_within(vector_level(vector_sub(other->place, prop->place)),
                             decor_prop_spread(other) + decor_prop_spread(prop)))
            return false;
    }
    for (const decor_beam_t *beam = cell->beams; beam < cell->beams + cell->beam_count; beam++) {
        if (vector_is_within(vector_level(vector_sub(beam->ends[1], prop->place)),
                             decor_prop_spread(prop) + METRE))
            return false;
    }
    return true;
}

/* Stands a prop on the ground, if there is room. */
static bool add_prop(cell_layout_t *layout, decor_prop_t prop)
{
    decor_cell_t *cell = layout->cell;
    const survey_t *survey = layout->survey;
    const length_t spread = decor_prop_spread(&prop);
    const length_t clearance = prop.is_solid ? SOLID_CLEARANCE + spread : VERGE_OFFSET - METRE;
    if (cell->prop_count == MAX_CELL_PROPS || !is_apart(cell, &prop) ||
        survey_nearest_step(survey, prop.place, clearance) != NULL)
        return false;
    const surface_hit_t ground = survey_ground(survey, &prop.place);
    if (ground.surface != (prop.art == ART_BOAT ? SURFACE_WATER : SURFACE_GRASS) ||
        !survey_is_unbuilt(survey, prop.place, prop.is_solid ? spread + 4 * METRE : spread / 2,
                           ANY_HEIGHT) ||
        !has_footing(survey, &prop, ground.surface))
        return false;
    prop.ground_normal = vector_shortened(ground.normal);
    cell->props[cell->prop_count++] = prop;
    return true;
}

/* Plants vary; anything else faces the nearest road, since it has a front. */
static bool add_solid(cell_layout_t *layout, prop_choice_t choice, vector_t place, int32_t serial)
{
    const art_role_t role = art_describe(choice.art)->role;
    const survey_step_t *step =
        role != ROLE_PLANT ? survey_nearest_step(layout->survey, place, SURVEY_MARGIN) : NULL;
    const angle_t bearing = next_random(layout, 256) * (TURN / 256);
    const vector_t direction = step != NULL ? vector_sub(step->to, step->from)
                                            : (vector_t){fixed_sin(bearing), 0, fixed_cos(bearing)};
    if (role == ROLE_PLANT)
        choice.size_percent =
            (uint16_t)(choice.size_percent * (80 + next_random(layout, 40)) / 100);
    decor_prop_t prop = decor_prop(choice, place, direction);
    const vector_t right = {prop.cosine, 0, prop.sine};
    prop.is_mirrored = step != NULL && role != ROLE_SIGN &&
                       vector_product(right, vector_sub(place, step->from)) < 0;
    prop.paint = (uint8_t)next_random(layout, DECOR_PAINTS);
    prop.serial = (uint8_t)serial;
    prop.is_solid = true;
    return add_prop(layout, prop);
}

/* -1 if a piece turns left from end to end, 1 if it turns right, and otherwise 0. */
static int32_t bend_of(const world_t *world, int32_t piece)
{
    const route_mark_t last = {piece, world->pieces[piece].points.count - 2};
    const ratio_t turn = vector_cross(route_step(world, last).direction,
                                      route_step(world, (route_mark_t){piece, 0}).direction)
                             .y;
    return abs32(turn) > PERCENT(50) ? side_of(turn) : 0;
}

/* What stands on one side of the road at one of the places along it, which are numbered. */
static void add_roadside(cell_layout_t *layout, const survey_step_t *step, vector_t middle,
                         int32_t number, int32_t side)
{
    const landscape_t *landscape = layout->landscape;
    const vector_t direction = vector_unit(vector_level(vector_sub(step->to, step->from)));
    const vector_t right = vector_cross(direction, VECTOR_UP);
    const vector_t near = vector_move(middle, right, side * VERGE_OFFSET);
    /* Something just behind a wall, as of a tunnel, would show through it. */
    surface_hit_t wall;
    if (survey_holds(layout->survey, near) &&
        !world_cast(&wall, layout->survey->world, vector_move(middle, VECTOR_UP, 2 * METRE),
                    vector_times(right, side, 1), VERGE_OFFSET)) {
        const bool is_outside = bend_of(layout->survey->world, step->mark.piece) == -side;
        decor_prop_t prop = decor_prop(is_outside ? (prop_choice_t){ART_CHEVRON, 130}
                                                  : landscape->verge[number % 2],
                                       near, direction);
        prop.is_mirrored = side < 0;
        prop.paint = (uint8_t)(number / 2 % DECOR_PAINTS);
        prop.serial = (uint8_t)(number + side + 1);
        add_prop(layout, prop);
    }
    const uint32_t chance = random_stream((uint32_t)number, (uint32_t)side + 1);
    const bool is_house = chance % 16 >= 11;
    const int32_t metres = (is_house ? 33 : 24) + (int32_t)(chance >> 29);
    const vector_t far = vector_move(middle, right, side * metres * METRE);
    if ((number + (side > 0)) % 2 != 0 || !survey_holds(layout->survey, far))
        return;
    prop_choice_t choice =
        is_house ? landscape->houses[chance / 16 % 2] : landscape->trees[chance / 16 % 4 == 0];
    if (chance % 16 == 0)
        choice = (prop_choice_t){chance / 16 % 2 != 0 ? ART_BILLBOARD : ART_FUEL_SIGN, 130};
    add_solid(layout, choice, far, number / 2 * 4);
}

static void add_rows(cell_layout_t *layout, const survey_step_t *step)
{
    const world_t *world = layout->survey->world;
    const length_t from = route_distance(world, step->mark, 0);
    const length_t to = route_distance(world, step->mark, ONE);
    if (route_point(world, step->mark).up.y < PERCENT(80))
        return;
    /* A stored lap distance may be anything, and the room is soon gone. */
    const int32_t first = (from + ROW_SPACING - 1) / ROW_SPACING;
    for (int32_t number = first; number * ROW_SPACING < to && number < first + 16; number++) {
        const vector_t middle =
            vector_mix(step->from, step->to, fixed_share(number * ROW_SPACING - from, to - from));
        add_roadside(layout, step, middle, number, -1);
        add_roadside(layout, step, middle, number, 1);
    }
}

static vector_t anywhere(cell_layout_t *layout, int32_t reach_metres)
{
    const int32_t east = next_random(layout, 8 * reach_metres) - 4 * reach_metres;
    const int32_t south = next_random(layout, 8 * reach_metres) - 4 * reach_metres;
    return vector_add(layout->survey->centre, (vector_t){east * METRE / 4, 0, south * METRE / 4});
}

static void scatter(cell_layout_t *layout, const prop_choice_t choices[], int32_t choice_count,
                    int32_t count, int32_t reach_metres)
{
    for (int32_t i = 0; i < count; i++) {
        const prop_choice_t choice = choices[next_random(layout, choice_count)];
        const vector_t place = anywhere(layout, reach_metres);
        add_solid(layout, choice, place, i == 0 ? 4 * next_random(layout, 2) : 1 + i);
    }
}

/* Each square of three cells by three has one, in a cell of its own choosing, and neighbouring
 * squares have different ones. */
static bool add_landmark(cell_layout_t *layout)
{
    enum { SIDE = 3, WEST_OF_ALL = SIDE * MAX_GRID_CELLS * 2 };
    const int32_t x = layout->survey->x + WEST_OF_ALL;
    const int32_t z = layout->survey->z + WEST_OF_ALL;
    const uint32_t chosen = cell_stream(x / SIDE, z / SIDE, 1) % (SIDE * SIDE);
    const bool is_near_route = layout->survey->step_count > 0;
    if ((int32_t)chosen != z % SIDE * SIDE + x % SIDE ||
        (!is_near_route && next_random(layout, 2) == 0))
        return false;
    return add_solid(layout, layout->landscape->landmarks[(x / SIDE + z / SIDE * 2) % 3],
                     layout->survey->centre, 0);
}

/* Far from the route a cell has fewer things, and none that is small. */
static void fill_cell(cell_layout_t *layout)
{
    static const prop_choice_t boat = {ART_BOAT, 170};
    const landscape_t *landscape = layout->landscape;
    const survey_t *survey = layout->survey;
    const bool is_near_route = survey->step_count > 0;
    uint32_t district = cell_stream(shift_down(survey->x, 1), shift_down(survey->z, 1), 2);
    const bool is_wooded = (random_below(&district, 100) * 3 + next_random(layout, 100)) / 4 <
                           landscape->wooded_percent;
    const bool has_landmark = add_landmark(layout);
    const bool has_houses =
        !has_landmark && !is_wooded && next_random(layout, is_near_route ? 3 : 9) == 0;
    if (!survey->has_tiles && !is_wooded && next_random(layout, 4) != 0 &&
        !survey_is_sea(survey->world, survey->water_sides, survey->x, survey->z))
        layout->cell->patch =
            (uint8_t)(1 + next_random(layout, (int32_t)COUNT_OF(landscape->patches)));
    if (has_houses)
        scatter(layout, landscape->houses, 2, 3, 20);
    if (layout->cell->patch == 0 || !landscape->is_farmed)
        scatter(layout, landscape->trees, 3, (is_wooded ? 4 : 1) + is_near_route, 29);
    if (is_near_route)
        scatter(layout, landscape->undergrowth, 2, 3, 30);
    if (!landscape->has_lava && next_random(layout, is_near_route ? 2 : 6) == 0)
        scatter(layout, &boat, 1, 1, 22);
}

static void find_bounds(decor_cell_t *cell, vector_t centre)
{
    const vector_t corner = {CELL_LENGTH / 2, 0, CELL_LENGTH / 2};
    vector_t low = vector_sub(centre, corner);
    vector_t high = vector_add(centre, corner);
    for (const decor_prop_t *prop = cell->props; prop < cell->props + cell->prop_count; prop++) {
        const length_t spread = decor_prop_spread(prop);
        low = vector_least(low, vector_sub(prop->place, (vector_t){spread, 0, spread}));
        high = vector_most(
            high, vector_add(prop->place, (vector_t){spread, decor_prop_radius(prop), spread}));
    }
    for (const decor_beam_t *beam = cell->beams; beam < cell->beams + cell->beam_count; beam++) {
        low = vector_least(low, vector_least(beam->ends[0], beam->ends[1]));
        high = vector_most(high, vector_most(beam->ends[0], beam->ends[1]));
    }
    cell->centre = vector_mix(low, high, ONE / 2);
    cell->radius = vector_length(vector_sub(high, cell->centre)) + METRE;
}

void decor_lay_out(decor_cell_t *cell, const world_t *world, const theme_t *theme, int32_t x,
                   int32_t z)
{
    survey_t survey;
    survey_cell(&survey, world, theme->water_sides, x, z);
    cell_layout_t layout = {cell, &survey, landscape_of(theme), cell_stream(x, z, 0)};
    cell->patch = cell->prop_count = cell->beam_count = 0;
    if (!survey.is_crowded) {
        decor_add_supports(cell, &survey, layout.landscape);
        for (int32_t i = 0; i < survey.step_count; i++)
            add_rows(&layout, &survey.steps[i]);
        fill_cell(&layout);
    }
    find_bounds(cell, survey.centre);
}
