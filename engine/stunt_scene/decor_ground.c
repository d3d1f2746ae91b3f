/* Fields, clearings and the sea, as facets on the plain. */
#include "engine/math/random.h"
#include "engine/stunt_scene/decor_view.h"

static void add_on_plain(const decor_viewer_t *viewer, const vector_t corners[4],
                         surface_kind_t surface, colour_t colour)
{
    facet_t facet = {.normal = viewer->up,
                     .colour = colour,
                     .brightness = ONE,
                     .surface = (uint8_t)surface,
                     .layer = LAYER_LAND,
                     .is_level = true,
                     .is_on_plain = true};
    for (size_t i = 0; i < 4; i++)
        facet.corners[i] = stunt_scene_view(viewer->scene->stunt, corners[i]);
    stunt_scene_add_facet(viewer->scene, &facet);
}

/* A square with rows, which merge into one colour before they are dropped. */
static void add_field(const decor_viewer_t *viewer, vector_t centre, colour_t colour,
                      length_t distance, uint32_t chance)
{
    enum { HALF = 29 * METRE, ROWS = 7 };
    const ratio_t contrast =
        fixed_mul(distance_fade(distance, viewer->scene->detail->fine_range), PERCENT(7));
    const int32_t rows = contrast > 0 ? ROWS : 1;
    for (int32_t row = 0; row < rows; row++) {
        const length_t left = 2 * HALF * row / rows - HALF;
        const length_t right = 2 * HALF * (row + 1) / rows - HALF;
        vector_t corners[4] = {
            {left, 0, -HALF}, {right, 0, -HALF}, {right, 0, HALF}, {left, 0, HALF}};
        for (size_t i = 0; i < 4; i++)
            corners[i] = vector_add(centre, vector_turned(corners[i], (int32_t)(chance % 2)));
        add_on_plain(viewer, corners, SURFACE_GRASS,
                     colour_shade(colour, ONE + (row % 2 != 0 ? -contrast : contrast / 2)));
    }
}

/* An uneven octagon. */
static void add_clearing(const decor_viewer_t *viewer, vector_t centre, colour_t colour,
                         uint32_t chance)
{
    vector_t outline[8];
    for (int32_t i = 0; i < 8; i++) {
        const angle_t bearing = i * (TURN / 8) + (angle_t)(chance >> 3 * i & 7) * (TURN / 90);
        const length_t reach = (22 + (int32_t)(chance >> 29)) * METRE;
        outline[i] = vector_add(centre, (vector_t){fixed_scale(reach, fixed_sin(bearing)), 0,
                                                   fixed_scale(30 * METRE, fixed_cos(bearing))});
    }
    for (size_t i = 0; i < 3; i++)
        add_on_plain(viewer,
                     (vector_t[]){outline[i], outline[i + 1], outline[6 - i], outline[7 - i]},
                     SURFACE_GRASS, colour);
}

void decor_show_patch(const decor_viewer_t *viewer, colour_t own_colour, vector_t centre)
{
    const stunt_scene_t *stunt = viewer->scene->stunt;
    const vector_t gap = vector_sub(centre, stunt->eye);
    /* A machine with no fine meshes has no colours to spare either. */
    if (viewer->scene->detail->fine_range == 0 || !vector_is_within(gap, viewer->range))
        return;
    const length_t distance = vector_length(gap);
    const colour_t colour =
        colour_mix(stunt->plain_colour, own_colour, distance_fade(distance, viewer->range));
    const uint32_t chance =
        random_stream((uint32_t)(centre.x / METRE), (uint32_t)(centre.z / METRE));
    if (viewer->landscape->is_farmed)
        add_field(viewer, centre, colour, distance, chance);
    else
        add_clearing(viewer, centre, colour, chance);
}

static void add_water(const decor_viewer_t *viewer, vector_t low, vector_t high)
{
    if (low.x < high.x && low.z < high.z)
        add_on_plain(viewer, (vector_t[]){low, {high.x, 0, low.z}, high, {low.x, 0, high.z}},
                     SURFACE_WATER, theme_colour(viewer->theme, THEME_WATER));
}

/* It is what survey_is_sea says, out to where the haze has taken over. */
void decor_show_sea(const decor_viewer_t *viewer)
{
    const stunt_scene_t *stunt = viewer->scene->stunt;
    const vector_t reach = {2 * stunt->range, 0, 2 * stunt->range};
    const vector_t low = vector_sub(vector_level(stunt->eye), reach);
    const vector_t high = vector_add(vector_level(stunt->eye), reach);
    const vector_t fence = {viewer->world->header->width * CELL_LENGTH, 0,
                            viewer->world->header->depth * CELL_LENGTH};
    const uint16_t sides = viewer->theme->water_sides;
    const vector_t first = sides & SIDE_LEFT ? vector_most(low, (vector_t){0}) : low;
    const vector_t last = sides & SIDE_RIGHT ? vector_least(high, fence) : high;
    add_water(viewer, low, (vector_t){first.x, 0, high.z});
    add_water(viewer, (vector_t){last.x, 0, low.z}, high);
    add_water(viewer, (vector_t){first.x, 0, low.z}, (vector_t){last.x, 0, first.z});
    add_water(viewer, (vector_t){first.x, 0, last.z}, (vector_t){last.x, 0, high.z});
}
