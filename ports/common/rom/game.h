/* The game that both consoles run: a title over the tape, then a race or the tape's playback. */
#ifndef PORTS_COMMON_ROM_GAME_H
#define PORTS_COMMON_ROM_GAME_H

#include "engine/drivers/controls.h"
#include "engine/race/tape_format.h"
#include "ports/common/rom/snapshot.h"
#include "ports/common/rom/voices.h"

/* A three-button pad, in the order that it sends them. A bit is set while its button is down. */
enum {
    PAD_UP = 0x01,
    PAD_DOWN = 0x02,
    PAD_LEFT = 0x04,
    PAD_RIGHT = 0x08,
    PAD_B = 0x10,
    PAD_C = 0x20,
    PAD_A = 0x40,
    PAD_START = 0x80,
};

typedef struct {
    setup_t setup;
    rom_snapshot_t now;
    state_t before;           /* only what the followed car's sound needs */
    input_t inputs[MAX_CARS]; /* those that led to `now` */
    rom_voice_t voices[VOICE_COUNT];

    number_t tape_seed;
    uint32_t last_pad;
    int32_t frames_since_catch_up;
    ticks_t idle_ticks; /* since the race or the tape ended */
    controls_t controls;
    const uint8_t *next_inputs, *next_music;
    uint8_t input_row[MAX_CARS][TAPE_INPUT_BYTES];
    uint8_t music_row[MUSIC_VOICES][VOICE_BYTES];
    ticks_t music_rows_left;
} rom_game_t;

/* `game` is zeroed. Returns false if the race data is damaged. */
bool rom_game_start(rom_game_t *game);

/* Once for each video frame. At 50 Hz every fifth takes two ticks, which keeps the race's pace. */
void rom_game_frame(rom_game_t *game, uint32_t pad, bool is_50_hz);

#endif
