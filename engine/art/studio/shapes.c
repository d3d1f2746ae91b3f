#include "engine/art/studio/shapes.h"
#include "engine/art/font.h"

static sculpt_point_t between(sculpt_point_t a, sculpt_point_t b)
{
    return AT((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2);
}

/* The wall between two loops of points around `inside`. */
static void join_loops(sculpt_model_t *model, finish_t finish, sculpt_point_t inside,
                       const sculpt_point_t a[], const sculpt_point_t b[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const int32_t next = (i + 1) % count;
        sculpt_face(model, finish, inside, LIST(sculpt_point_t, a[i], a[next], b[next], b[i]));
    }
}

static void rect_corners(sculpt_point_t corners[4], level_rect_t rect)
{
    corners[0] = AT(rect.left, rect.y, rect.near);
    corners[1] = AT(rect.right, rect.y, rect.near);
    corners[2] = AT(rect.right, rect.y, rect.far);
    corners[3] = AT(rect.left, rect.y, rect.far);
}

void sculpt_taper(sculpt_model_t *model, finish_t finish, level_rect_t bottom, level_rect_t top)
{
    sculpt_point_t low[4];
    sculpt_point_t high[4];
    rect_corners(low, bottom);
    rect_corners(high, top);
    const sculpt_point_t inside = between(between(low[0], low[2]), between(high[0], high[2]));
    join_loops(model, finish, inside, low, high, 4);
    sculpt_face(model, finish, inside, low, 4);
    sculpt_face(model, finish, inside, high, 4);
}

void sculpt_box(sculpt_model_t *model, finish_t finish, level_rect_t bottom, int32_t height)
{
    level_rect_t top = bottom;
    top.y += height;
    sculpt_taper(model, finish, bottom, top);
}

static sculpt_point_t cross(sculpt_point_t a, sculpt_point_t b)
{
    return AT(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static sculpt_point_t unit(sculpt_point_t a)
{
    const int64_t length =
        fixed_root((uint64_t)((int64_t)a.x * a.x + (int64_t)a.y * a.y + (int64_t)a.z * a.z));
    return AT((int32_t)((int64_t)a.x * ONE / length), (int32_t)((int64_t)a.y * ONE / length),
              (int32_t)((int64_t)a.z * ONE / length));
}

static int32_t rounded(int32_t centimetres, ratio_t ratio)
{
    return (centimetres * ratio + toward(side_of(ratio), ONE / 2)) / ONE;
}

static sculpt_point_t around(sculpt_point_t centre, sculpt_point_t u, sculpt_point_t v,
                             int32_t radius, angle_t angle)
{
    const ratio_t cosine = fixed_cos(angle);
    const ratio_t sine = fixed_sin(angle);
    return AT(centre.x + rounded(radius, fixed_mul(u.x, cosine) + fixed_mul(v.x, sine)),
              centre.y + rounded(radius, fixed_mul(u.y, cosine) + fixed_mul(v.y, sine)),
              centre.z + rounded(radius, fixed_mul(u.z, cosine) + fixed_mul(v.z, sine)));
}

void sculpt_rod(sculpt_model_t *model, finish_t finish, sculpt_point_t from, sculpt_point_t to,
                int32_t from_radius, int32_t to_radius, int32_t sides)
{
    const sculpt_point_t axis = unit(AT(to.x - from.x, to.y - from.y, to.z - from.z));
    const sculpt_point_t u =
        unit(cross(axis, abs32(axis.z) < ONE / 2 ? AT(0, 0, ONE) : AT(ONE, 0, 0)));
    const sculpt_point_t v = unit(cross(axis, u));
    sculpt_point_t start[MAX_FACE_CORNERS] = {{0}};
    sculpt_point_t end[MAX_FACE_CORNERS] = {{0}};
    for (int32_t i = 0; i < sides; i++) {
        start[i] = around(from, u, v, from_radius, TURN * (2 * i + 1) / (2 * sides));
        end[i] = around(to, u, v, to_radius, TURN * (2 * i + 1) / (2 * sides));
    }
    join_loops(model, finish, between(from, to), start, end, sides);
    sculpt_face(model, finish, to, start, sides);
    sculpt_face(model, finish, from, end, sides);
}

void sculpt_lathe(sculpt_model_t *model, finish_t finish, sculpt_point_t base, int32_t sides,
                  int32_t roughness, const lathe_ring_t rings[], int32_t count)
{
    sculpt_point_t loops[2][MAX_FACE_CORNERS] = {{{0}}};
    const angle_t phase = roughness != 0 ? sculpt_random(model, 0, TURN / sides) : TURN / sides / 2;
    for (int32_t r = 0; r < count; r++) {
        const sculpt_point_t centre = AT(base.x, base.y + rings[r].y, base.z);
        for (int32_t i = 0; i < sides; i++) {
            const int32_t radius =
                rings[r].radius * (100 + sculpt_random(model, -roughness, roughness)) / 100;
            loops[r % 2][i] =
                around(centre, AT(ONE, 0, 0), AT(0, 0, ONE), radius, phase + TURN * i / sides);
        }
        if (r == 0 || r == count - 1)
            sculpt_face(model, finish, AT(centre.x, centre.y + (r == 0 ? 1 : -1), centre.z),
                        loops[r % 2], sides);
        if (r > 0)
            join_loops(model, finish, between(centre, AT(base.x, base.y + rings[r - 1].y, base.z)),
                       loops[0], loops[1], sides);
    }
}

void sculpt_blob(sculpt_model_t *model, finish_t finish, sculpt_point_t centre, int32_t radius,
                 int32_t half_height)
{
    sculpt_lathe(model, finish, centre, 7, 12,
                 LIST(lathe_ring_t, {-half_height * 4 / 5, radius / 2}, {-half_height / 5, radius},
                      {half_height * 3 / 5, radius * 3 / 4}, {half_height, 0}));
}

void sculpt_flat(sculpt_model_t *model, finish_t finish, const sculpt_point_t corners[],
                 int32_t count)
{
    sculpt_face(model, finish, AT(corners[0].x, corners[0].y, corners[0].z + 100), corners, count);
}

void sculpt_panel(sculpt_model_t *model, finish_t finish, sculpt_point_t lower_left, int32_t width,
                  int32_t height)
{
    const sculpt_point_t p = lower_left;
    sculpt_flat(model, finish,
                LIST(sculpt_point_t, p, {p.x + width, p.y, p.z}, {p.x + width, p.y + height, p.z},
                     {p.x, p.y + height, p.z}));
}

void sculpt_side_panel(sculpt_model_t *model, finish_t finish, sculpt_point_t lower_near,
                       int32_t width, int32_t height)
{
    const sculpt_point_t p = lower_near;
    sculpt_face(model, finish, AT(p.x + 100, p.y, p.z),
                LIST(sculpt_point_t, p, {p.x, p.y, p.z + width}, {p.x, p.y + height, p.z + width},
                     {p.x, p.y + height, p.z}));
}

void sculpt_disc(sculpt_model_t *model, finish_t finish, sculpt_point_t centre, int32_t radius_x,
                 int32_t radius_y, int32_t sides)
{
    sculpt_point_t corners[MAX_FACE_CORNERS] = {{0}};
    for (int32_t i = 0; i < sides; i++) {
        const angle_t angle = TURN * (2 * i + 1) / (2 * sides);
        corners[i] = AT(centre.x + rounded(radius_x, fixed_cos(angle)),
                        centre.y + rounded(radius_y, fixed_sin(angle)), centre.z);
    }
    sculpt_flat(model, finish, corners, sides);
}

void sculpt_lettering(sculpt_model_t *model, finish_t finish, sculpt_point_t lower_middle,
                      int32_t height, const char *text)
{
    const int32_t left = lower_middle.x - font_text_width(text) * height / GLYPH_HEIGHT / 2;
    const int32_t radius = height / 8;
    pen_t pen = {.text = text};
    for (font_stroke_t stroke; font_next_stroke(&pen, &stroke);) {
        const sculpt_point_t a =
            AT(left + stroke.x0 * height / GLYPH_HEIGHT,
               lower_middle.y + stroke.y0 * height / GLYPH_HEIGHT, lower_middle.z);
        const sculpt_point_t b =
            AT(left + stroke.x1 * height / GLYPH_HEIGHT,
               lower_middle.y + stroke.y1 * height / GLYPH_HEIGHT, lower_middle.z);
        const sculpt_point_t along =
            a.x == b.x && a.y == b.y ? AT(ONE, 0, 0) : unit(AT(b.x - a.x, b.y - a.y, 0));
        const sculpt_point_t across = AT(-along.y, along.x, 0);
        sculpt_point_t corners[8];
        for (int32_t i = 0; i < 8; i++)
            corners[i] = around(i < 4 ? b : a, along, across, radius, TURN * (2 * i - 3) / 16);
        sculpt_flat(model, finish, corners, 8);
    }
}
