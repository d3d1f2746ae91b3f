/* What keys and a pad's controls are called: in a settings file, and on the screen. */
#ifndef CLI_GAME_CONTROL_NAMES_H
#define CLI_GAME_CONTROL_NAMES_H

#include "formats/settings/control_text.h"

/* A control_finder_t and a control_namer_t. */
int32_t control_find(control_kind_t kind, const char *name);
control_text_t control_name(control_kind_t kind, int32_t index);

/* A key goes by what is printed on it in the user's layout. */
control_text_t control_label(const control_t *control);

#endif
