#include "lib/film/shot_editor.h"

#include "engine/stunt_scene/free_camera.h"
#include "formats/io/doubles.h"

#include <math.h>
#include <string.h>

void shot_editor_clear(shot_editor_t *editor)
{
    editor->in = editor->key_count = 0;
    editor->out = editor->last_tick;
}

void shot_editor_mark_in(shot_editor_t *editor, ticks_t tick)
{
    editor->in = max32(min32(tick, editor->last_tick - 1), 0);
    editor->out = editor->out > editor->in ? editor->out : editor->last_tick;
}

void shot_editor_mark_out(shot_editor_t *editor, ticks_t tick)
{
    editor->out = min32(max32(tick, 1), editor->last_tick);
    editor->in = editor->in < editor->out ? editor->in : 0;
}

void shot_editor_follow_car(shot_editor_t *editor, int32_t cars)
{
    editor->subject = (subject_t){(editor->subject.car + (editor->subject.ghost == 0)) % cars, 0};
}

void shot_editor_follow_ghost(shot_editor_t *editor, int32_t ghosts, int32_t way)
{
    editor->subject.ghost = (editor->subject.ghost + ghosts + 1 + way) % (ghosts + 1);
}

void shot_editor_move_camera(shot_editor_t *editor, const frame_spec_t *shown, camera_move_t move)
{
    /* A path may go round and round, but not past what a shot list takes. */
    enum { MOST_BEARING = 9 * TURN, MOST_AIM = MOST_AIM_METRES * METRE };
    free_camera_t *camera = &editor->camera;
    if (!editor->has_camera)
        *camera = free_camera_of(shown);
    editor->has_camera = true;
    camera->bearing = (camera->bearing + move.bearing) % MOST_BEARING;
    camera->elevation = clamp32(camera->elevation + move.elevation,
                                DEGREES(LEAST_ELEVATION_DEGREES), DEGREES(MOST_ELEVATION_DEGREES));
    camera->distance =
        (length_t)clamp_double(camera->distance * pow(1.125, move.steps_away),
                               LEAST_CAMERA_METRES * METRE, MOST_CAMERA_METRES * METRE);
    const vector_t slide = {fixed_mul(move.right, fixed_cos(camera->bearing)), move.up,
                            fixed_mul(move.right, fixed_sin(camera->bearing))};
    camera->aim = vector_least(vector_most(vector_move(camera->aim, slide, camera->distance),
                                           (vector_t){-MOST_AIM, -MOST_AIM, -MOST_AIM}),
                               (vector_t){MOST_AIM, MOST_AIM, MOST_AIM});
}

bool shot_editor_add_key(shot_editor_t *editor, const frame_spec_t *shown)
{
    const ticks_t tick = shown->before->race.tick;
    camera_key_t *key = editor->keys;
    camera_key_t *const end = key + editor->key_count;
    while (key < end && key->time.ticks < tick)
        key++;
    if (key == end || key->time.ticks != tick) {
        if (editor->key_count == MAX_CAMERA_KEYS)
            return false;
        memmove(key + 1, key, (size_t)(end - key) * sizeof *key);
        editor->key_count++;
    }
    shot_editor_move_camera(editor, shown, (camera_move_t){0});
    *key = (camera_key_t){true, {tick, false}, editor->camera};
    return true;
}

void shot_editor_advance(const shot_editor_t *editor, playback_t *playback, double now_s,
                         double trim)
{
    const bool is_looping = editor->loops && !playback->is_paused && editor->in < editor->out;
    playback_advance(playback, now_s, trim);
    if (!is_looping)
        return;
    const double position = playback->pace.position;
    playback->is_paused = false;
    if (playback->is_reversed ? position <= editor->in || position >= editor->out
                              : position < editor->in || position >= editor->out)
        playback_seek(playback, playback->is_reversed ? nextafter(editor->out, 0) : editor->in);
}

shot_t shot_editor_shot(const shot_editor_t *editor, view_t view, double speed)
{
    shot_t shot = shot_of_whole(view, editor->subject, (hud_style_t){0},
                                (int32_t)lround(speed * REAL_TIME_SPEED));
    shot.from = (race_time_t){editor->in, false};
    shot.to = (race_time_t){editor->out, false};
    for (const camera_key_t *key = editor->keys; key < editor->keys + editor->key_count; key++) {
        if (key->time.ticks >= editor->in && key->time.ticks <= editor->out)
            shot.keys[shot.key_count++] = *key;
    }
    if (shot.key_count == 0 && editor->has_camera)
        shot.keys[shot.key_count++] = (camera_key_t){.camera = editor->camera};
    return shot;
}
