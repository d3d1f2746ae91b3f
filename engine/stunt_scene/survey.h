/* What is already in and around one cell of a stunt track, for finding room there. */
#ifndef ENGINE_STUNT_SCENE_SURVEY_H
#define ENGINE_STUNT_SCENE_SURVEY_H

#include "engine/stunt/collision_query.h"
#include "engine/stunt/route.h"

enum {
    SURVEY_MARGIN = 64 * METRE, /* the route is known this far outside the cell */
    MAX_SURVEY_STEPS = 384,
};

typedef struct {
    vector_t from, to;
    route_mark_t mark;
} survey_step_t;

typedef struct {
    const world_t *world;
    uint16_t water_sides; /* of the theme */
    int32_t x, z;
    vector_t centre;
    bool has_tiles;
    bool is_crowded; /* more of the route is near than `steps` holds, so no place is safe */
    int32_t step_count;
    survey_step_t steps[MAX_SURVEY_STEPS];
} survey_t;

static inline vector_t survey_cell_centre(int32_t x, int32_t z)
{
    return (vector_t){x * CELL_LENGTH + CELL_LENGTH / 2, 0, z * CELL_LENGTH + CELL_LENGTH / 2};
}

/* The cell that an X or a Z is in, on the grid or off it. */
static inline int32_t survey_cell_index(length_t coordinate)
{
    return coordinate / CELL_LENGTH - (coordinate < 0);
}

void survey_cell(survey_t *survey, const world_t *world, uint16_t water_sides, int32_t x,
                 int32_t z);

bool survey_holds(const survey_t *survey, vector_t place);

/* The step that is nearest on a map, jumps included; or NULL if none is within `reach`. */
const survey_step_t *survey_nearest_step(const survey_t *survey, vector_t place, length_t reach);

/* Whether a car on the route could come within `reach` of a point. */
bool survey_is_near_route(const survey_t *survey, vector_t point, length_t reach);

/* Moves a place up or down onto whatever is uppermost there, and says what that is. */
surface_hit_t survey_ground(const survey_t *survey, vector_t *place);

/* Whether a square around a place has nothing built in it, up to some height above the place. */
bool survey_is_unbuilt(const survey_t *survey, vector_t place, length_t reach, length_t height);

/* A theme's water lies beyond the fence: on the left, to the west and north. */
bool survey_is_sea(const world_t *world, uint16_t water_sides, int32_t x, int32_t z);

#endif
