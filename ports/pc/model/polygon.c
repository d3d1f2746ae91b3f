/* Adds shapes to the display list, first cutting those that go too far off to be traced. */
#include "ports/pc/model/painter.h"

static int32_t along(point2d_t position, bool is_y)
{
    return is_y ? position.y : position.x;
}

/* It is measured from the inner end, so that two polygons agree on an edge that they share. */
static point2d_t intersection(point2d_t inner, point2d_t outer, bool is_y, int32_t bound)
{
    const int64_t part = bound - along(inner, is_y);
    const int64_t whole = along(outer, is_y) - along(inner, is_y);
    return (point2d_t){inner.x + (int32_t)((outer.x - inner.x) * part / whole),
                       inner.y + (int32_t)((outer.y - inner.y) * part / whole)};
}

static int32_t cut(point2d_t kept[MAX_EDGES], const point2d_t corners[], int32_t count, bool is_y,
                   int32_t side, int32_t bound)
{
    int32_t total = 0;
    for (int32_t i = 0, last = count - 1; i < count && total + 2 <= MAX_EDGES; last = i++) {
        const bool was_in = side * along(corners[last], is_y) <= side * bound;
        const bool is_in = side * along(corners[i], is_y) <= side * bound;
        if (was_in != is_in)
            kept[total++] =
                intersection(corners[is_in ? i : last], corners[is_in ? last : i], is_y, bound);
        if (is_in)
            kept[total++] = corners[i];
    }
    return total;
}

int32_t pc_clip_polygon(point2d_t kept[MAX_EDGES], const point2d_t corners[], int32_t count,
                        const pc_box_t *frame)
{
    pc_box_t box = PC_EMPTY_BOX;
    for (int32_t i = 0; i < count; i++) {
        kept[i] = corners[i];
        pc_box_grow(&box, corners[i]);
    }
    for (int32_t axis = 0; axis < 2; axis++) {
        const int32_t low = along(frame->low, axis != 0);
        const int32_t high = along(frame->high, axis != 0);
        point2d_t halfway[MAX_EDGES];
        if (along(box.low, axis != 0) < low || along(box.high, axis != 0) > high)
            count = cut(kept, halfway, cut(halfway, kept, count, axis != 0, -1, low), axis != 0, 1,
                        high);
    }
    return count;
}

void pc_paint_polygon(const pc_painter_t *painter, const point2d_t corners[], int32_t count,
                      const pc_ink_t *ink, int32_t clip_y)
{
    static const pc_box_t reach = {{-TRACE_REACH, -TRACE_REACH}, {TRACE_REACH, TRACE_REACH}};
    point2d_t kept[MAX_EDGES];
    count = pc_clip_polygon(kept, corners, count, &reach);
    uint16_t order[MAX_EDGES + 1];
    for (int32_t i = 0; i < padded_corners(count); i++)
        order[i] = (uint16_t)(i < count ? i : 0);
    const mesh_t mesh = {.corners = order,
                         .faces = &(mesh_face_t){.corner_count = (uint16_t)count}};
    pc_list_t *list = painter->list;
    if (count < 3 || !pc_list_has_room(list, 1) ||
        painter->kernels->trace(list, kept, &mesh, &(uint16_t){0}, 1, clip_y) == 0)
        return;
    pc_fill_t *fill = &list->items[list->item_count - 1].fill;
    fill->samples = ink->samples;
    fill->gradient = gradient_of(ink);
}
