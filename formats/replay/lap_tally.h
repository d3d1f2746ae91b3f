/* The few figures that sum up a drive's laps. */
#ifndef FORMATS_REPLAY_LAP_TALLY_H
#define FORMATS_REPLAY_LAP_TALLY_H

#include "engine/state/state.h"
#include "formats/io/json.h"

enum { NO_TIME = -1 };

typedef struct {
    millis_t best_ms;     /* or NO_TIME */
    millis_t ideal_ms;    /* the sum of the best sectors of that lap's course, or NO_TIME */
    double top_speed_mps; /* or NaN */
} lap_facts_t;

/* Gathers them for one car of a race, a state at a time. Zero it to begin. */
typedef struct {
    bool has_begun, has_lap_start;
    timing_t timing;
    int32_t stage, best_stage;
    speed_t top_speed;
    millis_t best_ms;
    millis_t ends_ms[SECTORS_PER_LAP]; /* of the lap under way */
    millis_t best_sectors_ms[MAX_STAGES][SECTORS_PER_LAP];
    bool has_sectors[MAX_STAGES];
} lap_tally_t;

void lap_tally_add(lap_tally_t *tally, const setup_t *setup, const state_t *state, int32_t car);
lap_facts_t lap_facts_of_tally(const lap_tally_t *tally);

/* best_ms, ideal_ms and top_kmh. */
void lap_facts_add_json(json_t *object, const lap_facts_t *facts);

#endif
