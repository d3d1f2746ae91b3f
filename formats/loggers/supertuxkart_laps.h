/* A SuperTuxKart replay states only the winner's time, so its laps are worked out from its rows. */
#ifndef FORMATS_LOGGERS_SUPERTUXKART_LAPS_H
#define FORMATS_LOGGERS_SUPERTUXKART_LAPS_H

#include "formats/loggers/channel_log.h"

/* Where things are in a row of version 4. One of version 3 lacks seven numbers. */
enum { KART_TIME, KART_X, KART_Y, KART_Z, KART_QX, KART_QY, KART_QZ, KART_QW, KART_SPEED };
enum { KART_STEER = 9, KART_FIRST_NEW = 14, KART_DISTANCE = 20, KART_NUMBERS = 26 };

typedef struct {
    double numbers[KART_NUMBERS];
} kart_row_t;

typedef struct {
    const kart_row_t *rows;
    size_t count;
} kart_drive_t;

typedef struct {
    const kart_drive_t *karts;
    size_t kart_count;
    double lap_count, winning_time_s;
    bool has_distances;
} kart_race_t;

void supertuxkart_mark_laps(lap_marks_t *laps, const kart_race_t *race, size_t kart);

#endif
