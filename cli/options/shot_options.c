#include "cli/options/shot_options.h"

#include "cli/options/clip_options.h"
#include "cli/output/message.h"

#include <string.h>

const option_t shot_options[] = {
    {"shots", 0, "FILE", "cut the replay into a film; see chicane-shots(5)"},
    {0},
};

bool shot_list_from_options(shot_list_t *list, const arguments_t *arguments,
                            const render_settings_t *render, int32_t speed, fault_t *fault)
{
    const char *path = option_text(arguments, "shots");
    *list = (shot_list_t){0};
    if (path == NULL)
        return true;
    if (strcmp(path, "-") == 0 && strcmp(arguments->operands[0], "-") == 0)
        usage_error("the replay and the shot list cannot both be standard input");
    option_protect_input(arguments, "output", path);
    const shot_t usual =
        shot_of_whole(render->view, subject_from_options(arguments), render->hud, speed);
    return shot_list_load(list, path, &usual, fault) && film_check_machines(list, render, fault);
}

bool shot_list_check_options(const shot_list_t *list, const arguments_t *arguments, fault_t *fault)
{
    static const struct {
        const char *option, *key;
        unsigned bit;
    } uses[] = {{"view", "view or camera", SHOT_VIEW},
                {"follow", "follow", SHOT_SUBJECT},
                {"speed", "speed", SHOT_SPEED},
                {"hud", "hud", SHOT_HUD},
                {"no-hud", "hud", SHOT_HUD}};
    for (size_t i = 0; i < COUNT_OF(uses) && list->count != 0; i++) {
        if (option_given(arguments, uses[i].option) && (list->left_unsaid & uses[i].bit) == 0)
            return FAIL(fault, "%s: every shot has its own %s, so --%s would do nothing",
                        list->name, uses[i].key, uses[i].option);
    }
    return true;
}
