/* What a comparison found: in a sentence, and as JSON, JUnit XML or a page. */
#ifndef LIB_COMPARE_COMPARISON_REPORTS_H
#define LIB_COMPARE_COMPARISON_REPORTS_H

#include "lib/compare/file_groups.h"

typedef struct {
    char text[2048]; /* may hold anything that a file does */
} sentence_t;

/* "frame 12, for body 15"; `entity` may be NULL. */
sentence_t comparison_place(const comparison_t *comparison, int64_t tick, const char *entity);

/* "1 ulp"; or empty. */
sentence_t ulps_text(uint64_t ulps);

/* Where two files first differ, and how. */
sentence_t comparison_summary(const file_pair_t *pair);

/* chicane-diff(1) gives the keys. `message` is NULL unless there is a fault. */
json_t *file_groups_json(const file_groups_t *groups, verdict_t verdict, const char *message);

/* A case for each file, which fails if it is outside the largest group. */
void file_groups_write_junit(FILE *file, const file_groups_t *groups);

/* One page, with no script, that draws how each difference spread. */
void file_groups_write_html(FILE *file, const file_groups_t *groups);

#endif
