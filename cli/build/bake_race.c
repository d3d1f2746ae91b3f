/* Build step: prints the race on a tape as the C data that ports/common/rom/race_data.h declares.
 * Usage: bake-race game|player TAPE */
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

static void print_music(int32_t tune)
{
    const ticks_t rows = TUNE_BARS * BAR_STEPS * tunes[tune].step_ticks;
    uint8_t last[MUSIC_VOICES * VOICE_BYTES] = {0};
    rom_voice_t voices[VOICE_COUNT] = {{0}};
    puts("static const uint8_t music[] = {");
    for (ticks_t tick = 0; tick < rows; tick++) {
        sound_list_t score;
        sound_list_start(&score, GREEN_LIGHT_TICK + tick);
        sound_add_music(&score, tune);
        voices_assign(voices, &score);
        uint8_t row[sizeof last];
        for (size_t i = 0; i < MUSIC_VOICES; i++) {
            voice_pack(&row[i * VOICE_BYTES], voices[VOICE_LEAD + i]);
            voices[VOICE_LEAD + i].level = 0;
        }
        print_changes(last, row, sizeof row);
    }
    printf("};\nconst rom_rows_t rom_music = {music, %" PRId32 "};\n", rows);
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
    if (header[TAPE_FRAME_INTERVAL] == 0)
        header[TAPE_VIEW] = header[TAPE_HIDES_HUD] = 0;
    if (header[TAPE_VIEW] >= VIEW_COUNT || header[TAPE_CAR] >= (uint32_t)setup->event.cars)
        return "it asks for a view or a car that there is not";
    print_race(setup, header, is_game);
    print_music(TUNE_SEA_BREEZE);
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
        input_close(tape);
    }
    if (fault.verdict != VERDICT_OK)
        fprintf(stderr, "bake-race: %s\n", fault.text);
    return fault.verdict != VERDICT_OK || fflush(stdout) != 0 ? 2 : 0;
}
