/* The AI's drive round a track that is being edited, run a little at a time. On a road it drives
 * every stage in turn. */
#ifndef LIB_EDITOR_AI_LAP_H
#define LIB_EDITOR_AI_LAP_H

#include "engine/drivers/ai.h"
#include "engine/state/simulation.h"
#include "formats/io/bytes.h"
#include "lib/editor/plan_view.h"

typedef struct {
    plan_point_t at;
    int32_t stage;
    length_t distance; /* along the stage */
    ratio_t pace;      /* its speed, from rest to flat out */
} ai_place_t;

typedef enum {
    MISHAP_CRASH,
    MISHAP_SINKING,
    MISHAP_RESET,
    MISHAP_PENALTY,
    MISHAP_STUCK
} mishap_kind_t;

typedef struct {
    mishap_kind_t kind;
    ai_place_t place;
} mishap_t;

typedef struct {
    setup_t setup;
    state_t state;
    ai_t ai;
    track_cursor_t cursor;
    plan_point_t offset; /* from the compiled track to the plan */
    int32_t stages_left;
    ai_place_t place, furthest;
    ticks_t furthest_tick;

    bool is_running, is_stuck;
    int64_t time_ms; /* of the stages that it has finished, with penalties */
    bytes_t line;    /* of ai_place_t */
    bytes_t mishaps; /* in order; if it is stuck, that is the last */
} ai_lap_t;

/* Takes the setup's track. */
ai_lap_t *ai_lap_start(const setup_t *setup, plan_point_t offset);
void ai_lap_free(ai_lap_t *lap);

void ai_lap_run(ai_lap_t *lap, ticks_t ticks);

/* What it did: "crashed", "was reset". */
const char *mishap_verb(mishap_kind_t kind);

#endif
