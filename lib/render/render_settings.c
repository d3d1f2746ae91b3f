#include "lib/render/render_settings.h"

#include "engine/sound/sound.h"

const char *const machine_names[MACHINE_COUNT + 1] = {"pc", "32x", "megacd", NULL};

const char *const tune_names[] = {[TUNE_SEA_BREEZE] = "sea-breeze",
                                  [TUNE_NIGHT_SHIFT] = "night-shift",
                                  [TUNE_REDLINE] = "redline",
                                  [TUNE_NONE] = "none",
                                  NULL};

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

bool render_settings_have_pc(const render_settings_t *settings)
{
    int32_t i = 0;
    while (i < settings->machine_count && settings->machines[i] != MACHINE_PC)
        i++;
    return i < settings->machine_count;
}

bool render_settings_check_ghost(const render_settings_t *settings, const ghost_set_t *ghosts,
                                 fault_t *fault)
{
    return settings->followed_ghost <= ghosts->count ||
           FAIL(fault, "there is no ghost %d to follow; --ghost gave %d",
                (int)settings->followed_ghost, (int)ghosts->count);
}

frame_spec_t render_settings_frame_spec(const render_settings_t *settings, const setup_t *setup,
                                        const state_t *state, int32_t car)
{
    return (frame_spec_t){setup,
                          state,
                          state,
                          .view = settings->view,
                          .car = car,
                          .hud = settings->hud,
                          .followed_ghost = settings->followed_ghost};
}
