/* Pictures are painted from back to front, so in a street most pixels would be painted over. Before
 * that, large near objects note what they will cover, and the rest leave it out. */
#ifndef PORTS_32X_MODEL_COVER_H
#define PORTS_32X_MODEL_COVER_H

#include "ports/32x/model/art.h"

enum { MOST_COVERS = 24, FIGURE_COVERS = 3 };

/* A solid box on the screen. Its edges are even, so it splits no word and no pair of lines. */
typedef struct {
    int32_t left, top, right, end;
} cover_t;

/* From front to back. */
typedef struct {
    cover_t covers[MOST_COVERS];
    int32_t count;
} cover_list_t;

/* The covers that hide most of one figure. */
typedef struct {
    uint8_t covers[FIGURE_COVERS], count;
} screen_t;

/* Large and mostly solid, so it has nothing thin to lose. */
bool cover_is_bulky(const figure_t *figure);

/* Adds an opaque figure's solid box, if that is worth testing others against. */
void cover_add(cover_list_t *list, const figure_t *figure);

/* Returns false if one cover hides the whole figure. */
bool cover_screen(screen_t *screen, const cover_list_t *list, const figure_t *figure);

#endif
