#include "cli/build/sprites/album.h"

#include "engine/art/mesh.h"

/* These follow the cameras of engine/scene/. If they drift, art is only scaled a little more. */
enum {
    FOCAL_PIXELS = 264,
    COCKPIT_FOCAL_PIXELS = 245,
    EYE_HEIGHT = CENTIMETRES(280),
    ROADSIDE = 10 * METRE
};

static const struct {
    length_t height, distance;
} viewpoints[] = {
    [SEEN_CHASING] = {CENTIMETRES(235), CENTIMETRES(740)},
    [SEEN_RAISED] = {CENTIMETRES(620), CENTIMETRES(1350)},
    [SEEN_AHEAD] = {CENTIMETRES(235), 14 * METRE},
    [SEEN_AFAR] = {CENTIMETRES(235), 32 * METRE},
};

static int32_t scale_at(int32_t focal_pixels, length_t distance)
{
    return (int32_t)((uint32_t)focal_pixels * FINE * METRE / (uint32_t)distance);
}

static ratio_t slope(length_t rise, length_t run)
{
    return (ratio_t)((int64_t)rise * ONE / run);
}

static pose_t *add_pose(album_t *album, pose_t pose)
{
    pose.first_cel = (uint16_t)album->image_count;
    album->poses[album->pose_count] = pose;
    return &album->poses[album->pose_count++];
}

/* What turns is framed in a square about its pivot, with room for any angle. */
static void frame_to_turn(image_t *image, int32_t x, int32_t y)
{
    int32_t radius = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        const int32_t across = i % image->width - x;
        const int32_t down = i / image->width - y;
        if (image->inks[i] != 0)
            radius = max32(
                radius,
                (int32_t)fixed_root((uint64_t)(across * across) + (uint64_t)(down * down)) + 1);
    }
    image_reframe(image, x - radius, y - radius, 2 * radius, 2 * radius);
}

static void add_image(album_t *album, pose_t *pose, const sitting_t *sitting)
{
    const inks_t inks = album->order->inks_for(sitting->art);
    image_t image = photo_take(sitting, &inks);
    if (image.width == 0) {
        image_free(&image);
        return;
    }
    if (pose->turns && sitting->lead != 0)
        frame_to_turn(&image, image.width / 2, image.height / 2);
    else if (pose->turns)
        frame_to_turn(&image, image.foot_x, image.foot_y);
    album->images[album->image_count++] = image;
    pose->cel_count++;
}

static void add_sizes(album_t *album, pose_t pose, sitting_t sitting, int32_t sizes)
{
    pose_t *added = add_pose(album, pose);
    for (int32_t i = 0; i < sizes; i++, sitting.scale /= 2)
        add_image(album, added, &sitting);
}

static void add_vehicle(album_t *album, int32_t art, const stance_t *stance)
{
    enum { MOST_LEAN_DEGREES = 12, SPIN_DEGREES = 40 };
    const length_t height = viewpoints[stance->viewpoint].height;
    const length_t length = CENTIMETRES(art_describe(art)->half_depth_cm);
    const int32_t lead_cm = art_describe(art)->half_depth_cm - 60;
    /* A long one is as far off at its tail as a car is. */
    const length_t to_middle = viewpoints[stance->viewpoint].distance + length - CENTIMETRES(220);
    const bool turns = stance->roll_degrees == STANCE_TURNS;
    const angle_t yaw = DEGREES(stance->yaw_degrees);
    const angle_t roll = turns ? 0 : DEGREES(stance->roll_degrees);
    sitting_t sitting = {art, yaw, roll, .lead = CENTIMETRES(lead_cm),
                         .has_shadow = stance->roll_degrees == 0};
    sitting.distance = to_middle - sitting.lead;
    sitting.shear_y = slope(height, sitting.distance);
    sitting.scale = scale_at(FOCAL_PIXELS, sitting.distance) * stance->size_percent / 100;
    /* Ahead, a vehicle mostly looks turned because it is off to one side. */
    if (stance->viewpoint >= SEEN_AHEAD || art_describe(art)->role != ROLE_BODY) {
        sitting.shear_x = slope(fixed_sin(yaw), fixed_cos(yaw));
        sitting.yaw = 0;
    } else if (stance->roll_degrees == 0 && stance->yaw_degrees < SPIN_DEGREES) {
        sitting.roll = -DEGREES(min32(stance->yaw_degrees, MOST_LEAN_DEGREES)) / 4;
    }
    const pose_t pose = {(int16_t)angle_wrap(yaw),
                         (int16_t)angle_of_slope(slope(height, to_middle)),
                         (int16_t)angle_wrap(roll),
                         (int16_t)lead_cm,
                         .mirrors = !turns && (yaw != 0 || roll != 0),
                         .turns = turns};
    add_sizes(album, pose, sitting, stance->sizes);
}

static void measure(const mesh_t *mesh, length_t extents[3])
{
    int32_t low[3] = {INT16_MAX, INT16_MAX, INT16_MAX};
    int32_t high[3] = {INT16_MIN, INT16_MIN, INT16_MIN};
    for (const mesh_vertex_t *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count;
         vertex++) {
        const int32_t at[3] = {vertex->x, vertex->y, vertex->z};
        for (size_t axis = 0; axis < 3; axis++) {
            low[axis] = min32(low[axis], at[axis]);
            high[axis] = max32(high[axis], at[axis]);
        }
    }
    for (size_t axis = 0; axis < 3; axis++)
        extents[axis] = max32((high[axis] - low[axis]) * mesh->step, 1);
}

/* Each size is drawn from the distance at which it shows, as from the middle of the road. */
static void add_prop(album_t *album, int32_t art)
{
    enum { LEAST_SIDE = 6, MOST_BEARING = PERCENT(55) };
    const order_t *order = album->order;
    const art_role_t role = art_describe(art)->role;
    const bool is_beside = role == ROLE_PROP;
    length_t extents[3];
    measure(&meshes[art], extents);
    const length_t width = extents[0] + (is_beside ? extents[2] / 3 : 0);
    const length_t longest = max32(width, extents[1]);
    const length_t side =
        (length_t)fixed_root((uint64_t)width * (uint64_t)(extents[1] + extents[2] / 8));
    int32_t scale =
        min32(order->most_pixels_per_metre * FINE,
              min32(scale_at(order->prop_texels, side), scale_at(order->longest_side, longest)));
    pose_t *pose = add_pose(album, (pose_t){0});
    for (int32_t i = 0; i < order->prop_sizes &&
                        (order->has_flats || fixed_scale(longest, scale) >= LEAST_SIDE * FINE);
         i++, scale /= 2) {
        const length_t distance = max32(scale_at(FOCAL_PIXELS, scale), extents[2] + 4 * METRE);
        add_image(album, pose,
                  &(sitting_t){art,
                               .shear_x = is_beside
                                              ? -min32(slope(ROADSIDE + extents[0] / 2, distance),
                                                       MOST_BEARING)
                                              : 0,
                               .shear_y = slope(EYE_HEIGHT, distance), .distance = distance,
                               .scale = scale});
    }
}

static void add_fitting(album_t *album, int32_t art, length_t distance, int32_t sweep_degrees)
{
    enum { STEP_DEGREES = 5 };
    const bool turns = album->order->turns_fittings;
    const int32_t scale = scale_at(COCKPIT_FOCAL_PIXELS, distance);
    for (int32_t degrees = 0; degrees <= (turns ? 0 : sweep_degrees); degrees += STEP_DEGREES)
        add_sizes(
            album,
            (pose_t){.roll = (int16_t)DEGREES(degrees), .mirrors = degrees != 0, .turns = turns},
            (sitting_t){art, .roll = DEGREES(degrees), .distance = distance,
                        .scale = turns && art == ART_STEERING_WHEEL ? scale / 2 : scale},
            1);
}

sitting_t sitting_of_cockpit(void)
{
    enum { DISTANCE = 8 * METRE, EYE = CENTIMETRES(1150), SHAKE_LINES = 8 };
    return (sitting_t){ART_COCKPIT,
                       .shear_y = slope(EYE, DISTANCE),
                       .distance = DISTANCE,
                       .lead = -DISTANCE,
                       .scale = scale_at(COCKPIT_FOCAL_PIXELS, DISTANCE),
                       .hidden_lines = COCKPIT_FOOT_LINE - CONSOLE_HEIGHT - SHAKE_LINES};
}

sitting_t sitting_of_backdrop(int32_t art)
{
    return (sitting_t){art, .distance = 100 * METRE, .scale = scale_at(FOCAL_PIXELS, 100 * METRE)};
}

static void add_art(album_t *album, int32_t art)
{
    const order_t *order = album->order;
    if (art >= ART_ROADSTER && art <= ART_TRUCK) {
        for (const stance_t *stance = art_describe(art)->role == ROLE_BODY ? order->racers
                                                                           : order->traffic;
             stance->sizes != 0; stance++)
            add_vehicle(album, art, stance);
    } else if (art == ART_STEERING_WHEEL) {
        add_fitting(album, art, CENTIMETRES(600), 75);
    } else if (art == ART_NEEDLE) {
        add_fitting(album, art, CENTIMETRES(715), 120);
    } else if (art == ART_COCKPIT) {
        if (order->has_flats)
            add_sizes(album, (pose_t){.lead_cm = -800}, sitting_of_cockpit(), 1);
    } else if (art >= ART_CLOUD && art <= ART_ISLANDS) {
        if (order->has_flats)
            add_sizes(album, (pose_t){0}, sitting_of_backdrop(art), art == ART_STARS ? 1 : 2);
    } else if (art != ART_NONE && art != ART_ROUND_SHADOW && art != ART_SQUARE_SHADOW) {
        add_prop(album, art);
    }
}

void album_make(album_t *album, const order_t *order)
{
    album->order = order;
    album->image_count = album->pose_count = 0;
    for (int32_t art = 0; art < ART_COUNT; art++) {
        album->first_poses[art] = (uint16_t)album->pose_count;
        add_art(album, art);
    }
    album->first_poses[ART_COUNT] = (uint16_t)album->pose_count;
}

void album_free(album_t *album)
{
    for (int32_t i = 0; i < album->image_count; i++)
        image_free(&album->images[i]);
}
