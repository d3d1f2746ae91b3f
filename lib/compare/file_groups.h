/* Compares two files or more: groups those that agree, and finds where each other group leaves the
 * largest. */
#ifndef LIB_COMPARE_FILE_GROUPS_H
#define LIB_COMPARE_FILE_GROUPS_H

#include "formats/series/float_bits.h"
#include "lib/compare/comparison.h"

enum { MAX_COMPARED_FILES = 256 };

#define NO_GROUP SIZE_MAX

typedef struct {
    const char *path, *name;
    fault_t fault;
    size_t group; /* from 0, the largest first; NO_GROUP if it could not be read */
    FILE *copy;   /* of a pipe that must be read more than once */
} compared_file_t;

/* Two files, and how they compare. */
typedef struct {
    size_t files[2];
    series_t *sides[2];
    comparison_t comparison;
    bool is_compared;
} file_pair_t;

/* Fill in the first group, and zero the rest. */
typedef struct {
    comparison_settings_t settings;
    float_rule_t *float_rules;
    size_t float_rule_count;

    compared_file_t *files;
    size_t count;
    size_t group_count;
    /* One for each group after the first: a file of the largest, and one of that group that differs
     * from it. If there is no such group, it has the first two files that were read. */
    file_pair_t *pairs;
    size_t pair_count;
    table_t unshared_columns; /* that some file lacks */
    fault_t fault;            /* of the job, and of no one file */
} file_groups_t;

/* Of groups of one size, that with the earliest file comes first. A file that agrees with two that
 * differ has no say in that, and then joins the largest group in which it differs from none. */
void file_groups_run(file_groups_t *groups, char *const paths[], size_t count);

/* The pair that parts earliest, or that stands for all if none does; NULL if there is none. */
const file_pair_t *file_groups_first_pair(const file_groups_t *groups);

/* The worst of all the faults, and of any difference. `message` is left alone if there is no fault.
 */
verdict_t file_groups_verdict(const file_groups_t *groups, const char **message);

void file_groups_free(file_groups_t *groups);

#endif
