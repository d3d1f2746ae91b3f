#include "ports/probe/tape.h"

#include "engine/race/race.h"
#include "ports/probe/probe.h"

static const char cut_short[] = "the tape is cut short";

/* Returns how many bytes there were, or -1 on an error. */
static int32_t read_up_to(void *bytes, size_t size)
{
    size_t done = 0;
    for (int32_t count = 1; done < size && count != 0; done += (size_t)count) {
        count = platform_read((uint8_t *)bytes + done, size - done);
        if (count < 0)
            return -1;
    }
    return (int32_t)done;
}

static bool read_all(void *bytes, size_t size)
{
    return read_up_to(bytes, size) == (int32_t)size;
}

static bool read_number(uint32_t *number)
{
    uint8_t bytes[4] = {0};
    const bool ok = read_all(bytes, sizeof bytes);
    *number = tape_read_u32(bytes);
    return ok;
}

const char *tape_read_header(uint32_t header[TAPE_HEADER_NUMBERS])
{
    for (size_t i = 0; i < TAPE_MAGIC_BYTES; i++) {
        uint8_t byte = 0;
        if (!read_all(&byte, 1) || byte != (uint8_t)TAPE_MAGIC[i])
            return "the input is not a tape; make one with 'chicane export FILE -o NAME.tape'";
    }
    for (size_t i = 0; i < TAPE_HEADER_NUMBERS; i++) {
        if (!read_number(&header[i]))
            return cut_short;
    }
    return header[TAPE_VERSION] == TAPE_FORMAT_VERSION ? NULL : "the tape needs a newer probe";
}

static const char *read_settings(setup_t *setup, uint32_t count)
{
    layout_t layout;
    setup_layout(&layout, MAX_CARS);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = 0;
        uint32_t value = 0;
        if (!read_number(&id) || !read_number(&value))
            return cut_short;
        const slot_t *slot = layout_find(&layout, id);
        if (slot == NULL)
            return "the tape has a setting that needs a newer probe";
        slot_set(slot, setup, (int32_t)value);
    }
    return NULL;
}

static const char *read_track(track_t *track, uint16_t words[], size_t count)
{
    if (!read_all(words, count * sizeof *words))
        return cut_short;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)&words[i];
        words[i] = (uint16_t)(bytes[0] | bytes[1] << 8);
    }
    return track_open(track, words, count);
}

const char *tape_read_setup(setup_t *setup, const uint32_t header[TAPE_HEADER_NUMBERS],
                            uint16_t words[])
{
    const char *problem = read_settings(setup, header[TAPE_SETTING_COUNT]);
    if (problem == NULL)
        problem = read_track(&setup->track, words, header[TAPE_TRACK_WORDS]);
    if (problem == NULL)
        problem = setup_prepare(setup);
    for (int32_t car = 0; problem == NULL && car < setup->event.cars; car++) {
        entrant_t *entrant = &setup->entrants[car];
        if (!read_all(entrant->model, sizeof entrant->model) ||
            !read_all(entrant->driver, sizeof entrant->driver))
            problem = cut_short;
        entrant->model[MAX_NAME_BYTES] = entrant->driver[MAX_NAME_BYTES] = '\0';
    }
    return problem;
}

bool tape_read_inputs(input_t inputs[], int32_t car_count, const char **problem)
{
    uint8_t bytes[MAX_CARS][TAPE_INPUT_BYTES];
    const int32_t size = car_count * TAPE_INPUT_BYTES;
    const int32_t count = read_up_to(bytes, (size_t)size);
    if (count != size && count != 0)
        *problem = cut_short;
    for (int32_t car = 0; count == size && car < car_count; car++)
        inputs[car] = tape_unpack_input(bytes[car]);
    return count == size;
}
