/* The 32X as an SH-2 sees it, but for the video chip. rom.ld places what is declared here. */
#ifndef PORTS_32X_ROM_HARDWARE_H
#define PORTS_32X_ROM_HARDWARE_H

#include "engine/math/units.h"
#include "ports/common/rom/barrier.h"

enum { ENABLE_PWM = 1, ENABLE_BLANK = 8, OWNS_VIDEO = 0x8000 };

/* The words that the three processors share. The first four are the boot ROMs'. cartridge.s knows
 * these too. */
enum { COMM_PAD = 4, COMM_STARTED = 6, COMM_WORDS = 8 };

typedef struct {
    uint16_t enables; /* each SH-2 has its own */
    uint16_t unused[15];
    uint16_t comm[COMM_WORDS];
    uint16_t pwm_control, pwm_cycle, pwm_left, pwm_right, pwm_both;
} mars_adapter_t;

_Static_assert(offsetof(mars_adapter_t, comm) == 0x20 && offsetof(mars_adapter_t, pwm_both) == 0x38,
               "the registers' places");

extern volatile mars_adapter_t adapter;
extern volatile uint8_t cache_control;

/* The caches write through, and neither sees the other's writes until it is purged. */
static inline void cache_purge(void)
{
    enum { ENABLE = 0x01, PURGE = 0x10 };
    cache_control = 0;
    cache_control = PURGE | ENABLE;
    compiler_barrier();
}

/* Accesses a variable through the uncached mirror, to see the other processor's writes. */
/* NOLINTNEXTLINE(performance-no-int-to-ptr,bugprone-macro-parentheses) */
#define SHARED(type, variable) (*(volatile type *)((uintptr_t) & (variable) | 0x20000000))

/* The reset button's, at level 14, is always allowed. Level 1 never is: see start.s. */
static inline void interrupts_allow(bool allowed)
{
    __asm__ volatile("ldc %0,sr" ::"r"(allowed ? 1 << 4 : 13 << 4) : "memory", "cc");
}

/* start.s calls these. */
void master_main(void);
void slave_main(void);
void blank_interrupt(void);

#endif
