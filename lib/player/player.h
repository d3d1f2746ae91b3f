/* All that the page in a browser does, short of the browser itself: it is given files, controls and
 * the time, and gives pixels, sound and text. Zero one to begin. */
#ifndef LIB_PLAYER_PLAYER_H
#define LIB_PLAYER_PLAYER_H

#include "lib/player/live_run.h"
#include "lib/player/resolution.h"
#include "lib/player/sound_batch.h"
#include "lib/player/watched_race.h"
#include "lib/render/viewport.h"

/* The page's script has the numbers of these three. */
typedef enum {
    SOURCE_PAGE,       /* the race that the page is of */
    SOURCE_VISITOR,    /* it must be on the same road; a ghost joins the others */
    SOURCE_OTHER_ROAD, /* it takes the place of everything */
    SOURCE_OWN_RUN,
} race_source_t;

typedef enum { OPENING_BUSY, OPENING_DONE, OPENING_FAILED, OPENING_OTHER_ROAD } opening_t;
typedef enum { PHASE_WATCHING, PHASE_READY, PHASE_DRIVING, PHASE_PAUSED, PHASE_FINISHED } phase_t;

typedef struct {
    watched_race_t *race, *next_race; /* either may be NULL */
    race_source_t source, next_source;
    ghost_set_t ghosts;
    subject_t subject;
    replay_t **setups; /* that may be driven in place of the race's */
    size_t setup_count, setup_capacity;

    phase_t phase;
    live_run_t *run; /* NULL while watching */
    ghost_set_t opponents;
    int32_t opponents_ghost_count; /* how many ghosts there were to choose them from */
    view_t watching_view;

    viewport_t viewport;
    resolution_t resolution;
    bytes_t rgba; /* the viewport's picture */
    sound_batch_t sound;
    ticks_t sound_tick; /* the next to be heard */
    int32_t tune;
    fault_t fault; /* of the last call that failed */
} player_t;

void player_free(player_t *player);

/* Begins to open a file, which player_read goes on with. Until that is done, nothing changes. */
opening_t player_open(player_t *player, const char *path, race_source_t source);
opening_t player_read(player_t *player, int32_t ticks);

/* `car` may be OWN_CAR. A file that is cut short is added, and leaves a fault. */
bool player_add_ghost(player_t *player, const char *path, int32_t car);
bool player_add_setup(player_t *player, const char *path);

/* One of those that can be driven; or NULL. */
const setup_t *player_setup(const player_t *player, size_t index);

/* Sets the model, view, follow, hud, units or tune, as the options of those names do; or t, as
 * --from does. A view may also be "next". Returns whether it could. */
bool player_set(player_t *player, const char *name, const char *value);

/* Goes to the grid, from any phase. The opponents are the race and the first few ghosts. */
bool player_go_to_grid(player_t *player, size_t setup, const char *name, bool is_manual);

/* Adds the driver's best run to them, in place of any earlier one; or with NULL, only removes that.
 */
void player_set_best(player_t *player, const char *path);

/* Does nothing where one phase cannot follow the other. */
void player_set_phase(player_t *player, phase_t phase);

/* Plays or drives up to a time of the clock, and adds the sound of that to the batch. */
void player_advance(player_t *player, double now_s);

bool player_is_moving(const player_t *player);

/* Draws into `rgba` for a display of this size. A still picture is always drawn in full. */
bool player_draw(player_t *player, double now_s, int32_t width, int32_t height);

#endif
