/* The keyboard, which one person drives with, two share, or one types on. */
#ifndef PORTS_PC_PLATFORM_KEYBOARD_H
#define PORTS_PC_PLATFORM_KEYBOARD_H

#include "engine/drivers/input_event.h"

/* Give it bindings, and zero the rest. */
typedef struct {
    const bindings_t *keys, *second_keys;
    bool is_shared;  /* a key of the second player's is then nothing to the first */
    bool is_typing;  /* a key that makes a character then has no action */
    bool is_driving; /* at other times the arrows, Enter and Escape work menus, however bound */
    bool is_binding; /* no key has an action */
    actions_t tapped[MAX_SEATS];
} keyboard_t;

union SDL_Event;

/* For a key that has gone down, or for text. */
input_event_t keyboard_take_event(keyboard_t *keyboard, const union SDL_Event *event);

actions_t keyboard_held_actions(const keyboard_t *keyboard, int32_t seat);

/* What a player holds, or has tapped since last time. */
actions_t keyboard_take_actions(keyboard_t *keyboard, int32_t seat);

#endif
