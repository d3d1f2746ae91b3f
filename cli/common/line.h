/* One line of a menu or of the editor's panel. */
#ifndef CLI_COMMON_LINE_H
#define CLI_COMMON_LINE_H

#include "engine/race/setup.h"

typedef enum { LINE_BUTTON, LINE_CHOICE, LINE_TEXT } line_kind_t;

typedef struct {
    const char *label;
    line_kind_t kind;
    bool is_dim; /* it cannot be used just now */
    char value[MAX_NAME_BYTES + 1];
} line_t;

#endif
