/* The ghosts shown in a race's frames. They never affect its state. Once they are loaded, any
 * number of threads may read them at once. */
#ifndef LIB_GHOSTS_GHOST_SET_H
#define LIB_GHOSTS_GHOST_SET_H

#include "engine/frame/frame.h"
#include "lib/ghosts/ghost.h"

/* Zero it for an empty one. */
typedef struct {
    int32_t count;
    ghost_t *ghosts;
    size_t capacity;
    track_t track; /* the first ghost's, lent to each that has the same */

    /* The race's own cars, so that gaps to them can be looked up too. A live race has none. */
    ghost_t *cars;
    int32_t car_count;
} ghost_set_t;

/* An incomplete file is added, and leaves a fault. Every ghost of a set must be for the same race.
 */
bool ghost_set_add(ghost_set_t *set, const char *path, const setup_t *setup, fault_t *fault);

/* The same for a ghost that is loaded, which it takes over whether or not it succeeds. One with an
 * alias takes the place of any with the same. Returns the ghost, or NULL. */
ghost_t *ghost_set_adopt(ghost_set_t *set, ghost_t *ghost, const setup_t *setup, fault_t *fault);

/* The ghost with this alias, or NULL. */
const ghost_t *ghost_set_find(const ghost_set_t *set, const char *alias);

/* Reads the race's own cars from its replay, if there are ghosts and that is a file that can be
 * read again. Damage is left for whoever plays it to report. */
void ghost_set_add_cars(ghost_set_t *set, const char *path);

/* The same for a path that is known to be such a file. */
void ghost_set_read_cars(ghost_set_t *set, const char *path);
void ghost_set_remove_cars(ghost_set_t *set);

static inline const ghost_t *ghost_set_car(const ghost_set_t *set, int32_t car)
{
    return car < set->car_count ? &set->cars[car] : NULL;
}

/* Paints a large field in its order of finishing, so that those who race each other differ. */
void ghost_set_assign_paints(ghost_set_t *set, const event_t *event);

void ghost_set_free(ghost_set_t *set);

/* No two are alike, and neighbours are far apart. The index counts from 0. */
colour_t ghost_set_paint(int32_t index);

typedef struct {
    setup_t setup;
    state_t before, after;
} followed_drive_t;

/* If the spec follows a ghost, makes that its car: it then points into `drive`. Outside its
 * recording, the ghost stands where that begins or ends. */
void ghost_set_follow(const ghost_set_t *set, frame_spec_t *spec, followed_drive_t *drive);

#endif
