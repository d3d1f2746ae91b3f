#include "cli/common/easel.h"

#include "cli/common/message.h"
#include "formats/io/memory.h"
#include "formats/io/text.h"
#include "ports/pc/model/pc.h"

#include <stdlib.h>

const option_t picture_options[] = {
    {"model", 0, "MODEL", "the machine that draws: pc"},
    {"view", 0, "VIEW", "chase (the default), raised or cockpit"},
    {"size", 0, "WxH", "1280x720 by default, up to 4096x4096; or arcade[-wide][-2x]"},
    {"no-hud", 0, NULL, "leave out the instruments and messages"},
    {0},
};

static picture_t parse_size(const char *text)
{
    static const char *const names[] = {"arcade", "arcade-wide", "arcade-2x", "arcade-wide-2x",
                                        NULL};
    static const picture_t presets[] = {
        {NULL, 320, 224}, {NULL, 398, 224}, {NULL, 640, 448}, {NULL, 796, 448}};
    const int preset = text_find_name(names, text);
    if (preset >= 0)
        return presets[preset];
    char *rest = NULL;
    const long width = strtol(text, &rest, 10);
    const long height = *rest == 'x' || *rest == 'X' ? strtol(rest + 1, &rest, 10) : 0;
    if (*rest != '\0' || width < PC_MIN_SIDE || width > PC_MAX_SIDE || height < PC_MIN_SIDE ||
        height > PC_MAX_SIDE)
        message_wrong_usage(
            "--size is '%s', but must be like 1280x720, with each side from %d to %d; or one of %s",
            text, PC_MIN_SIDE, PC_MAX_SIDE, text_list(names).text);
    return (picture_t){.width = (int32_t)width, .height = (int32_t)height};
}

easel_t easel_from_options(const arguments_t *arguments)
{
    static const char *const models[] = {"pc", NULL};
    static const char *const views[] = {"chase", "raised", "cockpit", NULL};
    option_choice(arguments, "model", models, 0);
    return (easel_t){
        .picture = parse_size(option_given(arguments, "size") ? option_text(arguments, "size")
                                                              : "1280x720"),
        .shot = {.view = (view_t)option_choice(arguments, "view", views, VIEW_CHASE),
                 .hides_hud = option_given(arguments, "no-hud")},
    };
}

void easel_draw(easel_t *easel, const setup_t *setup, const state_t *state, int32_t car)
{
    picture_t *picture = &easel->picture;
    if (easel->scene == NULL) {
        easel->scene = memory_zeroed(1, sizeof *easel->scene);
        easel->workspace = memory_zeroed(pc_workspace_bytes(picture->width, picture->height), 1);
        picture->pixels =
            memory_zeroed((size_t)picture->width * (size_t)picture->height, sizeof(colour_t));
    }
    easel->shot.setup = setup;
    easel->shot.before = easel->shot.after = state;
    easel->shot.car = car;
    scene_build(easel->scene, &easel->shot);
    pc_draw(picture, easel->scene, easel->workspace);
}

void easel_free(easel_t *easel)
{
    free(easel->scene);
    free(easel->workspace);
    free(easel->picture.pixels);
}
