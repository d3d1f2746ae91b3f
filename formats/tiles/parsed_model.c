#include "formats/tiles/parsed_model.h"

#include "formats/io/user_text.h"
#include "formats/track/dvec3_box.h"

#include <math.h>

#define SURFACE_NAME(constant, name) name,

enum { UNITS_PER_METRE = METRE / MODEL_UNIT, OVERHANG_METRES = 1 };

const char *const surface_names[SURFACE_COUNT + 1] = {SURFACES(SURFACE_NAME) NULL};
const char *const facing_names[5] = {"north", "east", "south", "west", NULL};

static void note_problem(parsed_model_t *model, const char *problem)
{
    if (model->problem == NULL)
        model->problem = problem;
}

short_vector_t parsed_model_point(parsed_model_t *model, dvec3_t point)
{
    if (fabs(point.x) > model->width * (CELL_METRES / 2.0) + OVERHANG_METRES ||
        fabs(point.z) > model->depth * (CELL_METRES / 2.0) + OVERHANG_METRES ||
        point.y > MAX_MODEL_METRES) {
        note_problem(model, "part of it is outside its cells, which are 64 m square, or over 250 m "
                            "up; its origin is the middle of its floor");
        return (short_vector_t){0};
    }
    return (short_vector_t){
        (int16_t)lround((model->is_mirrored ? -point.x : point.x) * UNITS_PER_METRE),
        (int16_t)lround(fmax(point.y, 0) * UNITS_PER_METRE),
        (int16_t)lround(point.z * UNITS_PER_METRE)};
}

static short_vector_t as_ratios(dvec3_t direction)
{
    const dvec3_t unit = dvec3_unit(direction);
    return (short_vector_t){(int16_t)lround(unit.x * ONE), (int16_t)lround(unit.y * ONE),
                            (int16_t)lround(unit.z * ONE)};
}

short_vector_t parsed_model_direction(const parsed_model_t *model, dvec3_t direction)
{
    return as_ratios(
        (dvec3_t){model->is_mirrored ? -direction.x : direction.x, direction.y, direction.z});
}

static dvec3_t between(short_vector_t from, short_vector_t to)
{
    return (dvec3_t){to.x - from.x, to.y - from.y, to.z - from.z};
}

static dvec3_t area_of(short_vector_t a, short_vector_t b, short_vector_t c)
{
    return dvec3_cross(between(a, b), between(a, c));
}

static void keep_face(parsed_model_t *model, int mesh, const short_vector_t corners[4],
                      face_paint_t paint)
{
    const dvec3_t area =
        dvec3_cross(between(corners[0], corners[2]), between(corners[1], corners[3]));
    const parsed_face_t face = {
        {corners[0], corners[1], corners[2], corners[3]}, as_ratios(area), paint};
    for (int each = 0; each < MESH_COUNT && dvec3_dot(area, area) > 0; each++) {
        if (COUNT_IN(model->faces[each], parsed_face_t) == MAX_MODEL_FACES)
            note_problem(model, "it has more faces than the limit of 8192");
        else if (mesh == each ||
                 (mesh == EVERY_MESH && (each == MESH_FINE || paint.surface != SURFACE_UNSEEN)))
            bytes_add(&model->faces[each], &face, sizeof face);
    }
    for (size_t i = 0; i < 4; i++)
        model->top = max32(model->top, corners[i].y);
}

static bool is_flat_and_convex(const short_vector_t corners[4], double tolerance)
{
    const dvec3_t normal = dvec3_unit(area_of(corners[0], corners[1], corners[2]));
    bool ok = fabs(dvec3_dot(normal, between(corners[0], corners[3]))) <= tolerance;
    for (size_t i = 0; i < 4; i++)
        ok &=
            dvec3_dot(normal, area_of(corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4])) > 0;
    return ok;
}

void parsed_model_add_face(parsed_model_t *model, int mesh, const dvec3_t corners[], size_t count,
                           face_paint_t paint)
{
    for (size_t i = 1; i + 1 < count; i += 2) {
        const short_vector_t four[4] = {
            parsed_model_point(model, corners[0]), parsed_model_point(model, corners[i]),
            parsed_model_point(model, corners[i + 1]),
            parsed_model_point(model, corners[i + 2 < count ? i + 2 : i + 1])};
        /* Nothing drives on the coarse mesh, so it can be rougher. */
        if (is_flat_and_convex(four, mesh == MESH_COARSE ? UNITS_PER_METRE : 2)) {
            keep_face(model, mesh, four, paint);
        } else {
            keep_face(model, mesh, (short_vector_t[4]){four[0], four[1], four[2], four[2]}, paint);
            keep_face(model, mesh, (short_vector_t[4]){four[0], four[2], four[3], four[3]}, paint);
        }
    }
}

void parsed_model_add_box(parsed_model_t *model, dvec3_t low, dvec3_t high, face_paint_t paint)
{
    /* One that stands on the floor needs no underside. */
    const size_t sides = low.y > 0 ? DVEC3_BOX_SIDES : DVEC3_BOX_SIDES - 1;
    for (size_t side = 0; side < sides; side++) {
        dvec3_t corners[4];
        dvec3_box_side(corners, (dvec3_box_t){low, high}, side);
        parsed_model_add_face(model, EVERY_MESH, corners, 4, paint);
    }
}

void parsed_model_free(parsed_model_t *model)
{
    for (size_t i = 0; i < MESH_COUNT; i++)
        bytes_free(&model->faces[i]);
    for (size_t i = 0; i < MAX_LANES; i++)
        bytes_free(&model->lanes[i].points);
    bytes_free(&model->props);
}

bool value_metres(value_t value, double *metres)
{
    int32_t scaled = 0;
    const bool ok = value_number(value, -1000, 1000, 1000, &scaled);
    if (value.node != NULL)
        *metres = scaled / 1000.0;
    return ok;
}

bool value_point(value_t value, dvec3_t *point)
{
    if (value.node == NULL)
        return true;
    if (value_count(value) != 3)
        return REFUSE(value, "%s should be [x, y, z], in metres", value.key);
    return value_metres(value_item(value, 0), &point->x) &&
           value_metres(value_item(value, 1), &point->y) &&
           value_metres(value_item(value, 2), &point->z);
}

bool value_facing(value_t value, int *turns)
{
    static const char *const names[] = {"north", "east", "south", "west", "n", "e", "s", "w", NULL};
    const bool ok = value_choice(value, names, turns);
    *turns &= 3;
    return ok;
}

bool value_paint(value_t value, face_paint_t *paint)
{
    const char *text = NULL;
    if (!value_text(value, MAX_TILE_NAME_BYTES, &text))
        return false;
    if (text == NULL)
        return true;
    const int surface = text_find_name(surface_names, text);
    *paint = (face_paint_t){surface >= 0 ? (surface_kind_t)surface : SURFACE_PAINTED, 0};
    if (*text == '#')
        return value_colour(value, &paint->colour);
    return paint->surface != SURFACE_PAINTED ||
           REFUSE(value,
                  "unknown paint '%s'; give a colour such as \"#d8202a\", or one of tarmac, dirt, "
                  "ice, grass, water, line, kerb, stone, unseen",
                  text);
}
