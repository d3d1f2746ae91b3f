/* How people name a time, a view, a car and the HUD's parts: alike in options and in shot lists. */
#ifndef FORMATS_SHOTS_FRAME_NAMES_H
#define FORMATS_SHOTS_FRAME_NAMES_H

#include "engine/scene/frame_spec.h"

extern const char *const view_names[VIEW_COUNT + 1];

/* Seconds, M:SS or H:MM:SS; or NaN. */
double seconds_from_text(const char *text);

/* The same or tN, as the nearest tick; or NaN. */
double ticks_from_text(const char *text);

typedef struct {
    int64_t ticks;
    bool is_before_end; /* otherwise it counts from tick 0 */
} race_time_t;

/* Reads "end", or "end-" and a time. A bare number after that may be taken for ticks. */
bool race_time_from_end(race_time_t *time, const char *text, bool counts_ticks);

/* A time before the end is never before tick 0. */
static inline int64_t race_time_tick(race_time_t time, int64_t last_tick)
{
    if (!time.is_before_end)
        return time.ticks;
    return time.ticks < last_tick ? last_tick - time.ticks : 0;
}

/* As far as can be told without the replay. */
static inline bool race_times_may_be_in_order(race_time_t first, race_time_t second)
{
    return first.is_before_end != second.is_before_end ||
           (first.is_before_end ? first.ticks > second.ticks : first.ticks < second.ticks);
}

typedef struct {
    int32_t car;   /* from 0; or OWN_CAR */
    int32_t ghost; /* from 1, in place of the car; or 0 */
} subject_t;

/* Reads "2" or "ghost:7". */
bool subject_from_text(subject_t *subject, const char *text);

extern const char *const hud_words[];

/* Applies one word of a list: a part, "usual" or "none". With + or - before it, it changes what is
 * there; a first word with neither starts from nothing. */
bool hud_style_apply(hud_style_t *hud, const char *word, bool is_first);

/* The same for a whole list, with commas between its words. */
bool hud_style_from_text(hud_style_t *hud, const char *text);

/* The word for one of these parts, if a list asks for it by name; or NULL. The list may be NULL. */
const char *hud_text_find_part(const char *text, unsigned parts);

/* The list that gives a style, with commas between its words. It asks for no usual part by name, so
 * it suits a race with no ghosts. Free it. */
char *hud_style_text(const hud_style_t *hud);

#endif
