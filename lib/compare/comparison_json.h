/* A comparison as JSON. chicane-diff(1) gives the keys. */
#ifndef LIB_COMPARE_COMPARISON_JSON_H
#define LIB_COMPARE_COMPARISON_JSON_H

#include "formats/io/json.h"
#include "lib/compare/comparison.h"

/* `comparison` is NULL if a file would not open. `message` is NULL unless there is a fault. */
json_t *comparison_json(const comparison_t *comparison, verdict_t verdict, const char *message);

#endif
