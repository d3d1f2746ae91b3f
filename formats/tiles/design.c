#include "formats/tiles/design.h"

#include "formats/io/text.h"

#include <math.h>

#define SURFACE_NAME(constant, name) name,

enum { UNITS_PER_METRE = METRE / MODEL_UNIT, OVERHANG_METRES = 1 };

const char *const surface_names[SURFACE_COUNT + 1] = {SURFACES(SURFACE_NAME) NULL};
const char *const facing_names[5] = {"north", "east", "south", "west", NULL};

metres_t metres_unit(metres_t a)
{
    const double length = sqrt(metres_dot(a, a));
    return metres_move((metres_t){0}, a, length > 0 ? 1 / length : 0);
}

static void complain(design_t *design, const char *problem)
{
    if (design->problem == NULL)
        design->problem = problem;
}

triple_t design_point(design_t *design, metres_t point)
{
    if (fabs(point.x) > design->width * (CELL_METRES / 2.0) + OVERHANG_METRES ||
        fabs(point.z) > design->depth * (CELL_METRES / 2.0) + OVERHANG_METRES ||
        point.y > MAX_MODEL_METRES) {
        complain(design, "part of it is outside its cells, which are 64 m square, or over 250 m "
                         "up; its origin is the middle of its floor");
        return (triple_t){0};
    }
    return (triple_t){(int16_t)lround((design->is_mirrored ? -point.x : point.x) * UNITS_PER_METRE),
                      (int16_t)lround(fmax(point.y, 0) * UNITS_PER_METRE),
                      (int16_t)lround(point.z * UNITS_PER_METRE)};
}

static triple_t as_ratios(metres_t direction)
{
    const metres_t unit = metres_unit(direction);
    return (triple_t){(int16_t)lround(unit.x * ONE), (int16_t)lround(unit.y * ONE),
                      (int16_t)lround(unit.z * ONE)};
}

triple_t design_direction(const design_t *design, metres_t direction)
{
    return as_ratios(
        (metres_t){design->is_mirrored ? -direction.x : direction.x, direction.y, direction.z});
}

static metres_t between(triple_t from, triple_t to)
{
    return (metres_t){to.x - from.x, to.y - from.y, to.z - from.z};
}

static metres_t area_of(triple_t a, triple_t b, triple_t c)
{
    return metres_cross(between(a, b), between(a, c));
}

static void keep_face(design_t *design, int mesh, const triple_t corners[4], paint_t paint)
{
    const metres_t area =
        metres_cross(between(corners[0], corners[2]), between(corners[1], corners[3]));
    const draft_face_t face = {
        {corners[0], corners[1], corners[2], corners[3]}, as_ratios(area), paint};
    for (int each = 0; each < MESH_COUNT && metres_dot(area, area) > 0; each++) {
        if (COUNT_IN(design->faces[each], draft_face_t) == MAX_MODEL_FACES)
            complain(design, "it has more faces than the limit of 8192");
        else if (mesh == each ||
                 (mesh == EVERY_MESH && (each == MESH_FINE || paint.surface != SURFACE_UNSEEN)))
            bytes_add(&design->faces[each], &face, sizeof face);
    }
    for (size_t i = 0; i < 4; i++)
        design->top = max32(design->top, corners[i].y);
}

static bool is_flat_and_convex(const triple_t corners[4], double tolerance)
{
    const metres_t normal = metres_unit(area_of(corners[0], corners[1], corners[2]));
    bool ok = fabs(metres_dot(normal, between(corners[0], corners[3]))) <= tolerance;
    for (size_t i = 0; i < 4; i++)
        ok &=
            metres_dot(normal, area_of(corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4])) > 0;
    return ok;
}

void design_add_face(design_t *design, int mesh, const metres_t corners[], size_t count,
                     paint_t paint)
{
    for (size_t i = 1; i + 1 < count; i += 2) {
        const triple_t four[4] = {design_point(design, corners[0]),
                                  design_point(design, corners[i]),
                                  design_point(design, corners[i + 1]),
                                  design_point(design, corners[i + 2 < count ? i + 2 : i + 1])};
        /* Nothing drives on the coarse mesh, so it can be rougher. */
        if (is_flat_and_convex(four, mesh == MESH_COARSE ? UNITS_PER_METRE : 2)) {
            keep_face(design, mesh, four, paint);
        } else {
            keep_face(design, mesh, (triple_t[4]){four[0], four[1], four[2], four[2]}, paint);
            keep_face(design, mesh, (triple_t[4]){four[0], four[2], four[3], four[3]}, paint);
        }
    }
}

void design_add_box(design_t *design, metres_t low, metres_t high, paint_t paint)
{
    /* Each corner's bits choose its X, Y and Z. The underside is last. */
    static const uint8_t sides[6][4] = {{2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5},
                                        {0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}};
    for (size_t side = 0; side < (low.y > 0 ? 6U : 5U); side++) {
        metres_t corners[4];
        for (size_t i = 0; i < 4; i++)
            corners[i] =
                (metres_t){sides[side][i] & 1 ? high.x : low.x, sides[side][i] & 2 ? high.y : low.y,
                           sides[side][i] & 4 ? high.z : low.z};
        design_add_face(design, EVERY_MESH, corners, 4, paint);
    }
}

void design_free(design_t *design)
{
    for (size_t i = 0; i < MESH_COUNT; i++)
        bytes_free(&design->faces[i]);
    for (size_t i = 0; i < MAX_LANES; i++)
        bytes_free(&design->lanes[i].points);
    bytes_free(&design->props);
}

bool value_metres(value_t value, double *metres)
{
    int32_t scaled = 0;
    const bool ok = value_number(value, -1000, 1000, 1000, &scaled);
    if (value.node != NULL)
        *metres = scaled / 1000.0;
    return ok;
}

bool value_point(value_t value, metres_t *point)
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

bool value_paint(value_t value, paint_t *paint)
{
    const char *text = NULL;
    if (!value_text(value, MAX_TILE_NAME_BYTES, &text))
        return false;
    if (text == NULL)
        return true;
    const int surface = text_find_name(surface_names, text);
    *paint = (paint_t){surface >= 0 ? (surface_kind_t)surface : SURFACE_PAINTED, 0};
    if (*text == '#')
        return value_colour(value, &paint->colour);
    return paint->surface != SURFACE_PAINTED ||
           REFUSE(value,
                  "unknown paint '%s'; give a colour such as \"#d8202a\", or one of tarmac, dirt, "
                  "ice, grass, water, line, kerb, stone, unseen",
                  text);
}
