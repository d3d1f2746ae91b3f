/* A shot list: which parts of a replay a film shows, and how. chicane-shots(5) specifies it. */
#ifndef FORMATS_SHOTS_SHOT_LIST_H
#define FORMATS_SHOTS_SHOT_LIST_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"
#include "formats/shots/frame_names.h"

enum {
    MAX_SHOTS = 1000,
    MAX_SHOT_SPEEDS = 16,
    MAX_CAMERA_KEYS = 32,
    MAX_CAPTION_BYTES = HUD_TEXT_BYTES - 1,
    REAL_TIME_SPEED = 1000,
    LEAST_CAMERA_METRES = 3,
    MOST_CAMERA_METRES = 200,
    MOST_AIM_METRES = 100,
    LEAST_ELEVATION_DEGREES = -10,
    MOST_ELEVATION_DEGREES = 88,
};

typedef struct {
    bool has_time; /* otherwise the keys are evenly spread over the shot */
    race_time_t time;
    free_camera_t camera; /* its bearing may run to several turns */
} camera_key_t;

typedef struct {
    size_t line;
    race_time_t from, to;
    view_t view;
    subject_t subject;
    hud_style_t hud;
    char caption[MAX_CAPTION_BYTES + 1];
    int32_t speed_count, key_count;
    int32_t speeds[MAX_SHOT_SPEEDS]; /* evenly spread over its range */
    camera_key_t keys[MAX_CAMERA_KEYS];
} shot_t;

/* What a shot can leave to the options. */
enum { SHOT_VIEW = 1, SHOT_SUBJECT = 2, SHOT_SPEED = 4, SHOT_HUD = 8 };

typedef struct {
    const char *name;
    shot_t *shots;
    size_t count;
    bool has_unbroken_music;
    uint64_t hash;        /* of the text */
    unsigned left_unsaid; /* by at least one shot */
} shot_list_t;

/* A shot of a whole replay. `speed` is in thousandths. */
shot_t shot_of_whole(view_t view, subject_t subject, hud_style_t hud, int32_t speed);

/* A shot has what `usual` has, wherever it does not say. The name must outlive the list, which is
 * to be freed either way. */
bool shot_list_parse(shot_list_t *list, const char *name, const bytes_t *text, const shot_t *usual,
                     fault_t *fault);
bool shot_list_load(shot_list_t *list, const char *path, const shot_t *usual, fault_t *fault);
void shot_list_free(shot_list_t *list);

/* Adds a shot after the last in a file, which is made if need be, and keeps the rest as it is. Its
 * HUD is left unsaid. */
bool shot_list_append(const char *path, const shot_t *shot, fault_t *fault);

#endif
