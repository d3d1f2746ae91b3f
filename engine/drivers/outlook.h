/* The next few hundred metres of a stunt route, at even spacing, along the line to be driven. */
#ifndef ENGINE_DRIVERS_OUTLOOK_H
#define ENGINE_DRIVERS_OUTLOOK_H

#include "engine/stunt/route.h"

enum { OUTLOOK_POSTS = 160, POST_METRES = 4, POSTS_BEHIND = 8 };

typedef struct {
    vector_t at, along, up, right;
    ratio_t bend, dip; /* curvature for each metre: to the right, and upward */
    length_t rooms[2]; /* from the line to the left and to the right */
    length_t headroom;
    surface_kind_t paving;
    bool is_gap;
} post_t;

typedef struct {
    post_t posts[OUTLOOK_POSTS];
} outlook_t;

/* It starts POSTS_BEHIND posts before the mark, or as near to that as the route goes. */
void outlook_take(outlook_t *outlook, const world_t *world, route_mark_t mark);

#endif
