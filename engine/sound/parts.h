/* The steps of sound_render. */
#ifndef ENGINE_SOUND_PARTS_H
#define ENGINE_SOUND_PARTS_H

#include "engine/sound/score.h"

/* Engine, tyres, wind and impacts. */
void sound_add_own_car(score_t *score, const hearing_t *hearing);

void sound_add_other_vehicles(score_t *score, const hearing_t *hearing);

/* Start lights, chimes and warnings. */
void sound_add_signals(score_t *score, const hearing_t *hearing);

void sound_add_music(score_t *score, int32_t tune);

#endif
