#include "engine/road/scenery.h"

#include "engine/art/catalogue.h"
#include "engine/math/random.h"

enum {
    /* A camera sees this far behind its car, and knows nothing of the stage before. */
    BARE_END_SEGMENTS = 2,
    NOSE_SEGMENT = -FORK_PARTING / SEGMENT_LENGTH + 1,
    /* The wedge is too narrow for a stage's own scenery before here. */
    WEDGE_END_SEGMENT = NOSE_SEGMENT + 15,
    UNITS_PER_METRE = METRE / TRACK_UNIT,
};

static const scenery_row_t wedge_sign = {.art = ART_FORK_SIGN,
                                         .period = 1,
                                         .offset = 3 * UNITS_PER_METRE / 2,
                                         .size_percent = 100,
                                         .collider = COLLIDER_SOLID,
                                         .half_width = 5 * UNITS_PER_METRE / 4,
                                         .half_depth = UNITS_PER_METRE / 4};

static const scenery_row_t line_gantry = {.art = ART_GANTRY,
                                          .period = 1,
                                          .offset = 3 * UNITS_PER_METRE / 2,
                                          .size_percent = 100,
                                          .collider = COLLIDER_SOLID,
                                          .half_width = UNITS_PER_METRE / 2,
                                          .half_depth = UNITS_PER_METRE / 2};

static prop_t place(const scenery_row_t *row, int32_t index, int32_t side)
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
    return remainder16(from_first, row->period) == row->phase;
}

int32_t scenery_beside(prop_t props[MAX_PROPS_PER_SIDE], const setup_t *setup, const body_t *body,
                       int32_t index, int32_t side, const scenery_filter_t *filter)
{
    const stage_t *stage = course_stage(setup, body);
    if (index >= course_end(setup, stage) / SEGMENT_LENGTH - BARE_END_SEGMENTS)
        return 0;
    if (index == 0) {
        props[0] = place(&line_gantry, index, side);
        return 1;
    }
    const bool in_fork = index >= stage->segment_count || (index < 0 && body->branch != 0);
    if (in_fork && index < WEDGE_END_SEGMENT && side == -body->branch && index < 0) {
        props[0] = place(&wedge_sign, index, side);
        return index >= NOSE_SEGMENT && (index - NOSE_SEGMENT) % 3 == 0;
    }
    if (in_fork && index < NOSE_SEGMENT - 1)
        return 0;

    const scenery_list_t *list = &setup->track.lists[course_segment(setup, stage, index)->scenery];
    const scenery_row_t *row = &setup->track.rows[list->first_row];
    const uint16_t side_bit = side < 0 ? SIDE_LEFT : SIDE_RIGHT;
    int32_t count = 0;
    for (const scenery_row_t *end = row + list->row_count; row < end; row++) {
        if (row->offset > filter->furthest_offset || row->half_depth < filter->least_half_depth)
            continue;
        /* Nothing spans a fork, and a barrier could not follow its edge. */
        const bool fits = !in_fork || (row->sides != 0 && row->collider != COLLIDER_BARRIER);
        const bool on_side = row->sides == 0 || (row->sides & side_bit) != 0;
        if (on_side && fits && is_due(row, index))
            props[count++] = place(row, index, side);
    }
    return count;
}
