#include "engine/art/studio/shapes.h"
#include "engine/art/font.h"

static vector_t between(vector_t a, vector_t b)
{
    return vector_times(vector_add(a, b), 1, 2);
}

/* The wall between two loops of points around `inside`. */
static void join_loops(sculpt_model_t *model, finish_t finish, vector_t inside, const vector_t a[],
                       const vector_t b[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const int32_t next = (i + 1) % count;
        sculpt_face(model, finish, inside, POINTS(a[i], a[next], b[next], b[i]));
    }
}

static void rect_corners(vector_t corners[4], level_rect_t rect)
{
    corners[0] = AT(rect.left, rect.y, rect.near);
    corners[1] = AT(rect.right, rect.y, rect.near);
    corners[2] = AT(rect.right, rect.y, rect.far);
    corners[3] = AT(rect.left, rect.y, rect.far);
}

void sculpt_taper(sculpt_model_t *model, finish_t finish, level_rect_t bottom, level_rect_t top)
{
    vector_t low[4];
    vector_t high[4];
    rect_corners(low, bottom);
    rect_corners(high, top);
    const vector_t inside = between(between(low[0], low[2]), between(high[0], high[2]));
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

/* Unlike vector_cross, it keeps every bit. */
static vector_t cross(vector_t a, vector_t b)
{
    return AT(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static int32_t rounded(int32_t centimetres, ratio_t ratio)
{
    return (centimetres * ratio + toward(side_of(ratio), ONE / 2)) / ONE;
}

static vector_t around(vector_t centre, vector_t u, vector_t v, int32_t radius, angle_t angle)
{
    const ratio_t cosine = fixed_cos(angle);
    const ratio_t sine = fixed_sin(angle);
    return AT(centre.x + rounded(radius, fixed_mul(u.x, cosine) + fixed_mul(v.x, sine)),
              centre.y + rounded(radius, fixed_mul(u.y, cosine) + fixed_mul(v.y, sine)),
              centre.z + rounded(radius, fixed_mul(u.z, cosine) + fixed_mul(v.z, sine)));
}

void sculpt_rod(sculpt_model_t *model, finish_t finish, vector_t from, vector_t to,
                int32_t from_radius, int32_t to_radius, int32_t sides)
{
    const vector_t axis = vector_unit(vector_sub(to, from));
    const vector_t u =
        vector_unit(cross(axis, abs32(axis.z) < ONE / 2 ? AT(0, 0, ONE) : AT(ONE, 0, 0)));
    const vector_t v = vector_unit(cross(axis, u));
    vector_t start[MAX_FACE_CORNERS] = {{0}};
    vector_t end[MAX_FACE_CORNERS] = {{0}};
    for (int32_t i = 0; i < sides; i++) {
        start[i] = around(from, u, v, from_radius, TURN * (2 * i + 1) / (2 * sides));
        end[i] = around(to, u, v, to_radius, TURN * (2 * i + 1) / (2 * sides));
    }
    join_loops(model, finish, between(from, to), start, end, sides);
    sculpt_face(model, finish, to, start, sides);
    sculpt_face(model, finish, from, end, sides);
}

void sculpt_lathe(sculpt_model_t *model, finish_t finish, vector_t base, int32_t sides,
                  int32_t roughness, const lathe_ring_t rings[], int32_t count)
{
    vector_t loops[2][MAX_FACE_CORNERS] = {{{0}}};
    const angle_t phase = roughness != 0 ? sculpt_random(model, 0, TURN / sides) : TURN / sides / 2;
    for (int32_t r = 0; r < count; r++) {
        const vector_t centre = AT(base.x, base.y + rings[r].y, base.z);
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

void sculpt_blob(sculpt_model_t *model, finish_t finish, vector_t centre, int32_t radius,
                 int32_t half_height)
{
    sculpt_lathe(model, finish, centre, 7, 12,
                 RINGS({-half_height * 4 / 5, radius / 2}, {-half_height / 5, radius},
                       {half_height * 3 / 5, radius * 3 / 4}, {half_height, 0}));
}

void sculpt_flat(sculpt_model_t *model, finish_t finish, const vector_t corners[], int32_t count)
{
    sculpt_face(model, finish, AT(corners[0].x, corners[0].y, corners[0].z + 100), corners, count);
}

void sculpt_panel(sculpt_model_t *model, finish_t finish, vector_t lower_left, int32_t width,
                  int32_t height)
{
    const vector_t p = lower_left;
    sculpt_flat(model, finish,
                POINTS(p, {p.x + width, p.y, p.z}, {p.x + width, p.y + height, p.z},
                       {p.x, p.y + height, p.z}));
}

void sculpt_side_panel(sculpt_model_t *model, finish_t finish, vector_t lower_near, int32_t width,
                       int32_t height)
{
    const vector_t p = lower_near;
    sculpt_face(model, finish, AT(p.x + 100, p.y, p.z),
                POINTS(p, {p.x, p.y, p.z + width}, {p.x, p.y + height, p.z + width},
                       {p.x, p.y + height, p.z}));
}

void sculpt_disc(sculpt_model_t *model, finish_t finish, vector_t centre, int32_t radius_x,
                 int32_t radius_y, int32_t sides)
{
    vector_t corners[MAX_FACE_CORNERS] = {{0}};
    for (int32_t i = 0; i < sides; i++) {
        const angle_t angle = TURN * (2 * i + 1) / (2 * sides);
        corners[i] = AT(centre.x + rounded(radius_x, fixed_cos(angle)),
                        centre.y + rounded(radius_y, fixed_sin(angle)), centre.z);
    }
    sculpt_flat(model, finish, corners, sides);
}

void sculpt_lettering(sculpt_model_t *model, finish_t finish, vector_t lower_middle, int32_t height,
                      const char *text)
{
    const int32_t width = font_text_width(text) * height / GLYPH_HEIGHT;
    const vector_t origin = vector_sub(lower_middle, AT(width / 2, 0, 0));
    const int32_t radius = height / 8;
    pen_t pen = {.text = text};
    for (font_stroke_t stroke; font_next_stroke(&pen, &stroke);) {
        const vector_t a =
            vector_add(origin, vector_times(AT(stroke.x0, stroke.y0, 0), height, GLYPH_HEIGHT));
        const vector_t b =
            vector_add(origin, vector_times(AT(stroke.x1, stroke.y1, 0), height, GLYPH_HEIGHT));
        const vector_t along =
            a.x == b.x && a.y == b.y ? AT(ONE, 0, 0) : vector_unit(vector_sub(b, a));
        const vector_t across = AT(-along.y, along.x, 0);
        vector_t corners[8];
        for (int32_t i = 0; i < 8; i++)
            corners[i] = around(i < 4 ? b : a, along, across, radius, TURN * (2 * i - 3) / 16);
        sculpt_flat(model, finish, corners, 8);
    }
}
