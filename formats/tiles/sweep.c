/* Sweeps a cross-section along a path, to make a road or a lane of a tile model. */
#include "formats/io/doubles.h"
#include "formats/io/user_text.h"
#include "formats/tiles/model_file.h"
#include "formats/tiles/sweep_path.h"

#include <math.h>

enum { MAX_SECTION_POINTS = 32, MAX_STEPS = 16 };

/* A point of a cross-section, and the strip from it to the next. */
typedef struct {
    double x, y;
    bool is_on_floor;
    size_t paint_count; /* 0 leaves a gap; two take turns along the road */
    face_paint_t paints[2];
} profile_point_t;

typedef struct {
    size_t count;
    profile_point_t points[MAX_SECTION_POINTS];
} profile_t;

static bool read_profile_point(profile_point_t *point, value_t item)
{
    const char *height = "";
    if (value_count(item) < 2 || value_count(item) > 4)
        return REFUSE(item, "a section's point should be [x, y], and then up to two paints");
    if (!value_metres(value_item(item, 0), &point->x) ||
        !value_text(value_item(item, 1), MAX_TILE_NAME_BYTES, &height))
        return false;
    point->is_on_floor = text_names_match(height, "floor");
    point->paint_count = value_count(item) - 2;
    for (size_t i = 0; i < point->paint_count; i++) {
        if (!value_paint(value_item(item, 2 + i), &point->paints[i]))
            return false;
    }
    return point->is_on_floor || value_metres(value_item(item, 1), &point->y);
}

/* Leaves the profile alone where no section is named. */
static bool read_profile(profile_t *profile, const model_library_t *library, value_t name)
{
    static const char *const keys[] = {"name", "points", NULL};
    value_t section;
    if (name.node == NULL)
        return true;
    if (!library_find(&section, library, "sections", name) || !value_has_only(section, keys))
        return false;
    const value_t points = value_at(section, "points");
    *profile = (profile_t){.count = value_count(points)};
    if (profile->count > MAX_SECTION_POINTS)
        return REFUSE(points, "a section has at most %d points", MAX_SECTION_POINTS);
    for (size_t i = 0; i < profile->count; i++) {
        if (!read_profile_point(&profile->points[i], value_item(points, i)))
            return false;
    }
    return true;
}

/* One step, and its cross-section at each end. */
typedef struct {
    path_step_t step;
    profile_t profiles[2];
} sweep_step_t;

static dvec3_t point_at(const sweep_step_t *sweep, const path_frame_t *frame, size_t index,
                        double share)
{
    const profile_point_t *from = &sweep->profiles[0].points[index];
    const profile_point_t *to = &sweep->profiles[1].points[index];
    const double change = smoothstep(share);
    dvec3_t point =
        dvec3_move(dvec3_move(frame->at, frame->right, from->x + (to->x - from->x) * change),
                   frame->up, from->y + (to->y - from->y) * change);
    point.y = from->is_on_floor ? 0 : point.y;
    return point;
}

static bool is_marking_or_tarmac(const profile_point_t *point)
{
    const surface_kind_t surface = point->paints[0].surface;
    return point->paint_count > 0 &&
           (surface == SURFACE_TARMAC || surface == SURFACE_LINE || surface == SURFACE_KERB);
}

/* From afar, a level run of tarmac and its markings is one strip. */
static size_t end_of_strip(const sweep_step_t *sweep, size_t first, int mesh)
{
    const profile_point_t *points = sweep->profiles[0].points;
    const profile_point_t *later = sweep->profiles[1].points;
    size_t end = first + 1;
    while (mesh == MESH_COARSE && end + 1 < sweep->profiles[0].count &&
           is_marking_or_tarmac(&points[first]) && is_marking_or_tarmac(&points[end]) &&
           points[end + 1].y == points[first].y && later[end + 1].y == later[first].y)
        end++;
    return end;
}

static void add_strip(parsed_model_t *model, int mesh, const dvec3_t corners[4], face_paint_t paint,
                      int32_t parts)
{
    const dvec3_t near = dvec3_move(corners[1], corners[0], -1);
    const dvec3_t far = dvec3_move(corners[2], corners[3], -1);
    for (int32_t part = 0; part < parts; part++) {
        const double from = (double)part / parts;
        const double to = (double)(part + 1) / parts;
        parsed_model_add_face(
            model, mesh,
            (dvec3_t[4]){dvec3_move(corners[0], near, from), dvec3_move(corners[0], near, to),
                         dvec3_move(corners[3], far, to), dvec3_move(corners[3], far, from)},
            4, paint);
    }
}

static void add_ring(parsed_model_t *model, const sweep_step_t *sweep, int mesh, int32_t ring,
                     int32_t rings)
{
    const double shares[2] = {(double)ring / rings, (double)(ring + 1) / rings};
    const path_frame_t near = path_frame_at(&sweep->step, shares[0]);
    const path_frame_t far = path_frame_at(&sweep->step, shares[1]);
    for (size_t first = 0, end = 0; first + 1 < sweep->profiles[0].count; first = end) {
        const profile_point_t *point = &sweep->profiles[1].points[first];
        end = end_of_strip(sweep, first, mesh);
        if (point->paint_count == 0)
            continue;
        const dvec3_t corners[4] = {
            point_at(sweep, &near, first, shares[0]), point_at(sweep, &near, end, shares[0]),
            point_at(sweep, &far, end, shares[1]), point_at(sweep, &far, first, shares[1])};
        const face_paint_t paint = end > first + 1
                                       ? (face_paint_t){SURFACE_TARMAC, 0}
                                       : point->paints[(size_t)ring % point->paint_count];
        /* A wide strip that twists would be bumpy. */
        const bool is_split = mesh == MESH_FINE && (sweep->step.twist != 0 ||
                                                    sweep->step.banks[0] != sweep->step.banks[1]);
        add_strip(model, mesh, corners, paint,
                  is_split ? 1 + (int32_t)fmin(
                                     fabs(sweep->profiles[1].points[end].x - point->x) / 1.6, 15)
                           : 1);
    }
}

static void add_points(parsed_model_t *model, parsed_lane_t *lane, const path_step_t *step,
                       double room)
{
    const int32_t count = path_facets(step, MESH_FINE);
    for (int32_t i = lane->points.size != 0; i <= count; i++) {
        const path_frame_t frame = path_frame_at(step, (double)i / count);
        const lane_point_t point = {parsed_model_point(model, frame.at),
                                    parsed_model_direction(model, frame.normal),
                                    (uint16_t)lround(room * METRE / MODEL_UNIT)};
        bytes_add(&lane->points, &point, sizeof point);
    }
}

static bool read_sweep_step(sweep_step_t *sweep, const model_library_t *library, value_t item)
{
    sweep->profiles[0] = sweep->profiles[1];
    if (!path_read_step(&sweep->step, item) ||
        !read_profile(&sweep->profiles[0], library, value_at(item, "section")))
        return false;
    sweep->profiles[1] = sweep->profiles[0];
    return read_profile(&sweep->profiles[1], library, value_at(item, "becomes")) &&
           (sweep->profiles[0].count == sweep->profiles[1].count ||
            REFUSE(value_at(item, "becomes"), "a section can become only one with as many points"));
}

static bool read_joints(parsed_lane_t *lane, value_t joints)
{
    static const char *const names[] = {JOINT_NAMES, NULL};
    if (value_count(joints) > 2)
        return REFUSE(joints, "joints should be one kind, or [at the start, at the end]");
    for (size_t end = 0; end < 2 && value_count(joints) > 0; end++) {
        if (!value_choice(value_item(joints, end % value_count(joints)), names, &lane->joints[end]))
            return false;
    }
    return true;
}

bool sweep_read(parsed_model_t *model, const model_library_t *library, value_t item, bool is_lane)
{
    static const char *const keys[] = {"joints", "room", "from", "facing", "section", "path", NULL};
    static const dvec3_t headings[4] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}};
    const value_t path = value_at(item, "path");
    sweep_step_t sweep = {.step.start = {(1 - model->width) * (CELL_METRES / 2.0), 0,
                                         model->depth * (CELL_METRES / 2.0)}};
    int facing = 0;
    int32_t clearance_cm = 400;
    if (is_lane && model->lane_count == MAX_LANES)
        return REFUSE(item, "a model has at most %d lanes", MAX_LANES);
    parsed_lane_t *lane = is_lane ? &model->lanes[model->lane_count++] : NULL;
    if (!value_has_only(item, is_lane ? keys : keys + 2) ||
        !value_point(value_at(item, "from"), &sweep.step.start) ||
        !value_facing(value_at(item, "facing"), &facing) ||
        !value_number(value_at(item, "room"), 0, 30, 100, &clearance_cm) ||
        !read_profile(&sweep.profiles[1], library, value_at(item, "section")) ||
        (is_lane && !read_joints(lane, value_at(item, "joints"))))
        return false;
    if (value_count(path) < 1 || value_count(path) > MAX_STEPS)
        return REFUSE(item, "%s needs a path of 1 to %d steps", item.key, MAX_STEPS);
    sweep.step.heading = headings[facing];
    for (size_t i = 0; i < value_count(path) && model->problem == NULL;
         i++, sweep.step = path_next_step(&sweep.step)) {
        if (!read_sweep_step(&sweep, library, value_item_as(path, i, "a step")))
            return false;
        for (int mesh = 0; mesh < MESH_COUNT; mesh++) {
            for (int32_t ring = 0, rings = path_facets(&sweep.step, mesh); ring < rings; ring++)
                add_ring(model, &sweep, mesh, ring, rings);
        }
        if (is_lane)
            add_points(model, lane, &sweep.step, clearance_cm / 100.0);
    }
    if (!is_lane)
        return true;
    lane->headings[0] = vector_of(parsed_model_direction(model, headings[facing]));
    lane->headings[1] = vector_of(parsed_model_direction(model, sweep.step.heading));
    return COUNT_IN(lane->points, lane_point_t) <= MAX_LANE_POINTS ||
           REFUSE(item, "the lane winds too far for the limit of %d points", MAX_LANE_POINTS);
}
