/* Sound. The slave mixes the voices into a ring, which the master's interrupt feeds to the PWM. */
#ifndef PORTS_32X_ROM_PWM_H
#define PORTS_32X_ROM_PWM_H

#include "ports/common/rom/voices.h"

/* On the slave. The second tops the ring up, once for each video frame. */
void pwm_make_waves(void);
void pwm_mix(const rom_voice_t voices[VOICE_COUNT]);

/* On the master. */
void pwm_start(bool is_50_hz);

/* On either: a clock of 22,000 samples a second, which wraps after 1,536. */
uint32_t pwm_position(void);
uint32_t pwm_samples_since(uint32_t position);

#endif
