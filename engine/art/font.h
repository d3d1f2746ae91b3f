/* The font: capitals, digits and marks, drawn as pen strokes so that they suit any size. */
#ifndef ENGINE_ART_FONT_H
#define ENGINE_ART_FONT_H

#include "engine/art/utf8.h"

/* In font units. A glyph's strokes lie from (0, 0) at its lower left to the width and height. */
enum { GLYPH_WIDTH = 4, GLYPH_HEIGHT = 6, GLYPH_ADVANCE = 6 };

/* Glyphs are numbered in ASCII's order. */
enum { FIRST_GLYPH = ' ', GLYPH_COUNT = 64 };

typedef struct {
    int32_t x0, y0, x1, y1;
} font_stroke_t;

/* Start it with the text, and the rest zero. */
typedef struct {
    const char *text; /* UTF-8; a character that the font lacks becomes a crossed box */
    const char *path;
    int32_t next_x;
} pen_t;

/* Gives the text's next stroke, or returns false at its end. */
bool font_next_stroke(pen_t *pen, font_stroke_t *stroke);

/* The number of the glyph that shows a Unicode character. */
int32_t font_glyph(int32_t character);

/* The glyph of a text's next character. The commonest take no call. */
static inline int32_t font_next_glyph(const char **text)
{
    const char next = **text;
    if ((next < 'A' || next > 'Z') && (next < '0' || next > ':'))
        return font_glyph(utf8_next(text));
    ++*text;
    return next - FIRST_GLYPH;
}

int32_t font_text_width(const char *text);

/* Whether a character has a glyph, and is not shown as a box. */
bool font_has(int32_t character);

/* In font units, the most that another font may take for a character: CJK needs more than ours. */
static inline int32_t font_character_room(int32_t character)
{
    return character >= 0x1100 ? GLYPH_ADVANCE * 5 / 3 : GLYPH_ADVANCE;
}

/* The width of a text, in our font or any other. */
int32_t font_text_room(const char *text);

#endif
