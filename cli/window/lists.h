/* Lists and lines of text that several screens have. */
#ifndef CLI_WINDOW_LISTS_H
#define CLI_WINDOW_LISTS_H

#include "cli/common/line.h"
#include "cli/common/overlay.h"
#include "formats/records/records.h"
#include "ports/pc/platform/deed.h"

typedef enum { WISH_NONE, WISH_CONTINUE, WISH_RESTART, WISH_WATCH, WISH_SAVE, WISH_LEAVE } wish_t;

typedef struct {
    const char *label;
    wish_t wish;
} choice_t;

/* Moves a cursor through a short list, and gives the wish that a deed makes, if any. */
wish_t choices_take(const choice_t choices[], int32_t count, int32_t *cursor, const deed_t *deed);
void choices_show(overlay_t *overlay, const choice_t choices[], int32_t count, int32_t cursor,
                  int32_t y);

/* With its top at `y`. `place` is the one to pick out, from 1. */
void scores_show(overlay_t *overlay, const high_scores_t *scores, int32_t place, int32_t anchor,
                 int32_t x, int32_t y);

/* A line of a panel at the left, whose letters are `size` high. */
void line_show(overlay_t *overlay, const line_t *line, bool is_here, int32_t y, int32_t size);

/* Adds to a text what a deed types, or takes away. Returns whether it has changed. */
bool typing_take(char *text, size_t capacity, const deed_t *deed);

/* A message of any length, in lines that end above the foot. */
void paragraph_show(overlay_t *overlay, hud_ink_t ink, const char *text);

#endif
