/* Pictures are painted from back to front, so in a street most pixels would be painted over. Before
 * that, large near objects note what they will cover, and the rest leave it out. */
#ifndef PORTS_32X_MODEL_COVER_H
#define PORTS_32X_MODEL_COVER_H

#include "ports/32x/model/art.h"

enum { MOST_COVERS = 16, FIGURE_COVERS = 3 };

/* A solid box on the screen. Its edges are even, so it splits no word and no pair of lines. */
typedef struct {
    int32_t left, top, right, end;
} cover_t;

/* From front to back. */
typedef struct {
    cover_t covers[MOST_COVERS];
    int32_t count;
} cover_list_t;

/* What can be skimped of one figure. */
typedef struct {
    const cover_t *covers[FIGURE_COVERS]; /* those that hide most of it */
    int32_t count;
    bool is_coarse; /* one texel serves for a square of four pixels */
} screen_t;

/* Large and mostly solid, so it has nothing thin to lose. */
bool cover_is_bulky(const figure_t *figure);

/* Adds an opaque figure's solid box, if that is worth testing others against. */
void cover_add(cover_list_t *list, const figure_t *figure);

/* Chooses among the first `count` covers. Returns false if one of them hides the whole figure. */
bool cover_screen(screen_t *screen, const cover_list_t *list, int32_t count,
                  const figure_t *figure);

/* Shortens a stretch of a line at whichever ends are covered. */
static inline void cover_trim(const screen_t *screen, int32_t line, int32_t *left, int32_t *right)
{
    for (int32_t i = 0; i < screen->count; i++) {
        const cover_t *cover = screen->covers[i];
        if (line < cover->top || line >= cover->end)
            continue;
        if (cover->left <= *left)
            *left = max32(*left, cover->right);
        else if (cover->right >= *right)
            *right = min32(*right, cover->left);
    }
}

#endif
