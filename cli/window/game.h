/* The screens of `chicane race`. Each runs until the user leaves it, and says where to. */
#ifndef CLI_WINDOW_GAME_H
#define CLI_WINDOW_GAME_H

#include "cli/net/connection.h"
#include "cli/window/cabinet.h"
#include "cli/window/form.h"
#include "cli/window/lists.h"

/* Drives a run that has begun. WISH_NONE means that it is over; `is_sound` that no step failed. */
wish_t live_drive(cabinet_t *cabinet, run_t *run, bool *is_sound);

/* Waits for a server's race, and drives or watches it. `invitation` is where others can join, if
 * the server is this program's own; or else NULL. */
void online_drive(cabinet_t *cabinet, connection_t *connection, const char *invitation);

typedef struct {
    const run_t *run; /* which has ended */
    int32_t car;
    bool can_restart, can_watch;
} outcome_t;

wish_t results_run(cabinet_t *cabinet, const outcome_t *outcome);

typedef struct menu menu_t;

/* The arguments must outlive it. */
menu_t *menu_open(const arguments_t *arguments, const cabinet_t *cabinet);
void menu_close(menu_t *menu);

/* Shows the title and the menu, with any trouble that the last order met. Returns NULL to quit. */
const order_t *menu_run(menu_t *menu, cabinet_t *cabinet, const fault_t *trouble);

/* Makes one of the user's tracks the chosen one, though it be new. */
void menu_choose_track(menu_t *menu, const char *path);

#endif
