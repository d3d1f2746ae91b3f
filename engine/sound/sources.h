/* The sources of sound, each of which adds to a tick's list. */
#ifndef ENGINE_SOUND_SOURCES_H
#define ENGINE_SOUND_SOURCES_H

#include "engine/sound/sound_list.h"

/* Engine, tyres, wind and impacts. */
void sound_add_own_car(sound_list_t *list, const sound_spec_t *spec);

void sound_add_other_vehicles(sound_list_t *list, const sound_spec_t *spec);

/* Start lights, chimes and warnings. */
void sound_add_signals(sound_list_t *list, const sound_spec_t *spec);

void sound_add_music(sound_list_t *list, int32_t tune);

#endif
