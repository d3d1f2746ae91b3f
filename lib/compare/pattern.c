#include "lib/compare/pattern.h"

#include <inttypes.h>

enum { MOST_ROUNDING_ULPS = 4, FRAMES_TO_CHECK = 16 };

void pattern_add_cell(pattern_t *pattern, const column_pair_t *pair, const int64_t *const rows[2])
{
    const uint64_t ulps = cells_ulps(pair->columns, rows);
    const int nans =
        cell_is_nan(pair->columns[0], rows[0]) + cell_is_nan(pair->columns[1], rows[1]);
    pattern_kind_t kind = PATTERN_NONE;
    if (nans != 0)
        kind = nans == 2 ? PATTERN_NAN_BITS : PATTERN_NAN;
    else if (ulps == 0)
        kind = cell_value(pair->columns[0], rows[0]) == 0 ? PATTERN_ZERO_SIGN : PATTERN_DIGITS;
    else if (ulps <= MOST_ROUNDING_ULPS)
        kind = PATTERN_ROUNDING;
    if (kind == PATTERN_ROUNDING && ulps > pattern->most_ulps)
        pattern->most_ulps = ulps;
    pattern->cells++;
    pattern->cells_like[kind]++;
}

/* Columns that have never differed, such as a clock, need not lag with the rest. */
static bool have_same_rows(const column_pairs_t *list, const log_frame_t *a, const log_frame_t *b)
{
    bool are_same = a->count == b->count;
    for (size_t i = 0; are_same && i < a->count; i++) {
        const int64_t *const rows[2] = {a->rows[i].values, b->rows[i].values};
        are_same = frame_row_compare_keys(&a->rows[i], &b->rows[i]) == 0;
        for (const column_pair_t *at = list->pairs; are_same && at < list->pairs + list->count;
             at++)
            are_same = at->first_tick == NO_TICK || column_pair_is_equal(at, rows) ||
                       column_pair_tolerates(at, rows);
    }
    return are_same;
}

void pattern_add_frames(pattern_t *pattern, const column_pairs_t *list,
                        const log_frame_t *const frames[2], const log_frame_t earlier[2],
                        bool differs)
{
    if (pattern->frames_checked == FRAMES_TO_CHECK)
        return;
    pattern->frames_checked++;
    pattern->has_differed_again |= differs;
    pattern->is_not_late[0] =
        pattern->is_not_late[0] || !have_same_rows(list, frames[0], &earlier[1]);
    pattern->is_not_late[1] =
        pattern->is_not_late[1] || !have_same_rows(list, &earlier[0], frames[1]);
}

pattern_kind_t pattern_kind(const pattern_t *pattern)
{
    if (pattern->has_differed_again && pattern->is_not_late[0] != pattern->is_not_late[1])
        return pattern->is_not_late[0] ? PATTERN_B_LATE : PATTERN_A_LATE;
    if (pattern->cells_like[PATTERN_NAN] != 0)
        return PATTERN_NAN;
    for (pattern_kind_t kind = PATTERN_DIGITS; kind < PATTERN_NAN; kind++) {
        if (pattern->cells != 0 && pattern->cells_like[kind] == pattern->cells)
            return kind;
    }
    /* A result near zero can be far off in ulps from one rounding, so most is enough. */
    return pattern->cells != 0 && 2 * pattern->cells_like[PATTERN_ROUNDING] >= pattern->cells
               ? PATTERN_ROUNDING
               : PATTERN_NONE;
}

const char *pattern_name(pattern_kind_t kind)
{
    static const char *const names[PATTERN_COUNT] = {NULL,       "digits", "rounding", "zero_sign",
                                                     "nan_bits", "nan",    "a_late",   "b_late"};
    return names[kind];
}

static advice_t advise_on_rounding(const pattern_t *pattern)
{
    enum { FEW_ROWS = 3 };
    const bool is_of_all = pattern->cells_like[PATTERN_ROUNDING] == pattern->cells;
    const bool is_widespread =
        pattern->differing_rows > FEW_ROWS && 2 * pattern->differing_rows > pattern->rows;
    char size[48] = "one ulp";
    char extent[64] = "";
    if (pattern->most_ulps > 1)
        snprintf(size, sizeof size, "at most %" PRIu64 " ulps", pattern->most_ulps);
    if (pattern->rows > 1)
        snprintf(extent, sizeof extent, ", in %zu of %zu entities", pattern->differing_rows,
                 pattern->rows);
    advice_t advice;
    snprintf(advice.text, sizeof advice.text,
             "%s by %s%s, so an operation was rounded differently. Suspect %sfused multiply-add "
             "(-ffp-contract=off stops it), -ffast-math, x87 precision, a libm function such as "
             "sin, or the order of a sum.",
             is_of_all ? "They first differ" : "Most of the first differences are", size, extent,
             is_widespread ? "a value that all share, such as the time step; then " : "");
    return advice;
}

advice_t pattern_advice(const pattern_t *pattern)
{
    static const char *const sentences[PATTERN_COUNT] = {
        [PATTERN_NONE] = "",
        [PATTERN_DIGITS] = "These are the same floats, printed with different digits. Print them "
                           "alike, or give --ulp '*=0'.",
        [PATTERN_ZERO_SIGN] =
            "Only the sign of a zero differs. Suspect -ffast-math, min or max of two zeros, or -x "
            "written as 0 - x. It matters once it reaches a division, atan2, copysign or a hash.",
        [PATTERN_NAN_BITS] = "Both have a NaN, with different bits, as x86 and ARM make them. Find "
                             "where it arises, or give --ulp '*=0'.",
        [PATTERN_NAN] = "One has a NaN where the other has not. Suspect memory that was never set, "
                        "0/0, or sqrt or acos just outside its range.",
        [PATTERN_A_LATE] =
            "A has B's rows, a frame late. Suspect a step that was skipped or taken "
            "twice, or logging before the step on one side and after it on the other.",
        [PATTERN_B_LATE] =
            "B has A's rows, a frame late. Suspect a step that was skipped or taken "
            "twice, or logging before the step on one side and after it on the other.",
    };
    const pattern_kind_t kind = pattern_kind(pattern);
    if (kind == PATTERN_ROUNDING)
        return advise_on_rounding(pattern);
    advice_t advice;
    snprintf(advice.text, sizeof advice.text, "%s", sentences[kind]);
    return advice;
}
