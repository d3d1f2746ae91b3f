#include "engine/road/scenery.h"

#include "engine/math/random.h"

enum {
    /* A camera sees this far behind its car, and knows nothing of the stage before. */
    BARE_END_SEGMENTS = 2,
    /* The wedge is too narrow for a stage's own scenery before here. */
    WEDGE_END_SEGMENT = NOSE_SEGMENT + 15,
    UNITS_PER_METRE = METRE / TRACK_UNIT,
};

#define WEDGE_SIGN(segments)                                                                    \
    {                                                                                           \
        .art = ART_FORK_SIGN, .period = (segments), .offset = 3 * UNITS_PER_METRE / 2,          \
        .size_percent = 100, .collider = COLLIDER_SOLID, .half_width = 5 * UNITS_PER_METRE / 4, \
        .half_depth = UNITS_PER_METRE / 4                                                       \
    }

static const scenery_row_t nose_sign = WEDGE_SIGN(PERIOD_OF_LANDMARK);
static const scenery_row_t wedge_sign = WEDGE_SIGN(3);

static const scenery_row_t line_gantry = {.art = ART_GANTRY,
                                          .period = PERIOD_OF_LANDMARK,
                                          .offset = 3 * UNITS_PER_METRE / 2,
                                          .size_percent = 100,
                                          .collider = COLLIDER_SOLID,
                                          .half_width = UNITS_PER_METRE / 2,
                                          .half_depth = UNITS_PER_METRE / 2};

prop_t scenery_place(const scenery_row_t *row, int32_t index, int32_t side)
{
    const int32_t salt = row->art + row->offset + row->phase + side * 64;
    prop_t prop = {
        .row = row,
        .distance = index * SEGMENT_LENGTH,
        .reach = (row->offset + row->half_width) * TRACK_UNIT,
        .side = side,
        .chance = random_at(index, salt),
    };
    if (row->spread != 0) {
        /* One draw serves for both, since a 68000 pays dearly for each. */
        prop.reach += fixed_mul(row->spread, prop.chance % 32 * (ONE / 32)) * TRACK_UNIT;
        prop.distance += prop.chance / 32 % 32 * (SEGMENT_LENGTH / 32);
    }
    return prop;
}

static bool is_due(const scenery_row_t *row, int32_t index)
{
    const uint16_t from_first = (uint16_t)(index - MIN_DISTANCE / SEGMENT_LENGTH);
    const uint16_t last = (uint16_t)(row->period - 1);
    return ((row->period & last) == 0 ? from_first & last : remainder16(from_first, row->period)) ==
           row->phase;
}

static bool passes(const scenery_filter_t *filter, const scenery_row_t *row, int32_t index)
{
    return row->offset <= filter->furthest_offset && row->half_depth >= filter->least_half_depth &&
           scenery_is_spaced(row, index, filter->spacing) &&
           !(filter->leaves_out_small && scenery_is_small(row));
}

int32_t scenery_beside(scenery_match_t matches[MAX_SCENERY_MATCHES], const setup_t *setup,
                       const body_t *body, int32_t index, const scenery_filter_t *filter)
{
    const stage_t *stage = course_stage(setup, body);
    int32_t count = 0;
    uint16_t sides = filter->sides;
    if (index * SEGMENT_LENGTH >= course_end(setup, stage) - BARE_END_SEGMENTS * SEGMENT_LENGTH)
        return 0;
    if (index == 0) {
        matches[0] = (scenery_match_t){&line_gantry, sides};
        return 1;
    }
    const bool in_fork = index >= stage->segment_count || (index < 0 && body->branch != 0);
    if (in_fork && index < NOSE_SEGMENT - 1)
        return 0;
    if (in_fork && index < WEDGE_END_SEGMENT && index < 0) {
        const uint16_t inner = sides & scenery_side_bit(-body->branch);
        if (inner != 0 && index >= NOSE_SEGMENT &&
            remainder16((uint16_t)(index - NOSE_SEGMENT), 3) == 0)
            matches[count++] =
                (scenery_match_t){index == NOSE_SEGMENT ? &nose_sign : &wedge_sign, inner};
        sides ^= inner;
    }

    const scenery_list_t *list = &setup->track.lists[course_segment(setup, stage, index)->scenery];
    const scenery_row_t *row = &setup->track.rows[list->first_row];
    for (const scenery_row_t *end = row + list->row_count; row < end; row++) {
        if (!passes(filter, row, index) || !is_due(row, index))
            continue;
        /* Nothing spans a fork, and a barrier could not follow its edge. */
        const bool fits = !in_fork || (row->sides != 0 && row->collider != COLLIDER_BARRIER);
        const uint16_t on_sides = row->sides == 0 ? sides : row->sides & sides;
        if (fits && on_sides != 0)
            matches[count++] = (scenery_match_t){row, on_sides};
    }
    return count;
}
