/* The engine's quantities. Each is a 32-bit integer, and its type names its unit. */
#ifndef ENGINE_MATH_UNITS_H
#define ENGINE_MATH_UNITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int32_t ratio_t;  /* 1/16384 */
typedef int32_t fine_t;   /* 1/1048576 */
typedef int32_t length_t; /* 1/16384 m, so up to 131 km */
typedef int32_t speed_t;  /* one length unit a tick; 16 bits reach 432 km/h */
typedef int32_t accel_t;  /* 1/64 speed unit a tick; 16 bits reach 112 m/s^2 */
typedef int32_t angle_t;  /* 1/65536 turn */
typedef int32_t ticks_t;  /* 1/60 s */
typedef int32_t millis_t; /* 1/1000 s */
typedef int32_t kilos_t;  /* kg */
typedef int32_t number_t; /* a count, a choice or a set of bits */

enum {
    ONE = 16384,
    FINE_ONE = 1 << 20,
    METRE = 16384,
    TURN = 65536,
    TICKS_PER_SECOND = 60,
    ACCELS_PER_SPEED = 64,
};

/* For constants: the compiler folds them, so they cost a 68000 nothing. */
#define PERCENT(percent) (ONE * (percent) / 100)
#define CENTIMETRES(cm) (METRE * (cm) / 100)
#define KMH(kmh) (2048 * (kmh) / 27)
#define MPS2(mps2) (65536 * (mps2) / 225)
#define DEGREES(degrees) (TURN * (degrees) / 360)
#define SECONDS(seconds) (TICKS_PER_SECOND * (seconds))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
