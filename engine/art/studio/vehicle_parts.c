#include "engine/art/studio/vehicle_parts.h"

enum { RIB_POINTS = 9, STRIPE_PANEL = 6, SILL_PANEL = 1 };

/* The right half, from the middle of the floor round to the middle of the top. */
static void rib_outline(vector_t outline[RIB_POINTS], const rib_t *rib)
{
    const int32_t w = rib->half_width;
    const int32_t shoulder = rib->top - (rib->top - rib->waist) / 4;
    const int32_t sill = rib->floor + (rib->waist - rib->floor) / 4;
    const int32_t xs[RIB_POINTS] = {0, w - 8, w, w, w - 10, w - 32, 28, 6, 0};
    const int32_t ys[RIB_POINTS] = {rib->floor, rib->floor, sill,     rib->waist, shoulder,
                                    rib->top,   rib->top,   rib->top, rib->top};
    for (size_t i = 0; i < RIB_POINTS; i++)
        outline[i] = AT(xs[i], ys[i], rib->z);
}

static finish_t panel_finish(int32_t panel, finish_t stripe)
{
    if (panel == 0)
        return PLAIN(BLACK);
    if (panel == SILL_PANEL)
        return PAINT(70);
    return panel == STRIPE_PANEL ? stripe : PAINT(100);
}

void vehicle_add_body(sculpt_model_t *m, finish_t stripe, const rib_t ribs[], int32_t count)
{
    m->is_symmetric = true;
    for (int32_t r = 0; r + 1 < count; r++) {
        vector_t a[RIB_POINTS];
        vector_t b[RIB_POINTS];
        rib_outline(a, &ribs[r]);
        rib_outline(b, &ribs[r + 1]);
        const vector_t inside =
            AT(0, (ribs[r].floor + ribs[r].top + ribs[r + 1].floor + ribs[r + 1].top) / 4,
               (ribs[r].z + ribs[r + 1].z) / 2);
        for (int32_t i = 0; i + 1 < RIB_POINTS; i++)
            sculpt_face(m, panel_finish(i, stripe), inside, POINTS(a[i], a[i + 1], b[i + 1], b[i]));
        if (r == 0)
            sculpt_face(m, PAINT(88), inside, a, RIB_POINTS);
        if (r + 2 == count)
            sculpt_face(m, PLAIN(RUBBER), inside, b, RIB_POINTS);
    }
    m->is_symmetric = false;
}

void vehicle_add_cabin(sculpt_model_t *m, level_rect_t sill, level_rect_t roof)
{
    const int32_t first = m->count;
    sill.left = -sill.right;
    roof.left = -roof.right;
    sculpt_taper(m, PAINT(100), sill, roof);
    sculpt_inset(m, PLAIN(GLASS), first, 84);
}

void vehicle_add_axle(sculpt_model_t *m, int32_t z, int32_t outer_x, int32_t radius,
                      int32_t tyre_width)
{
    m->is_symmetric = true;
    sculpt_rod(m, PLAIN(RUBBER), AT(outer_x - tyre_width, radius - 1, z),
               AT(outer_x, radius - 1, z), radius, radius, 14);
    sculpt_rod(m, PLAIN(0xE4E8F0), AT(outer_x, radius - 1, z), AT(outer_x + 2, radius - 1, z),
               radius * 5 / 8, radius / 4, 7);
    m->is_symmetric = false;
}

void vehicle_add_tail_lights(sculpt_model_t *m, vector_t lower_left, int32_t width, int32_t height)
{
    m->is_symmetric = true;
    sculpt_panel(m, LAMP(0xFF3020), lower_left, width, height);
    sculpt_panel(m, GLOW(0xF09018), AT(lower_left.x + width + 2, lower_left.y, lower_left.z), 10,
                 height);
    m->is_symmetric = false;
}

void vehicle_add_front(sculpt_model_t *m, vector_t lower_right, int32_t height)
{
    /* Turned about, so that its panels face ahead. */
    const vector_t p = AT(-lower_right.x, lower_right.y, -lower_right.z);
    m->turn = TURN / 2;
    sculpt_panel(m, PLAIN(SLATE), AT(p.x + 34, p.y, p.z), -2 * (p.x + 34), height);
    sculpt_panel(m, PLAIN(STEEL), AT(p.x, p.y - 14, p.z), -2 * p.x, 8);
    m->is_symmetric = true;
    sculpt_panel(m, GLOW(LAMPLIGHT), p, 28, height);
    m->is_symmetric = false;
    m->turn = 0;
}

void vehicle_add_bumper(sculpt_model_t *m, colour_t colour, int32_t z, int32_t y,
                        int32_t half_width)
{
    sculpt_box(m, PLAIN(colour), RECT(y, -half_width, half_width, z - 7, z + 20), 12);
    sculpt_panel(m, PLAIN(CREAM), AT(-21, y + 15, z), 42, 13);
    sculpt_panel(m, PLAIN(SLATE), AT(-16, y + 19, z), 32, 5);
}
