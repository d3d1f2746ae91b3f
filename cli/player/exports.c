/* The functions that the page calls in the WebAssembly module. page/engine.js has their types. */
#include "cli/web/memory_files.h"
#include "formats/io/memory.h"
#include "lib/player/player_json.h"

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name)))
#else
#define EXPORTED(name)
#endif

/* Defines a function that only the page calls. */
#define EXPORT(type, name, ...)                       \
    EXPORTED(name) type exported_##name(__VA_ARGS__); \
    type exported_##name(__VA_ARGS__)

static player_t player;
static bytes_t answer; /* lasts until the next call that gives text or a file */

static playback_t *playback(void)
{
    static playback_t none;
    return player.race != NULL ? &player.race->playback : &none;
}

EXPORT(void *, allocate, size_t size)
{
    return memory_zeroed(size + 1, 1);
}

EXPORT(void, release, void *block)
{
    memory_free(block);
}

EXPORT(uint8_t *, createFile, const char *name, size_t size)
{
    return memory_file_create(name, size);
}

/* -1 if there is no such file. */
EXPORT(int32_t, fileSize, const char *name)
{
    const bytes_t *file = memory_file_find(name);
    return file != NULL ? (int32_t)file->size : -1;
}

EXPORT(const uint8_t *, fileData, const char *name)
{
    const bytes_t *file = memory_file_find(name);
    return file != NULL ? file->data : NULL;
}

EXPORT(void, removeFile, const char *name)
{
    memory_file_remove(name);
}

EXPORT(const char *, fault, void)
{
    return player.fault.text;
}

EXPORT(const char *, status, void)
{
    return player_status_json(&answer, &player);
}

EXPORT(const char *, contents, void)
{
    return player_contents_json(&answer, &player);
}

EXPORT(opening_t, open, const char *name, race_source_t source)
{
    return player_open(&player, name, source);
}

EXPORT(opening_t, read, int32_t ticks)
{
    return player_read(&player, ticks);
}

EXPORT(bool, addGhost, const char *name, int32_t car)
{
    return player_add_ghost(&player, name, car);
}

EXPORT(bool, addSetup, const char *name)
{
    return player_add_setup(&player, name);
}

EXPORT(bool, set, const char *name, const char *value)
{
    return player_set(&player, name, value);
}

EXPORT(void, seek, double tick)
{
    playback_seek(playback(), tick - (player.race != NULL ? player.race->first_tick : 0));
}

EXPORT(void, step, int32_t direction)
{
    playback_step(playback(), direction);
}

EXPORT(void, togglePause, void)
{
    playback_toggle_pause(playback());
    playback()->pace.last_s = 0;
}

EXPORT(void, changeSpeed, int32_t steps)
{
    playback_change_speed(playback(), steps);
}

EXPORT(bool, goToGrid, size_t setup, const char *name, bool is_manual)
{
    return player_go_to_grid(&player, setup, name, is_manual);
}

EXPORT(void, setPhase, phase_t phase)
{
    player_set_phase(&player, phase);
}

EXPORT(void, setControls, uint32_t held, int32_t stick, int32_t throttle, int32_t brake)
{
    if (player.run != NULL)
        live_run_set_controls(player.run, (live_controls_t){held, stick, throttle, brake});
}

EXPORT(millis_t, timeOfFile, const char *name)
{
    return player.run != NULL ? live_run_time_of_file(player.run, name) : 0;
}

EXPORT(void, setBest, const char *name)
{
    player_set_best(&player, name);
}

/* Returns the replay's size, or 0. */
EXPORT(size_t, writeRun, void)
{
    answer.size = 0;
    player.fault = (fault_t){0};
    return player.run != NULL && live_run_write(player.run, &answer, &player.fault) ? answer.size
                                                                                    : 0;
}

EXPORT(const uint8_t *, writtenRun, void)
{
    return answer.data;
}

EXPORT(void, advance, double now_s, bool wants_sound, int32_t surplus_samples)
{
    sound_batch_begin(&player.sound, wants_sound, surplus_samples);
    player_advance(&player, now_s);
}

EXPORT(const float *, samples, bool is_right)
{
    return player.sound.channels[is_right];
}

EXPORT(const uint8_t *, draw, double now_s, int32_t width, int32_t height)
{
    return player_draw(&player, now_s, width, height) ? player.rgba.data : NULL;
}

EXPORT(void, noteFrame, double cost_ms, int32_t width, int32_t height)
{
    if (player.viewport.settings.machines[0] == MACHINE_PC && player_is_moving(&player))
        resolution_note_frame(&player.resolution, cost_ms, width, height);
}
