#include "engine/stunt_scene/survey.h"

#include "engine/art/catalogue.h"
#include "engine/art/theme.h"

enum { ABOVE_ALL = (MAX_LEVELS * LEVEL_METRES + MAX_MODEL_METRES + 8) * METRE };

static void add_steps(survey_t *survey, int32_t piece)
{
    enum { REACH = CELL_LENGTH / 2 + SURVEY_MARGIN };
    const world_t *world = survey->world;
    vector_t from = route_point(world, (route_mark_t){piece, 0}).at;
    for (int32_t step = 0; step < route_step_count(&world->pieces[piece]); step++) {
        const vector_t to = route_point(world, (route_mark_t){piece, step + 1}).at;
        const vector_t low = vector_sub(vector_least(from, to), survey->centre);
        const vector_t high = vector_sub(vector_most(from, to), survey->centre);
        if (max32(low.x, low.z) < REACH && min32(high.x, high.z) > -REACH) {
            survey->is_crowded = survey->step_count == MAX_SURVEY_STEPS;
            if (!survey->is_crowded)
                survey->steps[survey->step_count++] = (survey_step_t){from, to, {piece, step}};
        }
        from = to;
    }
}

void survey_cell(survey_t *survey, const world_t *world, uint16_t water_sides, int32_t x, int32_t z)
{
    survey->world = world;
    survey->water_sides = water_sides;
    survey->x = x;
    survey->z = z;
    survey->centre = survey_cell_centre(x, z);
    survey->step_count = 0;
    survey->is_crowded = false;
    tile_search_t search = world_search(world, survey->centre, 0);
    survey->has_tiles = x >= 0 && z >= 0 && world_next_tile(&search) != NULL;
    /* A jump belongs to the tile before its gap, which is one cell further off. */
    search = world_search(world, survey->centre, SURVEY_MARGIN + CELL_LENGTH);
    for (const tile_t *tile; (tile = world_next_tile(&search)) != NULL;) {
        for (uint16_t piece = tile->first_piece; piece != NO_PIECE;
             piece = world->pieces[piece].next_in_tile)
            add_steps(survey, piece);
    }
}

bool survey_holds(const survey_t *survey, vector_t place)
{
    const vector_t gap = vector_sub(place, survey->centre);
    return min32(gap.x, gap.z) >= -CELL_LENGTH / 2 && max32(gap.x, gap.z) < CELL_LENGTH / 2;
}

const survey_step_t *survey_nearest_step(const survey_t *survey, vector_t place, length_t reach)
{
    const survey_step_t *nearest = NULL;
    int64_t least = (int64_t)reach * reach;
    for (const survey_step_t *step = survey->steps; step < survey->steps + survey->step_count;
         step++) {
        const vector_t gap = vector_from_span(vector_level(vector_sub(place, step->from)),
                                              vector_level(vector_sub(step->to, step->from)));
        if (vector_product(gap, gap) < least) {
            least = vector_product(gap, gap);
            nearest = step;
        }
    }
    return nearest;
}

bool survey_is_near_route(const survey_t *survey, vector_t point, length_t reach)
{
    enum { JUMP_HALF_WIDTH = 9 * METRE };
    for (const survey_step_t *step = survey->steps; step < survey->steps + survey->step_count;
         step++) {
        const vector_t from = vector_sub(point, step->from);
        const vector_t span = vector_sub(step->to, step->from);
        /* A jump may go to any height. */
        const bool is_gap =
            step->mark.step == survey->world->pieces[step->mark.piece].points.count - 1;
        if (is_gap ? vector_is_within(vector_from_span(vector_level(from), vector_level(span)),
                                      max32(reach, JUMP_HALF_WIDTH))
                   : vector_is_within(vector_from_span(from, span), reach))
            return true;
    }
    return survey->is_crowded;
}

bool survey_is_sea(const world_t *world, uint16_t water_sides, int32_t x, int32_t z)
{
    return (water_sides & SIDE_LEFT && (x < 0 || z < 0)) ||
           (water_sides & SIDE_RIGHT && (x >= world->header->width || z >= world->header->depth));
}

surface_hit_t survey_ground(const survey_t *survey, vector_t *place)
{
    surface_hit_t hit;
    world_cast(&hit, survey->world, (vector_t){place->x, ABOVE_ALL, place->z},
               vector_negate(VECTOR_UP), ABOVE_ALL + METRE);
    place->y = ABOVE_ALL - hit.distance;
    if (survey_is_sea(survey->world, survey->water_sides, survey_cell_index(place->x),
                      survey_cell_index(place->z)))
        hit.surface = SURFACE_WATER;
    return hit;
}

/* A column of air, in a model's own units. */
typedef struct {
    vector_t foot;
    int32_t reach, height;
} air_column_t;

static bool meets_box(const air_column_t *column, vector_t low, vector_t high)
{
    const vector_t foot = column->foot;
    return low.x <= foot.x + column->reach && high.x >= foot.x - column->reach &&
           low.z <= foot.z + column->reach && high.z >= foot.z - column->reach &&
           low.y - foot.y <= column->height;
}

static bool meets_face(const air_column_t *column, const world_t *world, const tile_face_t *face)
{
    const vector_box_t box = tile_face_box(world, face);
    return !surface_is_land((surface_kind_t)face->surface) && meets_box(column, box.low, box.high);
}

static bool meets_model(const air_column_t *column, const world_t *world, const tile_model_t *model)
{
    for (size_t i = 0; i < model->clusters[MESH_FINE].count; i++) {
        const cluster_t *cluster = &world->clusters[model->clusters[MESH_FINE].first + i];
        if (!meets_box(column, vector_of(cluster->low), vector_of(cluster->high)))
            continue;
        for (size_t k = 0; k < cluster->face_count; k++) {
            if (meets_face(column, world, &world->faces[cluster->first_face + k]))
                return true;
        }
    }
    for (size_t i = 0; i < model->props.count; i++) {
        const tile_prop_t *prop = &world->props[model->props.first + i];
        const art_t *art = art_describe(prop->art);
        const int32_t half = CENTIMETRES(max32(art->half_width_cm, art->half_depth_cm)) /
                             MODEL_UNIT * prop->size_percent / 100;
        const vector_t corner = {half, 0, half};
        if (meets_box(column, vector_sub(vector_of(prop->at), corner),
                      vector_add(vector_of(prop->at), corner)))
            return true;
    }
    return false;
}

bool survey_is_unbuilt(const survey_t *survey, vector_t place, length_t reach, length_t height)
{
    const world_t *world = survey->world;
    tile_search_t search = world_search(world, place, reach);
    for (const tile_t *tile; (tile = world_next_tile(&search)) != NULL;) {
        const tile_model_t *model = &world->models[tile->model];
        const vector_t own =
            vector_turned(vector_sub(place, tile_origin(tile, model)), -tile->turns);
        const air_column_t column = {vector_times(own, 1, MODEL_UNIT), reach / MODEL_UNIT,
                                     height / MODEL_UNIT};
        if (meets_model(&column, world, model))
            return false;
    }
    return true;
}
