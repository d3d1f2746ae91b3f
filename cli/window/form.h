/* The menu's choices. They become options, so a race from the menu is one from the command line. */
#ifndef CLI_WINDOW_FORM_H
#define CLI_WINDOW_FORM_H

#include "cli/common/line.h"
#include "cli/common/options.h"
#include "cli/window/shelf.h"
#include "formats/content/settings_file.h"

typedef enum {
    ERRAND_RACE,
    ERRAND_SPLIT,
    ERRAND_HOST,
    ERRAND_JOIN,
    ERRAND_BUILD,
    ERRAND_COUNT
} errand_t;

typedef enum {
    ROW_START,
    ROW_DESIGN,
    ROW_ADDRESS,
    ROW_ROLE,
    ROW_MODE,
    ROW_TRACK,
    ROW_STAGE,
    ROW_LAPS,
    ROW_CAR,
    ROW_GEARS,
    ROW_SECOND_CAR,
    ROW_SECOND_GEARS,
    ROW_DIFFICULTY,
    ROW_RIVALS,
    ROW_GHOST,
    ROW_PLAYERS,
    ROW_REACH,
    ROW_PORT,
    ROW_NAME,
    ROW_PASSWORD,
    ROW_TUNE,
    ROW_COUNT
} form_row_t;

typedef struct {
    errand_t errand;
    int32_t choices[ROW_COUNT];
    char texts[ROW_COUNT][MAX_NAME_BYTES + 1]; /* typed, or for the arguments to point to */
    shelf_t tracks, cars;
} form_t;

/* What a form comes to. It points into the form. */
typedef struct {
    errand_t errand;
    arguments_t own;    /* those of `race`, or of `track edit` */
    arguments_t server; /* those of `serve`, for a host */
} order_t;

void form_open(form_t *form, const settings_t *settings, int32_t tune);
void form_close(form_t *form);
void form_set_errand(form_t *form, errand_t errand);
void form_choose_track(form_t *form, const char *path);

bool form_has_row(const form_t *form, form_row_t row);

/* Moves a row's choice either way, and round. `stage_count` is that of the chosen track. */
void form_turn(form_t *form, form_row_t row, int32_t way, int32_t stage_count);

/* `given` are the program's own arguments. */
void form_make_order(form_t *form, order_t *order, const arguments_t *given);

/* `setup` is that of the choices, or NULL if they make none. */
line_t form_line(const form_t *form, form_row_t row, const setup_t *setup);

#endif
