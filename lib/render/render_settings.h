/* How frames look: the machines, the size, the view and the HUD. */
#ifndef LIB_RENDER_RENDER_SETTINGS_H
#define LIB_RENDER_RENDER_SETTINGS_H

#include "ports/machines/model/renderer.h"

extern const char *const machine_names[MACHINE_COUNT + 1];
extern const char *const view_names[VIEW_COUNT + 1];

typedef struct {
    machine_t machines[MACHINE_COUNT]; /* side by side, in equal panels */
    int32_t machine_count;
    int32_t width, height; /* of all panels together */
    television_t television;
    bool has_true_shape; /* a console's pixels are not square */
    bool has_scanlines;
    bool draws_every_tick;
    view_t view;
    hud_style_t hud;
} render_settings_t;

bool render_settings_have_console(const render_settings_t *settings);

/* Describes the frame of one state, with the settings' view and HUD. */
frame_spec_t render_settings_frame_spec(const render_settings_t *settings, const setup_t *setup,
                                        const state_t *state, int32_t car);

/* The width of a console's picture of this height, at its true aspect ratio. */
int32_t television_width(const television_t *television, int32_t height);

#endif
