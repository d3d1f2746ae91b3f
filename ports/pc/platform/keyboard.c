#include "ports/pc/platform/keyboard.h"

#include <SDL.h>

/* Keys go by scancode, so that a cluster is under the same fingers on any layout. */
static actions_t actions_of_key(const bindings_t *keys, int32_t scancode)
{
    actions_t actions = 0;
    for (size_t i = 0; i < ACTION_COUNT * MAX_CONTROLS; i++) {
        const control_t *key = &keys->controls[i / MAX_CONTROLS][i % MAX_CONTROLS];
        if (key->kind == CONTROL_KEY && key->index == scancode)
            actions |= action_bit((action_t)(i / MAX_CONTROLS));
    }
    return actions;
}

static actions_t actions_at_seat(const keyboard_t *keyboard, int32_t seat, int32_t scancode)
{
    const actions_t second =
        keyboard->is_shared ? actions_of_key(keyboard->second_keys, scancode) : 0;
    const actions_t first = actions_of_key(keyboard->keys, scancode);
    if (seat != 0)
        return second;
    return second != 0 ? first >> RACING_ACTIONS << RACING_ACTIONS : first;
}

/* No binding can lock a person out of the menus. A key that has been given another use there keeps
 * that. */
static actions_t actions_in_menus(actions_t bound, int32_t scancode)
{
    static const struct {
        int32_t scancode;
        action_t action;
    } fixed[] = {{SDL_SCANCODE_LEFT, ACTION_LEFT},     {SDL_SCANCODE_RIGHT, ACTION_RIGHT},
                 {SDL_SCANCODE_UP, ACTION_UP},         {SDL_SCANCODE_DOWN, ACTION_DOWN},
                 {SDL_SCANCODE_RETURN, ACTION_SELECT}, {SDL_SCANCODE_ESCAPE, ACTION_QUIT}};
    const actions_t off_track = bound >> RACING_ACTIONS << RACING_ACTIONS;
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        const actions_t usual = action_bit(fixed[i].action);
        if (scancode == fixed[i].scancode)
            return off_track != 0 ? off_track | (bound & usual) : usual;
    }
    return bound;
}

/* Somebody who drives with Ctrl still needs the other keys while it is down. */
static bool binds_ctrl(const keyboard_t *keyboard)
{
    actions_t actions = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        actions |= actions_at_seat(keyboard, seat, SDL_SCANCODE_LCTRL) |
                   actions_at_seat(keyboard, seat, SDL_SCANCODE_RCTRL);
    return actions != 0;
}

/* These go by the letter, as in every other program. */
static void take_shortcut(input_event_t *input, const keyboard_t *keyboard, const SDL_Keysym *key)
{
    if (key->sym == SDLK_s) {
        input->actions = action_bit(ACTION_SAVE);
    } else if (key->sym == SDLK_z || key->sym == SDLK_y) {
        input->actions = action_bit(
            key->sym == SDLK_y || (key->mod & KMOD_SHIFT) != 0 ? ACTION_REDO : ACTION_UNDO);
    } else if (key->sym == SDLK_v && keyboard->is_typing) {
        char *pasted = SDL_GetClipboardText();
        SDL_utf8strlcpy(input->text, pasted, sizeof input->text);
        SDL_free(pasted);
    }
}

input_event_t keyboard_take_event(keyboard_t *keyboard, const SDL_Event *event)
{
    const SDL_Keysym *key = &event->key.keysym;
    input_event_t input = {0};
    if (event->type == SDL_TEXTINPUT) {
        SDL_strlcpy(input.text, keyboard->is_typing ? event->text.text : "", sizeof input.text);
        return input;
    }
    input.is_repeat = event->key.repeat != 0;
    input.erases = keyboard->is_typing && key->sym == SDLK_BACKSPACE;
    const bool makes_character = key->sym >= SDLK_SPACE && (key->sym & SDLK_SCANCODE_MASK) == 0;
    const bool holds_ctrl = (key->mod & KMOD_CTRL) != 0;
    const bool types = input.erases || (keyboard->is_typing && makes_character);
    input.control = (control_t){CONTROL_KEY, .index = (int32_t)key->scancode};
    if (keyboard->is_binding)
        return input;
    input.letter = types && !holds_ctrl ? 0 : key->sym;
    if (!types && !(holds_ctrl && makes_character && !binds_ctrl(keyboard)))
        input.actions = actions_at_seat(keyboard, 0, (int32_t)key->scancode);
    keyboard->tapped[0] |= input.actions;
    if (!keyboard->is_driving)
        input.actions = actions_in_menus(input.actions, (int32_t)key->scancode);
    keyboard->tapped[1] |= actions_at_seat(keyboard, 1, (int32_t)key->scancode);
    if (holds_ctrl)
        take_shortcut(&input, keyboard, key);
    return input;
}

actions_t keyboard_held_actions(const keyboard_t *keyboard, int32_t seat)
{
    const Uint8 *are_down = SDL_GetKeyboardState(NULL);
    actions_t actions = 0;
    for (int32_t scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++)
        actions |= are_down[scancode] ? actions_at_seat(keyboard, seat, scancode) : 0;
    return actions;
}

actions_t keyboard_take_actions(keyboard_t *keyboard, int32_t seat)
{
    const actions_t tapped = keyboard->tapped[seat];
    keyboard->tapped[seat] = 0;
    return tapped | keyboard_held_actions(keyboard, seat);
}
