/* The player's time, sound and pictures. */
#include "engine/race/race.h"
#include "lib/player/player.h"

static const ghost_set_t *shown_ghosts(const player_t *player)
{
    return player->run != NULL ? &player->opponents : &player->ghosts;
}

static frame_spec_t spec_of_run(const player_t *player)
{
    const live_run_t *run = player->run;
    frame_spec_t spec =
        render_settings_frame_spec(&player->viewport.settings, &run->setup, &run->before, 0);
    spec.after = &run->state;
    spec.share = player->phase == PHASE_FINISHED ? 0 : pace_share(&run->pace);
    spec.hud.is_hidden = player->phase != PHASE_DRIVING;
    return spec;
}

static frame_spec_t spec_of_race(const player_t *player, ticks_t tick, state_t states[2])
{
    playback_states(&player->race->playback, tick, states);
    frame_spec_t spec = render_settings_frame_spec(&player->viewport.settings, player->race->setup,
                                                   &states[0], player->subject.car);
    spec.after = &states[1];
    spec.followed_ghost = player->subject.ghost;
    return spec;
}

static void hear(player_t *player, frame_spec_t spec)
{
    sound_batch_add_tick(&player->sound, player->viewport.settings.machines[0], &spec,
                         shown_ghosts(player), player->tune);
}

static void drive(player_t *player, double now_s)
{
    pace_advance(&player->run->pace, now_s, 1);
    while (live_run_step(player->run))
        hear(player, spec_of_run(player));
    if (race_is_over(&player->run->state))
        player_set_phase(player, PHASE_FINISHED);
}

/* There is sound only at normal speed. */
static void play(player_t *player, double now_s)
{
    playback_t *playback = &player->race->playback;
    playback_advance(playback, now_s, 1);
    const ticks_t tick = pace_tick(&playback->pace);
    if (!player->sound.is_wanted || playback->is_paused || playback->speed_step != 0 ||
        player->sound_tick > tick + 1 || player->sound_tick < tick - SECONDS(1) / 4) {
        player->sound.is_after_cut = true;
        player->sound_tick = tick + 1;
    }
    for (; player->sound_tick <= tick; player->sound_tick++) {
        state_t states[2] = {0};
        hear(player, spec_of_race(player, player->sound_tick, states));
    }
}

void player_advance(player_t *player, double now_s)
{
    if (player->phase == PHASE_DRIVING)
        drive(player, now_s);
    else if (player->phase == PHASE_WATCHING && player->race != NULL)
        play(player, now_s);
}

bool player_is_moving(const player_t *player)
{
    if (player->phase != PHASE_WATCHING)
        return player->phase == PHASE_DRIVING;
    return player->race != NULL && !player->race->playback.is_paused;
}

static void make_rgba(bytes_t *rgba, const picture_t *picture)
{
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    const colour_t *restrict from = picture->pixels;
    rgba->size = 0;
    /* WebAssembly is little-endian, and whole words are many times as quick as bytes. */
    uint32_t *restrict to = (void *)bytes_room(rgba, count * sizeof *to);
    for (size_t i = 0; i < count; i++)
        to[i] = __builtin_bswap32(from[i] << 8 | 0xFF);
    rgba->size = count * sizeof *to;
}

bool player_draw(player_t *player, double now_s, int32_t width, int32_t height)
{
    viewport_t *viewport = &player->viewport;
    const bool is_moving = player_is_moving(player);
    state_t states[2] = {0};
    frame_spec_t spec;
    if (player->run != NULL) {
        spec = spec_of_run(player);
    } else if (player->race != NULL) {
        const pace_t *pace = &player->race->playback.pace;
        spec = spec_of_race(player, pace_tick(pace), states);
        spec.share = pace_share(pace);
    } else {
        return false;
    }
    spec.after = spec.share != 0 ? spec.after : spec.before;
    const picture_t size =
        viewport->settings.machines[0] != MACHINE_PC
            ? (picture_t){NULL, CONSOLE_WIDTH, CONSOLE_HEIGHT}
            : resolution_size(is_moving ? player->resolution.step : 0, width, height);
    viewport->settings.machine_count = 1;
    viewport->settings.television = TELEVISION_NTSC;
    viewport->ghosts = shown_ghosts(player);
    viewport_draw(viewport, &size, &spec, now_s, !is_moving);
    make_rgba(&player->rgba, &viewport->picture);
    return true;
}
