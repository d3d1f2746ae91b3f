/* The inputs of a batch: what each output is called, and which shard has it. Every shard works this
 * out alike, from the same command line. */
#ifndef CLI_EXPORT_ROSTER_H
#define CLI_EXPORT_ROSTER_H

#include "cli/common/file_list.h"
#include "cli/export/export.h"

typedef struct {
    const listed_file_t *file;
    char *stem;      /* of its output */
    bool keeps_stem; /* from an earlier batch */
    int64_t ticks;
} task_t;

typedef struct {
    file_list_t list;
    task_t *tasks; /* the longest first, so that no core is left with a long one at the end */
    size_t count;
} roster_t;

/* Has only the order's shard. */
roster_t roster_draw_up(const order_t *order);
void roster_free(roster_t *roster);

/* Free the result. */
char *roster_output_path(const order_t *order, const char *stem);

#endif
