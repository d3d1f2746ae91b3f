/* Sound, on the sub 68000: a channel of the PCM chip for each voice. */
#ifndef PORTS_MEGACD_ROM_PCM_H
#define PORTS_MEGACD_ROM_PCM_H

#include "ports/common/rom/voices.h"

void pcm_start(void);
void pcm_play(const rom_voice_t voices[VOICE_COUNT]);

#endif
