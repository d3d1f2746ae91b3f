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

void stripes_cover(pc_stripes_t *stripes, const pc_border_t added[], size_t count)
{
    pc_border_t *borders = stripes->borders;
    size_t end = stripes->count;
    while (twice_middle(&borders[end - 1]) > twice_middle(&added[count - 1]))
        end--;
    size_t next = end;
    while (twice_middle(&borders[next - 1]) >= twice_middle(&added[0]))
        next--;
    const colour_t beyond = borders[end - 1].colour;
    pc_border_t rest[MAX_BORDERS];
    const size_t rest_count = stripes->count - end;
    for (size_t i = 0; i < rest_count; i++)
        rest[i] = borders[end + i];
    /* A strip with no width, or of its neighbour's colour, needs no border. */
    for (size_t i = 0; i + 1 < count; i++) {
        borders[next] = added[i];
        next += twice_middle(&added[i]) != twice_middle(&added[i + 1]) &&
                added[i].colour != borders[next - 1].colour;
    }
    borders[next++] = (pc_border_t){added[count - 1].top_x, added[count - 1].bottom_x, beyond};
    for (size_t i = 0; i < rest_count; i++)
        borders[next++] = rest[i];
    stripes->count = next;
}
