/* Who is in a staged race: the car, and the laps or the races that go with it as ghosts. */
#ifndef LIB_STAGING_LINEUP_H
#define LIB_STAGING_LINEUP_H

#include "formats/replay/file_list.h"
#include "lib/staging/staged_drive.h"
#include "lib/staging/staging.h"

/* A ghost is a drive, or else a file that was exported from the same log. */
typedef struct {
    staged_drive_t drive;
    char *ghost_path;
} lineup_member_t;

/* Zero it to begin. The first member is the car. */
typedef struct {
    outing_set_t outings;
    file_list_t files; /* of ghosts */
    lineup_member_t *members;
    size_t count, capacity;

    /* The other cars of its own log, which are solid. */
    outing_set_t other_outings[MAX_CARS - 1];
    staged_drive_t others[MAX_CARS - 1];
    size_t other_count;
} lineup_t;

/* It takes the source over. `lap` is as in a clip's range. An incomplete log leaves a fault. */
bool lineup_choose(lineup_t *lineup, log_source_t *source, const staging_request_t *request,
                   int32_t lap, fault_t *fault);

/* Adds as many of those as a race can hold, and warns of the rest. */
void lineup_add_other_cars(lineup_t *lineup, const lap_settings_t *settings);

void lineup_free(lineup_t *lineup);

#endif
