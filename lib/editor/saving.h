/* Taking the editor's track to another file, and taking up work that was left unsaved. */
#ifndef LIB_EDITOR_SAVING_H
#define LIB_EDITOR_SAVING_H

#include "lib/editor/editor.h"

/* The file that a typed name stands for, to be freed: beside the track's own unless it starts with
 * / or ~/, and ending in .yaml. NULL if it names no file. */
char *editor_path_for_name(const editor_t *editor, const char *name, fault_t *fault);

/* Saves to another file, which the editor then goes on with. A track whose name would be its old
 * file's is named after the new one. On a fault, nothing has changed. */
bool editor_save_as(editor_t *editor, const char *path, bool may_replace, fault_t *fault);

/* Opens the track that a draft is of, or starts it if it was never saved. NULL on a fault. */
editor_t *editor_open_for_draft(const draft_t *draft, editor_notify_t *notify, fault_t *fault);

/* Makes a draft's text the next version, and on success takes the draft over. */
bool editor_recover(editor_t *editor, draft_t *draft, fault_t *fault);

#endif
