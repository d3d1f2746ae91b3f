#include "lib/compare/frame_walk.h"

#include "formats/io/memory.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

typedef struct {
    comparison_t *result;
    frame_reader_t *readers;
    bool has_frame[2];
    int64_t tick;
    bool frame_differs;
    bool is_in_first_frame; /* to differ, or none has yet */
    int64_t frame_count;
    log_frame_t recent[EARLIER_TICKS][2]; /* those last compared, in a ring */
    /* Rows past the other's end, which count only if that is whole. */
    unmatched_t past_end[2];
} walk_t;

static bool cell_differs(comparison_t *result, const column_pair_t *pair,
                         const int64_t *const rows[2])
{
    if (column_pair_is_equal(pair, rows))
        return false;
    const bool is_tolerated = column_pair_tolerates(pair, rows);
    result->has_tolerated |= is_tolerated;
    return !is_tolerated;
}

bool comparison_check_cells(comparison_t *comparison, column_pairs_t *list,
                            const int64_t *const rows[2], int64_t tick)
{
    bool has_new_difference = false;
    for (size_t i = 0; i < list->count; i++) {
        if (cell_differs(comparison, &list->pairs[i], rows))
            has_new_difference |=
                column_pairs_note_difference(list, &list->pairs[i], tick, comparison->row_count);
    }
    return has_new_difference;
}

/* NULL if rows have no key. Free the result. */
static char *entity_name(const walk_t *walk, size_t side, const frame_row_t *row)
{
    const column_t *key = walk->readers[side].layout.key;
    return walk->result->key != NULL ? memory_format("%s", cell_text(key, row->values).text) : NULL;
}

static row_pair_t copy_rows(const walk_t *walk, const frame_row_t *const rows[2], int64_t tick)
{
    row_pair_t copy = {tick, walk->result->row_count, .place = (int64_t)rows[0]->place};
    for (size_t side = 0; side < 2; side++) {
        const size_t width = walk->readers[side].layout.width;
        copy.rows[side] = memory_zeroed(width, sizeof(int64_t));
        memcpy(copy.rows[side], rows[side]->values, width * sizeof(int64_t));
    }
    return copy;
}

static int64_t tick_of(const walk_t *walk, const log_frame_t *a, const log_frame_t *b)
{
    return walk->readers[0].series->tick_column < 0 ? b->tick : a->tick;
}

static void keep_first_rows(const walk_t *walk, const frame_row_t *const rows[2])
{
    comparison_t *result = walk->result;
    result->first_state = copy_rows(walk, rows, walk->tick);
    const int64_t oldest =
        walk->frame_count > EARLIER_TICKS ? walk->frame_count - EARLIER_TICKS : 0;
    for (int64_t number = oldest; number < walk->frame_count; number++) {
        const log_frame_t *frames = walk->recent[number % EARLIER_TICKS];
        const frame_row_t *const earlier[2] = {log_frame_find(&frames[0], rows[0]),
                                               log_frame_find(&frames[1], rows[1])};
        if (earlier[0] != NULL && earlier[1] != NULL)
            result->earlier[result->earlier_count++] =
                copy_rows(walk, earlier, tick_of(walk, &frames[0], &frames[1]));
    }
}

/* Whether a side's last cell is the beginning of one of the other's, and if so says so. */
static bool is_cut_from(const walk_t *walk, size_t side, const char *whole)
{
    const frame_reader_t *own = &walk->readers[side];
    const char *left = own->last_cell.text;
    if (whole == NULL || strncasecmp(left, whole, strlen(left)) != 0 || whole[strlen(left)] == '\0')
        return false;
    fault_set(own->fault, VERDICT_INCOMPLETE,
              "%s: may be cut short: at %s %" PRId64
              " its last row has no line end, and %s is '%s' where the other has '%s'",
              own->series->name, walk->result->tick_name, walk->tick,
              own->series->unended_column->name, left, whole);
    return true;
}

static bool may_be_cut(const walk_t *walk, const column_pair_t *pair,
                       const frame_row_t *const rows[2])
{
    for (size_t side = 0; side < 2; side++) {
        if (rows[side]->lacks_line_end &&
            pair->columns[side] == walk->readers[side].series->unended_column &&
            is_cut_from(walk, side, rows[1 - side]->spelling))
            return true;
    }
    return false;
}

/* For a row's first cell to differ. Returns its entity's rank. */
static size_t note_row(walk_t *walk, const column_pair_t *pair, const frame_row_t *const rows[2])
{
    comparison_t *result = walk->result;
    if (result->first_state.tick == NO_TICK)
        keep_first_rows(walk, rows);
    walk->frame_differs = true;
    result->pattern.differing_rows += walk->is_in_first_frame;
    affected_entity_t *listed = NULL;
    const size_t rank = spread_add_row(&result->spread, frame_row_key_hash(rows[0]), &listed);
    if (listed != NULL)
        *listed =
            (affected_entity_t){entity_name(walk, 0, rows[0]), walk->tick, pair->columns[0]->name};
    return rank;
}

static void compare_rows(walk_t *walk, const frame_row_t *const rows[2])
{
    comparison_t *result = walk->result;
    column_pairs_t *list = &result->state;
    const int64_t *const values[2] = {rows[0]->values, rows[1]->values};
    /* A row holds the input that led to it, which is that of the tick before. */
    if (comparison_check_cells(result, &result->inputs, values, walk->tick - 1) &&
        result->first_input.tick == NO_TICK)
        result->first_input = copy_rows(walk, rows, walk->tick - 1);
    size_t entity_rank = NO_PLACE;
    for (size_t i = 0; i < list->count; i++) {
        column_pair_t *pair = &list->pairs[i];
        if (!cell_differs(result, pair, values) || may_be_cut(walk, pair, rows))
            continue;
        entity_rank = entity_rank != NO_PLACE ? entity_rank : note_row(walk, pair, rows);
        if (column_pairs_note_difference(list, pair, walk->tick, result->row_count))
            pair->first_entity = entity_name(walk, 0, rows[0]);
        if (walk->is_in_first_frame)
            pattern_add_cell(&result->pattern, pair, values);
        spread_add_cell(&result->spread, entity_rank, pair->rank,
                        cells_relative_difference(pair->columns, values));
    }
    result->row_count++;
}

static void add_lone_row(const walk_t *walk, lone_rows_t *lone, size_t side, const frame_row_t *row)
{
    if (lone->count++ != 0)
        return;
    lone->first_tick = walk->readers[side].frame.tick;
    lone->first_entity = entity_name(walk, side, row);
}

/* Whether a row is alone only as it would be if its file had been cut in its key. */
static bool may_have_cut_key(const walk_t *walk, size_t side, const frame_row_t *row)
{
    const frame_reader_t *own = &walk->readers[side];
    const log_frame_t *others = &walk->readers[1 - side].frame;
    if (!row->lacks_line_end || own->layout.key == NULL ||
        own->layout.key != own->series->unended_column)
        return false;
    for (size_t i = 0; i < others->count; i++) {
        if (is_cut_from(walk, side, others->rows[i].spelling))
            return true;
    }
    return false;
}

static void count_lone_row(walk_t *walk, size_t side, const frame_row_t *row, bool shares_tick)
{
    const frame_reader_t *other = &walk->readers[1 - side];
    /* A trace has every car in one row. */
    if ((other->series->kind == SERIES_TRACE && row->place != 0) ||
        (shares_tick && may_have_cut_key(walk, side, row)))
        return;
    const bool is_past_end = !walk->has_frame[1 - side] || (shares_tick && other->is_last);
    unmatched_t *unmatched = is_past_end ? &walk->past_end[side] : &walk->result->unmatched[side];
    add_lone_row(walk, &unmatched->rows, side, row);
    if (shares_tick && walk->result->key != NULL)
        add_lone_row(walk, &unmatched->entities, side, row);
}

/* Returns how many rows both have. */
static size_t match_rows(walk_t *walk, const log_frame_t *const frames[2])
{
    size_t matched = 0;
    for (size_t at[2] = {0, 0}; at[0] < frames[0]->count || at[1] < frames[1]->count;) {
        const frame_row_t *const rows[2] = {&frames[0]->rows[at[0]], &frames[1]->rows[at[1]]};
        int order = at[0] < frames[0]->count ? -1 : 1;
        if (at[0] < frames[0]->count && at[1] < frames[1]->count)
            order = frame_row_compare_keys(rows[0], rows[1]);
        if (order == 0)
            compare_rows(walk, rows);
        else
            count_lone_row(walk, order > 0, rows[order > 0], true);
        matched += order == 0;
        at[0] += order <= 0;
        at[1] += order >= 0;
    }
    return matched;
}

static void compare_frames(walk_t *walk)
{
    comparison_t *result = walk->result;
    const log_frame_t *const frames[2] = {&walk->readers[0].frame, &walk->readers[1].frame};
    walk->tick = tick_of(walk, frames[0], frames[1]);
    walk->frame_differs = false;
    walk->is_in_first_frame = result->first_state.tick == NO_TICK;
    const size_t matched = match_rows(walk, frames);
    spread_end_frame(&result->spread, walk->tick, matched);
    if (walk->is_in_first_frame)
        result->pattern.rows = matched;
    else
        pattern_add_frames(&result->pattern, &result->state, frames,
                           walk->recent[(walk->frame_count - 1) % EARLIER_TICKS],
                           walk->frame_differs);
    log_frame_t *oldest = walk->recent[walk->frame_count++ % EARLIER_TICKS];
    for (size_t side = 0; side < 2; side++) {
        const log_frame_t spare = oldest[side];
        oldest[side] = walk->readers[side].frame;
        walk->readers[side].frame = spare;
    }
}

/* The side whose frame comes first, or -1 if the two belong together. */
static int side_in_front(const walk_t *walk)
{
    const int64_t a = walk->readers[0].frame.tick;
    const int64_t b = walk->readers[1].frame.tick;
    if (!walk->has_frame[0] || !walk->has_frame[1])
        return walk->has_frame[1];
    return walk->readers[0].is_row_by_row || a == b ? -1 : b < a;
}

static void settle_past_end(lone_rows_t *lone, lone_rows_t *past_end, bool counts)
{
    if (counts && lone->count == 0) {
        *lone = *past_end;
        return;
    }
    lone->count += counts ? past_end->count : 0;
    memory_free(past_end->first_entity);
}

void comparison_walk_frames(comparison_t *comparison, frame_reader_t readers[2])
{
    walk_t walk = {comparison, .readers = readers};
    for (int alone = -1;;) {
        for (int side = 0; side < 2; side++) {
            if (alone < 0 || alone == side)
                walk.has_frame[side] = frame_reader_next(&readers[side]);
        }
        if (!walk.has_frame[0] && !walk.has_frame[1])
            break;
        alone = side_in_front(&walk);
        if (alone < 0)
            compare_frames(&walk);
        for (size_t i = 0; alone >= 0 && i < readers[alone].frame.count; i++)
            count_lone_row(&walk, (size_t)alone, &readers[alone].frame.rows[i], false);
    }
    for (size_t side = 0; side < 2; side++) {
        /* A recording that was cut short is merely shorter. */
        const bool counts = readers[1 - side].fault->verdict == VERDICT_OK;
        unmatched_t *unmatched = &comparison->unmatched[side];
        settle_past_end(&unmatched->rows, &walk.past_end[side].rows, counts);
        settle_past_end(&unmatched->entities, &walk.past_end[side].entities, counts);
        for (size_t i = 0; i < EARLIER_TICKS; i++)
            log_frame_free(&walk.recent[i][side]);
    }
}
