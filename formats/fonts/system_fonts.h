/* Draws a line of text in the system's fonts, through fontconfig and FreeType. Characters are set
 * one by one from the left, which suits Latin, Greek, Cyrillic and CJK. */
#ifndef FORMATS_FONTS_SYSTEM_FONTS_H
#define FORMATS_FONTS_SYSTEM_FONTS_H

#include <stdbool.h>
#include <stdint.h>

/* For one thread at a time. */
typedef struct system_fonts system_fonts_t;

/* Where the system has no fonts, it has none. */
system_fonts_t *system_fonts_open(void);
void system_fonts_close(system_fonts_t *fonts);

/* Lengths are in pixels. */
typedef struct {
    double em;
    double most_width; /* a longer text is condensed */
    double outline;
    double slant; /* across, for each pixel up */
} text_style_t;

/* Two planes of coverage, from 0 to 255. The outline takes in the ink. */
typedef struct {
    int32_t width, height;
    int32_t baseline; /* the first row below it */
    int32_t margin;   /* the columns before the first character, and after the last */
    uint8_t *ink, *outline;
} text_image_t;

/* The others, and bytes that are not UTF-8, are left out of an image. */
static inline bool character_is_printable(int32_t character)
{
    return character >= ' ' && (character < 0x7F || character >= 0xA0);
}

/* Each character is in the first font that has it, in fontconfig's order for a bold sans-serif,
 * whatever the locale. The image has no planes if there is no font at all. */
text_image_t system_fonts_draw(system_fonts_t *fonts, const char *text, const text_style_t *style);

void text_image_free(text_image_t *image);

#endif
