#include "formats/tiles/sweep.h"

#include "formats/io/text.h"
#include "formats/tiles/path.h"

#include <math.h>

enum { MAX_SECTION_POINTS = 32, MAX_STEPS = 16 };

/* A point of a cross-section, and the strip from it to the next. */
typedef struct {
    double x, y;
    bool is_on_floor;
    size_t paint_count; /* 0 leaves a gap; two take turns along the road */
    paint_t paints[2];
} knot_t;

typedef struct {
    size_t count;
    knot_t knots[MAX_SECTION_POINTS];
} profile_t;

static bool read_knot(knot_t *knot, value_t item)
{
    const char *height = "";
    if (value_count(item) < 2 || value_count(item) > 4)
        return REFUSE(item, "a section's point should be [x, y], and then up to two paints");
    if (!value_metres(value_item(item, 0), &knot->x) ||
        !value_text(value_item(item, 1), MAX_TILE_NAME_BYTES, &height))
        return false;
    knot->is_on_floor = text_names_match(height, "floor");
    knot->paint_count = value_count(item) - 2;
    for (size_t i = 0; i < knot->paint_count; i++) {
        if (!value_paint(value_item(item, 2 + i), &knot->paints[i]))
            return false;
    }
    return knot->is_on_floor || value_metres(value_item(item, 1), &knot->y);
}

/* Leaves the profile alone where no section is named. */
static bool read_profile(profile_t *profile, const library_t *library, value_t name)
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
        if (!read_knot(&profile->knots[i], value_item(points, i)))
            return false;
    }
    return true;
}

/* One step, and its cross-section at each end. */
typedef struct {
    path_step_t step;
    profile_t profiles[2];
} leg_t;

static metres_t point_at(const leg_t *leg, const station_t *station, size_t index, double share)
{
    const knot_t *from = &leg->profiles[0].knots[index];
    const knot_t *to = &leg->profiles[1].knots[index];
    const double change = share * share * (3 - 2 * share);
    metres_t point =
        metres_move(metres_move(station->at, station->right, from->x + (to->x - from->x) * change),
                    station->up, from->y + (to->y - from->y) * change);
    point.y = from->is_on_floor ? 0 : point.y;
    return point;
}

static bool is_marking_or_tarmac(const knot_t *knot)
{
    const surface_kind_t surface = knot->paints[0].surface;
    return knot->paint_count > 0 &&
           (surface == SURFACE_TARMAC || surface == SURFACE_LINE || surface == SURFACE_KERB);
}

/* From afar, a level run of tarmac and its markings is one strip. */
static size_t end_of_strip(const leg_t *leg, size_t first, int mesh)
{
    const knot_t *knots = leg->profiles[0].knots;
    const knot_t *later = leg->profiles[1].knots;
    size_t end = first + 1;
    while (mesh == MESH_COARSE && end + 1 < leg->profiles[0].count &&
           is_marking_or_tarmac(&knots[first]) && is_marking_or_tarmac(&knots[end]) &&
           knots[end + 1].y == knots[first].y && later[end + 1].y == later[first].y)
        end++;
    return end;
}

static void add_strip(design_t *design, int mesh, const metres_t corners[4], paint_t paint,
                      int32_t parts)
{
    const metres_t near = metres_move(corners[1], corners[0], -1);
    const metres_t far = metres_move(corners[2], corners[3], -1);
    for (int32_t part = 0; part < parts; part++) {
        const double from = (double)part / parts;
        const double to = (double)(part + 1) / parts;
        design_add_face(
            design, mesh,
            (metres_t[4]){metres_move(corners[0], near, from), metres_move(corners[0], near, to),
                          metres_move(corners[3], far, to), metres_move(corners[3], far, from)},
            4, paint);
    }
}

static void add_ring(design_t *design, const leg_t *leg, int mesh, int32_t ring, int32_t rings)
{
    const double shares[2] = {(double)ring / rings, (double)(ring + 1) / rings};
    const station_t near = path_station(&leg->step, shares[0]);
    const station_t far = path_station(&leg->step, shares[1]);
    for (size_t first = 0, end = 0; first + 1 < leg->profiles[0].count; first = end) {
        const knot_t *knot = &leg->profiles[1].knots[first];
        end = end_of_strip(leg, first, mesh);
        if (knot->paint_count == 0)
            continue;
        const metres_t corners[4] = {
            point_at(leg, &near, first, shares[0]), point_at(leg, &near, end, shares[0]),
            point_at(leg, &far, end, shares[1]), point_at(leg, &far, first, shares[1])};
        const paint_t paint = end > first + 1 ? (paint_t){SURFACE_TARMAC, 0}
                                              : knot->paints[(size_t)ring % knot->paint_count];
        /* A wide strip that twists would be a washboard. */
        const bool is_split =
            mesh == MESH_FINE && (leg->step.twist != 0 || leg->step.banks[0] != leg->step.banks[1]);
        add_strip(design, mesh, corners, paint,
                  is_split
                      ? 1 + (int32_t)fmin(fabs(leg->profiles[1].knots[end].x - knot->x) / 1.6, 15)
                      : 1);
    }
}

static void add_points(design_t *design, lane_t *lane, const path_step_t *step, double room)
{
    const int32_t count = path_facets(step, MESH_FINE);
    for (int32_t i = lane->points.size != 0; i <= count; i++) {
        const station_t station = path_station(step, (double)i / count);
        const lane_point_t point = {design_point(design, station.at),
                                    design_direction(design, station.normal),
                                    (uint16_t)lround(room * METRE / MODEL_UNIT)};
        bytes_add(&lane->points, &point, sizeof point);
    }
}

static bool read_leg(leg_t *leg, const library_t *library, value_t item)
{
    item.key = "a step";
    leg->profiles[0] = leg->profiles[1];
    if (!path_read_step(&leg->step, item) ||
        !read_profile(&leg->profiles[0], library, value_at(item, "section")))
        return false;
    leg->profiles[1] = leg->profiles[0];
    return read_profile(&leg->profiles[1], library, value_at(item, "becomes")) &&
           (leg->profiles[0].count == leg->profiles[1].count ||
            REFUSE(value_at(item, "becomes"), "a section can become only one with as many points"));
}

static bool read_joints(lane_t *lane, value_t joints)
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

bool sweep_read(design_t *design, const library_t *library, value_t item, bool is_lane)
{
    static const char *const keys[] = {"joints", "room", "from", "facing", "section", "path", NULL};
    static const metres_t headings[4] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}};
    const value_t path = value_at(item, "path");
    leg_t leg = {.step.start = {(1 - design->width) * (CELL_METRES / 2.0), 0,
                                design->depth * (CELL_METRES / 2.0)}};
    int facing = 0;
    int32_t room_cm = 400;
    if (is_lane && design->lane_count == MAX_LANES)
        return REFUSE(item, "a model has at most %d lanes", MAX_LANES);
    lane_t *lane = is_lane ? &design->lanes[design->lane_count++] : NULL;
    if (!value_has_only(item, is_lane ? keys : keys + 2) ||
        !value_point(value_at(item, "from"), &leg.step.start) ||
        !value_facing(value_at(item, "facing"), &facing) ||
        !value_number(value_at(item, "room"), 0, 30, 100, &room_cm) ||
        !read_profile(&leg.profiles[1], library, value_at(item, "section")) ||
        (is_lane && !read_joints(lane, value_at(item, "joints"))))
        return false;
    if (value_count(path) < 1 || value_count(path) > MAX_STEPS)
        return REFUSE(item, "%s needs a path of 1 to %d steps", item.key, MAX_STEPS);
    leg.step.heading = headings[facing];
    for (size_t i = 0; i < value_count(path) && design->problem == NULL;
         i++, leg.step = path_go_on(&leg.step)) {
        if (!read_leg(&leg, library, value_item(path, i)))
            return false;
        for (int mesh = 0; mesh < MESH_COUNT; mesh++) {
            for (int32_t ring = 0, rings = path_facets(&leg.step, mesh); ring < rings; ring++)
                add_ring(design, &leg, mesh, ring, rings);
        }
        if (is_lane)
            add_points(design, lane, &leg.step, room_cm / 100.0);
    }
    if (!is_lane)
        return true;
    lane->headings[0] = vector_of(design_direction(design, headings[facing]));
    lane->headings[1] = vector_of(design_direction(design, leg.step.heading));
    return COUNT_IN(lane->points, lane_point_t) <= MAX_LANE_POINTS ||
           REFUSE(item, "the lane winds too far for the limit of %d points", MAX_LANE_POINTS);
}
