/* The track editor in a window. */
#ifndef CLI_WINDOW_WORKSHOP_H
#define CLI_WINDOW_WORKSHOP_H

#include "cli/editor/editor.h"
#include "cli/window/cabinet.h"

/* For the menu, which has --kind or --track. What is not the user's own YAML is copied among their
 * tracks. Returns the file's path, to be freed; or NULL. */
char *workshop_run_for_menu(cabinet_t *cabinet, const arguments_t *arguments, fault_t *fault);

/* The plan of the track, at the top right. */
void inset_show(overlay_t *overlay, const bytes_t *plan);

#endif
