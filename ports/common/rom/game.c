#include "ports/common/rom/game.h"

#include "engine/race/race.h"
#include "engine/sound/sources.h"
#include "ports/common/rom/best_times.h"
#include "ports/common/rom/telemetry.h"

enum { ENDING_TICKS = SECONDS(3), TAPE_TITLE_TICKS = SECONDS(3), UNATTENDED_TICKS = SECONDS(60) };

/* Where the menu shows the car: far enough on that the gantry is not behind the text. */
enum { MENU_DISTANCE = 48 * METRE };

static void silence(rom_voice_t voices[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        voices[i].level = 0;
}

static __attribute__((cold)) void begin(rom_game_t *game, rom_activity_t activity)
{
    rom_snapshot_t *now = &game->now;
    now->activity = activity;
    now->view = rom_race.view;
    now->is_paused = false;
    now->menu.best_time = rom_best_time(&now->menu);
    rom_snapshot_apply_choices(now, &game->setup);
    /* The moment at which START is pressed seeds the traffic. */
    game->setup.event.seed = activity == ROM_ACTIVITY_RACE
                                 ? (number_t)(game->ticks_since_start & INT32_MAX)
                                 : game->tape_seed;
    game->idle_ticks = game->music_rows_left = 0;
    game->controls = (controls_t){0};
    silence(game->voices, VOICE_COUNT);
    game->next_inputs = rom_inputs.changes;
    __builtin_memset(game->input_row, 0, sizeof game->input_row);
    race_start(&now->state, &game->setup);
    if (activity == ROM_ACTIVITY_MENU)
        now->state.road.cars[0].body.distance = MENU_DISTANCE;
    rom_telemetry_begin(now, game->setup.event.seed);
}

static __attribute__((cold)) void show_results(rom_game_t *game)
{
    rom_snapshot_t *now = &game->now;
    const timing_t *timing = &now->state.cars[0].timing;
    if (rom_is_record(timing, now->menu.best_time))
        rom_best_time_set(&now->menu, timing_result(timing));
    now->activity = ROM_ACTIVITY_RESULTS;
    now->view = VIEW_CHASE;
    silence(game->voices, VOICE_LEAD);
    rom_telemetry_begin(now, game->setup.event.seed);
}

bool rom_game_start(rom_game_t *game)
{
    if (!rom_race_open(&game->setup))
        return false;
    rom_best_times_start();
    game->tape_seed = game->setup.event.seed;
    game->now.menu = rom_menu_usual();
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
    const uint32_t lever = game->setup.entrants[0].trim.manual != 0 ? pad : 0;
    const actions_t held = (lever & PAD_UP ? action_bit(ACTION_SHIFT_UP) : 0) |
                           (lever & PAD_DOWN ? action_bit(ACTION_SHIFT_DOWN) : 0) |
                           (pad & PAD_LEFT ? action_bit(ACTION_LEFT) : 0) |
                           (pad & PAD_RIGHT ? action_bit(ACTION_RIGHT) : 0) |
                           (pad & PAD_B ? action_bit(ACTION_THROTTLE) : 0) |
                           (pad & PAD_A ? action_bit(ACTION_BRAKE) : 0);
    game->inputs[0] = controls_input(&game->controls, &(control_state_t){held, held, {0}},
                                     game->now.state.cars[0].drivetrain.gear);
}

static void play_music(rom_game_t *game)
{
    if (game->music_rows_left == 0) {
        const rom_rows_t *tune = &rom_tunes[game->now.menu.choices[CHOICE_TUNE]];
        if (tune->rows == 0)
            return;
        game->music_rows_left = tune->rows;
        game->next_music = tune->changes;
        __builtin_memset(game->music_row, 0, sizeof game->music_row);
    }
    game->music_rows_left--;
    game->next_music =
        rom_rows_advance(game->next_music, (uint8_t *)game->music_row, sizeof game->music_row);
    for (size_t i = 0; i < MUSIC_VOICES; i++)
        game->voices[VOICE_LEAD + i] =
            (rom_voice_t){rom_note_rates[game->music_row[i].rate_index], game->music_row[i].level};
}

/* A 68000 has no time to work out the music or the traffic's sound, and these only every other
 * tick. */
static void play_effects(rom_game_t *game)
{
    const sound_spec_t listener = {&game->setup, &game->before, &game->now.state, rom_race.car,
                                   .tune = TUNE_NONE};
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

static void run_title(rom_game_t *game, uint32_t pressed)
{
    const ticks_t tick = game->now.state.race.tick;
    const bool has_ended = tick == rom_inputs.rows || race_is_over(&game->now.state);
    if (!rom_race.is_game && ((pressed & PAD_START) || has_ended || tick == TAPE_TITLE_TICKS))
        begin(game, ROM_ACTIVITY_PLAYBACK);
    else if (pressed & PAD_START)
        begin(game, ROM_ACTIVITY_MENU);
    else if (has_ended)
        begin(game, ROM_ACTIVITY_TITLE);
    else
        step(game, 0);
}

static __attribute__((cold)) void change_choice(rom_game_t *game)
{
    const ticks_t music_rows_left = game->music_rows_left;
    begin(game, ROM_ACTIVITY_MENU);
    if (game->now.menu.cursor != CHOICE_TUNE)
        game->music_rows_left = music_rows_left;
}

static void run_menu_or_results(rom_game_t *game, uint32_t pressed)
{
    const bool is_menu = game->now.activity == ROM_ACTIVITY_MENU;
    game->idle_ticks = pressed != 0 ? 0 : game->idle_ticks + 1;
    if (is_menu && rom_menu_press(&game->now.menu, pressed, &game->setup.track))
        change_choice(game);
    if (pressed & PAD_START)
        begin(game, is_menu ? ROM_ACTIVITY_RACE : ROM_ACTIVITY_MENU);
    else if (game->idle_ticks == UNATTENDED_TICKS)
        begin(game, ROM_ACTIVITY_TITLE);
    else
        play_music(game);
}

static void run_race(rom_game_t *game, uint32_t pad, uint32_t pressed)
{
    rom_snapshot_t *now = &game->now;
    const ticks_t tick = now->state.race.tick;
    const bool is_over = race_is_over(&now->state);
    now->is_paused ^= (pressed & PAD_START) != 0;
    if (pressed & PAD_C)
        now->view = now->view + 1 < ROM_VIEW_COUNT ? now->view + 1 : VIEW_CHASE;
    if (now->is_paused && (pressed & PAD_A)) {
        begin(game, rom_race.is_game ? ROM_ACTIVITY_MENU : ROM_ACTIVITY_TITLE);
    } else if (now->is_paused || tick == rom_telemetry.hold_tick) {
        silence(game->voices, VOICE_COUNT);
    } else if (!is_over && (rom_race.is_game || tick < rom_inputs.rows)) {
        step(game, pad);
    } else if (rom_race.is_game) {
        show_results(game);
    } else {
        silence(game->voices, VOICE_COUNT);
        if (++game->idle_ticks == ENDING_TICKS)
            begin(game, ROM_ACTIVITY_TITLE);
    }
}

static void take_tick(rom_game_t *game, uint32_t pad)
{
    const uint32_t pressed = pad & ~game->last_pad;
    game->last_pad = pad;
    game->ticks_since_start++;
    if (rom_activity_is_racing(game->now.activity))
        run_race(game, pad, pressed);
    else if (game->now.activity == ROM_ACTIVITY_TITLE)
        run_title(game, pressed);
    else if (rom_race.is_game)
        run_menu_or_results(game, pressed);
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
