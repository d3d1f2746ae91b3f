/* A board on two posts, with a person's words on it in our own font. Lengths are in metres. */
#include "engine/art/font.h"
#include "formats/objects/object_shapes.h"

#include <math.h>

enum { MAX_SIGN_LINES = 4, MAX_LINE_CHARACTERS = 24, MAX_CHARACTER_BYTES = 4 };
enum { USUAL_BOARD = 0x1C54D0, PALE_INK = 0xFCFCF8, DARK_INK = 0x101018, FRAME_COLOUR = 0x5C606E };

static const double half_width = 4, foot = 2.6, top = 6.4, front = 0.1, border = 0.14;
static const double margin = 0.55, tallest_letter = 2, line_gap = 0.55; /* the last in letters */

static void add_box(shape_t *shape, dvec3_t low, dvec3_t high)
{
    for (size_t side = 0; side < DVEC3_BOX_SIDES; side++) {
        dvec3_t corners[4];
        dvec3_box_side(corners, (dvec3_box_t){low, high}, side);
        shape_add_polygon(shape, corners, 4, shape_plain_finish(FRAME_COLOUR));
    }
}

static void add_panel(shape_t *shape, double inset, colour_t colour)
{
    const double x = half_width - inset;
    shape_add_polygon(shape,
                      (dvec3_t[]){{-x, foot + inset, front},
                                  {x, foot + inset, front},
                                  {x, top - inset, front},
                                  {-x, top - inset, front}},
                      4, shape_plain_finish(colour));
}

/* With half an octagon at each end. */
static void add_stroke(shape_t *shape, dvec3_t from, dvec3_t to, double radius, colour_t ink)
{
    static const double end[4][2] = {{0.414, -1}, {1, -0.414}, {1, 0.414}, {0.414, 1}};
    const dvec3_t along =
        dvec3_equal(from, to) ? (dvec3_t){1, 0, 0} : dvec3_unit(dvec3_sub(to, from));
    const dvec3_t across = {-along.y, along.x, 0};
    dvec3_t corners[8];
    for (size_t i = 0; i < 8; i++) {
        const double reach = i < 4 ? radius : -radius;
        corners[i] = dvec3_move(dvec3_move(i < 4 ? to : from, along, end[i % 4][0] * reach), across,
                                end[i % 4][1] * reach);
    }
    shape_add_polygon(shape, corners, 8, shape_plain_finish(ink));
}

static void add_line(shape_t *shape, const char *text, double baseline, double height, colour_t ink)
{
    const double unit = height / GLYPH_HEIGHT;
    const double left = -font_text_width(text) * unit / 2;
    pen_t pen = {.text = text};
    for (font_stroke_t stroke; font_next_stroke(&pen, &stroke);)
        add_stroke(shape, (dvec3_t){left + stroke.x0 * unit, baseline + stroke.y0 * unit, front},
                   (dvec3_t){left + stroke.x1 * unit, baseline + stroke.y1 * unit, front},
                   height / 9, ink);
}

static bool read_line(value_t line, const char **text)
{
    if (!value_text(line, (size_t)MAX_LINE_CHARACTERS * MAX_CHARACTER_BYTES, text))
        return false;
    int count = 0;
    for (const char *next = *text; *next != '\0'; count++) {
        const char *start = next;
        if (!font_has(utf8_next(&next)))
            return REFUSE(line, "a sign's font has no '%.*s'; for other lettering, use an OBJ file",
                          (int)(next - start), start);
    }
    return count <= MAX_LINE_CHARACTERS ||
           REFUSE(line, "a line of a sign has at most %d characters; give a list of lines",
                  MAX_LINE_CHARACTERS);
}

/* Each line is as large as the board's width allows, and then all shrink to fit its height. */
static void add_lines(shape_t *shape, const char *const lines[], size_t count, colour_t ink)
{
    double heights[MAX_SIGN_LINES];
    double least = tallest_letter;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        heights[i] = fmin(tallest_letter,
                          2 * (half_width - margin) * GLYPH_HEIGHT / font_text_width(lines[i]));
        least = fmin(least, heights[i]);
    }
    for (size_t i = 0; i < count; i++)
        total += heights[i] + (i > 0 ? line_gap * least : 0);
    const double fit = fmin(1, (top - foot - 2 * margin) / total);
    double y = (top + foot + total * fit) / 2;
    for (size_t i = 0; i < count; i++) {
        y -= heights[i] * fit;
        add_line(shape, lines[i], y, heights[i] * fit, ink);
        y -= line_gap * least * fit;
    }
}

bool shape_read_words(shape_t *shape, value_t entry)
{
    const value_t words = value_at(entry, "words");
    const size_t count = value_count(words);
    const char *lines[MAX_SIGN_LINES] = {NULL};
    colour_t board = USUAL_BOARD;
    if (count < 1 || count > MAX_SIGN_LINES)
        return REFUSE(words, "a sign has from 1 to %d lines of words", MAX_SIGN_LINES);
    for (size_t i = 0; i < count; i++) {
        if (!read_line(value_item(words, i), &lines[i]))
            return false;
    }
    if (!value_colour(value_at(entry, "paint"), &board))
        return false;
    const bool is_pale = colour_red(board) + 2 * colour_green(board) > 3 * 160;
    colour_t ink = is_pale ? DARK_INK : PALE_INK;
    if (!value_colour(value_at(entry, "ink"), &ink))
        return false;
    for (int side = -1; side <= 1; side += 2)
        add_box(shape, (dvec3_t){side * 3 - 0.15, 0, -front},
                (dvec3_t){side * 3 + 0.15, foot, front});
    add_box(shape, (dvec3_t){-half_width, foot, -front}, (dvec3_t){half_width, top, front});
    add_panel(shape, border / 8, ink);
    add_panel(shape, border, board);
    add_lines(shape, lines, count, ink);
    return true;
}
