#include "formats/objects/object_list.h"

#include "formats/io/user_text.h"
#include "formats/objects/mesh_builder.h"
#include "formats/objects/object_shapes.h"
#include "formats/track/track_name.h"

#include <math.h>

enum {
    MAX_OBJECTS_MIB = 8,
    MILLIMETRES = 1000,
    SCALE_ONE = 1000000,
    BUMPER_METRES = 2, /* a car passes under what is higher */
};

const char *const collider_names[COLLIDER_COUNT + 1] = {"none", "soft", "solid", "barrier", NULL};

static const double least_metres = 0.1;

static dvec3_box_t whole_box(const shape_t *shape)
{
    return shape_box(shape, INFINITY, -INFINITY);
}

static void move(const shape_t *shape, dvec3_t by)
{
    shape_transform(shape, (dvec3_t[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, by});
}

static void stretch(const shape_t *shape, double across, double rest)
{
    shape_transform(shape, (dvec3_t[]){{across, 0, 0}, {0, rest, 0}, {0, 0, rest}, {0, 0, 0}});
}

static bool turn_upright(const shape_t *shape, value_t entry)
{
    static const char *const ups[] = {"y", "z", NULL};
    int is_z_up = 0;
    angle_t turn = 0;
    if (!value_choice(value_at(entry, "up"), ups, &is_z_up) ||
        !value_number(value_at(entry, "turn"), -360, 360, TURN / 360.0, &turn))
        return false;
    if (is_z_up)
        shape_transform(shape, (dvec3_t[]){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, 0, 0}});
    /* Clockwise from above, by the engine's sines, which are the same on every machine. */
    const dvec3_t right = dvec3_unit((dvec3_t){fixed_cos(turn), 0, fixed_sin(turn)});
    shape_transform(shape, (dvec3_t[]){right, {0, 1, 0}, {-right.z, 0, right.x}, {0, 0, 0}});
    return true;
}

static bool scale_to_metres(const shape_t *shape, value_t entry)
{
    const value_t height = value_at(entry, "height");
    const value_t scale = value_at(entry, "scale");
    int32_t height_mm = 0;
    int32_t millionths = SCALE_ONE;
    if (height.node != NULL && scale.node != NULL)
        return REFUSE(scale, "an object takes a 'height' or a 'scale', not both");
    if (!value_number(height, least_metres, MAX_OBJECT_METRES, MILLIMETRES, &height_mm) ||
        !value_number(scale, 0.0001, 1000, SCALE_ONE, &millionths))
        return false;
    const dvec3_t given = dvec3_box_size(whole_box(shape));
    if (height.node != NULL && given.y <= dvec3_length(given) / 10000)
        return REFUSE(height, "the object lies flat, so it has no height; does it need 'up: z'?");
    const double factor =
        height.node != NULL ? height_mm / given.y / MILLIMETRES : (double)millionths / SCALE_ONE;
    const dvec3_t size = dvec3_times(given, factor);
    const double longest = fmax(size.x, fmax(size.y, size.z));
    if (!(longest >= least_metres * 0.999 && longest <= MAX_OBJECT_METRES * 1.001))
        return REFUSE(
            entry,
            "the object is %.4g m wide, %.4g high and %.4g deep, but its longest side must "
            "be from %g to %d; give it a 'height', or a 'scale' such as 0.01 for centimetres",
            size.x, size.y, size.z, least_metres, MAX_OBJECT_METRES);
    stretch(shape, factor, factor);
    return true;
}

static uint16_t in_cm(double metres)
{
    return (uint16_t)lround(fmin(metres, MAX_OBJECT_METRES) * 100);
}

/* Its origin is the middle of what a car could hit. */
static void stand_beside_road(object_header_t *header, const shape_t *shape)
{
    const dvec3_box_t whole = whole_box(shape);
    const dvec3_box_t low = shape_box(shape, BUMPER_METRES, -INFINITY);
    const bool can_be_hit = !dvec3_box_is_empty(low);
    const dvec3_box_t base = can_be_hit ? low : whole;
    move(shape, (dvec3_t){-(base.low.x + base.high.x) / 2, 0, -(base.low.z + base.high.z) / 2});
    header->collider = can_be_hit ? COLLIDER_SOLID : COLLIDER_NONE;
    header->half_width_cm = in_cm(dvec3_box_size(base).x / 2);
    header->half_depth_cm = in_cm(dvec3_box_size(base).z / 2);
    /* A shadow is round, which would not suit a board or a wall. */
    const dvec3_t size = dvec3_box_size(whole);
    if (can_be_hit && 3 * fmin(size.x, size.z) > fmax(size.x, size.z))
        header->shadow_cm = in_cm((size.x + size.z) / 4 * 1.1);
}

/* Its legs go where the engine has those of anything that spans the road. */
static bool stand_over_road(object_header_t *header, const shape_t *shape, value_t entry)
{
    const dvec3_box_t whole = whole_box(shape);
    move(shape, (dvec3_t){-(whole.low.x + whole.high.x) / 2, 0, -(whole.low.z + whole.high.z) / 2});
    const dvec3_box_t low = shape_box(shape, BUMPER_METRES, 0);
    const double half_width = dvec3_box_size(whole).x / 2;
    const bool has_legs = !dvec3_box_is_empty(low);
    if (has_legs && low.low.x <= half_width / 4)
        return REFUSE(value_at(entry, "placing"),
                      "to span the road, the middle of an object must be open to %d m up; does it "
                      "need a 'turn', a 'height' or a 'lift'?",
                      BUMPER_METRES);
    const double leg_x = has_legs ? (low.low.x + low.high.x) / 2 : half_width;
    const double factor = ART_SPAN_METRES / fmax(leg_x, least_metres);
    stretch(shape, factor, 1);
    header->collider = has_legs ? COLLIDER_SOLID : COLLIDER_NONE;
    header->half_width_cm = has_legs ? in_cm(dvec3_box_size(low).x / 2 * factor) : 0;
    header->half_depth_cm = in_cm(dvec3_box_size(has_legs ? low : whole).z / 2);
    return true;
}

static bool stand(object_header_t *header, const shape_t *shape, value_t entry)
{
    static const char *const placings[] = {"fixed", "mirrored", "varied", "spanning", NULL};
    static const art_role_t roles[] = {ROLE_SIGN, ROLE_PROP, ROLE_PLANT, ROLE_SPAN};
    int placing = 0;
    int32_t lift_mm = 0;
    if (!value_choice(value_at(entry, "placing"), placings, &placing) ||
        !value_number(value_at(entry, "lift"), -MAX_OBJECT_METRES, MAX_OBJECT_METRES, MILLIMETRES,
                      &lift_mm))
        return false;
    header->role = (uint16_t)roles[placing];
    move(shape, (dvec3_t){0, (double)lift_mm / MILLIMETRES - whole_box(shape).low.y, 0});
    if (header->role == ROLE_SPAN)
        return stand_over_road(header, shape, entry);
    stand_beside_road(header, shape);
    return true;
}

static bool read_collider(object_header_t *header, value_t entry)
{
    const value_t size = value_at(entry, "collider_size");
    int collider = header->collider;
    int32_t half_width_cm = header->half_width_cm;
    int32_t half_depth_cm = header->half_depth_cm;
    if (!value_choice(value_at(entry, "collider"), collider_names, &collider))
        return false;
    if (size.node != NULL && value_count(size) != 2)
        return REFUSE(size, "collider_size should be [width, depth], in metres");
    if (size.node != NULL &&
        (!value_number(value_item(size, 0), 0, MAX_OBJECT_METRES, 100 / 2.0, &half_width_cm) ||
         !value_number(value_item(size, 1), 0, 2 * MAX_COLLIDER_METRES, 100 / 2.0, &half_depth_cm)))
        return false;
    header->collider = (uint16_t)collider;
    header->half_width_cm = (uint16_t)half_width_cm;
    header->half_depth_cm = (uint16_t)half_depth_cm;
    return true;
}

static bool read_shape(shape_t *shape, value_t entry)
{
    static const char *const only_for_files[] = {"materials", "up"};
    const bool has_words = value_at(entry, "words").node != NULL;
    if (has_words == (value_at(entry, "obj").node != NULL))
        return REFUSE(entry, "an object needs exactly one of 'obj' and 'words'");
    if (!has_words && value_at(entry, "ink").node != NULL)
        return REFUSE(value_at(entry, "ink"), "'ink' is for an object that has 'words'");
    for (size_t i = 0; has_words && i < COUNT_OF(only_for_files); i++) {
        const value_t value = value_at(entry, only_for_files[i]);
        if (value.node != NULL)
            return REFUSE(value, "'%s' is for an object that has 'obj'", only_for_files[i]);
    }
    return has_words ? shape_read_words(shape, entry) : shape_read_obj(shape, entry);
}

static bool compile_object(bytes_t *words, value_t entry, const char *name)
{
    object_header_t header = {0};
    shape_t shape = {0};
    track_name_store(header.name, name);
    bool ok = read_shape(&shape, entry) && turn_upright(&shape, entry) &&
              scale_to_metres(&shape, entry) && stand(&header, &shape, entry) &&
              read_collider(&header, entry);
    const char *problem = ok ? mesh_builder_add_object(words, header, &shape) : NULL;
    ok = ok && (problem == NULL || REFUSE(entry, "'%s': %s", name, problem));
    bytes_free(&shape.faces);
    return ok;
}

bool object_list_compile(own_objects_t *objects, bytes_t *words, value_t list)
{
    static const char *const keys[] = {"name", "obj",     "words",    "materials",     "paint",
                                       "ink",  "up",      "turn",     "height",        "scale",
                                       "lift", "placing", "collider", "collider_size", NULL};
    const char *names[MAX_OWN_OBJECTS + 1] = {NULL};
    objects->count = 0;
    if (value_count(list) > MAX_OWN_OBJECTS)
        return REFUSE(list, "a track has at most %d objects of its own", MAX_OWN_OBJECTS);
    for (size_t i = 0; i < value_count(list); i++) {
        const value_t entry = value_item_as(list, i, "an object");
        const char *name = "";
        if (!value_has_only(entry, keys) || !value_requires(entry, "name") ||
            !value_text(value_at(entry, "name"), OBJECT_NAME_WORDS - 1, &name))
            return false;
        if (text_find_name(names, name) >= 0)
            return REFUSE(value_at(entry, "name"), "the name '%s' is taken", name);
        names[i] = name;
        if (!compile_object(words, entry, name))
            return false;
        if (words->size > MAX_OBJECTS_MIB << 20)
            return REFUSE(entry, "the track's objects come to more than the limit of %d MiB",
                          MAX_OBJECTS_MIB);
    }
    const char *problem =
        own_objects_open(objects, ITEMS_IN(*words, uint16_t), COUNT_IN(*words, uint16_t));
    return problem == NULL || REFUSE(list, "%s", problem);
}
