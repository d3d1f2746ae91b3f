#include "engine/road/course.h"

enum {
    PARTING_SEGMENTS = FORK_PARTING / SEGMENT_LENGTH,
    PARTING_EASE_SEGMENTS = 6,
    PARTING_CURVATURE = CURVATURE_ONE / 420,
};

int32_t course_next(const setup_t *setup, int32_t stage, int32_t side)
{
    if (setup->event.mode == MODE_CONTINUOUS)
        return min32(stage + 1, setup->track.header->stage_count - 1);
    const uint16_t next = setup->track.stages[stage].next[side > 0];
    return setup->event.mode == MODE_TRIAL || next == NO_STAGE ? stage : next;
}

int32_t course_parting_curvature(int32_t index)
{
    const int32_t from_an_end = min32(index + PARTING_SEGMENTS + 1, -index);
    return mul16(clamp32(from_an_end, 0, PARTING_EASE_SEGMENTS),
                 PARTING_CURVATURE / PARTING_EASE_SEGMENTS);
}

/* The split at the end of a stage's widening. */
static length_t full_split(const setup_t *setup, const stage_t *stage)
{
    const segment_t *last = &setup->track.segments[stage->first_segment + stage->segment_count - 1];
    return last->half_width * TRACK_UNIT + FORK_WEDGE;
}

cross_section_t course_cross_section(const setup_t *setup, const body_t *body)
{
    const stage_t *stage = course_stage(setup, body);
    const int32_t index = course_segment_index(body->distance);
    const segment_t *segment = course_segment(setup, stage, index);
    cross_section_t road = {.half_width = segment->half_width * TRACK_UNIT};
    if (index < 0) {
        road.curvature = toward(body->branch, course_parting_curvature(index));
    } else if (index >= stage->segment_count) {
        const ratio_t share = (body->distance - stage_length(stage)) / (FORK_WIDENING / ONE);
        road.split = fixed_scale(road.half_width + FORK_WEDGE, fixed_smooth(share));
    } else {
        const segment_t level = {.half_width = segment->half_width};
        const segment_t *next = index + 1 < stage->segment_count ? segment + 1 : &level;
        const ratio_t share = body->distance % SEGMENT_LENGTH / SEGMENT_METRES;
        road.curvature = segment->curvature;
        road.slope = segment->slope + fixed_mul(next->slope - segment->slope, share);
        road.half_width +=
            mul16(next->half_width - segment->half_width, share) / (ONE / TRACK_UNIT);
    }
    return road;
}

void course_pass_end(const setup_t *setup, body_t *body)
{
    const stage_t *stage = course_stage(setup, body);
    const length_t end = course_end(setup, stage);
    body->branch = course_forks(setup, stage) ? side_of(body->offset) : 0;
    body->offset -= toward(body->branch, full_split(setup, stage));
    body->distance += course_entry(body) - end;
    body->from_stage = body->stage;
    body->stage = course_next(setup, body->stage, body->branch);
}

/* The gap to a body that has left the stage which `from` is on. */
static inline gap_t gap_over_join(const setup_t *setup, const body_t *from, const body_t *to)
{
    const stage_t *stage = course_stage(setup, from);
    return (gap_t){
        .along = course_end(setup, stage) - from->distance + to->distance - course_entry(to),
        .across = to->offset + toward(to->branch, full_split(setup, stage)) - from->offset,
    };
}

static inline bool has_left(const setup_t *setup, const body_t *leader, const body_t *follower)
{
    if (leader->from_stage != follower->stage)
        return false;
    if (leader->stage != follower->stage)
        return true;
    /* On a stage that follows itself, the shorter way round counts. */
    return follower->distance - leader->distance > stage_length(course_stage(setup, leader)) / 2 &&
           course_next(setup, leader->stage, 0) == leader->stage;
}

gap_t course_far_gap(const setup_t *setup, const body_t *from, const body_t *to)
{
    gap_t gap = {.along = to->distance - from->distance, .across = to->offset - from->offset};
    if (has_left(setup, to, from)) {
        gap = gap_over_join(setup, from, to);
    } else if (has_left(setup, from, to)) {
        gap = gap_over_join(setup, to, from);
        gap.along = -gap.along;
        gap.across = -gap.across;
    } else if (from->stage != to->stage) {
        gap.parted = true;
        if (from->from_stage != to->from_stage || from->branch == to->branch)
            gap.along = FAR_APART;
    }
    gap.along = clamp32(gap.along, -FAR_APART, FAR_APART);
    return gap;
}

bool course_holds(const setup_t *setup, const body_t *body)
{
    const int32_t stage_count = setup->track.header->stage_count;
    return body->stage < stage_count && body->from_stage < stage_count &&
           body->distance < course_end(setup, course_stage(setup, body));
}
