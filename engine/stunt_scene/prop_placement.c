/* One piece of decor: which way it faces, how far it reaches and from how far off it shows. */
#include "engine/art/mesh.h"
#include "engine/math/rotation.h"
#include "engine/stunt_scene/decor_layout.h"

length_t decor_prop_spread(const decor_prop_t *prop)
{
    const art_t *art = art_describe(prop->art);
    const int32_t cm = max32(art->shadow_cm, max32(art->half_width_cm, art->half_depth_cm));
    return (CENTIMETRES(cm) + (art->role == ROLE_SPAN ? ART_SPAN_METRES * METRE : 0)) / 100 *
           prop->size_percent;
}

length_t decor_prop_radius(const decor_prop_t *prop)
{
    return meshes[prop->art].radius / 100 * prop->size_percent;
}

decor_prop_t decor_prop(prop_choice_t choice, vector_t place, vector_t direction)
{
    enum { RANGE_IN_RADII = 36, LEAST_RANGE = 170 * METRE };
    const angle_t bearing = vector_bearing(direction);
    decor_prop_t prop = {place,
                         {0, ONE, 0},
                         (int16_t)fixed_sin(bearing),
                         (int16_t)fixed_cos(bearing),
                         choice.size_percent,
                         .art = (uint8_t)choice.art};
    const length_t range = RANGE_IN_RADII * decor_prop_radius(&prop);
    prop.range_metres = (uint16_t)(clamp32(range, LEAST_RANGE, MOST_DECOR_RANGE) / METRE);
    return prop;
}
