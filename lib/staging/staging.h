/* Stages a log as a race: a stunt track laid along the line driven, or else the log's own track,
 * and a state for each tick. All that draws, plays or exports a replay can then take it. It is
 * never simulated or stored, and its driver is marked as a log's. */
#ifndef LIB_STAGING_STAGING_H
#define LIB_STAGING_STAGING_H

#include "formats/track/world_placement.h"
#include "lib/ghosts/ghost_set.h"
#include "lib/outing/outing_set.h"
#include "lib/playback/clip_reader.h"

typedef enum {
    STAGING_FOR_FILM,
    STAGING_FOR_SCENE,
    STAGING_FOR_GHOST, /* of whole laps alone */
} staging_purpose_t;

typedef struct {
    const lap_settings_t *laps;
    staging_purpose_t purpose;
    /* Paths, or "best" for the log's own. With none, a film of one lap has a few of the others. */
    const char *const *ghosts;
    size_t ghost_count;
    bool has_no_ghosts;
    /* What an Ultimate Stunts replay was driven on. With NULL, a film looks near the replay. */
    const char *track;
} staging_request_t;

/* Zero it to begin. */
typedef struct {
    series_t *series; /* a replay at tick 0; or with no log, whatever race of ours the file is */
    bool is_of_log;
    ghost_set_t ghosts;
    placement_t placement; /* of its world in the log's axes */
} staging_t;

/* Opens a file, and stages it if it is a log. It resolves the range, which for a log is in the
 * log's own time and laps, and becomes one of the staged race's ticks. An incomplete log leaves a
 * fault. Close the staging either way. */
bool staging_open(staging_t *staging, const char *path, const staging_request_t *request,
                  clip_range_t *range, fault_t *fault);
void staging_close(staging_t *staging);

#endif
