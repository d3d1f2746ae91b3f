#include "cli/build/sprites/sprite_set.h"

#include "engine/art/mesh.h"

/* These follow the cameras of engine/scene/. If they drift, art is only scaled a little more. */
enum { COCKPIT_FOCAL_PIXELS = 245 };

static const struct {
    length_t height, distance;
} viewpoints[] = {
    [SEEN_CHASING] = {CENTIMETRES(235), CENTIMETRES(740)},
    [SEEN_RAISED] = {CENTIMETRES(620), CENTIMETRES(1350)},
    [SEEN_AHEAD] = {CENTIMETRES(235), 14 * METRE},
    [SEEN_AFAR] = {CENTIMETRES(235), 32 * METRE},
};

static ratio_t slope(length_t rise, length_t run)
{
    return scale_by(rise, ONE, run);
}

static atlas_pose_t *add_pose(sprite_set_t *set, atlas_pose_t pose)
{
    pose.first_bitmap = (uint16_t)set->image_count;
    set->poses[set->pose_count] = pose;
    return &set->poses[set->pose_count++];
}

/* A bitmap that the console rotates needs a square about its pivot, with room for any angle. */
static void pad_for_rotation(image_t *image, int32_t x, int32_t y)
{
    int32_t radius = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        const int32_t across = i % image->width - x;
        const int32_t down = i / image->width - y;
        if (image->inks[i] != 0)
            radius = max32(radius, vector_length((vector_t){across, down, 0}) + 1);
    }
    image_reframe(image, x - radius, y - radius, 2 * radius, 2 * radius);
}

static void add_image(sprite_set_t *set, atlas_pose_t *pose, const mesh_view_t *camera)
{
    const ink_palette_t inks = set->config->inks_for(camera->art);
    image_t image = mesh_render(camera, &inks);
    if (image.width == 0) {
        image_free(&image);
        return;
    }
    if (pose->turns && camera->lead != 0)
        pad_for_rotation(&image, image.width / 2, image.height / 2);
    else if (pose->turns)
        pad_for_rotation(&image, image.foot_x, image.foot_y);
    set->images[set->image_count++] = image;
    pose->bitmap_count++;
}

static void add_sizes(sprite_set_t *set, atlas_pose_t pose, mesh_view_t camera, int32_t sizes)
{
    atlas_pose_t *added = add_pose(set, pose);
    for (int32_t i = 0; i < sizes; i++, camera.scale /= 2)
        add_image(set, added, &camera);
}

static void add_vehicle(sprite_set_t *set, int32_t art, const vehicle_view_t *view)
{
    enum { MOST_LEAN_DEGREES = 12, SPIN_DEGREES = 40 };
    const length_t height = viewpoints[view->viewpoint].height;
    const length_t length = CENTIMETRES(art_describe(art)->half_depth_cm);
    const int32_t lead_cm = art_describe(art)->half_depth_cm - 60;
    /* Puts a long vehicle's tail at the same distance as a car's. */
    const length_t to_middle = viewpoints[view->viewpoint].distance + length - CENTIMETRES(220);
    const bool turns = view->roll_degrees == ROLL_BY_HARDWARE;
    const angle_t yaw = DEGREES(view->yaw_degrees);
    const angle_t roll = turns ? 0 : DEGREES(view->roll_degrees);
    mesh_view_t camera = {art, yaw, roll, .lead = CENTIMETRES(lead_cm),
                          .has_shadow = view->roll_degrees == 0};
    camera.distance = to_middle - camera.lead;
    camera.shear_y = slope(height, camera.distance);
    camera.scale = scale_at(FOCAL_PIXELS, camera.distance) * view->size_percent / 100;
    /* Ahead, a vehicle mostly looks turned because it is off to one side. */
    if (view->viewpoint >= SEEN_AHEAD || art_describe(art)->role != ROLE_BODY) {
        camera.shear_x = slope(fixed_sin(yaw), fixed_cos(yaw));
        camera.yaw = 0;
    } else if (view->roll_degrees == 0 && view->yaw_degrees < SPIN_DEGREES) {
        camera.roll = -DEGREES(min32(view->yaw_degrees, MOST_LEAN_DEGREES)) / 4;
    }
    const atlas_pose_t pose = {(int16_t)angle_wrap(yaw),
                               (int16_t)angle_of_slope(slope(height, to_middle)),
                               (int16_t)angle_wrap(roll),
                               (int16_t)lead_cm,
                               .mirrors = !turns && (yaw != 0 || roll != 0),
                               .turns = turns};
    add_sizes(set, pose, camera, view->sizes);
}

static void add_prop(sprite_set_t *set, int32_t art)
{
    const sprite_config_t *config = set->config;
    const int32_t side = art_describe(art)->role == ROLE_PROP;
    const vector_t size = mesh_size(&meshes[art]);
    const length_t longest = prop_longest_side(size, side);
    int32_t scale = prop_largest_scale(&config->props, size, side);
    atlas_pose_t *pose = add_pose(set, (atlas_pose_t){0});
    for (int32_t i = 0;
         i < config->props.sizes &&
         (config->has_backgrounds || fixed_scale(longest, scale) >= LEAST_PROP_SIDE * FINE);
         i++, scale /= 2) {
        const prop_view_t view = prop_view(size, side, scale);
        add_image(set, pose,
                  &(mesh_view_t){art, .shear_x = view.shear_x, .shear_y = view.shear_y,
                                 .distance = view.distance, .scale = scale});
    }
}

static void add_instrument(sprite_set_t *set, int32_t art, length_t distance, int32_t range_degrees)
{
    enum { STEP_DEGREES = 5 };
    const bool turns = set->config->rotates_instruments;
    const int32_t scale = scale_at(COCKPIT_FOCAL_PIXELS, distance);
    for (int32_t degrees = 0; degrees <= (turns ? 0 : range_degrees); degrees += STEP_DEGREES)
        add_sizes(
            set,
            (atlas_pose_t){
                .roll = (int16_t)DEGREES(degrees), .mirrors = degrees != 0, .turns = turns},
            (mesh_view_t){art, .roll = DEGREES(degrees), .distance = distance,
                          .scale = turns && art == ART_STEERING_WHEEL ? scale * 3 / 4 : scale},
            1);
}

mesh_view_t mesh_view_of_cockpit(void)
{
    enum { DISTANCE = 8 * METRE, EYE = CENTIMETRES(1150), SHAKE_LINES = 8 };
    return (mesh_view_t){ART_COCKPIT,
                         .shear_y = slope(EYE, DISTANCE),
                         .distance = DISTANCE,
                         .lead = -DISTANCE,
                         .scale = scale_at(COCKPIT_FOCAL_PIXELS, DISTANCE),
                         .hidden_lines = COCKPIT_FOOT_LINE - CONSOLE_HEIGHT - SHAKE_LINES};
}

mesh_view_t mesh_view_of_backdrop(int32_t art)
{
    return (mesh_view_t){art, .distance = 100 * METRE,
                         .scale = scale_at(FOCAL_PIXELS, 100 * METRE)};
}

static void add_art(sprite_set_t *set, int32_t art)
{
    const sprite_config_t *config = set->config;
    if (art >= ART_ROADSTER && art <= ART_TRUCK) {
        for (const vehicle_view_t *view = art_describe(art)->role == ROLE_BODY ? config->racers
                                                                               : config->traffic;
             view->sizes != 0; view++)
            add_vehicle(set, art, view);
    } else if (art == ART_STEERING_WHEEL) {
        add_instrument(set, art, CENTIMETRES(600), 75);
    } else if (art == ART_NEEDLE) {
        add_instrument(set, art, CENTIMETRES(715), 120);
    } else if (art == ART_COCKPIT) {
        if (config->has_backgrounds)
            add_sizes(set, (atlas_pose_t){.lead_cm = -800}, mesh_view_of_cockpit(), 1);
    } else if (art >= ART_CLOUD && art <= ART_ISLANDS) {
        if (config->has_backgrounds)
            add_sizes(set, (atlas_pose_t){0}, mesh_view_of_backdrop(art), art == ART_STARS ? 1 : 2);
    } else if (art != ART_NONE && art != ART_ROUND_SHADOW && art != ART_SQUARE_SHADOW &&
               !art_is_fairground(art)) {
        add_prop(set, art);
    }
}

void sprite_set_make(sprite_set_t *set, const sprite_config_t *config)
{
    set->config = config;
    for (int32_t art = 0; art < ART_COUNT; art++) {
        set->first_poses[art] = (uint16_t)set->pose_count;
        add_art(set, art);
    }
    set->first_poses[ART_COUNT] = (uint16_t)set->pose_count;
}
