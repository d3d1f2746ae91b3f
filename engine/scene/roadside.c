/* The scenery in a scene. */
#include "engine/art/catalogue.h"
#include "engine/road/scenery.h"
#include "engine/road/vehicle.h"
#include "engine/scene/parts.h"

enum { NEAREST_PROP = -6 * METRE };

/* The scenery on one side of one road, from one station. */
typedef struct {
    const ribbon_t *ribbon;
    const shot_t *shot;
    int32_t station, road;
} verge_t;

static int32_t banner_for(const verge_t *verge)
{
    const station_t *station = &verge->ribbon->stations[verge->station];
    const body_t *mark = &station->marks[verge->road];
    const event_t *event = &verge->shot->setup->event;
    const road_car_t *car = &verge->shot->before->road.cars[verge->shot->car];
    /* Between two ticks, the car may have left the stage that its state is on. */
    const bool has_moved_on = verge->ribbon->body.distance < car->body.distance;
    const int32_t legs = car->handling.legs + has_moved_on + station->legs;
    if (legs == 0)
        return ART_START_BANNER;
    if (event->mode == MODE_TRIAL)
        return legs == event->laps ? ART_GOAL_BANNER : ART_START_BANNER;
    return mark->stage == mark->from_stage ? ART_GOAL_BANNER : ART_CHECKPOINT_BANNER;
}

static void add_span(const verge_t *verge, const prop_t *prop, int32_t art, length_t z)
{
    const detail_t *detail = verge->ribbon->scene->detail;
    const spot_t spot = ribbon_spot(verge->ribbon, z);
    sprite_t *sprite =
        ribbon_add_sprite(verge->ribbon, art, spot.road_x[verge->road], z, verge->road);
    if (sprite == NULL)
        return;
    const length_t half_span = spot.half_width[verge->road] + prop->reach;
    sprite->scale[0] = half_span / ART_SPAN_METRES;
    sprite->scale[1] = sprite->scale[2] = PERCENT(prop->row->size_percent);
    sprite->opacity = fixed_mul(sprite->opacity, distance_fade(z, detail->scenery_range));
    /* It is in front of whatever stands beyond its legs, and behind what has not reached it. */
    sprite->order = z + half_span;
    if (art == prop->row->art && detail->shadow_range != 0)
        ribbon_add_shadow(verge->ribbon, sprite, ART_SQUARE_SHADOW, half_span,
                          prop->row->half_depth * TRACK_UNIT + METRE);
}

static void vary(sprite_t *sprite, const prop_t *prop)
{
    static const colour_t paints[] = {0xF03A3A, 0xFFC828, 0xFF5AB4, 0x28C8E0, 0xFF8428, 0x9A5AF0};
    const art_t *art = art_describe(sprite->art);
    const ratio_t size = PERCENT(prop->row->size_percent);
    /* Flowers come in fields, not one bed at a time. */
    const int32_t pick = sprite->art == ART_FLOWERS
                             ? (prop->distance - MIN_DISTANCE) / (64 * METRE) +
                                   prop->row->offset / 512 + prop->side + 1
                             : prop->chance;
    sprite->paint = paints[(size_t)pick % COUNT_OF(paints)];
    sprite->scale[0] = art->role == ROLE_SIGN ? size : toward(prop->side, size);
    sprite->scale[1] = size;
    sprite->scale[2] = prop->row->collider == COLLIDER_BARRIER ? ONE : size;
    if (art->role == ROLE_PLANT) {
        sprite->scale[1] = fixed_scale(size, PERCENT(82) + prop->chance / 3);
        sprite->yaw = (prop->chance % 128 - 64) * DEGREES(1);
    } else if (sprite->art == ART_TOWER || sprite->art == ART_BALLOON) {
        sprite->scale[1] = fixed_scale(size, PERCENT(75) + prop->chance / 2);
    }
}

/* How far off a prop can be seen; 0 if never. What a car can hit is always shown in the end. */
static length_t range_of(const verge_t *verge, const prop_t *prop)
{
    enum { CLOSE_PERIOD = 3 };
    const detail_t *detail = verge->ribbon->scene->detail;
    const scenery_row_t *row = prop->row;
    const stage_t *stage = course_stage(
        verge->ribbon->setup, &verge->ribbon->stations[verge->station].marks[verge->road]);
    const bool is_distant =
        prop->reach > (stage->verge + row->half_width) * TRACK_UNIT + 2 * CAR_HALF_WIDTH;
    if (is_distant && row->period <= 4 * CLOSE_PERIOD &&
        (prop->chance >> 10 & (detail->distant_one_in - 1)) != 0)
        return 0;
    const bool is_small = row->collider == COLLIDER_SOFT || row->collider == COLLIDER_BARRIER;
    const bool is_odd =
        row->period <= CLOSE_PERIOD &&
        (remainder16((uint16_t)((prop->distance - MIN_DISTANCE) / SEGMENT_LENGTH),
                     (uint16_t)(2 * row->period)) < row->period) == (prop->side > 0);
    return is_small || is_odd ? detail->minor_range : detail->scenery_range;
}

static void add_prop(const verge_t *verge, const prop_t *prop)
{
    const ribbon_t *ribbon = verge->ribbon;
    const slice_t *slice = &ribbon->scene->slices[verge->station];
    const length_t z =
        slice->z + prop->distance - ribbon->stations[verge->station].marks[verge->road].distance;
    const int32_t art = prop->row->art;
    const bool is_aground =
        art == ART_BOAT && slice->roads[verge->road].shores[prop->side > 0] > prop->reach;
    const length_t range = range_of(verge, prop);
    if (range == 0 || z < NEAREST_PROP || z >= range || is_aground || art >= ART_COUNT)
        return;
    if (prop->row->sides == 0 && art != ART_FORK_SIGN) {
        if (prop->side > 0 && art == ART_GANTRY)
            add_span(verge, prop, banner_for(verge), z);
        if (prop->side > 0)
            add_span(verge, prop, art, z);
        return;
    }
    const spot_t spot = ribbon_spot(ribbon, z);
    const length_t x =
        spot.road_x[verge->road] + toward(prop->side, spot.half_width[verge->road] + prop->reach);
    /* What would stand on the other branch's side of the wedge is left out. */
    const bool is_inner = prop->side != 2 * verge->road - 1;
    const bool is_across = is_inner && abs32(x - spot.road_x[verge->road]) >
                                           abs32(spot.road_x[1] - spot.road_x[0]) / 2;
    sprite_t *sprite = ribbon_add_sprite(ribbon, art, x, z, verge->road);
    if (sprite == NULL)
        return;
    vary(sprite, prop);
    sprite->opacity = fixed_mul(sprite->opacity, distance_fade(z, range));
    if (is_across && prop->reach > course_stage(ribbon->setup, &ribbon->body)->verge * TRACK_UNIT)
        sprite->opacity =
            fixed_mul(sprite->opacity, ONE - ribbon->scene->presence[1 - verge->road]);
    const length_t shadow =
        CENTIMETRES(art_describe(art)->shadow_cm) / 100 * prop->row->size_percent;
    const length_t shadow_range = ribbon->scene->detail->shadow_range;
    if (shadow != 0 && shadow_range != 0 && z < shadow_range) {
        sprite_t caster = *sprite;
        caster.x += shadow / 3;
        caster.opacity =
            fixed_mul(sprite->opacity, fixed_share(shadow_range - z, shadow_range / 2));
        ribbon_add_shadow(ribbon, &caster, ART_ROUND_SHADOW, shadow * 5 / 4, shadow);
    }
}

static void add_segment(const ribbon_t *ribbon, const shot_t *shot, int32_t station, int32_t index)
{
    const body_t *marks = ribbon->stations[station].marks;
    const bool has_parted = marks[0].stage != marks[1].stage;
    for (int32_t i = 0; i < 4; i++) {
        const verge_t verge = {ribbon, shot, station, i / 2};
        const int32_t side = i % 2 * 2 - 1;
        const body_t *mark = &marks[verge.road];

        /* Behind a line, only the grid and a fork have scenery of their own. */
        const bool is_bare =
            index < 0 && mark->branch == 0 && shot->before->road.cars[shot->car].handling.legs > 0;
        if (is_bare || (!has_parted && side != 2 * verge.road - 1))
            continue;
        prop_t props[MAX_PROPS_PER_SIDE];
        const int32_t count = scenery_beside(props, shot->setup, mark, index, side,
                                             &(scenery_filter_t){.furthest_offset = INT32_MAX});
        for (int32_t k = 0; k < count; k++)
            add_prop(&verge, &props[k]);
    }
}

void scene_add_roadside(const ribbon_t *ribbon, const shot_t *shot)
{
    const scene_t *scene = ribbon->scene;
    for (int32_t i = 0;
         i + 1 < scene->slice_count && scene->slices[i].z < scene->detail->scenery_range; i++) {
        /* The segments that begin between this slice and the next, and the one under the first. */
        const length_t from = ribbon->stations[i].marks[0].distance;
        const length_t to = from + scene->slices[i + 1].z - scene->slices[i].z;
        for (int32_t index = course_segment_index(i == 0 ? from : from + SEGMENT_LENGTH - 1);
             index * SEGMENT_LENGTH < to; index++)
            add_segment(ribbon, shot, i, index);
    }
}
