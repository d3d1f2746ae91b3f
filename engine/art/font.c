#include "engine/art/font.h"

enum { STAND_IN = '$' }; /* the place of a character that the font lacks anyway */

/* Points are pairs of digits, x then y, joined by strokes. A space lifts the pen. */
static const char *const paths[FIRST_GLYPH + GLYPH_COUNT] = {
    [STAND_IN] = "0006464000 0046",
    [' '] = "",
    ['!'] = "2623 2020",
    ['"'] = "1615 3635",
    ['#'] = "1016 3036 0242 0444",
    ['%'] = "0046 0505 4141",
    ['&'] = "400415263534020110203143",
    ['\''] = "2625",
    ['('] = "36252130",
    [')'] = "16252110",
    ['*'] = "2125 0244 0442",
    ['+'] = "0343 2125",
    [','] = "2110",
    ['-'] = "0343",
    ['.'] = "2020",
    ['/'] = "0046",
    ['0'] = "100105163645413010",
    ['1'] = "152620 1030",
    ['2'] = "05163645443313020040",
    ['3'] = "05163645443323 334241301001",
    ['4'] = "060242 3530",
    ['5'] = "4606043443413000",
    ['6'] = "361605011030414334 3404",
    ['7'] = "0646452220",
    ['8'] = "13040516364544331302011030414233",
    ['9'] = "10304145361605031242",
    [':'] = "2121 2525",
    [';'] = "2525 2110",
    ['<'] = "351331",
    ['='] = "0242 0444",
    ['>'] = "153311",
    ['?'] = "051636454423 2020",
    ['@'] = "30100105163645422224 2444",
    ['A'] = "000516364540 0242",
    ['B'] = "00063645443303 3342413000",
    ['C'] = "4536160501103041",
    ['D'] = "00063645413000",
    ['E'] = "46060040 0333",
    ['F'] = "460600 0333",
    ['G'] = "45361605011030414323",
    ['H'] = "0006 4046 0343",
    ['I'] = "2026 1030 1636",
    ['J'] = "4641301001",
    ['K'] = "0006 461340 0313",
    ['L'] = "060040",
    ['M'] = "0006234640",
    ['N'] = "00064046",
    ['O'] = "100105163645413010",
    ['P'] = "00063645433202",
    ['Q'] = "100105163645413010 2240",
    ['R'] = "00063645443303 2340",
    ['S'] = "453616050413334241301001",
    ['T'] = "0646 2620",
    ['U'] = "060110304146",
    ['V'] = "0603204346",
    ['W'] = "0600234046",
    ['X'] = "0046 0640",
    ['Y'] = "06052345 4546 2320",
    ['Z'] = "064645010040",
    ['['] = "36262030",
    [']'] = "16262010",
    ['_'] = "0040",
};

int32_t font_glyph(int32_t character)
{
    /* Latin-1's accented letters, from U+00C0, as their plain capitals. */
    static const char unaccented[] =
        "AAAAAAACEEEEIIIIDNOOOOOXOUUUUYPSAAAAAAACEEEEIIIIDNOOOOO/OUUUUYPY";
    if (character >= 0xC0 && character <= 0xFF)
        character = (unsigned char)unaccented[character - 0xC0];
    if (character >= 'a' && character <= 'z')
        character -= 'a' - 'A';
    const bool is_known =
        character >= 0 && character < (int32_t)COUNT_OF(paths) && paths[character] != NULL;
    return (is_known ? character : STAND_IN) - FIRST_GLYPH;
}

bool font_next_stroke(pen_t *pen, font_stroke_t *stroke)
{
    while (pen->path == NULL || *pen->path == '\0') {
        if (*pen->text == '\0')
            return false;
        pen->path = paths[FIRST_GLYPH + font_glyph(utf8_next(&pen->text))];
        pen->next_x += GLYPH_ADVANCE;
    }
    const char *path = pen->path;
    const int32_t left = pen->next_x - GLYPH_ADVANCE;
    *stroke =
        (font_stroke_t){left + path[0] - '0', path[1] - '0', left + path[2] - '0', path[3] - '0'};
    if (path[4] == '\0')
        pen->path += 4;
    else
        pen->path += path[4] == ' ' ? 5 : 2;
    return true;
}

int32_t font_text_width(const char *text)
{
    int32_t width = GLYPH_WIDTH - GLYPH_ADVANCE;
    for (; *text != '\0'; width += GLYPH_ADVANCE)
        utf8_next(&text);
    return width;
}

bool font_has(int32_t character)
{
    return font_glyph(character) != STAND_IN - FIRST_GLYPH;
}

int32_t font_text_room(const char *text)
{
    int32_t width = GLYPH_WIDTH - GLYPH_ADVANCE;
    while (*text != '\0')
        width += font_character_room(utf8_next(&text));
    return width;
}
