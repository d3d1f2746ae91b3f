/* The options that say how frames look, and the framing that follows from them. */
#ifndef CLI_COMMON_PICTURE_OPTIONS_H
#define CLI_COMMON_PICTURE_OPTIONS_H

#include "cli/common/options.h"
#include "ports/common/model/renderer.h"

/* Those that a window has too; and the rest. */
extern const option_t model_options[];
extern const option_t picture_options[];

extern const char *const machine_names[MACHINE_COUNT + 1];
extern const char *const view_names[VIEW_COUNT + 1];

typedef struct {
    machine_t machines[MACHINE_COUNT]; /* side by side, in equal panels */
    int32_t machine_count;
    int32_t width, height; /* of the whole */
    television_t television;
    bool has_true_shape; /* a console's pixels are not square */
    bool has_scanlines;
    bool draws_every_tick;
    view_t view;
    hud_style_t hud;
} framing_t;

typedef enum { MEDIUM_STILL, MEDIUM_VIDEO, MEDIUM_WINDOW } medium_t;

/* A window has no size of its own choosing, so there it is left at 0. */
framing_t framing_from_options(const arguments_t *arguments, medium_t medium);

bool framing_has_console(const framing_t *framing);

/* A state as the framing shows it. */
shot_t framing_shot(const framing_t *framing, const setup_t *setup, const state_t *state,
                    int32_t car);

/* How wide a console's picture of this height truly is. */
int32_t television_width(const television_t *television, int32_t height);

#endif
