#include "ports/common/rom/game.h"

#include "engine/race/race.h"
#include "engine/sound/sources.h"
#include "ports/common/rom/race_data.h"
#include "ports/common/rom/telemetry.h"

enum { ENDING_TICKS = SECONDS(3), TAPE_TITLE_TICKS = SECONDS(3) };

static void silence(rom_voice_t voices[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        voices[i].level = 0;
}

static void begin(rom_game_t *game, rom_activity_t activity)
{
    /* The tick at which START is pressed seeds the traffic. */
    game->setup.event.seed =
        activity == ROM_ACTIVITY_RACE ? game->now.state.race.tick : game->tape_seed;
    game->now.activity = activity;
    game->now.view = rom_race.view;
    game->now.is_paused = false;
    game->idle_ticks = game->music_rows_left = 0;
    game->controls = (controls_t){0};
    silence(game->voices, VOICE_COUNT);
    game->next_inputs = rom_inputs.changes;
    __builtin_memset(game->input_row, 0, sizeof game->input_row);
    race_start(&game->now.state, &game->setup);
    rom_telemetry_begin_race(activity, game->setup.event.seed);
}

bool rom_game_start(rom_game_t *game)
{
    if (!rom_race_open(&game->setup))
        return false;
    game->tape_seed = game->setup.event.seed;
    rom_telemetry_start(&game->setup, &game->now.state, game->inputs);
    begin(game, ROM_ACTIVITY_TITLE);
    return true;
}

static void read_tape(rom_game_t *game)
{
    game->next_inputs = rom_rows_advance(game->next_inputs, (uint8_t *)game->input_row,
                                         (size_t)game->setup.event.cars * TAPE_INPUT_BYTES);
    for (int32_t car = 0; car < game->setup.event.cars; car++)
        game->inputs[car] = tape_unpack_input(game->input_row[car]);
}

static void read_pad(rom_game_t *game, uint32_t pad)
{
    const actions_t held = (pad & PAD_LEFT ? action_bit(ACTION_LEFT) : 0) |
                           (pad & PAD_RIGHT ? action_bit(ACTION_RIGHT) : 0) |
                           (pad & PAD_B ? action_bit(ACTION_THROTTLE) : 0) |
                           (pad & PAD_A ? action_bit(ACTION_BRAKE) : 0);
    game->inputs[0] = controls_input(&game->controls, &(control_state_t){held, held, {0}},
                                     game->now.state.cars[0].drivetrain.gear);
}

static void play_music(rom_game_t *game)
{
    if (game->music_rows_left-- == 0) {
        game->music_rows_left = rom_music.rows - 1;
        game->next_music = rom_music.changes;
        __builtin_memset(game->music_row, 0, sizeof game->music_row);
    }
    game->next_music =
        rom_rows_advance(game->next_music, (uint8_t *)game->music_row, sizeof game->music_row);
    for (size_t i = 0; i < MUSIC_VOICES; i++)
        game->voices[VOICE_LEAD + i] = voice_unpack(game->music_row[i]);
}

/* A 68000 has no time to work out the music or the traffic's sound, and these only every other
 * tick. */
static void play_effects(rom_game_t *game)
{
    const sound_spec_t listener = {&game->setup, &game->before, &game->now.state, rom_race.car,
                                   TUNE_NONE};
    sound_list_t score;
    sound_list_start(&score, game->before.race.tick);
    sound_add_own_car(&score, &listener);
    sound_add_signals(&score, &listener);
    silence(game->voices, VOICE_LEAD);
    voices_assign(game->voices, &score);
}

static void step(rom_game_t *game, uint32_t pad)
{
    state_t *state = &game->now.state;
    const ticks_t tick = state->race.tick;
    if (game->now.activity == ROM_ACTIVITY_RACE)
        read_pad(game, pad);
    else
        read_tape(game);
    if (tick % 2 == 0) {
        game->before.race = state->race;
        game->before.cars[rom_race.car] = state->cars[rom_race.car];
        game->before.road.cars[rom_race.car] = state->road.cars[rom_race.car];
    }
    race_step(state, &game->setup, game->inputs);
    rom_telemetry_publish_tick(state->race.tick);
    if (tick % 2 == 0)
        play_effects(game);
    if (tick >= GREEN_LIGHT_TICK)
        play_music(game);
}

static void take_tick(rom_game_t *game, uint32_t pad)
{
    rom_snapshot_t *now = &game->now;
    const ticks_t tick = now->state.race.tick;
    const uint32_t pressed = pad & ~game->last_pad;
    game->last_pad = pad;
    if (now->activity == ROM_ACTIVITY_TITLE &&
        ((pressed & PAD_START) ||
         (!rom_race.is_game && tick >= min32(TAPE_TITLE_TICKS, rom_inputs.rows)))) {
        begin(game, rom_race.is_game ? ROM_ACTIVITY_RACE : ROM_ACTIVITY_PLAYBACK);
        return;
    }
    now->is_paused ^= (pressed & PAD_START) != 0;
    if (pressed & PAD_C)
        now->view = now->view + 1 < VIEW_COUNT ? now->view + 1 : VIEW_CHASE;
    const bool waits =
        now->is_paused || (now->activity != ROM_ACTIVITY_TITLE && tick == rom_telemetry.hold_tick);
    if (!waits && !race_is_over(&now->state) &&
        (now->activity == ROM_ACTIVITY_RACE || tick < rom_inputs.rows)) {
        step(game, pad);
        return;
    }
    silence(game->voices, VOICE_COUNT);
    if (!waits && (now->activity == ROM_ACTIVITY_TITLE || ++game->idle_ticks == ENDING_TICKS))
        begin(game, ROM_ACTIVITY_TITLE);
}

void rom_game_frame(rom_game_t *game, uint32_t pad, bool is_50_hz)
{
    enum { FRAMES_PER_CATCH_UP = 50 / (TICKS_PER_SECOND - 50) };
    int32_t ticks = 1;
    if (is_50_hz && ++game->frames_since_catch_up == FRAMES_PER_CATCH_UP) {
        game->frames_since_catch_up = 0;
        ticks++;
    }
    while (ticks-- > 0)
        take_tick(game, pad);
}
