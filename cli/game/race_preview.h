/* What the menu shows of the chosen race: its map, the times to beat, and the car's figures. */
#ifndef CLI_GAME_RACE_PREVIEW_H
#define CLI_GAME_RACE_PREVIEW_H

#include "cli/game/widgets.h"
#include "lib/map/outline.h"

/* Zero it for none. */
typedef struct {
    outline_t outline;
    int32_t stage_count;
    bool has_records, has_laps;
    millis_t best, best_lap;
    medals_t medals;
    high_scores_t scores;
} race_preview_t;

/* The fault is that of high scores that cannot be read. */
race_preview_t race_preview_open(const setup_t *setup, bool has_records, fault_t *fault);
void race_preview_free(race_preview_t *preview);

/* At the top and the foot of a rectangle, which leaves the car in sight. */
void race_preview_show(overlay_t *overlay, const race_preview_t *preview, hud_rect_t room);
void car_figures_show(overlay_t *overlay, const entrant_t *car, bool uses_mph, hud_rect_t room);

#endif
