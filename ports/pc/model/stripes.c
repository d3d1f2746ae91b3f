#include "ports/pc/model/stripes.h"

static int32_t twice_middle(const border_t *border)
{
    return border->top_x + border->bottom_x;
}

void stripes_begin(stripes_t *stripes, colour_t colour)
{
    stripes->count = 1;
    stripes->borders[0] = (border_t){-MAX_POSITION, -MAX_POSITION, colour};
}

void stripes_cover(stripes_t *stripes, border_t a, border_t b, colour_t colour)
{
    if (twice_middle(&a) == twice_middle(&b))
        return;
    const border_t left = twice_middle(&a) < twice_middle(&b) ? a : b;
    const border_t right = twice_middle(&a) < twice_middle(&b) ? b : a;
    border_t *borders = stripes->borders;
    size_t end = stripes->count;
    while (twice_middle(&borders[end - 1]) > twice_middle(&right))
        end--;
    size_t first = end;
    while (twice_middle(&borders[first - 1]) >= twice_middle(&left))
        first--;
    const colour_t beyond = borders[end - 1].colour;
    __builtin_memmove(&borders[first + 2], &borders[end], (stripes->count - end) * sizeof *borders);
    borders[first] = (border_t){left.top_x, left.bottom_x, colour};
    borders[first + 1] = (border_t){right.top_x, right.bottom_x, beyond};
    stripes->count = stripes->count - (end - first) + 2;
}
