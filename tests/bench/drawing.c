/* Draws frames of a replay with the PC model, for browser.js. It is built both as a program and as
 * a WebAssembly module. `bench-drawing REPLAY WIDTH HEIGHT` prints a line for each part of the
 * frames: the CPU milliseconds that one takes, and a hash of their pixels. */
#include "formats/io/memory.h"
#include "lib/playback/playback.h"
#include "lib/render/frame_composer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <xxhash.h>

#ifdef __wasm__
#include "cli/web/memory_files.h"
#define EXPORTED(name) __attribute__((export_name(name)))
#else
#define EXPORTED(name)
#endif

/* Short parts are timed apart, since each is then likelier to have had one quiet run. */
enum { PARTS = 20, PART_FRAMES = 10, FRAMES = PARTS * PART_FRAMES };

static playback_t playback;
static state_t *states;
static frame_composer_t composer;

static bool prepare(const char *path, int32_t width, int32_t height)
{
    fault_t fault = {0};
    if (!playback_open(&playback, path, (progress_listener_t){0}, &fault))
        return false;
    states = memory_zeroed(FRAMES + 1, sizeof *states);
    for (int32_t i = 0; i < FRAMES; i++)
        playback_states(&playback, i * playback.last_tick / FRAMES, &states[i]);
    composer.settings =
        (render_settings_t){{MACHINE_PC}, 1, width, height, .television = TELEVISION_NTSC};
    return true;
}

/* Returns the hash if asked, which takes time. */
EXPORTED("draw") uint64_t bench_draw(int32_t part, bool hashes);
uint64_t bench_draw(int32_t part, bool hashes)
{
    const picture_t *picture = &composer.picture;
    uint64_t hash = 0;
    for (int32_t i = part * PART_FRAMES; i < (part + 1) * PART_FRAMES; i++) {
        const frame_spec_t spec =
            render_settings_frame_spec(&composer.settings, &playback.replay->setup, &states[i], 0);
        frame_composer_draw(&composer, &spec);
        if (hashes)
            hash = XXH3_64bits_withSeed(
                picture->pixels,
                (size_t)picture->width * (size_t)picture->height * sizeof(colour_t), hash);
    }
    return hash;
}

#ifdef __wasm__
EXPORTED("createReplay") uint8_t *bench_create_replay(size_t size_bytes);
uint8_t *bench_create_replay(size_t size_bytes)
{
    return memory_file_create("replay", size_bytes);
}

/* Returns the number of frames in a part, or 0. */
EXPORTED("prepare") int32_t bench_prepare(int32_t width, int32_t height);
int32_t bench_prepare(int32_t width, int32_t height)
{
    return prepare("replay", width, height) ? PART_FRAMES : 0;
}
#else
int main(int count, char *words[])
{
    if (count != 4 || !prepare(words[1], (int32_t)strtol(words[2], NULL, 10),
                               (int32_t)strtol(words[3], NULL, 10)))
        return 2;
    uint64_t hashes[PARTS];
    for (int32_t part = 0; part < PARTS; part++)
        hashes[part] = bench_draw(part, true);
    for (int32_t part = 0; part < PARTS; part++) {
        const clock_t start = clock();
        bench_draw(part, false);
        printf("%f %" PRIu64 "\n", (double)(clock() - start) * 1000 / CLOCKS_PER_SEC / PART_FRAMES,
               hashes[part]);
    }
    return 0;
}
#endif
