/* The race that is built into a ROM. cli/build/bake_race.c writes it as C, from a tape. */
#ifndef PORTS_COMMON_ROM_RACE_DATA_H
#define PORTS_COMMON_ROM_RACE_DATA_H

#include "engine/frame/frame.h"
#include "engine/sound/sound.h"

typedef struct {
    bool is_game; /* START leads to the menu; otherwise it plays the tape */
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

typedef struct {
    uint8_t rate_index; /* in rom_note_rates */
    uint8_t level;
} rom_note_t;

enum { ROM_MOST_STAGES = 16, ROM_MOST_CARS = 4 };

typedef struct {
    const char *name;
    event_t event;
} rom_mode_t;

typedef struct {
    const char *name;
    chassis_t chassis;
    gear_t gears[MAX_GEARS];
    trim_t trim;
} rom_car_t;

/* What the menu offers, as `chicane race` would set it up. The cars are the built-in ones. */
typedef struct {
    rom_mode_t modes[MODE_COUNT];
    rom_car_t cars[ROM_MOST_CARS];
    int32_t car_count, usual_car;
    const char *tune_names[TUNE_NONE + 1];
} rom_offers_t;

extern const rom_race_t rom_race;
extern const rom_offers_t rom_offers;
extern const rom_rows_t rom_inputs; /* a row is as in a tape */

/* A row is a note for each of the MUSIC_VOICES. Only a game has more than the first tune; one that
 * is left out has no rows. */
extern const rom_rows_t rom_tunes[TUNE_NONE + 1];
extern const uint16_t rom_note_rates[];

/* `setup` is zeroed. Returns false if the engine refuses it. */
bool rom_race_open(setup_t *setup);

/* Turns a row into the next, and returns where the one after that is stored. */
const uint8_t *rom_rows_advance(const uint8_t *changes, uint8_t row[], size_t row_bytes);

#endif
