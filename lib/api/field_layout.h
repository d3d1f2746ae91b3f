/* Turns the fields that a program declares into a table, and its rows into that table's. */
#ifndef LIB_API_FIELD_LAYOUT_H
#define LIB_API_FIELD_LAYOUT_H

#include "formats/io/fault.h"
#include "formats/journal/table.h"
#include "lib/include/chicane/chicane.h"

/* Zero it to begin. */
typedef struct {
    table_t table;                /* the frame, any entity, and then the fields */
    size_t first_field;           /* among its columns */
    struct field_source *sources; /* one for each column from there on */
    size_t capacity;
} field_layout_t;

/* `name` is the file's, for messages. `entity` may be NULL. */
bool field_layout_build(field_layout_t *layout, const char *name, const char *entity,
                        const chicane_field_t fields[], size_t field_count, fault_t *fault);

void field_layout_fill_row(const field_layout_t *layout, int64_t row[], int64_t frame,
                           int64_t entity, const void *fields);

#endif
