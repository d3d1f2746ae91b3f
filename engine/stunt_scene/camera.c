/* Where the camera is on a stunt track. Like the road's, it remembers nothing. */
#include "engine/stunt/collision_query.h"
#include "engine/stunt/lap_progress.h"
#include "engine/stunt_scene/build.h"
#include "engine/stunt_scene/free_camera.h"

enum {
    FOCAL_LENGTH = PERCENT(100),
    MOST_ZOOM = PERCENT(500),
    CLOSE_CAMERA = 16 * METRE,
    SIGHT_LINES = 7,
};

static const struct {
    length_t back, height; /* from the centre of mass */
    ratio_t horizon;
} mounts[VIEW_TV] = {
    [VIEW_CHASE] = {CENTIMETRES(740), CENTIMETRES(215), PERCENT(45)},
    [VIEW_RAISED] = {CENTIMETRES(1350), CENTIMETRES(540), PERCENT(33)},
    [VIEW_COCKPIT] = {0, CENTIMETRES(70), PERCENT(46)},
};

/* As far toward a place as a camera can go without passing through anything. */
static vector_t reach_toward(const world_t *world, vector_t from, vector_t to)
{
    const vector_t direction = vector_unit(vector_sub(to, from));
    surface_hit_t hit;
    if (!world_cast(&hit, world, from, direction,
                    vector_length(vector_sub(to, from)) + CAMERA_CLEARANCE))
        return to;
    return vector_move(from, direction, max32(hit.distance - CAMERA_CLEARANCE, 0));
}

static void follow(scene_t *scene, const world_t *world, const car_placement_t *car, view_t view)
{
    stunt_scene_t *stunt = scene->stunt;
    stunt->camera = view == VIEW_COCKPIT ? car->basis : car->gaze;
    scene->horizon = mounts[view].horizon;
    const vector_t head = vector_move(car->place, car->basis.up, CENTIMETRES(40));
    const vector_t eye = vector_add(
        car->place,
        basis_to_world(&stunt->camera, (vector_t){0, mounts[view].height, -mounts[view].back}));
    stunt->eye = view == VIEW_COCKPIT ? eye : reach_toward(world, head, eye);
}

/* How far past what a level camera can follow from behind. */
static ratio_t tilt_of(const basis_t *gaze)
{
    return fixed_smooth(max32(fixed_share(PERCENT(82) - gaze->up.y, PERCENT(60)),
                              fixed_share(-gaze->ahead.y - PERCENT(44), PERCENT(24))));
}

/* From one end of the car's piece of track to the other. */
static vector_t chord_of(const frame_spec_t *spec)
{
    const world_t *world = &spec->setup->track.world;
    const int32_t piece = spec->before->stunt.cars[spec->car].route.piece;
    return vector_unit(vector_sub(
        route_point(world, (route_mark_t){piece, world->pieces[piece].points.count - 1}).at,
        route_point(world, (route_mark_t){piece, 0}).at));
}

/* For a model that cannot tilt. As the car turns over, the camera moves out beside its piece. */
static void follow_level(scene_t *scene, const frame_spec_t *spec, const car_placement_t *car,
                         view_t view, ratio_t tilt)
{
    const vector_t chord = chord_of(spec);
    const vector_t aslant = vector_move(chord, vector_cross(chord, VECTOR_UP), PERCENT(70));
    const vector_t ahead = vector_mix(car->gaze.ahead, aslant, tilt);
    stunt_scene_t *stunt = scene->stunt;
    stunt->camera = basis_facing(vector_level(ahead), VECTOR_UP);
    /* Downhill it stays over the road behind, and the horizon rises to keep the car in place. */
    const length_t back = mounts[view].back + fixed_scale(12 * METRE, tilt);
    const ratio_t dip =
        fixed_mul(clamp32(-car->gaze.ahead.y, 0, mounts[view].horizon - PERCENT(4)), ONE - tilt);
    const length_t height = fixed_scale(mounts[view].height, ONE - tilt) + fixed_scale(back, dip) +
                            fixed_scale(fixed_scale(5 * METRE, car->gaze.up.y), tilt);
    stunt->eye =
        vector_add(car->place, basis_to_world(&stunt->camera, (vector_t){0, height, -back}));
    scene->horizon =
        mounts[view].horizon - dip * 5 / 4 + fixed_mul(max32(car->gaze.ahead.y, 0) / 8, ONE - tilt);
    scene->horizon = max32(scene->horizon - fixed_mul(car->gaze.up.y, tilt) / 8, 0);
    scene->bend = clamp32(-2 * fixed_mul(car->gaze.right.y, ONE - tilt), -ONE, ONE);
}

static bool can_see(const world_t *world, vector_t from, const waypoint_t *point)
{
    const vector_t gap = vector_sub(vector_move(point->at, point->up, METRE), from);
    surface_hit_t hit;
    return vector_is_within(gap, 400 * METRE) &&
           !world_cast(&hit, world, from, vector_unit(gap), vector_length(gap));
}

/* Each stretch of the lap has a trackside camera: whichever of a few sees the most of it. Fails if
 * none sees half, or while the car is in a part that it cannot see. */
static bool find_trackside_camera(vector_t *eye, const world_t *world, const stunt_car_t *car,
                                  length_t stretch)
{
    static const struct {
        int16_t right_metres, up_metres;
    } choices[] = {{14, 4}, {-14, 4}, {24, 14}, {-24, 14}, {44, 22}, {-44, 22}};
    const length_t distance =
        car->route.distance + car->route.before_line * route_lap_length(world);
    const length_t start = distance - distance % stretch;
    route_mark_t mark = progress_mark(car);
    for (int32_t steps = 0; steps < 2 * MAX_LANE_POINTS && route_distance(world, mark, 0) > start &&
                            route_distance(world, mark, 0) <= distance + stretch;
         steps++)
        route_retreat(world, &mark);
    const length_t spacing = stretch / (SIGHT_LINES - 1);
    waypoint_t points[SIGHT_LINES];
    for (int32_t i = 0; i < SIGHT_LINES; i++)
        points[i] =
            route_seek(world, &mark, min32(start + spacing * i, route_lap_length(world) - 1));
    const vector_t along = vector_sub(points[SIGHT_LINES - 1].at, points[0].at);
    const basis_t basis = basis_facing(vector_level(along), VECTOR_UP);
    const int32_t behind = min32((distance - start) / spacing, SIGHT_LINES - 2);
    int32_t most = SIGHT_LINES / 2;
    bool sees_car = false;
    for (size_t i = 0; i < COUNT_OF(choices) && most < SIGHT_LINES; i++) {
        const int32_t side = start / stretch % 2 != 0 ? METRE : -METRE;
        const vector_t own = {side * choices[i].right_metres, METRE * choices[i].up_metres, 0};
        const vector_t place =
            vector_add(points[SIGHT_LINES * 2 / 3].at, basis_to_world(&basis, own));
        int32_t seen = 0;
        bool sees_here = true;
        for (int32_t point = 0; point < SIGHT_LINES; point++) {
            const bool is_seen = can_see(world, place, &points[point]);
            seen += is_seen;
            sees_here &= is_seen || (point != behind && point != behind + 1);
        }
        if (seen > most) {
            most = seen;
            *eye = place;
            sees_car = sees_here;
        }
    }
    return sees_car;
}

static bool aim_from_trackside(scene_t *scene, const frame_spec_t *spec, const car_placement_t *car)
{
    const detail_t *detail = scene->detail;
    const stunt_car_t *own = &spec->before->stunt.cars[spec->car];
    stunt_scene_t *stunt = scene->stunt;
    if (own->route.astray > 0 || !find_trackside_camera(&stunt->eye, &spec->setup->track.world, own,
                                                        (detail->can_zoom ? 192 : 96) * METRE))
        return false;
    if (detail->keeps_level)
        stunt->eye.y = car->place.y + 3 * METRE;
    const vector_t gap = vector_sub(car->place, stunt->eye);
    stunt->camera =
        basis_facing((vector_t){gap.x, detail->keeps_level ? 0 : gap.y, gap.z}, VECTOR_UP);
    scene->horizon = detail->keeps_level ? PERCENT(42) : PERCENT(56);
    if (detail->can_zoom)
        scene->focal_length = min32(FOCAL_LENGTH / 2 + vector_length(gap) / 24, MOST_ZOOM);
    return true;
}

static void look_down(scene_t *scene, const car_placement_t *car)
{
    const bool keeps_level = scene->detail->keeps_level;
    const vector_t ahead = vector_unit(vector_level(car->gaze.ahead));
    stunt_scene_t *stunt = scene->stunt;
    stunt->eye = vector_move(car->place, ahead, -(keeps_level ? 96 : 88) * METRE);
    stunt->eye.y += (keeps_level ? 56 : 64) * METRE;
    stunt->camera =
        basis_facing((vector_t){ahead.x, keeps_level ? 0 : -PERCENT(44), ahead.z}, VECTOR_UP);
    scene->horizon = keeps_level ? PERCENT(14) : PERCENT(50);
}

/* From 0 on the level to ONE upside down. It changes more gently than the tilt does. */
static ratio_t inversion_of(const basis_t *gaze)
{
    return (ONE - gaze->up.y) / 2;
}

/* The share of the way to a camera that is clear, averaged over where the car has just been and is
 * about to be. So the camera glides into a tunnel, and hardly stirs for a post. */
static ratio_t mean_room(const world_t *world, const car_placement_t *car, vector_t head,
                         vector_t gap)
{
    enum { EACH_WAY = 8, SPACING = METRE, RISE = METRE / 4 };
    const vector_t direction = vector_unit(gap);
    const length_t length = vector_length(gap);
    /* Where they are blocked too, they must not claim more room than there is here. */
    const length_t here =
        vector_length(vector_sub(reach_toward(world, head, vector_add(head, gap)), head));
    ratio_t sum = 0;
    for (int32_t i = -EACH_WAY; i <= EACH_WAY; i++) {
        /* Each starts a little higher, to stay clear of a road that curves up. */
        const vector_t from = vector_move(vector_move(head, car->basis.ahead, i * SPACING),
                                          car->basis.up, abs32(i) * RISE);
        surface_hit_t hit;
        sum += world_cast(&hit, world, from, direction, length + CAMERA_CLEARANCE)
                   ? fixed_share(min32(hit.distance - CAMERA_CLEARANCE, here), length)
                   : ONE;
    }
    return sum / (2 * EACH_WAY + 1);
}

/* A close camera leans away from the surface that the car is on, and moves in where it has no room.
 * A distant one lets a bridge hide the car instead. Neither goes into a hill. */
static vector_t keep_clear(const world_t *world, const car_placement_t *car, vector_t eye,
                           bool is_close)
{
    const vector_t head = vector_move(car->place, car->basis.up, CENTIMETRES(40));
    vector_t gap = vector_sub(eye, head);
    if (is_close) {
        const length_t wanted =
            min32(gap.y, 3 * METRE) + fixed_scale(METRE, inversion_of(&car->gaze));
        gap = vector_move(gap, car->gaze.up, max32(wanted - vector_dot(gap, car->gaze.up), 0));
        gap = vector_scale(gap, mean_room(world, car, head, gap));
    }
    surface_hit_t hit;
    const bool meets_hill =
        world_cast(&hit, world, head, vector_unit(gap), vector_length(gap) + CAMERA_CLEARANCE) &&
        hit.surface == SURFACE_GRASS;
    return meets_hill ? reach_toward(world, head, vector_add(head, gap)) : vector_add(head, gap);
}

/* While the car is turned over, its piece of track says which way it is going; and a close view
 * draws back, to show the loop or the twist. */
static void aim_freely(scene_t *scene, const frame_spec_t *spec, const car_placement_t *car)
{
    free_camera_t camera = free_camera_of(spec);
    const ratio_t tilt = tilt_of(&car->gaze);
    const vector_t ahead = vector_mix(car->gaze.ahead, chord_of(spec), tilt);
    const basis_t basis = basis_facing(vector_level(ahead), VECTOR_UP);
    const bool is_close = camera.distance < CLOSE_CAMERA;
    if (is_close && spec->camera == NULL)
        camera.distance += scene->detail->keeps_level
                               ? fixed_scale(14 * METRE, tilt)
                               : fixed_scale(6 * METRE, inversion_of(&car->gaze));
    /* Beside a car that rolls over, it would be under the road, so it drops behind. In a loop the
     * car turns back along its piece, and the camera can stay. */
    const ratio_t roll = fixed_mul(fixed_smooth(2 * inversion_of(&car->gaze)),
                                   max32(vector_dot(car->gaze.ahead, chord_of(spec)), 0));
    if (spec->camera == NULL && spec->view == VIEW_SIDE)
        camera.bearing -= fixed_mul(DEGREES(55), max32(roll, car->gaze.right.y));
    sight_line_t line = free_camera_sight_line(&camera, scene->detail, car->place, &basis);
    /* A level camera's model draws the car over all else. */
    if (!scene->detail->keeps_level)
        line.eye = keep_clear(&spec->setup->track.world, car, line.eye, is_close);
    line.eye.y = max32(line.eye.y, CAMERA_CLEARANCE);
    /* When it is forced in, it widens its view. */
    const ratio_t room =
        fixed_share(vector_length(vector_sub(line.eye, line.target)), camera.distance);
    free_camera_aim(scene, line, scale_by(camera.zoom, (ONE + room) / 2, ONE));
}

bool stunt_scene_aim_camera(scene_t *scene, const frame_spec_t *spec)
{
    const stunt_car_t *before = &spec->before->stunt.cars[spec->car];
    const car_placement_t car =
        car_placement_between(before, &spec->after->stunt.cars[spec->car], spec->share);
    scene->focal_length = FOCAL_LENGTH;
    if (frame_has_free_camera(spec)) {
        aim_freely(scene, spec, &car);
        return false;
    }
    if (scene->detail->keeps_level)
        scene->stunt->half_height = spec->is_aerial ? ONE : LEVEL_HALF_HEIGHT;
    if (spec->is_aerial)
        look_down(scene, &car);
    if (spec->is_aerial || (spec->view == VIEW_TV && aim_from_trackside(scene, spec, &car)))
        return false;
    const ratio_t tilt = scene->detail->keeps_level ? tilt_of(&car.gaze) : 0;
    const bool is_outside = spec->view == VIEW_TV ||
                            (spec->view == VIEW_COCKPIT && (tilt > 0 || stunt_has_crashed(before)));
    const view_t view = is_outside ? VIEW_CHASE : spec->view;
    if (scene->detail->keeps_level)
        follow_level(scene, spec, &car, view, tilt);
    else
        follow(scene, &spec->setup->track.world, &car, view);
    return view == VIEW_COCKPIT;
}
