/* The scenery in a scene. */
#include "engine/road/vehicle_specs.h"
#include "engine/road_scene/road_scene.h"

enum { NEAREST_PROP = -6 * METRE };

/* The scenery beside one road, from one slice. */
typedef struct {
    const road_strip_t *strip;
    const frame_spec_t *spec;
    int32_t slice, road;
    const body_t *mark;
    length_t to_z;        /* added to a distance on the mark's stage */
    int32_t reachable;    /* how far from the road a car can touch, in track units */
    uint16_t full_sides;  /* those that show what the spacing leaves out */
    bool wants_landmarks; /* and nothing else; otherwise, all else */
    length_t edges[2];    /* the least that each edge of the road is out to its own side */
} verge_t;

static int32_t banner_for(const verge_t *verge)
{
    const slice_origin_t *origin = &verge->strip->slice_origins[verge->slice];
    const event_t *event = &verge->spec->setup->event;
    const road_car_t *car = &verge->spec->before->road.cars[verge->spec->car];
    /* Between two ticks, the car may have left the stage that its state is on. */
    const bool has_moved_on = verge->strip->body.distance < car->body.distance;
    return road_banner_at(event, verge->mark, car->handling.legs + has_moved_on + origin->legs);
}

static ratio_t size_of(const scenery_row_t *row)
{
    return shift_down(mul16(row->size_percent, 128 * ONE / 100), 7);
}

static void add_span(const verge_t *verge, const prop_t *prop, int32_t art, length_t z)
{
    const detail_t *detail = verge->strip->scene->detail;
    const road_point_t point = road_strip_point(verge->strip, verge->slice, z, verge->road);
    sprite_t *sprite = road_strip_add_sprite(verge->strip, art, point.road_x, &point);
    if (sprite == NULL)
        return;
    const length_t half_span = point.half_width + prop->reach;
    sprite->scale[0] = half_span / ART_SPAN_METRES;
    sprite->scale[1] = sprite->scale[2] = size_of(prop->row);
    sprite->opacity = fixed_mul(sprite->opacity, distance_fade(z, detail->scenery_range));
    /* It is in front of whatever stands beyond its legs, and behind what has not reached it. */
    sprite->order = z + half_span;
    if (art == prop->row->art && detail->shadow_range != 0)
        road_strip_add_shadow(verge->strip, sprite, ART_SQUARE_SHADOW, half_span,
                              prop->row->half_depth * TRACK_UNIT + METRE);
}

void scene_style_prop(sprite_t *sprite, const track_t *track, const prop_t *prop)
{
    static const colour_t paints[] = {0xF03A3A, 0xFFC828, 0xFF5AB4, 0x28C8E0, 0xFF8428, 0x9A5AF0};
    const art_t *art = track_art(track, sprite->art);
    const ratio_t size = size_of(prop->row);
    /* Flowers come in fields, not one bed at a time. */
    const int32_t pick = sprite->art == ART_FLOWERS
                             ? (prop->distance - MIN_DISTANCE) / (64 * METRE) +
                                   prop->row->offset / 512 + prop->side + 1
                             : prop->chance;
    sprite->paint = paints[remainder16((uint16_t)pick, COUNT_OF(paints))];
    sprite->scale[0] = art->role == ROLE_SIGN ? size : toward(prop->side, size);
    sprite->scale[1] = size;
    sprite->scale[2] = prop->row->collider == COLLIDER_BARRIER ? ONE : size;
    if (art->role == ROLE_PLANT) {
        sprite->scale[1] =
            fixed_scale(size, PERCENT(84) + (prop->chance >> 2) + (prop->chance >> 4));
        sprite->yaw = mul16((prop->chance & 127) - 64, DEGREES(1));
    } else if (sprite->art == ART_TOWER || sprite->art == ART_BALLOON) {
        sprite->scale[1] = fixed_scale(size, PERCENT(75) + prop->chance / 2);
    }
}

/* How far off a row's object can be seen; 0 if never. What a car can hit always shows at last. */
static length_t range_of(const verge_t *verge, const scenery_row_t *row, int32_t index,
                         int32_t side)
{
    const detail_t *detail = verge->strip->scene->detail;
    const bool is_distant = row->offset > verge->reachable;
    if (scenery_is_spaced(row, index, is_distant ? detail->distant_spacing : detail->spacing))
        return scenery_is_small(row) ? detail->minor_range : detail->scenery_range;
    return !is_distant && (verge->full_sides & scenery_side_bit(side)) != 0 ? detail->minor_range
                                                                            : 0;
}

/* `clearance` is from the camera's line out to the near side of an object's collider. */
static bool is_off_to_the_side(const scenery_row_t *row, length_t clearance, length_t z)
{
    const length_t overhang =
        row->half_width * TRACK_UNIT + (scenery_is_small(row) ? 1 : 4) * METRE;
    return clearance - overhang > z - shift_down(z, 2) - shift_down(z, 4);
}

/* A quick test before an object is placed: true only if it is off its side of the picture. */
static bool is_surely_off(const verge_t *verge, const scenery_row_t *row, length_t z, int32_t side)
{
    return row->sides != 0 &&
           is_off_to_the_side(row, verge->edges[side > 0] + row->offset * TRACK_UNIT,
                              row->spread != 0 ? z + SEGMENT_LENGTH : z);
}

/* Whether it would stand on the other branch's side of the wedge. */
static bool is_across(const verge_t *verge, const prop_t *prop, const road_point_t *point)
{
    const road_strip_t *strip = verge->strip;
    return prop->side != 2 * verge->road - 1 &&
           prop->reach > course_stage(strip->setup, &strip->body)->verge * TRACK_UNIT &&
           2 * (point->half_width + prop->reach) >
               abs32(road_strip_point(strip, point->slice, point->z, 1 - point->road).road_x -
                     point->road_x);
}

static void add_shadow(const road_strip_t *strip, const sprite_t *sprite, const scenery_row_t *row)
{
    const length_t range = strip->scene->detail->shadow_range;
    const length_t radius =
        CENTIMETRES(track_art(&strip->setup->track, row->art)->shadow_cm) / 100 * row->size_percent;
    if (radius == 0)
        return;
    sprite_t caster = *sprite;
    caster.x += radius / 3;
    caster.opacity = fixed_mul(sprite->opacity, fixed_share(range - sprite->z, range / 2));
    road_strip_add_shadow(strip, &caster, ART_ROUND_SHADOW, radius * 5 / 4, radius);
}

static void add_prop(const verge_t *verge, const prop_t *prop, length_t range)
{
    const road_strip_t *strip = verge->strip;
    const scene_t *scene = strip->scene;
    const length_t z = prop->distance + verge->to_z;
    const int32_t art = prop->row->art;
    const bool is_aground =
        art == ART_BOAT &&
        scene->slices[verge->slice].roads[verge->road].shores[prop->side > 0] > prop->reach;
    if (z < NEAREST_PROP || z >= range || is_aground || !track_has_art(&strip->setup->track, art))
        return;
    if (prop->row->sides == 0 && art != ART_FORK_SIGN) {
        if (prop->side > 0 && art == ART_GANTRY)
            add_span(verge, prop, banner_for(verge), z);
        if (prop->side > 0)
            add_span(verge, prop, art, z);
        return;
    }
    const road_point_t point = road_strip_point(strip, verge->slice, z, verge->road);
    const length_t x = point.road_x + toward(prop->side, point.half_width + prop->reach);
    if (scene->detail->is_narrow &&
        is_off_to_the_side(prop->row, abs32(x) - prop->row->half_width * TRACK_UNIT, z))
        return;
    sprite_t *sprite = road_strip_add_sprite(strip, art, x, &point);
    if (sprite == NULL)
        return;
    scene_style_prop(sprite, &strip->setup->track, prop);
    sprite->opacity = fixed_mul(sprite->opacity, distance_fade(z, range));
    if (is_across(verge, prop, &point))
        sprite->opacity = fixed_mul(sprite->opacity, ONE - scene->presence[1 - verge->road]);
    if (scene->detail->shadow_range != 0 && z < scene->detail->shadow_range)
        add_shadow(strip, sprite, prop->row);
}

/* Before a fork has parted the roads are one, and each has its own side of it. */
static void add_segment(verge_t *verge, int32_t index, bool has_parted)
{
    const detail_t *detail = verge->strip->scene->detail;
    const frame_spec_t *spec = verge->spec;
    /* Behind a line, only the grid and a fork have scenery of their own. */
    if (index < 0 && verge->mark->branch == 0 &&
        spec->before->road.cars[spec->car].handling.legs > 0)
        return;
    const length_t z = index * SEGMENT_LENGTH + verge->to_z;
    const bool is_far = z >= detail->minor_range;
    const scenery_filter_t filter = {
        SIDE_BOTH, is_far || verge->full_sides == 0 ? detail->spacing : 1, is_far, INT32_MAX, 0};
    scenery_match_t matches[MAX_SCENERY_MATCHES];
    const scenery_match_t *end =
        matches + scenery_beside(matches, spec->setup, verge->mark, index, &filter);
    for (const scenery_match_t *match = matches; match < end; match++) {
        if ((match->row->period == PERIOD_OF_LANDMARK) != verge->wants_landmarks)
            continue;
        for (int32_t side = -1; side <= 1; side += 2) {
            const length_t range = match->sides & scenery_side_bit(side)
                                       ? range_of(verge, match->row, index, side)
                                       : 0;
            if (range <= max32(z, 0) ||
                (detail->is_narrow && is_surely_off(verge, match->row, z, side)))
                continue;
            const prop_t prop = scenery_place(match->row, index, side);
            verge->road = has_parted ? verge->road : side > 0;
            add_prop(verge, &prop, range);
        }
    }
}

static uint16_t full_sides_of(const road_strip_t *strip)
{
    if (!strip->scene->detail->shows_rest_off_road_only)
        return SIDE_BOTH;
    const cross_section_t road = course_cross_section(strip->setup, &strip->body);
    return abs32(strip->body.offset) > road.split + road.half_width
               ? scenery_side_bit(strip->body.offset)
               : 0;
}

static length_t least_edge(const slice_t *slice, int32_t road, int32_t side)
{
    const road_span_t *near = &slice[0].roads[road];
    const road_span_t *far = &slice[1].roads[road];
    return min32(toward(side, near->x) + near->half_width, toward(side, far->x) + far->half_width);
}

static void add_verges(const road_strip_t *strip, const frame_spec_t *spec, uint16_t full_sides,
                       bool wants_landmarks)
{
    const scene_t *scene = strip->scene;
    const slice_origin_t *origin = strip->slice_origins;
    const slice_t *slice = scene->slices;
    for (int32_t i = 0; i + 1 < scene->slice_count && slice->z < scene->detail->scenery_range &&
                        scene->sprites_left_out == 0;
         i++, origin++, slice++) {
        const bool has_parted = origin->marks[0].stage != origin->marks[1].stage;
        /* The segments that begin between this slice and the next, and the one under the first. */
        const length_t from = origin->marks[0].distance;
        const length_t to = from + slice[1].z - slice->z;
        if (wants_landmarks && from >= SEGMENT_LENGTH)
            continue;
        for (int32_t road = 0; road <= has_parted; road++) {
            const body_t *mark = &origin->marks[road];
            verge_t verge = {strip,
                             spec,
                             i,
                             road,
                             mark,
                             slice->z - mark->distance,
                             course_stage(spec->setup, mark)->verge +
                                 2 * CAR_HALF_WIDTH / TRACK_UNIT,
                             full_sides,
                             wants_landmarks,
                             {least_edge(slice, has_parted ? road : 0, -1),
                              least_edge(slice, has_parted ? road : 1, 1)}};
            for (int32_t index = course_segment_index(i == 0 ? from : from + SEGMENT_LENGTH - 1);
                 index * SEGMENT_LENGTH < to; index++) {
                if (!wants_landmarks || index == 0 || index == NOSE_SEGMENT)
                    add_segment(&verge, index, has_parted);
            }
        }
    }
}

void scene_add_roadside(const road_strip_t *strip, const frame_spec_t *spec)
{
    /* Landmarks come first, so that there is room for them. */
    const uint16_t full_sides = full_sides_of(strip);
    add_verges(strip, spec, full_sides, true);
    scene_t *scene = strip->scene;
    const int32_t limit = detail_scenery_limit(scene->detail) -
                          fixed_mul(scene->forked_slices, scene->detail->fork_sprite_cost);
    scene->sprite_capacity = max32(scene->sprite_count, limit);
    add_verges(strip, spec, full_sides, false);
}
