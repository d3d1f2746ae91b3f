/* The shot that somebody is setting up while watching a replay. */
#ifndef LIB_FILM_SHOT_EDITOR_H
#define LIB_FILM_SHOT_EDITOR_H

#include "formats/shots/shot_list.h"
#include "lib/playback/playback.h"

typedef struct {
    ticks_t last_tick;
    ticks_t in, out; /* the marks; `out` is exclusive */
    bool loops;
    subject_t subject;
    bool has_camera; /* in place of the view */
    free_camera_t camera;
    int32_t key_count;
    camera_key_t keys[MAX_CAMERA_KEYS]; /* in order of time */
} shot_editor_t;

/* Puts the marks at the ends, and drops the keys. */
void shot_editor_clear(shot_editor_t *editor);

/* A mark that passes the other sends that one back to its end. */
void shot_editor_mark_in(shot_editor_t *editor, ticks_t tick);
void shot_editor_mark_out(shot_editor_t *editor, ticks_t tick);

/* From a ghost it goes back to the car; from a car, on to the next. */
void shot_editor_follow_car(shot_editor_t *editor, int32_t cars);

/* The next ghost (1) or the previous (-1). The car comes between the last and the first. */
void shot_editor_follow_ghost(shot_editor_t *editor, int32_t ghosts, int32_t way);

typedef struct {
    angle_t bearing, elevation;
    int32_t steps_away;
    ratio_t right, up; /* slides what it looks at across the picture, by shares of its distance */
} camera_move_t;

/* The free camera takes over from where the frame's view stands. */
void shot_editor_move_camera(shot_editor_t *editor, const frame_spec_t *shown, camera_move_t move);

/* Keeps the camera's place at a tick, instead of any key there. Fails if there is no room. */
bool shot_editor_add_key(shot_editor_t *editor, const frame_spec_t *shown);

/* As playback_advance, but round and round between the marks if the loop is on. */
void shot_editor_advance(const shot_editor_t *editor, playback_t *playback, double now_s,
                         double trim);

/* It has the keys between the marks; or else the free camera, or else the view. */
shot_t shot_editor_shot(const shot_editor_t *editor, view_t view, double speed);

#endif
