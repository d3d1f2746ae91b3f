#include "ports/common/rom/race_data.h"
#include "engine/race/race.h"

bool rom_race_open(setup_t *setup)
{
    layout_t layout;
    setup_layout(&layout, rom_race.car_count);
    for (size_t i = 0; i < layout.count; i++)
        slot_set(&layout.slots[i], setup, rom_race.settings[i]);
    return track_open(&setup->track, rom_race.track, rom_race.track_words) == NULL &&
           setup_prepare(setup) == NULL;
}

const uint8_t *rom_rows_advance(const uint8_t *changes, uint8_t row[], size_t row_bytes)
{
    for (size_t first = 0; first < row_bytes; first += 8) {
        uint8_t *byte = &row[first];
        for (uint32_t differs = *changes++; differs != 0; differs >>= 1, byte++) {
            if (differs & 1)
                *byte = *changes++;
        }
    }
    return changes;
}
