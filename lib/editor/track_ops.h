/* The editor's operations that differ between road tracks and stunt tracks. */
#ifndef LIB_EDITOR_TRACK_OPS_H
#define LIB_EDITOR_TRACK_OPS_H

#include "lib/editor/editor.h"

struct track_ops {
    int32_t (*count_rows)(const editor_t *editor);
    int32_t first_row;

    /* Called when the current version has changed. Keeps the caret inside the track. */
    void (*on_load)(editor_t *editor);

    panel_row_t (*format_row)(const editor_t *editor, int32_t row);

    /* These may move the caret, and either change a copy of the YAML tree or commit a change of
     * their own. */
    void (*apply_actions)(editor_t *editor, json_t *tree, actions_t actions);
    void (*apply_text)(editor_t *editor, json_t *tree);

    /* Adds the suggested piece, if any. NULL for a kind of track that has no suggestions. */
    void (*add_suggestion)(editor_t *editor, json_t *tree);

    /* Fills in the map lines and the status, once there is a preview. */
    void (*describe)(editor_t *editor);

    /* Each moves car 0 from the grid: to show the caret, and to start a test drive. */
    void (*place_preview_car)(const editor_t *editor, const setup_t *setup, state_t *state,
                              double since_s);
    void (*place_test_car)(const editor_t *editor, const setup_t *setup, state_t *state);
};

extern const track_ops_t road_track_ops, stunt_track_ops;

/* The built-in theme that a stage or a stunt track has, or is based on. */
const char *editor_theme_name(const json_t *mapping);
void editor_cycle_theme(json_t *mapping, int32_t direction);

static inline int32_t editor_cycle(int32_t choice, int32_t direction, int32_t count)
{
    return count > 0 ? (choice + count + direction) % count : 0;
}

panel_row_t panel_row_format(const char *label, panel_row_kind_t kind, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
