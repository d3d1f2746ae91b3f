/* The race that is built into a ROM. cli/build/bake_race.c writes it as C, from a tape. */
#ifndef PORTS_COMMON_ROM_RACE_DATA_H
#define PORTS_COMMON_ROM_RACE_DATA_H

#include "engine/frame/frame.h"

typedef struct {
    bool is_game; /* START begins a race on the pad; otherwise it plays the tape */
    view_t view;
    int32_t car; /* the one to follow */
    bool hides_hud;
    int32_t car_count;
    const int32_t *settings; /* in the order of setup_layout */
    const uint16_t *track;
    size_t track_words;
} rom_race_t;

/* A delta-coded row of bytes for each tick. Each eight bytes of a row are stored as a mask of those
 * that differ from the row before, lowest bit first, and then those bytes. The row before the first
 * is zeros. */
typedef struct {
    const uint8_t *changes;
    ticks_t rows;
} rom_rows_t;

extern const rom_race_t rom_race;
extern const rom_rows_t rom_inputs; /* a row is as in a tape */
extern const rom_rows_t rom_music;  /* a row is VOICE_BYTES for each of the MUSIC_VOICES */

/* `setup` is zeroed. Returns false if the engine refuses it. */
bool rom_race_open(setup_t *setup);

/* Turns a row into the next, and returns where the one after that is stored. */
const uint8_t *rom_rows_advance(const uint8_t *changes, uint8_t row[], size_t row_bytes);

#endif
