#include "engine/road_model/road_layout.h"

enum {
    HEADINGS_PER_TURN = 6588397, /* 2 pi CURVATURE_ONE */
    MAX_BRANCHES = 7,
    PLAIN_DEPTH = METRE / 4, /* under the lowest road */
};

static angle_t angle_of(int32_t heading)
{
    return scale_by(heading, TURN, HEADINGS_PER_TURN);
}

static vector_t direction_of(int32_t heading)
{
    return (vector_t){fixed_sin(angle_of(heading)), 0, -fixed_cos(angle_of(heading))};
}

static vector_t right_of(int32_t heading)
{
    return vector_cross(direction_of(heading), VECTOR_UP);
}

/* Along one segment, forward (1) or back (-1). It stays on its stage. */
static void step(station_t *station, const setup_t *setup, int32_t way)
{
    body_t middle = station->mark;
    middle.distance += way * SEGMENT_LENGTH / 2;
    const cross_section_t road = course_cross_section(setup, &middle);
    const int32_t turn = way * road.curvature * SEGMENT_METRES;
    station->place = vector_move(station->place, direction_of(station->heading + turn / 2),
                                 way * SEGMENT_LENGTH);
    station->place.y += way * road.slope * SEGMENT_METRES;
    station->heading += turn;
    station->mark.distance += way * SEGMENT_LENGTH;
    station->along += way * SEGMENT_LENGTH;
}

/* From the end of a stage to the start of the next, on one side of any fork. */
static station_t cross_join(station_t station, const setup_t *setup, int32_t side)
{
    station.mark.offset = side;
    course_pass_end(setup, &station.mark);
    station.place =
        vector_move(station.place, right_of(station.heading), side - station.mark.offset);
    station.mark.offset = 0;
    station.legs++;
    return station;
}

static void go_back_over_join(station_t *station, const setup_t *setup)
{
    const int32_t stage = station->mark.from_stage;
    const int32_t branch = station->mark.branch;
    station->mark =
        (body_t){stage, stage, .distance = course_end(setup, &setup->track.stages[stage])};
    station->legs--;
    const vector_t shift = vector_sub(cross_join(*station, setup, branch).place, station->place);
    station->place = vector_sub(station->place, shift);
}

/* Every frame on a stage measures from its start, so that the ground's grain stays still. */
static station_t find_first(const road_layout_t *layout, int32_t legs)
{
    const setup_t *setup = layout->setup;
    const body_t *body = &layout->body;
    station_t station = {
        {body->stage, body->from_stage, body->branch, .distance = course_entry(body)},
        legs,
        .along = course_entry(body) - body->distance};
    while (station.along + SEGMENT_LENGTH < -layout->range)
        step(&station, setup, 1);
    while (station.along > -layout->range && station.mark.distance > MIN_DISTANCE) {
        /* A state remembers only the stage before its own. */
        if (station.mark.distance == course_entry(&station.mark) && station.legs > 0 &&
            (station.legs == legs || setup->event.mode == MODE_TRIAL))
            go_back_over_join(&station, setup);
        step(&station, setup, -1);
    }
    return station;
}

static void add_stations(road_layout_t *layout, station_t first)
{
    const setup_t *setup = layout->setup;
    station_t branches[MAX_BRANCHES] = {first};
    layout->count = 0;
    for (int32_t i = 0, count = 1; i < count && layout->count < MAX_STATIONS; i++) {
        for (station_t station = branches[i]; !station.is_last; step(&station, setup, 1)) {
            const stage_t *stage = course_stage(setup, &station.mark);
            const bool is_at_end = station.mark.distance == course_end(setup, stage);
            const bool forks = is_at_end && course_forks(setup, stage);
            if (is_at_end && !forks)
                station = cross_join(station, setup, 0);
            for (int32_t side = -1; forks && side <= 1 && count < MAX_BRANCHES; side += 2)
                branches[count++] = cross_join(station, setup, side);
            station.right = right_of(station.heading);
            station.road = course_cross_section(setup, &station.mark);
            station.is_last =
                forks || station.along > layout->range || layout->count == MAX_STATIONS - 1;
            layout->stations[layout->count++] = station;
        }
    }
}

/* Puts the plain just under the lowest road. Hills sink into it toward the end of the range, so
 * that none comes out of nowhere. */
static void settle_on_plain(road_layout_t *layout)
{
    station_t *const end = layout->stations + layout->count;
    const length_t fade = layout->range / 2;
    length_t lowest = INT32_MAX;
    for (const station_t *station = layout->stations; station < end; station++)
        lowest = min32(lowest, station->place.y + max32(abs32(station->along) - fade, 0) / 2);
    for (station_t *station = layout->stations; station < end; station++) {
        station->relief =
            layout->has_hills
                ? fixed_smooth(fixed_share(layout->range - abs32(station->along), fade))
                : 0;
        station->place.y = scale_by(max32(station->place.y - lowest, 0), station->relief, ONE) +
                           (layout->has_hills ? PLAIN_DEPTH : 0);
    }
}

/* Land reaches out to where another part of the road is as near, and meets that part's land at
 * their mean height. So it never folds over itself in a bend, nor buries a lower road. */
static void measure_land(const road_layout_t *layout, station_t *station, int32_t side)
{
    const length_t plain_y = layout->has_hills ? PLAIN_DEPTH : 0;
    roadside_land_t *land = &station->sides[side > 0];
    const vector_t from = land->middle;
    land->width = layout->range;
    land->rim_y = plain_y;
    /* Every other station is enough, so long as each frame takes the same ones. */
    for (const station_t *other = layout->stations; other < layout->stations + layout->count;
         other++) {
        if (other->mark.distance % (2 * SEGMENT_LENGTH) != 0)
            continue;
        const vector_t to = other->sides[side > 0].middle;
        const vector_t gap = vector_level(vector_sub(to, from));
        const int64_t across = 2 * (int64_t)side * vector_dot(gap, station->right);
        if (across > METRE / 8 && vector_product(gap, gap) < across * land->width) {
            land->width = (length_t)(vector_product(gap, gap) / across);
            land->rim_y = (from.y + to.y) / 2;
        }
    }
    const length_t least = station->road.half_width + KERB_WIDTH + SHOULDER_WIDTH;
    land->width = max32(land->width, least);
    land->level = clamp32(land->width * 2 / 3, least, LEVEL_LAND);
    land->rim_y = fixed_mix(land->rim_y, plain_y,
                            fixed_share(land->width - LEVEL_LAND, layout->range - LEVEL_LAND));
}

void road_layout_trace(road_layout_t *layout, int32_t legs)
{
    add_stations(layout, find_first(layout, legs));
    settle_on_plain(layout);
    station_t *const end = layout->stations + layout->count;
    for (int32_t side = -1; side <= 1; side += 2) {
        for (station_t *station = layout->stations; station < end; station++)
            station->sides[side > 0].middle =
                vector_move(station->place, station->right, side * station->road.split);
        for (station_t *station = layout->stations; station < end; station++)
            measure_land(layout, station, side);
    }
}

road_pose_t road_layout_pose(const station_t *station, length_t past, length_t offset)
{
    const ratio_t share = past / SEGMENT_METRES;
    const int32_t turn = scale_by(station[1].heading - station->heading, share, ONE);
    const int32_t heading = station->heading + turn;
    vector_t place = vector_move(station->place, direction_of(heading - turn / 2), past);
    place.y += scale_by(station[1].place.y - station->place.y, share, ONE);
    vector_t ahead = direction_of(heading);
    ahead.y =
        fixed_mul(fixed_mix(station->road.slope, station[1].road.slope, share), station->relief);
    return (road_pose_t){vector_move(place, right_of(heading), offset),
                         basis_facing(ahead, VECTOR_UP), angle_of(heading)};
}

const station_t *road_layout_find(const road_layout_t *layout, const body_t *body)
{
    const length_t distance = course_segment_index(body->distance) * SEGMENT_LENGTH;
    const station_t *found = NULL;
    for (const station_t *station = layout->stations; station < layout->stations + layout->count;
         station++) {
        /* A short lap is laid out more than once. */
        if (station->mark.distance == distance && station->mark.stage == body->stage &&
            !station->is_last && (distance >= 0 || station->mark.branch == body->branch) &&
            (found == NULL || abs32(station->along) < abs32(found->along)))
            found = station;
    }
    return found;
}

length_t road_layout_height(const road_layout_t *layout, vector_t place)
{
    int64_t least = INT64_MAX;
    length_t height = 0;
    for (const station_t *station = layout->stations; station < layout->stations + layout->count;
         station++) {
        if (station->is_last)
            continue;
        const length_t past =
            vector_dot(vector_sub(place, station->place), direction_of(station->heading));
        const vector_t nearest =
            vector_mix(station->place, station[1].place, fixed_share(past, SEGMENT_LENGTH));
        const vector_t gap = vector_level(vector_sub(place, nearest));
        if (vector_product(gap, gap) < least) {
            least = vector_product(gap, gap);
            height = nearest.y;
        }
    }
    return height;
}

int32_t road_layout_order(const road_layout_t *layout, uint16_t order[MAX_STATIONS])
{
    const station_t *stations = layout->stations;
    int32_t count = 0;
    for (int32_t i = 0; i < layout->count; i++) {
        if (stations[i].is_last)
            continue;
        int32_t at = count++;
        for (; at > 0 && abs32(stations[order[at - 1]].along) > abs32(stations[i].along); at--)
            order[at] = order[at - 1];
        order[at] = (uint16_t)i;
    }
    return count;
}
