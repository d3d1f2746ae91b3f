/* How frames look: the machines, the size, the view and the HUD. */
#ifndef LIB_RENDER_RENDER_SETTINGS_H
#define LIB_RENDER_RENDER_SETTINGS_H

#include "formats/shots/frame_names.h"
#include "lib/ghosts/ghost_set.h"
#include "ports/machines/model/renderer.h"

extern const char *const machine_names[MACHINE_COUNT + 1];
extern const char *const tune_names[];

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
    bool adds_name, adds_inputs; /* to a shot's own HUD too */
    int32_t followed_ghost;      /* from 1; or 0 */
} render_settings_t;

bool render_settings_have_console(const render_settings_t *settings);
bool render_settings_have_pc(const render_settings_t *settings);

/* Refuses to follow a ghost that the set lacks. */
bool render_settings_check_ghost(const render_settings_t *settings, const ghost_set_t *ghosts,
                                 fault_t *fault);

/* Describes the frame of one state, with the settings' view and HUD. */
frame_spec_t render_settings_frame_spec(const render_settings_t *settings, const setup_t *setup,
                                        const state_t *state, int32_t car);

/* The width of a console's picture of this height, at its true aspect ratio. */
int32_t television_width(const television_t *television, int32_t height);

#endif
