/* Build step: prints the race on a tape as the C data that ports/common/rom/race_data.h declares.
 * Usage: bake-race game|player TAPE */
#include "cli/build/race_offers.h"
#include "engine/sound/sources.h"
#include "engine/sound/tune.h"
#include "formats/io/input.h"
#include "ports/common/rom/race_data.h"
#include "ports/common/rom/voices.h"
#include "ports/probe/probe.h"
#include "ports/probe/tape.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_TRACK_WORDS = 1 << 20, MOST_ROW_BYTES = MAX_CARS * TAPE_INPUT_BYTES };

static FILE *tape;

int32_t platform_read(void *bytes, size_t size)
{
    return (int32_t)fread(bytes, 1, size, tape);
}

/* Prints a row as a delta from `last`, which it then updates. */
static void print_changes(uint8_t last[], const uint8_t row[], size_t row_bytes)
{
    for (size_t first = 0; first < row_bytes; first += 8) {
        unsigned differs = 0;
        for (size_t i = first; i < first + 8 && i < row_bytes; i++)
            differs |= (unsigned)(row[i] != last[i]) << (i - first);
        printf("%u,", differs);
        for (size_t i = first; differs != 0; i++, differs >>= 1) {
            if (differs & 1)
                printf("%u,", row[i]);
        }
    }
    putchar('\n');
    memcpy(last, row, row_bytes);
}

static const char *print_inputs(int32_t car_count)
{
    const char *problem = NULL;
    uint8_t last[MOST_ROW_BYTES] = {0};
    ticks_t rows = 0;
    puts("static const uint8_t inputs[] = {");
    for (input_t inputs[MAX_CARS]; tape_read_inputs(inputs, car_count, &problem); rows++) {
        uint8_t row[MOST_ROW_BYTES] = {0};
        for (int32_t car = 0; car < car_count; car++)
            tape_pack_input(&row[(size_t)car * TAPE_INPUT_BYTES], &inputs[car]);
        print_changes(last, row, (size_t)car_count * TAPE_INPUT_BYTES);
    }
    printf("0};\nconst rom_rows_t rom_inputs = {inputs, %" PRId32 "};\n", rows);
    return problem;
}

static ticks_t tune_ticks(int32_t tune)
{
    return TUNE_BARS * BAR_STEPS * tunes[tune].step_ticks;
}

typedef struct {
    uint16_t rates[UINT8_MAX + 1];
    size_t count; /* that were asked for, which may be more than fit */
} rate_table_t;

static uint8_t rate_index(rate_table_t *table, uint16_t rate)
{
    for (size_t i = 0; i < table->count && i < COUNT_OF(table->rates); i++) {
        if (table->rates[i] == rate)
            return (uint8_t)i;
    }
    const uint8_t index = (uint8_t)table->count++;
    table->rates[index] = rate;
    return index;
}

static void print_tune(int32_t tune, rate_table_t *rates)
{
    uint8_t last[MUSIC_VOICES * sizeof(rom_note_t)] = {0};
    rom_voice_t voices[VOICE_COUNT] = {{0}};
    printf("static const uint8_t tune_%" PRId32 "[] = {\n", tune);
    for (ticks_t tick = 0; tick < tune_ticks(tune); tick++) {
        sound_list_t score;
        sound_list_start(&score, GREEN_LIGHT_TICK + tick);
        sound_add_music(&score, tune);
        voices_assign(voices, &score);
        rom_note_t row[MUSIC_VOICES];
        for (size_t i = 0; i < MUSIC_VOICES; i++) {
            rom_voice_t *voice = &voices[VOICE_LEAD + i];
            row[i] = (rom_note_t){rate_index(rates, voice->rate), (uint8_t)voice->level};
            voice->level = 0;
        }
        print_changes(last, (const uint8_t *)row, sizeof row);
    }
    puts("};");
}

static bool print_tunes(int32_t count)
{
    rate_table_t table = {0};
    for (int32_t tune = 0; tune < count; tune++)
        print_tune(tune, &table);
    if (table.count > COUNT_OF(table.rates))
        return false;
    puts("const rom_rows_t rom_tunes[TUNE_NONE + 1] = {");
    for (int32_t tune = 0; tune < count; tune++)
        printf("{tune_%" PRId32 ", %" PRId32 "},\n", tune, tune_ticks(tune));
    puts("};\nconst uint16_t rom_note_rates[] = {");
    for (size_t i = 0; i < table.count; i++)
        printf("%u,\n", table.rates[i]);
    puts("};");
    return true;
}

static void print_race(const setup_t *setup, const uint32_t header[], bool is_game)
{
    puts("#include \"ports/common/rom/race_data.h\"\nstatic const uint16_t track[] = {");
    for (size_t i = 0; i < setup->track.word_count; i++)
        printf("%u,\n", setup->track.words[i]);
    puts("};\nstatic const int32_t settings[] = {");
    layout_t layout;
    setup_layout(&layout, setup->event.cars);
    for (size_t i = 0; i < layout.count; i++)
        printf("%" PRId32 ",\n", slot_get(&layout.slots[i], setup));
    printf("};\nconst rom_race_t rom_race = {%d, %" PRIu32 ", %" PRIu32 ", %d, %" PRId32
           ", settings, track, COUNT_OF(track)};\n",
           is_game, header[TAPE_VIEW], header[TAPE_CAR], header[TAPE_HIDES_HUD] != 0,
           setup->event.cars);
}

static const char *bake(setup_t *setup, bool is_game)
{
    static uint16_t words[MOST_TRACK_WORDS];
    uint32_t header[TAPE_HEADER_NUMBERS];
    const char *problem = tape_read_header(header);
    if (problem != NULL)
        return problem;
    if (header[TAPE_TRACK_WORDS] > MOST_TRACK_WORDS)
        return "its track is too large for a console";
    problem = tape_read_setup(setup, header, words);
    if (problem != NULL)
        return problem;
    if (setup_is_stunt(setup))
        return "it is of a stunt track, and the consoles race only on roads";
    if (track_objects(&setup->track) != NULL)
        return "its track has objects of its own, and a ROM has only the built-in scenery";
    if (header[TAPE_FRAME_INTERVAL] == 0)
        header[TAPE_VIEW] = header[TAPE_HIDES_HUD] = 0;
    if (header[TAPE_VIEW] >= ROM_VIEW_COUNT || header[TAPE_CAR] >= (uint32_t)setup->event.cars)
        return "it asks for a view or a car that there is not";
    if (is_game && setup->track.header->stage_count > ROM_MOST_STAGES)
        return "its track has more stages than the menu keeps times for";
    print_race(setup, header, is_game);
    if (!print_tunes(is_game ? TUNE_NONE : 1))
        return "the tunes have too many pitches for a console";
    return print_inputs(setup->event.cars);
}

int main(int argc, char *argv[])
{
    fault_t fault = {0};
    if (argc != 3) {
        fputs("Usage: bake-race game|player TAPE\n", stderr);
        return 2;
    }
    tape = input_open(argv[2], &fault);
    if (tape != NULL) {
        const char *problem = bake(&(setup_t){0}, strcmp(argv[1], "game") == 0);
        if (problem != NULL)
            fault_set(&fault, VERDICT_ERROR, "%s: %s", input_name(argv[2]), problem);
        else
            print_offers(&fault);
        input_close(tape);
    }
    if (fault.verdict != VERDICT_OK)
        fprintf(stderr, "bake-race: %s\n", fault.text);
    return fault.verdict != VERDICT_OK || fflush(stdout) != 0 ? 2 : 0;
}
