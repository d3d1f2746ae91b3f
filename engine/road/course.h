/* The road that a race's mode makes of a track: stages joined end to end, or through forks.
 *
 *                                                  ,------|--- the left stage
 *     |---- a stage's segments ----|-- widening --<
 *     0                                            `------|--- the right stage
 *                                           -FORK_PARTING 0
 *
 * A body changes stage where the widening ends, by the side that it is on. It then drives the
 * parting at a negative distance from the new stage's line. The grid is before a line too. */
#ifndef ENGINE_ROAD_COURSE_H
#define ENGINE_ROAD_COURSE_H

#include "engine/state/road_state.h"

enum {
    FORK_WIDENING = 32 * SEGMENT_LENGTH,
    FORK_PARTING = 32 * SEGMENT_LENGTH,
    FORK_WEDGE = 4 * METRE, /* half the gap between the roads where they part */
    FAR_APART = 8192 * METRE,
};

/* The road across one point. */
typedef struct {
    int32_t curvature; /* of the body's own road */
    ratio_t slope;
    length_t half_width; /* of one road */
    length_t split;      /* in a widening: from the centre to the middle of each of two roads */
} cross_section_t;

/* Plain indexing would cost a 68000 a 32-bit multiply. */
static inline const stage_t *course_stage(const setup_t *setup, const body_t *body)
{
    return (const stage_t *)((const uint16_t *)setup->track.stages +
                             mul16(body->stage, sizeof(stage_t) / sizeof(uint16_t)));
}

static inline length_t stage_length(const stage_t *stage)
{
    return (length_t)stage->segment_count * SEGMENT_LENGTH;
}

static inline bool course_forks(const setup_t *setup, const stage_t *stage)
{
    return setup->event.mode == MODE_ARCADE && stage_has_fork(stage);
}

/* The distance at which a body leaves a stage. */
static inline length_t course_end(const setup_t *setup, const stage_t *stage)
{
    return stage_length(stage) + (course_forks(setup, stage) ? FORK_WIDENING : 0);
}

/* The distance at which a body entered its stage. */
static inline length_t course_entry(const body_t *body)
{
    return body->branch != 0 ? -FORK_PARTING : 0;
}

/* The segment that holds a distance; negative before the line. */
static inline int32_t course_segment_index(length_t distance)
{
    return (distance - MIN_DISTANCE) / SEGMENT_LENGTH + MIN_DISTANCE / SEGMENT_LENGTH;
}

/* From the centre of the road to the centre of a lane: -1, 0 or 1. */
static inline length_t course_lane_offset(const cross_section_t *road, int32_t lane)
{
    return toward(lane, fixed_scale(road->half_width, 2 * ONE / 3));
}

/* The stage that follows on one side. A lapped stage follows itself, and so does a last one, to
 * give cars somewhere to pull up. */
int32_t course_next(const setup_t *setup, int32_t stage, int32_t side);

/* The stored segment at an index, or the nearest one where the course runs past the stage. */
static inline const segment_t *course_segment(const setup_t *setup, const stage_t *stage,
                                              int32_t index)
{
    const segment_t *first = setup->track.segments + stage->first_segment;
    return first + clamp32(index, 0, stage->segment_count - 1);
}

/* The rightward curvature of a fork's right branch, in a segment before the line. */
int32_t course_parting_curvature(int32_t index);

cross_section_t course_cross_section(const setup_t *setup, const body_t *body);

/* Takes a body that is past the end of its stage into the next. */
void course_pass_end(const setup_t *setup, body_t *body);

/* Moves a body on by at most a stage. Returns whether it changed stage or began a new lap. */
static inline bool course_advance(const setup_t *setup, body_t *body, length_t step)
{
    const stage_t *stage = course_stage(setup, body);
    body->distance += step;
    /* The first test is the cheaper, and nearly always settles it. */
    if (body->distance < stage_length(stage) || body->distance < course_end(setup, stage))
        return false;
    course_pass_end(setup, body);
    return true;
}

/* The slow half of course_gap, for bodies that may have a stage's end between them. */
gap_t course_far_gap(const setup_t *setup, const body_t *from, const body_t *to);

static inline gap_t course_gap(const setup_t *setup, const body_t *from, const body_t *to)
{
    const length_t along = to->distance - from->distance;
    if (from->stage != to->stage ||
        abs32(along) > min32(stage_length(course_stage(setup, from)) / 2, FAR_APART))
        return course_far_gap(setup, from, to);
    return (gap_t){.along = along, .across = to->offset - from->offset};
}

/* A quick test before course_gap: false only if two bodies are at least `range` apart. */
static inline bool course_may_be_within(const setup_t *setup, const body_t *a, const body_t *b,
                                        length_t range)
{
    if (abs32(a->distance - b->distance) < range)
        return true;
    /* Otherwise the one at the lesser distance must have only just left the other's stage. */
    const body_t *leader = a->distance < b->distance ? a : b;
    const body_t *follower = leader == a ? b : a;
    const length_t lead = leader->distance - course_entry(leader);
    return lead < range && leader->from_stage == follower->stage &&
           lead + course_end(setup, course_stage(setup, follower)) - follower->distance < range;
}

/* Whether a body's stages and distance exist on this course. */
bool course_holds(const setup_t *setup, const body_t *body);

#endif
