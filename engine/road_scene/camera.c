/* Where the camera is. The TV view's cuts go by the car's place on the road, so they need no
 * memory of the frames before. */
#include "engine/road_scene/road_scene.h"

enum {
    /* The camera trails the car across the road, so that steering moves the car in the picture. */
    LAG_TICKS = 2,
    SWING = CENTIMETRES(35),
    TV_CYCLE_LENGTH = 1024 * METRE,
    MOST_ZOOM = PERCENT(460),
};

enum { RIG_FLANK = VIEW_TV, RIG_HELICOPTER, RIG_MAST, RIG_COUNT };

#define RIG(back_cm, height_cm, offset_cm, tilt_percent, horizon_percent)      \
    {                                                                          \
        {CENTIMETRES(back_cm), CENTIMETRES(height_cm), CENTIMETRES(offset_cm), \
         PERCENT(tilt_percent), false},                                        \
            PERCENT(108), PERCENT(horizon_percent), false                      \
    }

static const camera_rig_t rigs[RIG_COUNT] = {
    [VIEW_CHASE] = RIG(740, 235, 0, 75, 47),
    [VIEW_RAISED] = RIG(1350, 620, 0, 70, 33),
    [VIEW_COCKPIT] = {{.height = CENTIMETRES(135), .tilt = ONE},
                      ONE,
                      PERCENT(46),
                      .is_inside = true},
    [RIG_FLANK] = RIG(720, 140, 210, 90, 54),
    [RIG_HELICOPTER] = RIG(2300, 900, -300, 60, 33),
    [RIG_MAST] = RIG(1600, 450, 0, 0, 38),
};

/* It repeats along each stage. */
static const struct {
    length_t from;
    int32_t rig;
} tv_cuts[] = {
    {0, RIG_FLANK},          {192 * METRE, RIG_MAST},     {304 * METRE, RIG_HELICOPTER},
    {528 * METRE, RIG_MAST}, {640 * METRE, VIEW_COCKPIT}, {816 * METRE, VIEW_CHASE},
};

/* It stands over the outside of the bend and zooms; or, where there is no zoom, falls behind. */
static camera_rig_t mast_rig(const setup_t *setup, const detail_t *detail, const body_t *body,
                             length_t driven)
{
    const segment_t *ahead = course_segment(setup, course_stage(setup, body),
                                            course_segment_index(body->distance - driven) + 6);
    camera_rig_t rig = rigs[RIG_MAST];
    rig.camera.pans = true;
    rig.camera.offset =
        toward(-side_of(ahead->curvature), ahead->half_width * (TRACK_UNIT * 3 / 4));
    rig.camera.back += detail->can_zoom ? driven : driven / 8;
    if (detail->can_zoom)
        rig.focal_length = min32(rig.focal_length + driven / 15, MOST_ZOOM);
    return rig;
}

camera_rig_t road_camera_rig(const frame_spec_t *spec, const detail_t *detail, const body_t *body)
{
    const handling_t *before = &spec->before->road.cars[spec->car].handling;
    const handling_t *after = &spec->after->road.cars[spec->car].handling;
    int32_t choice = (int32_t)spec->view;
    length_t driven = body->distance % TV_CYCLE_LENGTH;
    if (spec->view == VIEW_TV) {
        size_t cut = COUNT_OF(tv_cuts) - 1;
        while (cut > 0 && tv_cuts[cut].from > driven)
            cut--;
        driven -= tv_cuts[cut].from;
        /* The grid and a fork need a wide view. */
        const bool is_plain_road =
            body->distance >= 0 && body->distance < stage_length(course_stage(spec->setup, body));
        choice = is_plain_road ? tv_cuts[cut].rig : RIG_HELICOPTER;
    }
    if (choice == RIG_MAST)
        return mast_rig(spec->setup, detail, body, driven);
    /* A road strip cannot turn about the driver, so a spin or a tumble is watched from outside. */
    const bool is_thrown = before->incident == INCIDENT_SPIN || before->incident == INCIDENT_TUMBLE;
    camera_rig_t rig = rigs[choice == VIEW_COCKPIT && is_thrown ? VIEW_CHASE : choice];
    rig.camera.offset += body->offset;
    if (!rig.is_inside) {
        const ratio_t lock = fixed_mix(before->lock, after->lock, spec->share);
        rig.camera.offset -= body->side_speed * LAG_TICKS +
                             fixed_mul(fixed_mul(SWING, lock), min32(body->speed, ONE));
    }
    return rig;
}
