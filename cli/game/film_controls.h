/* Making a film while watching a replay: the marks, the free camera, the shot list and exports. */
#ifndef CLI_GAME_FILM_CONTROLS_H
#define CLI_GAME_FILM_CONTROLS_H

#include "cli/game/game_session.h"
#include "cli/game/race_export.h"
#include "lib/film/film.h"
#include "lib/film/shot_editor.h"

/* Set the first four fields, and zero the rest. */
typedef struct {
    game_session_t *game;
    playback_t *playback;
    const arguments_t *arguments; /* or NULL */
    shot_editor_t editor;

    char *list_path; /* NULL until there is a list */
    shot_list_t list;
    film_t film;
    bool shows_film;       /* in place of the replay */
    playback_t film_clock; /* its ticks are the film's frames */
    frame_request_t frame; /* the last that was shown */

    race_export_t video;
} film_controls_t;

/* With --shots, it begins by showing that film, if the file exists. */
void film_controls_open(film_controls_t *controls);

/* Waits for any export to end. */
void film_controls_close(film_controls_t *controls);

void film_controls_take_actions(film_controls_t *controls, actions_t actions);
void film_controls_move_camera(film_controls_t *controls, camera_move_t move);

/* The film's clock or the replay's: whichever is being shown. */
playback_t *film_controls_clock(film_controls_t *controls);

/* The frame at the clock's position. Returns whether its shot is at real time. */
bool film_controls_fill_frame(film_controls_t *controls);

/* Tells of an export that has ended. */
void film_controls_check_export(film_controls_t *controls, bool waits);

#endif
