/* Signs, barriers and whatever else people put beside a road or over it. */
#include "engine/art/studio/models.h"

static void add_post(sculpt_model_t *m, colour_t colour, int32_t x, int32_t half_width,
                     int32_t height)
{
    sculpt_box(m, PLAIN(colour), RECT(0, x - half_width, x + half_width, 4, 4 + 2 * half_width),
               height);
}

/* An arrowhead that points left, toward the road. */
static void add_arrowhead(sculpt_model_t *m, finish_t finish, vector_t tip, int32_t size)
{
    for (int32_t side = -1; side <= 1; side += 2)
        sculpt_flat(m, finish,
                    POINTS(tip, {tip.x + size * 3 / 4, tip.y, tip.z},
                           {tip.x + size * 3 / 2, tip.y + side * size, tip.z},
                           {tip.x + size * 3 / 4, tip.y + side * size, tip.z}));
}

void model_chevron(sculpt_model_t *m)
{
    add_post(m, SLATE, -70, 6, 120);
    add_post(m, SLATE, 70, 6, 120);
    sculpt_box(m, GLOW(0xFFD020), RECT(110, -115, 115, -4, 4), 140);
    add_arrowhead(m, GLOW(BLACK), AT(-98, 180, -4), 58);
    add_arrowhead(m, GLOW(BLACK), AT(4, 180, -4), 58);
}

void model_fork_sign(sculpt_model_t *m)
{
    add_post(m, STEEL, 0, 12, 260);
    sculpt_box(m, GLOW(WHITE), RECT(240, -135, 135, -4, 4), 230);
    sculpt_panel(m, GLOW(BLUE), AT(-125, 250, -4), 250, 210);
    sculpt_flat(m, GLOW(WHITE), POINTS({-108, 355, -4}, {-12, 275, -4}, {-12, 435, -4}));
    sculpt_panel(m, GLOW(WHITE), AT(-12, 326, -4), 112, 58);
    for (int32_t i = 0; i < 5; i++)
        sculpt_box(m, PLAIN(i % 2 != 0 ? BLACK : YELLOW),
                   RECT(0, -125 + 50 * i, -75 + 50 * i, -25, 25), 90);
}

static void add_hoarding(sculpt_model_t *m, colour_t colour)
{
    add_post(m, WOOD, -290, 16, 320);
    add_post(m, WOOD, 290, 16, 320);
    sculpt_box(m, PLAIN(WHITE), RECT(260, -420, 420, -10, 4), 400);
    sculpt_panel(m, PLAIN(colour), AT(-400, 280, -10), 800, 360);
}

void model_billboard(sculpt_model_t *m)
{
    add_hoarding(m, 0x14A0E8);
    sculpt_disc(m, PLAIN(YELLOW), AT(240, 490, -10), 120, 120, 16);
    sculpt_panel(m, PLAIN(BLUE), AT(-400, 280, -10), 800, 130);
    sculpt_lettering(m, PLAIN(WHITE), AT(-130, 460, -10), 120, "SURF");
    sculpt_lettering(m, PLAIN(YELLOW), AT(0, 312, -10), 66, "ALL SUMMER");
}

void model_fuel_sign(sculpt_model_t *m)
{
    add_hoarding(m, RED);
    sculpt_panel(m, PLAIN(CREAM), AT(-400, 280, -10), 800, 130);
    sculpt_lettering(m, PLAIN(YELLOW), AT(0, 450, -10), 150, "FUEL");
    sculpt_lettering(m, PLAIN(BLACK), AT(0, 314, -10), 62, "LAST CHANCE");
}

void model_neon_sign(sculpt_model_t *m)
{
    add_post(m, SLATE, 0, 20, 520);
    sculpt_box(m, FLAT(120), RECT(500, -270, 270, -16, 16), 330);
    sculpt_panel(m, GLOW(0x140A2C), AT(-250, 520, -16), 500, 290);
    sculpt_lettering(m, FLAT(150), AT(0, 680, -16), 90, "DINER");
    sculpt_lettering(m, GLOW(0x60F4FF), AT(0, 556, -16), 76, "24 H");
}

void model_flag(sculpt_model_t *m)
{
    sculpt_rod(m, PLAIN(WHITE), AT(0, 0, 0), AT(0, 640, 0), 8, 6, 4);
    sculpt_sheet(m, PAINT(108), POINTS({6, 630, 0}, {110, 600, 25}, {110, 490, 25}, {6, 470, 0}));
    sculpt_sheet(m, PAINT(92), POINTS({110, 600, 25}, {250, 530, -10}, {110, 490, 25}));
}

void model_lamp(sculpt_model_t *m)
{
    sculpt_rod(m, PLAIN(STEEL), AT(0, 0, 0), AT(0, 820, 0), 18, 11, 5);
    sculpt_rod(m, PLAIN(STEEL), AT(0, 815, 0), AT(-260, 930, 0), 11, 9, 4);
    sculpt_box(m, PLAIN(SLATE), RECT(922, -400, -240, -26, 26), 20);
    sculpt_box(m, GLOW(0xFFF4C0), RECT(902, -390, -260, -22, 22), 20);
    sculpt_disc(m, (finish_t){MATERIAL_GLOW, LAMPLIGHT, 16}, AT(-325, 900, -40), 150, 90, 14);
}

void model_lantern(sculpt_model_t *m)
{
    sculpt_lathe(m, STONE(96), AT(0, 0, 0), 6, 0, RINGS({0, 50}, {30, 22}, {130, 20}, {150, 50}));
    sculpt_box(m, GLOW(LAMPLIGHT), RECT(150, -27, 27, -27, 27), 50);
    sculpt_lathe(m, STONE(84), AT(0, 200, 0), 6, 0, RINGS({0, 76}, {36, 18}, {70, 0}));
}

void model_parasol(sculpt_model_t *m)
{
    sculpt_rod(m, PLAIN(WHITE), AT(0, 0, 0), AT(0, 260, 0), 5, 5, 4);
    for (int32_t i = 0; i < 8; i++) {
        m->turn = TURN * i / 8;
        sculpt_sheet(m, i % 2 != 0 ? PLAIN(WHITE) : PAINT(100),
                     POINTS({0, 290, 0}, {157, 215, -65}, {157, 215, 65}));
    }
    m->turn = 0;
    sculpt_box(m, PAINT(130), RECT(0, 40, 130, -110, 90), 22);
}

void model_boat(sculpt_model_t *m)
{
    sculpt_taper(m, PLAIN(WHITE), RECT(0, -330, 300, -70, 70), RECT(110, -480, 360, -110, 110));
    sculpt_rod(m, PLAIN(WOOD), AT(-60, 110, 0), AT(-60, 1150, 0), 10, 6, 4);
    sculpt_sheet(m, PLAIN(WHITE), POINTS({-40, 190, 0}, {380, 190, 0}, {-40, 1130, 0}));
    sculpt_sheet(m, PAINT(110), POINTS({-85, 160, 0}, {-470, 140, 0}, {-85, 1000, 0}));
}

void model_balloon(sculpt_model_t *m)
{
    enum { ALTITUDE = 2200, GORES = 12 };
    static const lathe_ring_t rings[] = {{0, 120},    {420, 480},  {800, 640},
                                         {1150, 540}, {1380, 270}, {1440, 0}};
    m->origin.y = ALTITUDE;
    sculpt_box(m, PLAIN(WOOD), RECT(-260, -70, 70, -70, 70), 120);
    sculpt_rod(m, GLOW(ORANGE), AT(0, -140, 0), AT(0, 0, 0), 20, 50, 4);
    for (int32_t gore = 0; gore < GORES; gore++) {
        m->turn = TURN * gore / GORES;
        for (size_t i = 0; i + 1 < COUNT_OF(rings); i++) {
            const lathe_ring_t a = rings[i];
            const lathe_ring_t b = rings[i + 1];
            /* A gore's half width is its radius times the tangent of 15 degrees. */
            const int32_t half_a = (a.radius * 268 + 999) / 1000;
            const int32_t half_b = (b.radius * 268 + 999) / 1000;
            sculpt_face(m, gore % 2 != 0 ? PLAIN(CREAM) : PAINT(104), AT(0, 800, 0),
                        POINTS({a.radius, a.y, -half_a}, {a.radius, a.y, half_a},
                               {b.radius, b.y, half_b}, {b.radius, b.y, -half_b}));
        }
    }
}

void model_rail(sculpt_model_t *m)
{
    sculpt_box(m, PLAIN(0xE8ECF4), RECT(52, -14, 0, -400, 400), 36);
    for (int32_t z = -300; z < 400; z += 400)
        sculpt_box(m, PLAIN(SLATE), RECT(0, 0, 16, z, z + 16), 96);
    sculpt_panel(m, GLOW(ORANGE), AT(0, 74, -300), 16, 16);
}

void model_fence(sculpt_model_t *m)
{
    for (int32_t y = 45; y < 120; y += 50)
        sculpt_box(m, PLAIN(WHITE), RECT(y, -8, 0, -400, 400), 18);
    for (int32_t z = -330; z < 400; z += 267)
        sculpt_box(m, PLAIN(CREAM), RECT(0, 0, 16, z, z + 16), 135);
}
