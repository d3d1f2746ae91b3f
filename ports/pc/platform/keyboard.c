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
    if (!input.erases && !(keyboard->is_typing && makes_character))
        input.actions = actions_at_seat(keyboard, 0, (int32_t)key->scancode);
    keyboard->tapped[0] |= input.actions;
    keyboard->tapped[1] |= actions_at_seat(keyboard, 1, (int32_t)key->scancode);
    if ((key->mod & KMOD_CTRL) != 0)
        take_shortcut(&input, keyboard, key);
    return input;
}

actions_t keyboard_take_actions(keyboard_t *keyboard, int32_t seat)
{
    const Uint8 *are_down = SDL_GetKeyboardState(NULL);
    actions_t actions = keyboard->tapped[seat];
    keyboard->tapped[seat] = 0;
    for (int32_t scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++)
        actions |= are_down[scancode] ? actions_at_seat(keyboard, seat, scancode) : 0;
    return actions;
}
