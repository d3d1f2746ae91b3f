#include "cli/game/control_names.h"

#include <SDL.h>
#include <stdio.h>

static const char numbered_key[] = "Key ";

static const char *look_up(const char *const pairs[][2], size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (SDL_strcasecmp(name, pairs[i][0]) == 0)
            return pairs[i][1];
    }
    return name;
}

static int32_t find_key(const char *name)
{
    static const char *const aliases[][2] = {{"Esc", "Escape"},       {"Enter", "Return"},
                                             {"Shift", "Left Shift"}, {"Ctrl", "Left Ctrl"},
                                             {"Alt", "Left Alt"},     {"Comma", ","}};
    if (SDL_strncasecmp(name, numbered_key, SDL_strlen(numbered_key)) == 0) {
        char *end = NULL;
        const long number = SDL_strtol(name + SDL_strlen(numbered_key), &end, 10);
        return *end == '\0' && number > 0 && number < SDL_NUM_SCANCODES ? (int32_t)number : -1;
    }
    const SDL_Scancode key = SDL_GetScancodeFromName(look_up(aliases, COUNT_OF(aliases), name));
    return key != SDL_SCANCODE_UNKNOWN ? (int32_t)key : -1;
}

int32_t control_find(control_kind_t kind, const char *name)
{
    if (kind == CONTROL_PAD_BUTTON)
        return SDL_GameControllerGetButtonFromString(name);
    return kind == CONTROL_PAD_AXIS ? SDL_GameControllerGetAxisFromString(name) : find_key(name);
}

control_text_t control_name(control_kind_t kind, int32_t index)
{
    control_text_t result;
    const char *name = NULL;
    if (kind == CONTROL_PAD_BUTTON)
        name = SDL_GameControllerGetStringForButton((SDL_GameControllerButton)index);
    else if (kind == CONTROL_PAD_AXIS)
        name = SDL_GameControllerGetStringForAxis((SDL_GameControllerAxis)index);
    else
        name = SDL_GetScancodeName((SDL_Scancode)index);
    /* Some keys have no name, or another's. */
    if (name != NULL && control_find(kind, name) == index)
        SDL_strlcpy(result.text, name, sizeof result.text);
    else
        snprintf(result.text, sizeof result.text, "%s%d", numbered_key, (int)index);
    return result;
}

control_text_t control_label(const control_t *control)
{
    static const char *const key_labels[][2] = {{"Up", "Up arrow"},
                                                {"Down", "Down arrow"},
                                                {"Left", "Left arrow"},
                                                {"Right", "Right arrow"},
                                                {"/", "Slash"},
                                                {"PageUp", "Page up"},
                                                {"PageDown", "Page down"},
                                                {"Return", "Enter"},
                                                {"Escape", "Esc"},
                                                {",", "Comma"},
                                                {".", "Full stop"},
                                                {"'", "Apostrophe"},
                                                {"`", "Backquote"},
                                                {"\\", "Backslash"},
                                                {";", "Semicolon"}};
    static const char *const pad_labels[][2] = {{"leftx -", "Stick left"},
                                                {"leftx +", "Stick right"},
                                                {"lefty -", "Stick up"},
                                                {"lefty +", "Stick down"},
                                                {"rightx -", "R stick left"},
                                                {"rightx +", "R stick right"},
                                                {"righty -", "R stick up"},
                                                {"righty +", "R stick down"},
                                                {"lefttrigger", "L trigger"},
                                                {"righttrigger", "R trigger"},
                                                {"leftshoulder", "L bumper"},
                                                {"rightshoulder", "R bumper"},
                                                {"leftstick", "L stick in"},
                                                {"rightstick", "R stick in"},
                                                {"dpleft", "D-pad left"},
                                                {"dpright", "D-pad right"},
                                                {"dpup", "D-pad up"},
                                                {"dpdown", "D-pad down"},
                                                {"a", "Button A"},
                                                {"b", "Button B"},
                                                {"x", "Button X"},
                                                {"y", "Button Y"}};
    const control_text_t spelling = control_format(control, control_name);
    const char *label = look_up(pad_labels, COUNT_OF(pad_labels), spelling.text);
    control_text_t result;
    if (control->kind == CONTROL_KEY) {
        label = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)control->index));
        label = look_up(key_labels, COUNT_OF(key_labels), *label != '\0' ? label : spelling.text);
    }
    if (control->kind == CONTROL_AXIS)
        snprintf(result.text, sizeof result.text, "Axis %d %c", (int)control->index,
                 control->full > control->rest ? '+' : '-');
    else
        SDL_utf8strlcpy(result.text, label, sizeof result.text);
    return result;
}
