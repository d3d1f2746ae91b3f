/* Images are baked when first wanted, at levels of size and from set directions. Between two levels
 * or directions both images are blended, so nothing changes at a stroke. */
#include "ports/pc/model/impostor.h"

enum {
    LEVELS = 11,
    /* Texels to a pixel at the top of a level, and 1.41 times as many at its foot. Blending them is
     * then about as sharp as a mesh's own edges. */
    DENSITY = PERCENT(140),
    LEVEL_RATIO = 11585,     /* the root of a half */
    VIEW_FADE = PERCENT(70), /* of the angle between two directions */
    FAR_AWAY = 1 << 10,      /* in the length of a unit vector; it is further than any vertex */
    FINE_BITS = 4,           /* of fraction in a subpixel, for the axes of an image */
    /* Light is baked a little too bright, and the rest of it applied in drawing, so that few images
     * are made while one stage turns into the next. */
    LIGHT_STEPS = 0x0F0F0F,
    LAMP_STEP = ONE / 8,
};

/* One of a mesh's images. */
typedef struct {
    const impostor_t *impostor;
    int32_t radius; /* of the mesh, in 256ths of a texel */
    angle_t bearing, elevation;
    colour_t paint;
    basis_t view; /* in the mesh's own space */
} view_image_t;

/* One of two neighbours, and its weight. */
typedef struct {
    int32_t value;
    ratio_t weight;
} blend_part_t;

static bool has(const mesh_t *mesh, material_t material)
{
    return mesh->materials >> material & 1;
}

static bool is_painted(const mesh_t *mesh)
{
    return has(mesh, MATERIAL_PAINT) || has(mesh, MATERIAL_FLAT_PAINT);
}

static basis_t view_basis(angle_t bearing, angle_t elevation)
{
    const ratio_t sine = fixed_sin(bearing);
    const ratio_t cosine = fixed_cos(bearing);
    const ratio_t rise = fixed_sin(elevation);
    const ratio_t level = fixed_cos(elevation);
    return (basis_t){.right = {cosine, 0, sine},
                     .up = {-fixed_mul(sine, rise), level, fixed_mul(cosine, rise)},
                     .ahead = {-fixed_mul(sine, level), -rise, fixed_mul(cosine, level)}};
}

/* An image is lit from beside its viewer, wherever in the picture that is. */
static vector_t light_for(const basis_t *view, bool is_mirrored)
{
    return basis_to_world(
        view, (vector_t){toward(is_mirrored ? -1 : 1, SUNWARD_X), SUNWARD_Y, SUNWARD_Z});
}

static void paint_view(pc_painter_t *painter, point2d_t offset, const void *subject)
{
    const view_image_t *image = subject;
    pc_instance_t instance = *image->impostor->instance;
    pc_box_t box = PC_EMPTY_BOX;
    for (size_t i = 0; i < instance.mesh->vertex_count; i++) {
        point2d_t *position = &painter->positions[i];
        *position = (point2d_t){position->x + offset.x, position->y + offset.y};
        pc_box_grow(&box, *position);
    }
    const vector_t light = light_for(&image->view, image->impostor->is_mirrored);
    const vector_t eye = vector_times(image->view.ahead, -FAR_AWAY, 1);
    sprite_t sprite = *instance.sprite;
    sprite.grain = 0;
    instance = (pc_instance_t){&sprite,
                               instance.mesh,
                               image->impostor->tints,
                               {.eye = {eye.x, eye.y, eye.z}, .light = {light.x, light.y, light.z}},
                               .opacity = ONE,
                               .clip_y = MAX_POSITION};
    instance.tints.paint = image->paint;
    pc_paint_faces(painter, &instance, &box);
}

static const cached_image_t *find_or_bake(pc_painter_t *painter, const view_image_t *image)
{
    const impostor_t *impostor = image->impostor;
    const tints_t *tints = &impostor->tints;
    const image_key_t key = {{
        (uint32_t)impostor->instance->sprite->art << 8 | KEY_OF_IMPOSTOR,
        (uint32_t)image->bearing << 16 | (uint16_t)image->elevation,
        tints->foliage << 8 | (uint32_t)(tints->lamps / LAMP_STEP),
        tints->stone << 8 | (uint32_t)(tints->night / LAMP_STEP),
        tints->light << 8 | impostor->is_mirrored,
        (uint32_t)image->radius << 1 | (image->paint == COLOUR_WHITE),
    }};
    const cached_image_t *found = image_cache_find(painter->cache, &key);
    if (found != NULL)
        return found;
    const mesh_t *mesh = impostor->instance->mesh;
    const int64_t scale = ((int64_t)image->radius << 16) / mesh->bounds.radius;
    pc_box_t box = PC_EMPTY_BOX;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const mesh_vertex_t *vertex = &mesh->vertices[i];
        const vector_t own = {vertex->x - mesh->bounds.centre.x, vertex->y - mesh->bounds.centre.y,
                              vertex->z - mesh->bounds.centre.z};
        painter->positions[i] =
            (point2d_t){(int32_t)(vector_product(own, image->view.right) * scale / ONE / (1 << 16)),
                        (int32_t)(-vector_product(own, image->view.up) * scale / ONE / (1 << 16))};
        pc_box_grow(&box, painter->positions[i]);
    }
    return pc_bake_image(painter, &key, &box, paint_view, image);
}

/* How far on the picture a direction in the mesh's space goes in one radius. */
static point2d_t axis_on_picture(const pc_painter_t *painter, const impostor_t *impostor,
                                 vector_t direction)
{
    const pc_instance_t *instance = impostor->instance;
    const vector_t centre = impostor->centre;
    int64_t seen[3];
    for (size_t i = 0; i < 3; i++) {
        const int64_t *row = instance->transform.matrix[i];
        seen[i] = (row[0] * direction.x + row[1] * direction.y + row[2] * direction.z) / ONE *
                  instance->mesh->bounds.radius / ONE;
    }
    const int64_t focal_length = (int64_t)painter->projection.focal_length << FINE_BITS;
    return (point2d_t){
        canvas_limit((seen[0] - seen[2] * centre.x / centre.z) * focal_length / centre.z),
        canvas_limit((seen[2] * centre.y / centre.z - seen[1]) * focal_length / centre.z)};
}

static void grow_by_image(impostor_t *impostor, const cached_image_t *baked, int32_t radius,
                          point2d_t right, point2d_t down)
{
    const int64_t unit = (int64_t)radius << FINE_BITS;
    const int64_t xs[2] = {SUBPIXELS / 2 - baked->origin.x,
                           baked->image.width * SUBPIXELS - SUBPIXELS / 2 - baked->origin.x};
    const int64_t ys[2] = {-SUBPIXELS / 2 - baked->origin.y,
                           baked->image.height * SUBPIXELS + SUBPIXELS / 2 - baked->origin.y};
    for (size_t i = 0; i < 4; i++) {
        const int64_t x = xs[i % 2];
        const int64_t y = ys[i / 2];
        pc_box_grow(
            &impostor->box,
            (point2d_t){impostor->position.x + (int32_t)((right.x * x + down.x * y) / unit),
                        impostor->position.y + (int32_t)((right.y * x + down.y * y) / unit)});
    }
}

/* Colour is linear in the paint, so any paint is a blend of an image in black and one in white. */
static void set_weights(pc_tap_t *tap, const impostor_t *impostor, colour_t paint, ratio_t weight)
{
    const pc_instance_t *instance = impostor->instance;
    const int64_t whole = fixed_mul(weight, instance->opacity) * WEIGHT_ONE / ONE;
    for (size_t i = 0; i < 3; i++) {
        const int64_t share =
            is_painted(instance->mesh) ? ~(instance->tints.paint ^ paint) >> 8 * i & 0xFF : 0xFF;
        const int64_t light = (instance->tints.light >> 8 * i & 0xFF) + 1;
        const uint32_t baked_light = (impostor->tints.light >> 8 * i & 0xFF) + 1;
        tap->weights[i] =
            (int16_t)((uint32_t)(whole * (ONE - instance->haze) / ONE * share * light / 0xFF) /
                      baked_light);
    }
    tap->weights[3] = (int16_t)(paint == COLOUR_BLACK ? whole : 0);
}

/* Returns false if there is no image, or it shows edge on. */
static bool add_view(pc_painter_t *painter, impostor_t *impostor, view_image_t *image,
                     ratio_t weight)
{
    image->view = view_basis(image->bearing, image->elevation);
    const point2d_t right = axis_on_picture(painter, impostor, image->view.right);
    const point2d_t down = axis_on_picture(painter, impostor, vector_negate(image->view.up));
    const int64_t area = (int64_t)right.x * down.y - (int64_t)right.y * down.x;
    const int64_t unit = (int64_t)image->radius << (FINE_BITS + TEXEL_BITS);
    const int64_t longest =
        max32(max32(abs32(right.x), abs32(right.y)), max32(abs32(down.x), abs32(down.y)));
    if (area == 0 || longest * longest > 8 * (area < 0 ? -area : area))
        return false;
    pc_tap_t tap = {.across = {(int32_t)(down.y * unit / area), (int32_t)(-right.y * unit / area)},
                    .down = {(int32_t)(-down.x * unit / area), (int32_t)(right.x * unit / area)}};
    for (int32_t i = 0; i <= is_painted(impostor->instance->mesh); i++) {
        image->paint = i == 0 ? COLOUR_BLACK : COLOUR_WHITE;
        const cached_image_t *baked = find_or_bake(painter, image);
        if (baked == NULL)
            return false;
        if (i == 0)
            grow_by_image(impostor, baked, image->radius, right, down);
        tap.image = baked->image;
        set_weights(&tap, impostor, image->paint, weight);
        impostor->origins[impostor->tap_count] = baked->origin;
        impostor->taps[impostor->tap_count++] = tap;
    }
    return true;
}

/* Of so many directions in a turn, those on either side of an angle. Returns how many count. */
static int32_t neighbours(blend_part_t parts[2], angle_t angle, int32_t directions)
{
    const int32_t place = (angle + TURN) * directions;
    const ratio_t share =
        fixed_share(place % TURN / (TURN / ONE) - (ONE - VIEW_FADE) / 2, VIEW_FADE);
    int32_t count = 0;
    for (int32_t i = 0; i < 2; i++) {
        parts[count] = (blend_part_t){angle_wrap((place / TURN + i) * TURN / directions),
                                      i == 0 ? ONE - share : share};
        count += parts[count].weight != 0;
    }
    return count;
}

/* A larger image has more directions, so that two neighbours differ by the same few texels. */
static bool add_level(pc_painter_t *painter, impostor_t *impostor, int32_t radius, ratio_t weight)
{
    view_image_t image = {impostor, .radius = fixed_scale(radius, DENSITY)};
    const int32_t directions = 4 * max32(5, radius * 7 / (8 * SUBPIXELS));
    blend_part_t bearings[2];
    blend_part_t elevations[2];
    const int32_t bearing_count = neighbours(bearings, impostor->bearing, directions);
    const int32_t elevation_count = neighbours(elevations, impostor->elevation, directions);
    for (int32_t i = 0; i < bearing_count * elevation_count; i++) {
        const blend_part_t bearing = bearings[i % bearing_count];
        const blend_part_t elevation = elevations[i / bearing_count];
        image.bearing = bearing.value;
        image.elevation = elevation.value;
        if (!add_view(painter, impostor, &image,
                      fixed_mul(weight, fixed_mul(bearing.weight, elevation.weight))))
            return false;
    }
    return true;
}

void impostor_list(const pc_painter_t *painter, impostor_t *impostor)
{
    const pc_instance_t *instance = impostor->instance;
    pc_list_t *list = painter->list;
    pc_patch_t patch;
    if (!pc_list_has_room(list, 1) ||
        !pc_list_patch(&patch, list, &impostor->box, instance->clip_y))
        return;
    /* From the centre to the middle of the patch's first pixel. */
    const int64_t x = patch.first_column * SUBPIXELS + SUBPIXELS / 2 - impostor->position.x;
    const int64_t y =
        patch.first_row / SAMPLE_ROWS * SUBPIXELS + SUBPIXELS / 2 - impostor->position.y;
    pc_tap_t *taps = (pc_tap_t *)list->free_data;
    for (int32_t i = 0; i < impostor->tap_count; i++) {
        const int32_t origin[2] = {impostor->origins[i].x - SUBPIXELS / 2,
                                   impostor->origins[i].y + SUBPIXELS / 2};
        taps[i] = impostor->taps[i];
        for (size_t axis = 0; axis < 2; axis++)
            taps[i].places[axis] =
                origin[axis] * ((1 << TEXEL_BITS) / SUBPIXELS) +
                (int32_t)((taps[i].across[axis] * x + taps[i].down[axis] * y) / SUBPIXELS);
    }
    pc_list_add(list, ITEM_IMPOSTOR, &patch, (size_t)impostor->tap_count * sizeof *taps)->impostor =
        (pc_impostor_t){taps, impostor->tap_count,
                        colour_mix(COLOUR_BLACK, painter->haze, instance->haze), instance->clip_y};
}

static ratio_t to_lamp_step(ratio_t value)
{
    return (value + LAMP_STEP / 2) / LAMP_STEP * LAMP_STEP;
}

/* Only those that the mesh shows, so that its images serve as many scenes as they can. */
static tints_t baked_tints(const mesh_t *mesh, const tints_t *tints)
{
    const bool has_foliage = has(mesh, MATERIAL_FOLIAGE) || has(mesh, MATERIAL_GLOWING_FOLIAGE);
    return (tints_t){.foliage = has_foliage ? tints->foliage : COLOUR_BLACK,
                     .stone = has(mesh, MATERIAL_STONE) ? tints->stone : COLOUR_BLACK,
                     .light = (mesh->materials & ~LIT_MATERIALS) != 0 ? tints->light | LIGHT_STEPS
                                                                      : COLOUR_WHITE,
                     .lamps = has(mesh, MATERIAL_LAMP) ? to_lamp_step(tints->lamps) : 0,
                     .night = has(mesh, MATERIAL_WINDOW) ? to_lamp_step(tints->night) : 0};
}

void impostor_aim(impostor_t *impostor, const pc_painter_t *painter)
{
    const pc_instance_t *instance = impostor->instance;
    const mesh_vertex_t *centre = &instance->mesh->bounds.centre;
    const int64_t *eye = instance->transform.eye;
    const vector_t toward_eye = {canvas_limit(eye[0] - centre->x), canvas_limit(eye[1] - centre->y),
                                 canvas_limit(eye[2] - centre->z)};
    impostor->bearing = vector_bearing(toward_eye);
    const int32_t level = fixed_scale(toward_eye.x, fixed_sin(impostor->bearing)) -
                          fixed_scale(toward_eye.z, fixed_cos(impostor->bearing));
    impostor->elevation = vector_bearing((vector_t){toward_eye.y, 0, -level});
    impostor->position = projection_place(&painter->projection, impostor->centre.x,
                                          impostor->centre.y, impostor->centre.z);
    impostor->is_mirrored = instance->sprite->scale[0] < 0;
    impostor->tints = baked_tints(instance->mesh, &instance->tints);
    impostor->tap_count = 0;
    impostor->box = PC_EMPTY_BOX;
}

bool impostor_choose_taps(pc_painter_t *painter, impostor_t *impostor, int32_t radius,
                          int32_t largest)
{
    int32_t above = 0;
    int32_t top = largest;
    for (int32_t level = 1; level < LEVELS && radius <= fixed_scale(top, LEVEL_RATIO); level++) {
        above = top;
        top = fixed_scale(top, LEVEL_RATIO);
    }
    const ratio_t own = above != 0 ? fixed_share(top - radius, fixed_scale(top, LEVEL_FADE)) : ONE;
    return (own == 0 || add_level(painter, impostor, top, own)) &&
           (own == ONE || add_level(painter, impostor, above, ONE - own));
}

vector_t impostor_light(const impostor_t *impostor)
{
    const basis_t view = view_basis(impostor->bearing, impostor->elevation);
    return light_for(&view, impostor->is_mirrored);
}
