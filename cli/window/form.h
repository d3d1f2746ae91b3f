/* The menu's choices. They become options, so a race from the menu is one from the command line. */
#ifndef CLI_WINDOW_FORM_H
#define CLI_WINDOW_FORM_H

#include "cli/common/options.h"
#include "engine/race/setup.h"

typedef enum {
    ROW_START,
    ROW_MODE,
    ROW_TRACK,
    ROW_STAGE,
    ROW_LAPS,
    ROW_CAR,
    ROW_GEARS,
    ROW_DIFFICULTY,
    ROW_RIVALS,
    ROW_GHOST,
    ROW_TUNE,
    ROW_COUNT
} form_row_t;

/* The built-in names of one kind of content, then the user's files. */
typedef struct {
    char **names;
    size_t count, capacity;
} shelf_t;

typedef struct {
    int32_t choices[ROW_COUNT];
    shelf_t tracks, cars;
    char numbers[ROW_COUNT][16]; /* what the arguments point to */
} form_t;

void form_open(form_t *form, bool shifts_by_hand, int32_t tune);
void form_close(form_t *form);

bool form_has_row(const form_t *form, form_row_t row);

/* Moves a row's choice either way, and round. `stage_count` is that of the chosen track. */
void form_turn(form_t *form, form_row_t row, int32_t way, int32_t stage_count);

void form_add_options(form_t *form, arguments_t *arguments);

typedef struct {
    const char *label;
    char value[MAX_NAME_BYTES + 8];
} form_line_t;

/* `setup` is that of the choices, or NULL if they make none. */
form_line_t form_line(const form_t *form, form_row_t row, const setup_t *setup);

#endif
