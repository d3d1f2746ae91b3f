/* The first states that differ, drawn side by side. */
#ifndef LIB_COMPARE_COMPARISON_PICTURE_H
#define LIB_COMPARE_COMPARISON_PICTURE_H

#include "lib/compare/comparison.h"
#include "lib/render/render_settings.h"

/* Whether both sides hold states, and at least one a track to draw them on. */
bool comparison_can_draw(series_t *const sides[2], fault_t *fault);

typedef struct {
    picture_t picture;       /* free its pixels */
    bool is_out_of_range[2]; /* which leaves that side's half black */
} comparison_picture_t;

/* A state must differ. With OWN_CAR it follows the first car to differ. */
comparison_picture_t comparison_draw(const comparison_t *comparison, series_t *const sides[2],
                                     const render_settings_t *settings, int32_t car,
                                     fault_t *fault);

#endif
