/* Plays a replay in the window. */
#include "cli/game/entry_points.h"
#include "cli/game/replay_bar.h"
#include "cli/game/screens.h"
#include "cli/output/message.h"
#include "formats/io/file_paths.h"

enum {
    SKIP_TICKS = SECONDS(5),
    CLICK_SLACK = ONE / 200, /* one that moves further is a drag */
};

static const double bar_shows_s = 4;

static const help_line_t keys[] = {
    {.meaning = "WATCHING"},
    {"PLAY OR PAUSE", .actions = {HELP_KEY(PAUSE) | HELP_KEY(SELECT)}, "CLICK"},
    {"5 S BACK / ON", .actions = {HELP_KEY(LEFT), HELP_KEY(RIGHT)}},
    {"A TICK BACK / ON", .actions = {HELP_KEY(STEP_BACK), HELP_KEY(STEP_FORWARD)}},
    {"START / END", .actions = {HELP_KEY(TO_START), HELP_KEY(TO_END)}},
    {"ANY MOMENT", .keys = "DRAG THE TIMELINE"},
    {"SLOWER / FASTER", .actions = {HELP_KEY(DOWN), HELP_KEY(UP)}},
    {"PLAY BACKWARD", .actions = {HELP_KEY(REVERSE)}},
    {"TAKE OVER FROM HERE", .actions = {HELP_KEY(TEST_DRIVE)}},
    {"LEAVE", .actions = {HELP_KEY(QUIT) | HELP_KEY(BACK)}},
    {.meaning = "CAMERA"},
    {"VIEW", .actions = {HELP_KEY(VIEW)}},
    {"FILM VIEW", .actions = {HELP_KEY(FILM_VIEW)}},
    {"NEXT CAR", .actions = {HELP_KEY(FOLLOW)}},
    {"LAST / NEXT GHOST", .actions = {HELP_KEY(PREVIOUS_GHOST), HELP_KEY(NEXT_GHOST)}},
    {"ROUND THE CAR", .actions = {HELP_KEY(CAMERA_LEFT), HELP_KEY(CAMERA_RIGHT)}, "DRAG"},
    {"UP / DOWN", .actions = {HELP_KEY(CAMERA_UP), HELP_KEY(CAMERA_DOWN)}, "DRAG"},
    {"IN / OUT", .actions = {HELP_KEY(CAMERA_IN), HELP_KEY(CAMERA_OUT)}, "WHEEL"},
    {"AIM", .keys = "RIGHT DRAG"},
    {.meaning = "FILMING"},
    {"MARK IN / OUT", .actions = {HELP_KEY(MARK_IN), HELP_KEY(MARK_OUT)}},
    {"LOOP BETWEEN MARKS", .actions = {HELP_KEY(LOOP)}},
    {"ADD A CAMERA KEY", .actions = {HELP_KEY(ADD_KEY)}},
    {"CLEAR MARKS AND KEYS", .actions = {HELP_KEY(DELETE)}},
    {"ADD THE SHOT TO A FILM", .actions = {HELP_KEY(ADD_SHOT)}},
    {"SHOW THE FILM", .actions = {HELP_KEY(SHOW_FILM)}},
    {"EXPORT A VIDEO", .actions = {HELP_KEY(EXPORT)}},
    {"HIDE THE HUD", .actions = {HELP_KEY(HUD)}},
    {"SHOW THE PEDALS", .actions = {HELP_KEY(INPUTS)}},
};

typedef struct {
    game_session_t *game;
    film_controls_t controls;
    replay_bar_t bar;
    enum { GRIP_NONE, GRIP_CLICK, GRIP_CAMERA } grip; /* what the mouse's button holds */
    ratio_t mouse_x, mouse_y;
    bool has_left;
    double touched_s;
    ticks_t sound_tick; /* the next to be played */
} replay_screen_t;

static void take_pointer(replay_screen_t *screen, input_event_t *event)
{
    playback_t *clock = film_controls_clock(&screen->controls);
    const ratio_t across = event->x - screen->mouse_x;
    const ratio_t down = event->y - screen->mouse_y;
    if (replay_bar_handle(&screen->bar, &screen->controls, event))
        screen->grip = GRIP_NONE;
    else if (event->clicks)
        screen->grip = GRIP_CLICK;
    else if (screen->grip == GRIP_CLICK && abs32(across) + abs32(down) > CLICK_SLACK)
        screen->grip = GRIP_CAMERA;
    if (screen->grip == GRIP_CLICK && event->releases)
        playback_toggle_pause(clock);
    else if (screen->grip == GRIP_CAMERA && event->drags)
        film_controls_move_camera(
            &screen->controls,
            (camera_move_t){-across * (TURN / ONE), .elevation = down * (TURN / ONE) / 2});
    else if (event->right_drags && !event->right_clicks)
        film_controls_move_camera(&screen->controls,
                                  (camera_move_t){.right = -across * 7 / 4, .up = down});
    screen->grip = event->drags ? screen->grip : GRIP_NONE;
    if (screen->grip != GRIP_CLICK || event->clicks) {
        screen->mouse_x = event->x;
        screen->mouse_y = event->y;
    }
}

/* NULL if there is none. */
static const char *why_no_take_over(const replay_t *replay, const state_t *shown)
{
    if (entrant_is_logged(replay->setup.entrants) || !path_is_file(replay->name))
        return "THAT NEEDS A REPLAY FILE";
    return shown->cars[replay->setup.own_car].timing.status != STATUS_RACING
               ? "GO BACK BEFORE THE FINISH"
               : NULL;
}

/* The replay waits where it was, for another try. */
static void take_over(replay_screen_t *screen)
{
    game_session_t *game = screen->game;
    playback_t *clock = film_controls_clock(&screen->controls);
    film_controls_fill_frame(&screen->controls);
    const replay_t *replay = screen->controls.playback->replay;
    state_t states[2] = {0};
    playback_states(screen->controls.playback, screen->controls.frame.spec.before->race.tick,
                    states);
    const char *refusal = why_no_take_over(replay, &states[0]);
    if (refusal != NULL) {
        game_session_notify(game, "%s", refusal);
        return;
    }
    const ghost_set_t *ghosts = game->viewport.ghosts;
    const int32_t followed_ghost = game->viewport.settings.followed_ghost;
    fault_t fault = {0};
    clock->is_paused = true;
    game->viewport.settings.followed_ghost = 0;
    game->speaker.sets_pace = false;
    race_take_over(game, replay->name, states[0].race.tick, &fault);
    game->speaker.sets_pace = true;
    game->viewport.settings.followed_ghost = followed_ghost;
    game->viewport.ghosts = ghosts;
    if (message_report(&fault, VERDICT_OK) != VERDICT_OK)
        game_session_notify(game, "IT CANNOT BE TAKEN OVER");
}

static void take_actions(replay_screen_t *screen, actions_t actions)
{
    playback_t *playback = film_controls_clock(&screen->controls);
    const int32_t step = actions_way(actions, ACTION_STEP_BACK, ACTION_STEP_FORWARD);
    screen->has_left |= actions_go_back(actions);
    playback_change_speed(playback, actions_way(actions, ACTION_DOWN, ACTION_UP));
    playback_seek(playback, playback->pace.position +
                                SKIP_TICKS * actions_way(actions, ACTION_LEFT, ACTION_RIGHT) +
                                (double)playback->last_tick *
                                    actions_way(actions, ACTION_TO_START, ACTION_TO_END));
    if (step != 0)
        playback_step(playback, step);
    if (actions_have(actions, ACTION_SELECT) || actions_have(actions, ACTION_PAUSE))
        playback_toggle_pause(playback);
    if (actions_have(actions, ACTION_REVERSE)) {
        playback->is_reversed = !playback->is_reversed;
        playback->is_paused = false;
    }
    film_controls_take_actions(&screen->controls, actions);
    if (actions_have(actions, ACTION_TEST_DRIVE))
        take_over(screen);
}

/* There is sound only at normal speed. */
static void play_sound(replay_screen_t *screen, const playback_t *clock, bool is_real_time)
{
    game_session_t *game = screen->game;
    const frame_spec_t *shown = &screen->controls.frame.spec;
    const ticks_t tick = shown->before->race.tick;
    if (clock->is_paused || clock->is_reversed || clock->speed_step != 0 || !is_real_time ||
        screen->bar.is_dragged || screen->sound_tick > tick + 1 ||
        screen->sound_tick < tick - SECONDS(1) / 4) {
        speaker_fade_out(&game->speaker);
        screen->sound_tick = tick + 1;
    }
    for (; screen->sound_tick <= tick; screen->sound_tick++) {
        state_t states[2] = {0};
        followed_drive_t drive;
        playback_states(screen->controls.playback, screen->sound_tick, states);
        frame_spec_t heard = {shown->setup, &states[0], &states[1], .car = shown->car,
                              .followed_ghost = shown->followed_ghost};
        ghost_set_follow(game->viewport.ghosts, &heard, &drive);
        speaker_play(&game->speaker, &(sound_spec_t){heard.setup, heard.before, heard.after,
                                                     heard.car, .tune = game->tune});
    }
}

static void show_frame(replay_screen_t *screen, double now_s)
{
    game_session_t *game = screen->game;
    film_controls_t *controls = &screen->controls;
    playback_t *clock = film_controls_clock(controls);
    const double trim = pace_rate_for_sound(speaker_surplus(&game->speaker));
    clock->is_paused |= game->shows_help;
    shot_editor_advance(&controls->editor, controls->playback, now_s, trim);
    if (controls->shows_film)
        playback_advance(clock, now_s, trim);
    play_sound(screen, clock, film_controls_fill_frame(controls));
    replay_bar_show(&screen->bar, controls,
                    clock->is_paused || screen->bar.has_mouse ||
                        now_s < screen->touched_s + bar_shows_s);
    game->help = (help_t){"REPLAY", keys, COUNT_OF(keys)};
    film_controls_check_export(controls, false);
    game_session_show(game, &controls->frame.spec, clock->is_paused);
}

static void run(game_session_t *game, playback_t *playback, subject_t subject,
                const arguments_t *arguments)
{
    replay_screen_t screen = {
        game, {game, playback, arguments, .editor.subject = subject}, .touched_s = clock_seconds()};
    film_controls_open(&screen.controls);
    game->speaker.sets_pace = true;
    while (!game->is_closed && !screen.has_left) {
        const double now_s = clock_seconds();
        show_frame(&screen, now_s);
        for (input_event_t event; !screen.has_left && game_session_next_event(game, &event);) {
            screen.touched_s = event.actions != 0 || event.points ? now_s : screen.touched_s;
            if (event.points)
                take_pointer(&screen, &event);
            if (event.wheel != 0)
                film_controls_move_camera(&screen.controls,
                                          (camera_move_t){.steps_away = -event.wheel});
            take_actions(&screen, event.actions);
        }
    }
    speaker_fade_out(&game->speaker);
    game->speaker.sets_pace = false;
    viewport_clear(&game->viewport);
    film_controls_close(&screen.controls);
}

void replay_screen_run(game_session_t *game, playback_t *playback, int32_t car)
{
    /* How it was watched is not left for the next screen. */
    const game_look_t look = game_session_look(game);
    run(game, playback, (subject_t){car, 0}, NULL);
    game_session_set_look(game, look);
}

void window_play(const arguments_t *arguments, playback_t *playback, const ghost_set_t *ghosts,
                 subject_t subject, fault_t *fault)
{
    game_session_t *game =
        game_session_open(arguments, "To make a video instead, try 'chicane export'", fault);
    if (game == NULL)
        return;
    game->viewport.ghosts = ghosts;
    run(game, playback, subject, arguments);
    game_session_close(game);
}
