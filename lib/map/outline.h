/* A small map of a race's course, as lines that suit any rectangle of an overlay. */
#ifndef LIB_MAP_OUTLINE_H
#define LIB_MAP_OUTLINE_H

#include "engine/state/setup.h"
#include "lib/render/overlay.h"

/* Zero it for none. */
typedef struct {
    struct outline_line *lines; /* the first is on top */
    size_t count, capacity;
    double length_m; /* of a lap or the one way; 0 where forks give a choice */
} outline_t;

/* Stages that forks join have no one place in the world, so they come as a chart of the routes. */
outline_t outline_of(const setup_t *setup);
void outline_free(outline_t *outline);

void outline_show(overlay_t *overlay, const outline_t *outline, hud_rect_t rect);

#endif
