/* Finding what is wrong with a track that is being edited: the AI's lap, and loose ends. */
#ifndef LIB_EDITOR_INSPECTION_H
#define LIB_EDITOR_INSPECTION_H

#include "lib/editor/editor.h"

/* Any change to the track forgets the lap. */
void inspection_start_lap(editor_t *editor);

/* Returns true if the lap has just ended. The editor's finding then says how, and the caret is
 * where the AI was stuck, or else had its first mishap. */
bool inspection_run_lap(editor_t *editor, ticks_t ticks);

/* Goes to the next of the lap's mishaps and the loose ends. */
void inspection_go_to_next(editor_t *editor);

/* On a road: puts the caret on the section of its stage that is nearest to a point of the plan. */
void inspection_go_to_point(editor_t *editor, plan_point_t point);

/* Shows the whole of the track, or of the caret's stage. */
void inspection_fit_view(editor_t *editor);

#endif
