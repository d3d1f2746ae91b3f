/* A replay's timeline, and the buttons that go with it. */
#ifndef CLI_GAME_REPLAY_BAR_H
#define CLI_GAME_REPLAY_BAR_H

#include "cli/game/film_controls.h"

/* Zero it to begin. */
typedef struct {
    bool is_dragged;
    bool has_mouse; /* over it */
    int32_t lit;    /* the part that the mouse is on */
    ratio_t mouse_x;
} replay_bar_t;

/* Seeks, or adds a button's action to the event. Returns whether the mouse was the bar's. */
bool replay_bar_handle(replay_bar_t *bar, film_controls_t *controls, input_event_t *event);

/* The timeline can be clicked even while it is hidden. */
void replay_bar_show(const replay_bar_t *bar, film_controls_t *controls, bool is_visible);

#endif
