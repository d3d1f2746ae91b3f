#include "lib/render/render_settings.h"

const char *const machine_names[MACHINE_COUNT + 1] = {"pc", "32x", "megacd", NULL};
const char *const view_names[VIEW_COUNT + 1] = {"chase", "raised", "cockpit", "tv", NULL};

/* Rounded to an even number, which video codecs need. */
int32_t television_width(const television_t *television, int32_t height)
{
    const int32_t divisor = CONSOLE_HEIGHT * television->pixel_height;
    return (height * CONSOLE_WIDTH * television->pixel_width + divisor) / (2 * divisor) * 2;
}

bool render_settings_have_console(const render_settings_t *settings)
{
    for (int32_t i = 0; i < settings->machine_count; i++) {
        if (settings->machines[i] != MACHINE_PC)
            return true;
    }
    return false;
}

frame_spec_t render_settings_frame_spec(const render_settings_t *settings, const setup_t *setup,
                                        const state_t *state, int32_t car)
{
    return (frame_spec_t){
        setup, state, state, .view = settings->view, .car = car, .hud = settings->hud};
}
