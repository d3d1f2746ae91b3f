#include "cli/game/film_controls.h"

#include "cli/output/message.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/io/user_text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void report(const film_controls_t *controls, const fault_t *fault, const char *notice)
{
    message_report(fault, VERDICT_OK);
    game_session_notify(controls->game, "%s", notice);
}

playback_t *film_controls_clock(film_controls_t *controls)
{
    return controls->shows_film ? &controls->film_clock : controls->playback;
}

bool film_controls_fill_frame(film_controls_t *controls)
{
    const pace_t *pace = &film_controls_clock(controls)->pace;
    const ticks_t tick = pace_tick(pace);
    frame_request_t *frame = &controls->frame;
    if (controls->shows_film) {
        const shot_t *shot = film_frame(&controls->film, tick, frame)->shot;
        return shot->speed_count == 1 && shot->speeds[0] == REAL_TIME_SPEED;
    }
    state_t states[2] = {0};
    playback_states(controls->playback, tick, states);
    frame->second[tick % TICKS_PER_SECOND] = states[0];
    frame->after = states[1];
    frame_request_start(frame, &controls->game->viewport.settings,
                        &controls->playback->replay->setup, tick, pace_share(pace),
                        controls->editor.subject.car);
    frame->spec.followed_ghost = controls->editor.subject.ghost;
    frame->spec.camera = controls->editor.has_camera ? &controls->editor.camera : NULL;
    return true;
}

/* The list is read afresh, so that it can be edited while the window stays open. */
static void show_film(film_controls_t *controls)
{
    const viewport_t *viewport = &controls->game->viewport;
    const render_settings_t *render = &viewport->settings;
    const shot_t usual =
        shot_of_whole(render->view, controls->editor.subject, render->hud, REAL_TIME_SPEED);
    fault_t fault = {0};
    film_close(&controls->film);
    shot_list_free(&controls->list);
    controls->shows_film =
        controls->list_path != NULL &&
        shot_list_load(&controls->list, controls->list_path, &usual, &fault) &&
        film_check_machines(&controls->list, render, &fault) &&
        film_open(&controls->film,
                  &(film_source_t){&controls->list, controls->playback, viewport->ghosts, render},
                  TICKS_PER_SECOND, 1, &fault);
    controls->film_clock =
        (playback_t){.last_tick = (ticks_t)controls->film.timeline.frame_count - 1};
    controls->playback->is_paused |= controls->shows_film;
    report(controls, &fault, controls->shows_film ? "FILM" : "NO FILM TO SHOW");
}

/* The replay takes over at the film's moment, with its camera. */
static void leave_film(film_controls_t *controls)
{
    const frame_spec_t *spec = &controls->frame.spec;
    if (!controls->shows_film)
        return;
    film_controls_fill_frame(controls);
    controls->shows_film = false;
    playback_seek(controls->playback, spec->before->race.tick);
    controls->game->viewport.settings.view = spec->view;
    controls->editor.subject = (subject_t){spec->car, spec->followed_ghost};
    controls->editor.has_camera = spec->camera != NULL;
    controls->editor.camera = controls->frame.camera;
    game_session_notify(controls->game, "REPLAY");
}

void film_controls_open(film_controls_t *controls)
{
    const char *path =
        controls->arguments != NULL ? option_text(controls->arguments, "shots") : NULL;
    controls->editor.last_tick = controls->playback->last_tick;
    shot_editor_clear(&controls->editor);
    controls->list_path = path != NULL ? memory_format("%s", path) : NULL;
    if (path != NULL && access(path, F_OK) == 0)
        show_film(controls);
}

static shot_t marked_shot(const film_controls_t *controls)
{
    shot_t shot = shot_editor_shot(&controls->editor, controls->game->viewport.settings.view,
                                   playback_speed(controls->playback));
    /* Then the list suits anybody's replay. */
    if (shot.subject.car == controls->playback->replay->setup.own_car)
        shot.subject.car = OWN_CAR;
    return shot;
}

static void add_shot(film_controls_t *controls)
{
    const shot_t shot = marked_shot(controls);
    fault_t fault = {0};
    if (controls->list_path == NULL)
        controls->list_path = home_prepare_dated("films", "yaml", &fault);
    const bool ok =
        controls->list_path != NULL && shot_list_append(controls->list_path, &shot, &fault);
    if (ok)
        message_say("added a shot to %s", controls->list_path);
    report(controls, &fault, ok ? "SHOT ADDED" : "NO SHOT ADDED");
}

/* The exporter refuses an option that no shot leaves room for. It also reports a bad list. */
static unsigned find_unsaid(const char *list_path)
{
    const shot_t usual =
        shot_of_whole(VIEW_CHASE, (subject_t){OWN_CAR, 0}, (hud_style_t){0}, REAL_TIME_SPEED);
    shot_list_t list;
    const unsigned unsaid =
        shot_list_load(&list, list_path, &usual, &(fault_t){0}) ? list.left_unsaid : 0;
    shot_list_free(&list);
    return unsaid;
}

/* The video is to look and sound as the window does. */
static void start_exporter(film_controls_t *controls, const char *list_path, fault_t *fault)
{
    static const char *const kept[] = {"ghost",      "track",     "line",     "ignore-marks",
                                       "column",     "tune",      "no-audio", "show-name",
                                       "every-tick", "scanlines", "pal"};
    const render_settings_t *render = &controls->game->viewport.settings;
    const subject_t subject = controls->editor.subject;
    const size_t kept_count = COUNT_OF(kept) - (render_settings_have_console(render) ? 0 : 2);
    char *hud = hud_style_text(&render->hud);
    name_list_t models = {0};
    for (int32_t i = 0; i < render->machine_count; i++)
        text_list_add(&models, machine_names[render->machines[i]]);
    char *words[MAX_GIVEN_OPTIONS + 12] = {
        memory_format("%s",
                      controls->arguments != NULL ? controls->arguments->invoked_as : "chicane"),
        memory_format("--shots=%s", list_path), memory_format("--output=%s", controls->video.path),
        memory_format("--model=%s", models.text),
        memory_format("--units=%s", render->hud.uses_mph ? "mph" : "kmh")};
    size_t count = 0;
    while (words[count] != NULL)
        count++;
    const unsigned unsaid = find_unsaid(list_path);
    if ((unsaid & SHOT_VIEW) != 0)
        words[count++] = memory_format("--view=%s", view_names[render->view]);
    if ((unsaid & SHOT_SUBJECT) != 0)
        words[count++] = memory_format("--follow=%s%d", subject.ghost != 0 ? "ghost:" : "",
                                       (int)(subject.ghost != 0 ? subject.ghost : subject.car));
    if ((unsaid & SHOT_HUD) != 0)
        words[count++] = memory_format("--hud=%s", hud);
    if (render->adds_inputs)
        words[count++] = memory_format("--show-inputs");
    for (size_t i = 0; controls->arguments != NULL && i < kept_count; i++) {
        for (size_t nth = 0; nth < option_count(controls->arguments, kept[i]); nth++) {
            const char *value = option_nth(controls->arguments, kept[i], nth);
            words[count++] = memory_format("--%s%s%s", kept[i], *value != '\0' ? "=" : "", value);
        }
    }
    words[count++] = memory_format("--");
    words[count++] = memory_format("%s", controls->playback->replay->name);
    race_export_run(&controls->video, words, fault);
    while (count > 0)
        free(words[--count]);
    free(hud);
}

/* The film if it is being shown; otherwise the marked shot, whose list is left beside the video. */
static void export_video(film_controls_t *controls)
{
    const shot_t shot = marked_shot(controls);
    const char *replay_path = controls->playback->replay->name;
    fault_t fault = {0};
    if (controls->video.process != 0) {
        report(controls, &fault, "STILL EXPORTING");
        return;
    }
    free(controls->video.path);
    controls->video.path = home_prepare_dated("videos", "mp4", &fault);
    if (!path_is_file(replay_path))
        fault_set(&fault, VERDICT_ERROR, "%s: only a replay in a file can be exported from here",
                  replay_path);
    if (fault.verdict == VERDICT_OK) {
        char *own_list = memory_format(
            "%.*syaml", (int)(strlen(controls->video.path) - strlen("mp4")), controls->video.path);
        if (controls->shows_film ||
            (output_is_free(own_list, 0, &fault) && shot_list_append(own_list, &shot, &fault)))
            start_exporter(controls, controls->shows_film ? controls->list_path : own_list, &fault);
        free(own_list);
    }
    report(controls, &fault, controls->video.process != 0 ? "EXPORTING" : "NO VIDEO");
    if (fault.verdict != VERDICT_OK)
        game_session_tell_saved(controls->game, NULL, &fault);
}

void film_controls_check_export(film_controls_t *controls, bool waits)
{
    fault_t fault = {0};
    if (!race_export_has_ended(&controls->video, waits, &fault))
        return;
    if (fault.verdict == VERDICT_OK)
        message_say("the video is %s", controls->video.path);
    game_session_tell_saved(controls->game, controls->video.path, &fault);
}

void film_controls_close(film_controls_t *controls)
{
    film_controls_check_export(controls, true);
    film_close(&controls->film);
    shot_list_free(&controls->list);
    free(controls->list_path);
    free(controls->video.path);
}

void film_controls_move_camera(film_controls_t *controls, camera_move_t move)
{
    leave_film(controls);
    film_controls_fill_frame(controls);
    shot_editor_move_camera(&controls->editor, &controls->frame.spec, move);
}

/* `way` is 0 for a car. */
static void follow(film_controls_t *controls, int32_t way)
{
    const setup_t *setup = &controls->playback->replay->setup;
    const ghost_set_t *ghosts = controls->game->viewport.ghosts;
    const subject_t *subject = &controls->editor.subject;
    if (way == 0)
        shot_editor_follow_car(&controls->editor, setup->event.cars);
    else if (ghosts != NULL)
        shot_editor_follow_ghost(&controls->editor, ghosts->count, way);
    if (ghosts != NULL && subject->ghost != 0)
        game_session_notify(controls->game, "GHOST %d %.24s", (int)subject->ghost,
                            ghosts->ghosts[subject->ghost - 1].name);
    else
        game_session_notify(controls->game, "CAR %d %.24s", (int)subject->car,
                            setup->entrants[subject->car].driver);
}

static void edit_shot(film_controls_t *controls, actions_t actions)
{
    shot_editor_t *editor = &controls->editor;
    const ticks_t tick = pace_tick(&controls->playback->pace);
    view_t *view = &controls->game->viewport.settings.view;
    if (actions_have(actions, ACTION_FILM_VIEW)) {
        *view = *view >= VIEW_ORBIT && *view + 1 < VIEW_COUNT ? *view + 1 : VIEW_ORBIT;
        game_session_notify(controls->game, "%s VIEW", view_names[*view]);
    }
    editor->has_camera &=
        !actions_have(actions, ACTION_VIEW) && !actions_have(actions, ACTION_FILM_VIEW);
    const int32_t ghost_way = actions_way(actions, ACTION_PREVIOUS_GHOST, ACTION_NEXT_GHOST);
    if (actions_have(actions, ACTION_FOLLOW) || ghost_way != 0)
        follow(controls, ghost_way);
    if (actions_have(actions, ACTION_MARK_IN))
        shot_editor_mark_in(editor, tick);
    if (actions_have(actions, ACTION_MARK_OUT))
        shot_editor_mark_out(editor, tick);
    if (actions_have(actions, ACTION_DELETE))
        shot_editor_clear(editor);
    if (actions_have(actions, ACTION_LOOP)) {
        editor->loops = !editor->loops;
        game_session_notify(controls->game, editor->loops ? "LOOP ON" : "LOOP OFF");
    }
    if (actions_have(actions, ACTION_ADD_KEY)) {
        film_controls_fill_frame(controls);
        game_session_notify(controls->game, shot_editor_add_key(editor, &controls->frame.spec)
                                                ? "CAMERA KEY ADDED"
                                                : "TOO MANY KEYS");
    }
    if (actions_have(actions, ACTION_ADD_SHOT))
        add_shot(controls);
}

void film_controls_take_actions(film_controls_t *controls, actions_t actions)
{
    const actions_t edits =
        action_bit(ACTION_VIEW) | action_bit(ACTION_FILM_VIEW) | action_bit(ACTION_FOLLOW) |
        action_bit(ACTION_PREVIOUS_GHOST) | action_bit(ACTION_NEXT_GHOST) |
        action_bit(ACTION_MARK_IN) | action_bit(ACTION_MARK_OUT) | action_bit(ACTION_DELETE) |
        action_bit(ACTION_LOOP) | action_bit(ACTION_ADD_KEY) | action_bit(ACTION_ADD_SHOT);
    const actions_t looks = action_bit(ACTION_HUD) | action_bit(ACTION_INPUTS) |
                            action_bit(ACTION_UNITS) | action_bit(ACTION_MODEL);
    const camera_move_t move = {
        DEGREES(5) * actions_way(actions, ACTION_CAMERA_LEFT, ACTION_CAMERA_RIGHT),
        DEGREES(3) * actions_way(actions, ACTION_CAMERA_DOWN, ACTION_CAMERA_UP),
        .steps_away = actions_way(actions, ACTION_CAMERA_IN, ACTION_CAMERA_OUT)};
    if (move.bearing != 0 || move.elevation != 0 || move.steps_away != 0)
        film_controls_move_camera(controls, move);
    if ((actions & edits) != 0) {
        leave_film(controls);
        edit_shot(controls, actions);
    }
    /* A shot takes its HUD from the window's, so a change to that needs the list read again. */
    if (controls->shows_film && (actions & looks) != 0) {
        playback_t clock = controls->film_clock;
        show_film(controls);
        clock.last_tick = controls->film_clock.last_tick;
        controls->film_clock = clock;
        playback_seek(&controls->film_clock, clock.pace.position);
    }
    if (actions_have(actions, ACTION_SHOW_FILM))
        (controls->shows_film ? leave_film : show_film)(controls);
    if (actions_have(actions, ACTION_EXPORT))
        export_video(controls);
}
