/* The screens of `chicane race`. Each runs until the user leaves it, and says where to. */
#ifndef CLI_WINDOW_GAME_H
#define CLI_WINDOW_GAME_H

#include "cli/racing/run.h"
#include "cli/window/cabinet.h"

typedef enum { WISH_NONE, WISH_CONTINUE, WISH_RESTART, WISH_WATCH, WISH_LEAVE } wish_t;

typedef struct {
    const char *label;
    wish_t wish;
} choice_t;

/* Moves a cursor through a short list, and gives the wish that a deed makes, if any. */
wish_t choices_take(const choice_t choices[], int32_t count, int32_t *cursor, const deed_t *deed);
void choices_show(overlay_t *overlay, const choice_t choices[], int32_t count, int32_t cursor,
                  int32_t y);

/* With its top at `y`. `place` is the one to pick out, from 1. */
void scores_show(overlay_t *overlay, const high_scores_t *scores, int32_t place, int32_t anchor,
                 int32_t x, int32_t y);

/* Drives a run that has begun. WISH_NONE means that it is over; `is_sound` that no step failed. */
wish_t live_drive(cabinet_t *cabinet, run_t *run, bool *is_sound);

/* For a run that has ended. */
wish_t results_run(cabinet_t *cabinet, const run_t *run, bool can_watch);

typedef struct menu menu_t;

/* The arguments must outlive it. */
menu_t *menu_open(const arguments_t *arguments, const cabinet_t *cabinet);
void menu_close(menu_t *menu);

/* Shows the title and the menu. Returns the arguments of the race to run, or NULL to quit. */
const arguments_t *menu_run(menu_t *menu, cabinet_t *cabinet);

#endif
