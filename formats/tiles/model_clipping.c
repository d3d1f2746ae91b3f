#include "formats/tiles/model_clipping.h"

#include "formats/track/polygon_clip.h"

#include <math.h>
#include <string.h>

enum {
    CELL_UNITS = CELL_LENGTH / MODEL_UNIT,
    MAX_CORNERS = 4 << 4, /* at worst, each side of a cell doubles them */
    CLEARANCE_UNITS = CENTIMETRES(150) / MODEL_UNIT, /* from the middle of a car to a hole */
};

/* In model units. */
typedef struct {
    double west, east, north, south;
} rectangle_t;

typedef struct {
    dvec3_t corners[MAX_CORNERS];
    size_t count;
} polygon_t;

/* A cell at the model's edge includes what overhangs it. */
static rectangle_t cell_bounds(const parsed_model_t *model, int32_t cell)
{
    const int32_t x = cell % model->width;
    const int32_t z = cell / model->width;
    const double west = (x - model->width / 2.0) * CELL_UNITS;
    const double north = (z - model->depth / 2.0) * CELL_UNITS;
    return (rectangle_t){
        x > 0 ? west : INT16_MIN, x + 1 < model->width ? west + CELL_UNITS : INT16_MAX,
        z > 0 ? north : INT16_MIN, z + 1 < model->depth ? north + CELL_UNITS : INT16_MAX};
}

static polygon_t clip_to_plane(const polygon_t *polygon, dvec3_t direction, double least)
{
    polygon_t kept = {.count = 0};
    kept.count =
        polygon_clip(kept.corners, MAX_CORNERS, polygon->corners, polygon->count, direction, least);
    return kept;
}

static polygon_t clip_to_cell(const parsed_face_t *face, rectangle_t cell)
{
    const bool is_triangle =
        memcmp(&face->corners[2], &face->corners[3], sizeof(short_vector_t)) == 0;
    polygon_t polygon = {.count = is_triangle ? 3 : 4};
    for (size_t i = 0; i < polygon.count; i++)
        polygon.corners[i] = (dvec3_t){face->corners[i].x, face->corners[i].y, face->corners[i].z};
    polygon = clip_to_plane(&polygon, (dvec3_t){1, 0, 0}, cell.west);
    polygon = clip_to_plane(&polygon, (dvec3_t){-1, 0, 0}, -cell.east);
    polygon = clip_to_plane(&polygon, (dvec3_t){0, 0, 1}, cell.north);
    return clip_to_plane(&polygon, (dvec3_t){0, 0, -1}, -cell.south);
}

/* The parts keep the face's normal, which rounding would spoil in a sliver. */
static void add_polygon(bytes_t *faces, const polygon_t *polygon, parsed_face_t face)
{
    for (size_t i = 1; i + 1 < polygon->count; i += 2) {
        const size_t picks[4] = {0, i, i + 1, i + 2 < polygon->count ? i + 2 : i + 1};
        dvec3_t rounded[4];
        for (size_t k = 0; k < 4; k++) {
            const dvec3_t corner = polygon->corners[picks[k]];
            rounded[k] = (dvec3_t){round(corner.x), round(corner.y), round(corner.z)};
            face.corners[k] = (short_vector_t){(int16_t)rounded[k].x, (int16_t)rounded[k].y,
                                               (int16_t)rounded[k].z};
        }
        const dvec3_t area = dvec3_cross(dvec3_move(rounded[2], rounded[0], -1),
                                         dvec3_move(rounded[3], rounded[1], -1));
        if (dvec3_dot(area, area) > 0)
            bytes_add(faces, &face, sizeof face);
    }
}

static void add_face(parsed_model_t *part, size_t mesh, const parsed_face_t *face)
{
    const int32_t cell_count = part->width * part->depth;
    bool is_cut = false;
    for (int32_t cell = 0; cell < cell_count; cell++)
        is_cut |= cell_set_has(part->omitted, cell) &&
                  clip_to_cell(face, cell_bounds(part, cell)).count >= 3;
    if (!is_cut)
        bytes_add(&part->faces[mesh], face, sizeof *face);
    for (int32_t cell = 0; cell < cell_count && is_cut; cell++) {
        const polygon_t polygon = clip_to_cell(face, cell_bounds(part, cell));
        if (!cell_set_has(part->omitted, cell))
            add_polygon(&part->faces[mesh], &polygon, *face);
    }
}

/* Seen from above, in model units. */
static double distance_to_omitted(const parsed_model_t *part, short_vector_t point)
{
    double least = UINT16_MAX;
    for (int32_t cell = 0; cell < part->width * part->depth; cell++) {
        const rectangle_t bounds = cell_bounds(part, cell);
        const double x = fmax(fmax(bounds.west - point.x, point.x - bounds.east), 0);
        const double z = fmax(fmax(bounds.north - point.z, point.z - bounds.south), 0);
        if (cell_set_has(part->omitted, cell))
            least = fmin(least, sqrt(x * x + z * z));
    }
    return least;
}

/* The AI's sideways clearance shrinks beside a hole. */
static void add_lane(parsed_model_t *part, const parsed_lane_t *whole)
{
    parsed_lane_t *lane = &part->lanes[part->lane_count++];
    *lane = *whole;
    lane->points = (bytes_t){0};
    for (size_t i = 0; i < COUNT_IN(whole->points, lane_point_t); i++) {
        lane_point_t point = ITEMS_IN(whole->points, lane_point_t)[i];
        point.room = (uint16_t)clamp32(
            (int32_t)distance_to_omitted(part, point.at) - CLEARANCE_UNITS, 0, point.room);
        bytes_add(&lane->points, &point, sizeof point);
    }
}

void parsed_model_clip(parsed_model_t *part, const parsed_model_t *whole, cell_set_t omitted)
{
    *part = (parsed_model_t){.width = whole->width,
                             .depth = whole->depth,
                             .omitted = omitted,
                             .purpose = whole->purpose,
                             .top = whole->top};
    memcpy(part->name, whole->name, sizeof part->name);
    for (size_t mesh = 0; mesh < MESH_COUNT; mesh++) {
        for (size_t i = 0; i < COUNT_IN(whole->faces[mesh], parsed_face_t); i++)
            add_face(part, mesh, &ITEMS_IN(whole->faces[mesh], parsed_face_t)[i]);
    }
    for (size_t i = 0; i < COUNT_IN(whole->props, tile_prop_t); i++) {
        const tile_prop_t *prop = &ITEMS_IN(whole->props, tile_prop_t)[i];
        if (distance_to_omitted(part, prop->at) > 0)
            bytes_add(&part->props, prop, sizeof *prop);
    }
    for (size_t i = 0; i < whole->lane_count; i++)
        add_lane(part, &whole->lanes[i]);
}
