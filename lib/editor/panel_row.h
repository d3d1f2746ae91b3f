/* One row of a menu or of the editor's panel. */
#ifndef LIB_EDITOR_PANEL_ROW_H
#define LIB_EDITOR_PANEL_ROW_H

#include "engine/state/setup.h"

typedef enum { PANEL_ROW_BUTTON, PANEL_ROW_CHOICE, PANEL_ROW_TEXT } panel_row_kind_t;

typedef struct {
    const char *label;
    panel_row_kind_t kind;
    bool is_dim; /* disabled */
    char value[MAX_NAME_BYTES + 1];
    bool can_be_pressed; /* a choice that a click beside its arrows selects, as it would a button */
} panel_row_t;

#endif
