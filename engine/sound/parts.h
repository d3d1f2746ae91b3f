/* The steps of sound_render. */
#ifndef ENGINE_SOUND_PARTS_H
#define ENGINE_SOUND_PARTS_H

#include "engine/sound/mixer.h"

/* Engine, tyres, wind and impacts. */
void sound_add_own_car(mixer_t *mixer, const hearing_t *hearing);

void sound_add_other_vehicles(mixer_t *mixer, const hearing_t *hearing);

/* Start lights, chimes and warnings. */
void sound_add_signals(mixer_t *mixer, const hearing_t *hearing);

void sound_add_music(mixer_t *mixer, int32_t tune);

#endif
