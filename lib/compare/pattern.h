/* What the first differences suggest of their cause. */
#ifndef LIB_COMPARE_PATTERN_H
#define LIB_COMPARE_PATTERN_H

#include "lib/compare/column_pairs.h"
#include "lib/compare/log_frame.h"

typedef enum {
    PATTERN_NONE,
    PATTERN_DIGITS, /* the same floats, printed differently */
    PATTERN_ROUNDING,
    PATTERN_ZERO_SIGN,
    PATTERN_NAN_BITS,
    PATTERN_NAN,
    PATTERN_A_LATE,
    PATTERN_B_LATE,
    PATTERN_COUNT,
} pattern_kind_t;

/* Zero it to begin. */
typedef struct {
    /* Of the first frame that differs. */
    size_t rows, differing_rows;
    size_t cells, cells_like[PATTERN_COUNT];
    uint64_t most_ulps; /* of those that look like rounding */

    /* Of the next few. */
    int frames_checked;
    bool has_differed_again;
    bool is_not_late[2];
} pattern_t;

/* For each cell that differs in the first frame that does. */
void pattern_add_cell(pattern_t *pattern, const column_pair_t *pair, const int64_t *const rows[2]);

/* For each frame after that one, with the frames before it. */
void pattern_add_frames(pattern_t *pattern, const column_pairs_t *list,
                        const log_frame_t *const frames[2], const log_frame_t earlier[2],
                        bool differs);

pattern_kind_t pattern_kind(const pattern_t *pattern);

/* For JSON; NULL for none. */
const char *pattern_name(pattern_kind_t kind);

typedef struct {
    char text[512];
} advice_t;

/* A sentence or two; empty if nothing is plain. */
advice_t pattern_advice(const pattern_t *pattern);

#endif
