/* What the editor does differently for each kind of track. */
#ifndef CLI_EDITOR_CRAFT_H
#define CLI_EDITOR_CRAFT_H

#include "cli/editor/editor.h"

struct craft {
    int32_t row_count, first_row;

    /* After the present version has changed. It keeps the caret inside the track. */
    void (*survey)(editor_t *editor);

    line_t (*line)(const editor_t *editor, int32_t row);

    /* These may move the caret, and change a copy of the outline. */
    void (*act)(editor_t *editor, json_t *outline, actions_t actions);
    void (*take_text)(editor_t *editor, json_t *outline);

    /* Adds the piece that is on offer, if any. */
    void (*add_offer)(const editor_t *editor, json_t *outline);

    /* Fills in the plan and the status, once there is a preview. */
    void (*describe)(editor_t *editor);

    /* Moves car 0 from the grid: for a test drive, or else to show the caret. */
    void (*pose)(const editor_t *editor, const setup_t *setup, state_t *state, double since_s);
    void (*run_up)(const editor_t *editor, const setup_t *setup, state_t *state);
};

extern const craft_t road_craft, stunt_craft;

/* The built-in theme that a stage or a stunt track has, or is based on. */
const char *craft_theme(const json_t *holder);
void craft_turn_theme(json_t *holder, int32_t way);

static inline int32_t craft_turn(int32_t choice, int32_t way, int32_t count)
{
    return count > 0 ? (choice + count + way) % count : 0;
}

line_t craft_line(const char *label, line_kind_t kind, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
