#include "ports/pc/model/row_stripes.h"

static int32_t twice_middle(const pc_border_t *border)
{
    return border->top_x + border->bottom_x;
}

void stripes_begin(pc_stripes_t *stripes, colour_t colour)
{
    stripes->count = 1;
    stripes->borders[0] = (pc_border_t){-MAX_POSITION, -MAX_POSITION, colour};
}

void stripes_cover(pc_stripes_t *stripes, pc_border_t a, pc_border_t b, colour_t colour)
{
    if (twice_middle(&a) == twice_middle(&b))
        return;
    const pc_border_t left = twice_middle(&a) < twice_middle(&b) ? a : b;
    const pc_border_t right = twice_middle(&a) < twice_middle(&b) ? b : a;
    pc_border_t *borders = stripes->borders;
    size_t end = stripes->count;
    while (twice_middle(&borders[end - 1]) > twice_middle(&right))
        end--;
    size_t first = end;
    while (twice_middle(&borders[first - 1]) >= twice_middle(&left))
        first--;
    const colour_t beyond = borders[end - 1].colour;
    __builtin_memmove(&borders[first + 2], &borders[end], (stripes->count - end) * sizeof *borders);
    borders[first] = (pc_border_t){left.top_x, left.bottom_x, colour};
    borders[first + 1] = (pc_border_t){right.top_x, right.bottom_x, beyond};
    stripes->count = stripes->count - (end - first) + 2;
}
