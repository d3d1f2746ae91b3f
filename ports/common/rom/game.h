/* The game that both consoles run: a title over the tape; then the tape's playback, or else the
 * menu, a race and its results. */
#ifndef PORTS_COMMON_ROM_GAME_H
#define PORTS_COMMON_ROM_GAME_H

#include "engine/drivers/controls.h"
#include "engine/race/tape_format.h"
#include "ports/common/rom/pad.h"
#include "ports/common/rom/snapshot.h"
#include "ports/common/rom/voices.h"

typedef struct {
    setup_t setup;
    rom_snapshot_t now;
    state_t before;           /* only what the followed car's sound needs */
    input_t inputs[MAX_CARS]; /* those that led to `now` */
    rom_voice_t voices[VOICE_COUNT];

    uint32_t ticks_since_start;
    number_t tape_seed;
    uint32_t last_pad;
    int32_t frames_since_catch_up;
    ticks_t idle_ticks; /* since the tape ended, or a screen last saw a button */
    controls_t controls;
    const uint8_t *next_inputs, *next_music;
    uint8_t input_row[MAX_CARS][TAPE_INPUT_BYTES];
    _Alignas(uint16_t) rom_note_t music_row[MUSIC_VOICES];
    ticks_t music_rows_left;
} rom_game_t;

/* `game` is zeroed. Returns false if the race data is damaged. */
bool rom_game_start(rom_game_t *game);

/* Once for each video frame. At 50 Hz every fifth takes two ticks, which keeps the race's pace. */
void rom_game_frame(rom_game_t *game, uint32_t pad, bool is_50_hz);

#endif
