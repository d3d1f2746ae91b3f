#include "formats/shots/shot_list.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/yaml/reader.h"

#include <string.h>
#include <xxhash.h>

enum { MAX_WORD_BYTES = 40, MOST_BEARING_DEGREES = 3600 };

shot_t shot_of_whole(view_t view, subject_t subject, hud_style_t hud, int32_t speed)
{
    return (shot_t){.to.is_before_end = true,
                    .view = view,
                    .subject = subject,
                    .hud = hud,
                    .speed_count = 1,
                    .speeds = {speed}};
}

static bool read_time(race_time_t *time, value_t value)
{
    const char *text = NULL;
    if (!value_text(value, MAX_WORD_BYTES, &text))
        return false;
    if (text == NULL || race_time_from_end(time, text, false))
        return true;
    const double ticks = ticks_from_text(text);
    if (!(ticks >= 0 && ticks <= MAX_TICKS))
        return REFUSE(value, "%s is '%s', but must be a time such as 12.5, 1:02.5, t750 or end-5",
                      value.key, text);
    *time = (race_time_t){(int64_t)ticks, false};
    return true;
}

static bool read_subject(subject_t *subject, value_t value)
{
    const char *text = NULL;
    return value_text(value, MAX_WORD_BYTES, &text) &&
           (text == NULL || subject_from_text(subject, text) ||
            REFUSE(value,
                   "follow is '%s', but must be a car from 0 to %d, or a ghost such as ghost:1",
                   text, MAX_CARS - 1));
}

/* A key that is there must have a value, and a list no more than its limit. */
static bool check_count(value_t list, int most)
{
    if (list.node != NULL && value_count(list) == 0)
        return REFUSE(list, "%s is empty", list.key);
    return value_count(list) <= (size_t)most ||
           REFUSE(list, "%s has more entries than the limit of %d", list.key, most);
}

static bool read_hud(hud_style_t *hud, value_t list)
{
    enum { MOST_WORDS = 16 };
    if (!check_count(list, MOST_WORDS))
        return false;
    for (size_t i = 0; i < value_count(list); i++) {
        const value_t item = value_item(list, i);
        const name_list_t words = text_list(hud_words);
        const char *word = "";
        if (!value_text(item, MAX_WORD_BYTES, &word))
            return false;
        if (!hud_style_apply(hud, word, i == 0))
            return REFUSE(
                item, "hud has '%s', but must be a list such as [speed, name] or [-map], from %s",
                word, words.text);
    }
    return true;
}

static bool read_speeds(shot_t *shot, value_t list)
{
    bool ok = check_count(list, MAX_SHOT_SPEEDS);
    for (size_t i = 0; ok && i < value_count(list); i++) {
        ok = value_number(value_item(list, i), 0.01, 16, REAL_TIME_SPEED, &shot->speeds[i]);
        shot->speed_count = (int32_t)i + 1;
    }
    return ok;
}

static bool read_caption(shot_t *shot, value_t value)
{
    const char *text = "";
    if (value_is_cut_by_comment(value))
        return REFUSE(value, "caption stops at a #, which begins a comment; put it in quotes");
    if (value_is_null(value))
        return true;
    if (!value_text(value, MAX_CAPTION_BYTES, &text))
        return false;
    for (size_t i = 0; value.node != NULL && i < value.node->data.scalar.length; i++) {
        if ((uint8_t)text[i] < ' ')
            return REFUSE(value, "caption must be one line of text");
    }
    memcpy(shot->caption, text, strlen(text) + 1);
    return true;
}

static bool read_aim(vector_t *aim, value_t list)
{
    int32_t *const parts[3] = {&aim->x, &aim->y, &aim->z};
    if (list.node != NULL && value_count(list) != 3)
        return REFUSE(list, "aim should be [right, up, ahead], in metres");
    bool ok = true;
    for (size_t i = 0; ok && list.node != NULL && i < COUNT_OF(parts); i++)
        ok = value_number(value_item(list, i), -MOST_AIM_METRES, MOST_AIM_METRES, METRE, parts[i]);
    return ok;
}

static bool read_key(camera_key_t *key, value_t mapping)
{
    static const char *const names[] = {"at",   "bearing", "elevation", "distance",
                                        "zoom", "aim",     NULL};
    const double degree = TURN / 360.0;
    free_camera_t *camera = &key->camera;
    if (!value_has_only(mapping, names))
        return false;
    key->has_time = value_at(mapping, "at").node != NULL;
    return read_time(&key->time, value_at(mapping, "at")) &&
           value_number(value_at(mapping, "bearing"), -MOST_BEARING_DEGREES, MOST_BEARING_DEGREES,
                        degree, &camera->bearing) &&
           value_number(value_at(mapping, "elevation"), LEAST_ELEVATION_DEGREES,
                        MOST_ELEVATION_DEGREES, degree, &camera->elevation) &&
           value_number(value_at(mapping, "distance"), LEAST_CAMERA_METRES, MOST_CAMERA_METRES,
                        METRE, &camera->distance) &&
           value_number(value_at(mapping, "zoom"), 0.5, 5, ONE, &camera->zoom) &&
           read_aim(&camera->aim, value_at(mapping, "aim"));
}

/* Each key keeps what the one before had, wherever it does not say. */
static bool read_camera(shot_t *shot, value_t list)
{
    camera_key_t key = {.camera = {0, DEGREES(12), 8 * METRE, ONE, {0, METRE / 2, 0}}};
    if (!check_count(list, MAX_CAMERA_KEYS))
        return false;
    for (size_t i = 0; i < value_count(list); i++) {
        const value_t item = value_item_as(list, i, "a camera key");
        if (!read_key(&key, item))
            return false;
        if (i > 0 && key.has_time != shot->keys[0].has_time)
            return REFUSE(item, "either every camera key of a shot has 'at', or none has");
        if (i > 0 && key.has_time && !race_times_may_be_in_order(shot->keys[i - 1].time, key.time))
            return REFUSE(item, "a camera key must come after the one before it");
        shot->keys[shot->key_count++] = key;
    }
    return true;
}

static bool read_shot(shot_t *shot, value_t mapping)
{
    static const char *const names[] = {"from",    "to",     "view", "follow", "speed",
                                        "caption", "camera", "hud",  NULL};
    int view = (int)shot->view;
    if (!value_has_only(mapping, names) || !read_time(&shot->from, value_at(mapping, "from")) ||
        !read_time(&shot->to, value_at(mapping, "to")) ||
        !value_choice(value_at(mapping, "view"), view_names, &view) ||
        !read_subject(&shot->subject, value_at(mapping, "follow")) ||
        !read_speeds(shot, value_at(mapping, "speed")) ||
        !read_caption(shot, value_at(mapping, "caption")) ||
        !read_camera(shot, value_at(mapping, "camera")) ||
        !read_hud(&shot->hud, value_at(mapping, "hud")))
        return false;
    shot->line = mapping.node->start_mark.line + 1;
    shot->view = (view_t)view;
    if (shot->key_count != 0 && value_at(mapping, "view").node != NULL)
        return REFUSE(value_at(mapping, "view"), "a shot has a view or a camera, but not both");
    return race_times_may_be_in_order(shot->from, shot->to) ||
           REFUSE(mapping, "a shot's 'to' must come after its 'from'");
}

/* Of a shot that has been read. A HUD that begins with a sign builds on the usual one. */
static unsigned find_unsaid(const shot_t *shot, value_t mapping)
{
    const value_t hud = value_at(mapping, "hud");
    const char *first_word = "+";
    if (hud.node != NULL)
        value_text(value_item(hud, 0), MAX_WORD_BYTES, &first_word);
    return (value_at(mapping, "view").node == NULL && shot->key_count == 0 ? SHOT_VIEW : 0U) |
           (value_at(mapping, "follow").node == NULL ? SHOT_SUBJECT : 0U) |
           (value_at(mapping, "speed").node == NULL ? SHOT_SPEED : 0U) |
           (*first_word == '+' || *first_word == '-' ? SHOT_HUD : 0U);
}

static bool read_list(shot_list_t *list, value_t root, const shot_t *usual)
{
    static const char *const names[] = {"shots", "music", NULL};
    static const char *const musics[] = {"cut", "unbroken", NULL};
    int music = 0;
    if (!value_has_only(root, names) || !value_requires(root, "shots") ||
        !check_count(value_at(root, "shots"), MAX_SHOTS) ||
        !value_choice(value_at(root, "music"), musics, &music))
        return false;
    const value_t shots = value_at(root, "shots");
    list->has_unbroken_music = music != 0;
    list->shots = memory_zeroed(value_count(shots), sizeof *list->shots);
    for (; list->count < value_count(shots); list->count++) {
        const value_t mapping = value_item_as(shots, list->count, "a shot");
        shot_t *shot = &list->shots[list->count];
        *shot = *usual;
        if (!read_shot(shot, mapping))
            return false;
        list->left_unsaid |= find_unsaid(shot, mapping);
    }
    return true;
}

bool shot_list_parse(shot_list_t *list, const char *name, const bytes_t *text, const shot_t *usual,
                     fault_t *fault)
{
    document_t document;
    *list = (shot_list_t){name, .hash = XXH3_64bits(text->data, text->size)};
    if (!document_open(&document, name, text->data, text->size, fault))
        return false;
    const bool ok = read_list(list, document_root(&document, "a shot list"), usual);
    document_close(&document);
    return ok;
}

bool shot_list_load(shot_list_t *list, const char *path, const shot_t *usual, fault_t *fault)
{
    bytes_t text = {0};
    *list = (shot_list_t){0};
    const bool ok = input_load(&text, path, YAML_LIMIT_MIB, fault) &&
                    shot_list_parse(list, input_name(path), &text, usual, fault);
    bytes_free(&text);
    return ok;
}

void shot_list_free(shot_list_t *list)
{
    memory_free(list->shots);
    *list = (shot_list_t){0};
}
