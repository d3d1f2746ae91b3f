/* Replays, ghosts and imports. An input that starts with the signature is the unpacked records:
 * their checksums are put right and they are packed, so that changes reach what lies
 * behind those. */
#include "formats/gltf/race_animation.h"
#include "formats/io/memory.h"
#include "formats/replay/replay.h"
#include "lib/ghosts/field_builder.h"
#include "lib/laps/lap_report.h"
#include "tests/fuzz/harness.h"

#include <string.h>

enum { MOST_TICKS = 1300 };

static void add_frame(bytes_t *file, const bytes_t *plain)
{
    const size_t room = ZSTD_compressBound(plain->size);
    uint8_t *end = bytes_room(file, room);
    file->size += ZSTD_compress(end, room, plain->data, plain->size, -5);
}

/* Gives each keyframe a frame of its own, and makes the seek table and the closing frame
 * to suit. */
static bytes_t seal(cursor_t records)
{
    bytes_t file = {0};
    bytes_t plain = {0};
    bytes_t seek_table = {0};
    uint64_t ending_offset = 0;
    record_add_opening(&file);
    for (;;) {
        const uint32_t tag = (uint32_t)cursor_number(&records, 4);
        const size_t size = (size_t)cursor_number(&records, 4);
        bytes_t payload = {(uint8_t *)cursor_take(&records, size), size, size};
        cursor_take(&records, RECORD_CHECK_BYTES);
        if (records.failed || tag == TAG_DONE || tag == TAG_KEY_ROWS || tag == TAG_SEEK) {
            add_frame(&file, &plain);
            plain.size = 0;
        }
        if (records.failed || tag == TAG_DONE)
            break;
        if (tag == TAG_KEY_ROWS && size >= 4) {
            bytes_add(&seek_table, payload.data, 4);
            bytes_add_number(&seek_table, file.size, 8);
        }
        ending_offset = tag == TAG_SEEK ? file.size : ending_offset;
        record_add(&plain, tag,
                   tag == TAG_SEEK && size % SEEK_ENTRY_BYTES == 0 ? &seek_table : &payload);
    }
    record_add_closing(&file, &(closing_t){ending_offset, XXH3_64bits(file.data, file.size)});
    bytes_free(&plain);
    bytes_free(&seek_table);
    return file;
}

static void play(const char *path, replay_mode_t mode, int64_t tick)
{
    fault_t fault = {0};
    replay_t *replay = replay_open(path, mode, &fault);
    if (replay != NULL)
        replay_seek(replay, tick, &fault);
    if (replay != NULL && mode == REPLAY_TRUSTING)
        harness_drive(&replay->setup, &replay->state, (ticks_t)(tick % 3), (uint32_t)tick);
    replay_close(replay);
}

static void film_briefly(const ghost_t *ghost)
{
    FILE *nowhere = memory_require(fopen("/dev/null", "w"));
    race_animation_t *film = race_animation_begin(&ghost->setup, 0, NULL);
    state_t state = {0};
    ghost_state(ghost, 0, &state);
    race_animation_add(film, &state);
    race_animation_finish(film, nowhere);
    fclose(nowhere);
}

static void report(const char *path)
{
    lap_analysis_t analysis = {0};
    fault_t fault = {0};
    if (outing_set_add(&analysis.set, path, &(lap_settings_t){0}, &fault)) {
        lap_analysis_measure(&analysis);
        const outing_t *outing = analysis.set.outings[0];
        if (lap_comparison_of_two(&analysis.comparison, (const outing_t *[]){outing, outing},
                                  (int32_t[]){NO_LAP_CHOSEN, NO_LAP_CHOSEN}, &fault)) {
            FILE *nowhere = fopen("/dev/null", "w");
            lap_report_write(nowhere, &analysis);
            fclose(nowhere);
        }
    }
    lap_analysis_free(&analysis);
}

static void haunt(const char *path, uint32_t choice)
{
    ghost_t loaded;
    const ghost_t *ghost = &loaded;
    fault_t fault = {0};
    if (ghost_load(&loaded, path, 0, &fault)) {
        state_t state = {0};
        field_builder_t *builder = field_builder_create(16, 9);
        ghost_state(ghost, ghost->first_tick + (ticks_t)(choice % MOST_TICKS), &state);
        field_builder_fill(builder, &(ghost_set_t){1, .ghosts = &loaded},
                           &(frame_spec_t){&ghost->setup, &state, .after = &state,
                                           .followed_ghost = (int32_t)(choice % 2)});
        field_builder_free(builder);
        report(path);
        if (choice % 4 == 0 && ghost->first_tick < MOST_TICKS)
            film_briefly(ghost);
    }
    ghost_free(&loaded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bytes_t file = {0};
    if (size >= SIGNATURE_BYTES && memcmp(data, "CHICANE\n", SIGNATURE_BYTES) == 0)
        file = seal((cursor_t){data + SIGNATURE_BYTES, size - SIGNATURE_BYTES, false});
    else
        bytes_add(&file, data, size);
    harness_series(file.data, file.size);
    const char *path = harness_file(file.data, file.size);
    play(path, REPLAY_PARANOID, MOST_TICKS);
    play(path, REPLAY_TRUSTING, (int64_t)(XXH3_64bits(data, size) % MOST_TICKS));
    haunt(path, XXH32(data, size, 0));
    bytes_free(&file);
    return 0;
}
