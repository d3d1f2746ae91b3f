/* What a ROM carries beside its code and art. cli/build/cargo.c writes it as C, from a tape. */
#ifndef PORTS_COMMON_ROM_CARGO_H
#define PORTS_COMMON_ROM_CARGO_H

#include "engine/scene/shot.h"

typedef struct {
    bool is_game; /* START begins a race on the pad; otherwise it plays the tape */
    view_t view;
    int32_t car; /* the one to follow */
    bool hides_hud;
    int32_t car_count;
    const int32_t *settings; /* in the order of setup_layout */
    const uint16_t *track;
    size_t track_words;
} cargo_t;

/* A row of bytes for each tick. Each eight of a row are stored as a byte with a bit for each that
 * differs from the row before, from the lowest, and then those bytes. The row before the first is
 * zeros. */
typedef struct {
    const uint8_t *changes;
    ticks_t rows;
} roll_t;

extern const cargo_t cargo;
extern const roll_t cargo_inputs; /* a row is as in a tape */
extern const roll_t cargo_music;  /* a row is VOICE_BYTES for each of the band's voices */

/* `setup` is zeroed. Returns false if the engine refuses it. */
bool cargo_open(setup_t *setup);

/* Turns a row into the next, and returns where the one after that is stored. */
const uint8_t *roll_advance(const uint8_t *changes, uint8_t row[], size_t row_bytes);

#endif
