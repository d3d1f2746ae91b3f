/* The cars that are raced, from outside and from the driver's seat. */
#include "engine/art/studio/vehicle_parts.h"

static void add_underside(sculpt_model_t *m, int32_t z, int32_t y)
{
    sculpt_box(m, PLAIN(BLACK), RECT(y, -62, 62, z - 2, z + 60), 14);
    m->is_symmetric = true;
    for (int32_t x = 38; x <= 54; x += 16) {
        sculpt_rod(m, PLAIN(0xD8DCE4), AT(x, y + 7, z - 10), AT(x, y + 7, z), 7, 7, 8);
        sculpt_disc(m, PLAIN(BLACK), AT(x, y + 7, z - 10), 4, 4, 8);
    }
    m->is_symmetric = false;
}

static void add_mirrors_and_headlights(sculpt_model_t *m, vector_t mirror, vector_t headlight)
{
    m->is_symmetric = true;
    sculpt_box(m, PAINT(100), RECT(mirror.y, mirror.x, mirror.x + 20, mirror.z, mirror.z + 9), 11);
    sculpt_panel(m, PLAIN(0x9CC8F0), AT(mirror.x + 2, mirror.y + 2, mirror.z), 16, 7);
    sculpt_box(m, GLOW(0xFFF6D0),
               RECT(headlight.y, headlight.x, headlight.x + 28, headlight.z - 8, headlight.z + 1),
               9);
    m->is_symmetric = false;
}

/* The two dress alike, or they would change seats when a console mirrors the car. */
static void add_occupant(sculpt_model_t *m, int32_t x)
{
    sculpt_taper(m, PLAIN(0x6A3A22), RECT(80, x - 25, x + 25, -72, -56),
                 RECT(99, x - 17, x + 17, -74, -64));
    sculpt_taper(m, PLAIN(BLUE), RECT(80, x - 27, x + 27, -54, -26),
                 RECT(103, x - 20, x + 20, -52, -34));
    sculpt_lathe(m, PLAIN(WHITE), AT(x, 103, -42), 10, 0, RINGS({0, 10}, {8, 15}, {13, 15}));
    sculpt_lathe(m, PLAIN(YELLOW), AT(x, 116, -42), 10, 0, RINGS({0, 15}, {5, 14}));
    sculpt_lathe(m, PLAIN(WHITE), AT(x, 121, -42), 10, 0, RINGS({0, 14}, {6, 10}, {9, 0}));
}

void model_roadster(sculpt_model_t *m)
{
    vehicle_add_body(m, PAINT(100),
                     LIST(rib_t, {-215, 94, 44, 72, 86}, {-190, 99, 44, 74, 90},
                          {-120, 101, 30, 74, 90}, {-80, 99, 18, 70, 84}, {50, 95, 18, 68, 84},
                          {140, 95, 18, 62, 74}, {200, 86, 20, 44, 54}, {220, 70, 24, 36, 44}));
    vehicle_add_axle(m, -162, 106, 36, 40);
    vehicle_add_axle(m, 135, 98, 33, 28);
    sculpt_panel(m, PLAIN(BLACK), AT(-88, 58, -215), 176, 20);
    vehicle_add_tail_lights(m, AT(34, 61, -215), 39, 14);
    m->is_symmetric = true;
    for (int32_t y = 65; y < 75; y += 5)
        sculpt_panel(m, PLAIN(BLACK), AT(0, y, -215), 88, 1);
    for (int32_t z = -182; z < -125; z += 12)
        sculpt_box(m, PAINT(45), RECT(90, 8, 52, z, z + 6), 1);
    sculpt_rod(m, PLAIN(RUBBER), AT(78, 80, 48), AT(64, 120, 8), 3, 3, 4);
    m->is_symmetric = false;
    sculpt_taper(m, PAINT(108), RECT(84, -86, 86, -214, -192), RECT(94, -88, 88, -220, -212));
    sculpt_box(m, PAINT(80), RECT(42, -95, 95, -220, -200), 14);
    sculpt_panel(m, PLAIN(CREAM), AT(-25, 43, -220), 50, 12);
    /* It reads the same when a console mirrors the car. */
    sculpt_lettering(m, PLAIN(BLUE), AT(0, 45, -220), 9, "AHA");
    add_underside(m, -212, 28);

    sculpt_box(m, PLAIN(BLACK), RECT(84, -66, 66, -78, 40), 1);
    sculpt_rod(m, PLAIN(RUBBER), AT(-65, 120, 8), AT(65, 120, 8), 3, 3, 4);
    sculpt_sheet(m, (finish_t){MATERIAL_GLOW, 0xA8DCFF, 38},
                 POINTS({-76, 84, 44}, {76, 84, 44}, {64, 120, 8}, {-64, 120, 8}));
    add_occupant(m, -35);
    add_occupant(m, 35);
    add_mirrors_and_headlights(m, AT(90, 82, 22), AT(34, 32, 220));
}

void model_wedge(sculpt_model_t *m)
{
    vehicle_add_body(m, PAINT(100),
                     LIST(rib_t, {-212, 96, 43, 70, 82}, {-120, 102, 34, 74, 86},
                          {40, 96, 16, 62, 74}, {150, 92, 16, 52, 62}, {222, 74, 20, 28, 36}));
    vehicle_add_axle(m, -160, 108, 35, 44);
    vehicle_add_axle(m, 130, 97, 30, 28);
    vehicle_add_cabin(m, RECT(70, 0, 78, -150, 110), RECT(114, 0, 50, -60, 15));
    for (int32_t z = -138; z < -75; z += 18)
        sculpt_box(m, PLAIN(BLACK), RECT(70 + (z + 150) * 44 / 90 + 5, -46, 46, z - 6, z + 10), 2);
    sculpt_panel(m, PLAIN(BLACK), AT(-90, 44, -212), 180, 31);
    m->is_symmetric = true;
    for (int32_t x = 48; x <= 74; x += 26) {
        sculpt_disc(m, PLAIN(STEEL), AT(x, 61, -212), 12, 12, 12);
        sculpt_disc(m, LAMP(0xFF3020), AT(x, 61, -212), 10, 10, 12);
    }
    sculpt_taper(m, PLAIN(RUBBER), RECT(80, 52, 58, -195, -165), RECT(108, 52, 58, -212, -190));
    sculpt_box(m, PAINT(90), RECT(100, 94, 98, -228, -180), 18);
    sculpt_taper(m, PAINT(80), RECT(80, 66, 94, -130, -60), RECT(97, 66, 86, -100, -62));
    m->is_symmetric = false;
    sculpt_taper(m, PAINT(105), RECT(107, -94, 94, -216, -182), RECT(114, -94, 94, -226, -214));
    sculpt_panel(m, PLAIN(CREAM), AT(-25, 52, -212), 50, 14);
    sculpt_lettering(m, PLAIN(BLACK), AT(0, 55, -212), 8, "CHI 2");
    add_underside(m, -210, 29);
    add_mirrors_and_headlights(m, AT(84, 76, 52), AT(38, 25, 222));
}

void model_fastback(sculpt_model_t *m)
{
    vehicle_add_body(m, PLAIN(WHITE),
                     LIST(rib_t, {-220, 90, 46, 82, 98}, {-196, 96, 46, 82, 94},
                          {-120, 100, 32, 82, 96}, {70, 96, 22, 80, 94}, {195, 94, 26, 74, 86},
                          {220, 86, 34, 66, 76}));
    vehicle_add_axle(m, -158, 106, 38, 42);
    vehicle_add_axle(m, 140, 99, 35, 28);
    vehicle_add_cabin(m, RECT(92, 0, 80, -165, 75), RECT(136, 0, 58, -62, 22));
    sculpt_panel(m, PLAIN(BLACK), AT(-82, 63, -220), 164, 25);
    sculpt_disc(m, PLAIN(STEEL), AT(0, 76, -220), 9, 9, 12);
    m->is_symmetric = true;
    for (int32_t x = 36; x < 76; x += 15)
        sculpt_panel(m, LAMP(0xFF3020), AT(x, 66, -220), 12, 19);
    sculpt_box(m, PLAIN(WHITE), RECT(136, 6, 28, -62, 22), 1);
    sculpt_panel(m, PLAIN(WHITE), AT(6, 88, -220), 22, 10);
    m->is_symmetric = false;
    sculpt_box(m, PLAIN(0xDCE2EC), RECT(48, -94, 94, -227, -195), 10);
    sculpt_box(m, PLAIN(CREAM), RECT(40, -25, 25, -229, -220), 15);
    sculpt_lettering(m, PLAIN(RED), AT(0, 44, -229), 8, "CHI 3");
    sculpt_box(m, PLAIN(BLACK), RECT(90, -24, 24, 100, 160), 12);
    add_underside(m, -214, 31);
    add_mirrors_and_headlights(m, AT(88, 96, 40), AT(48, 54, 220));
}

/* Modelled ten times too large, so that centimetres are fine enough. The eye is at the origin,
 * 11.5 m up. */
void model_cockpit(sculpt_model_t *m)
{
    m->is_symmetric = true;
    sculpt_face(m, PAINT(100), AT(0, 0, 1500),
                POINTS({0, 850, 1000}, {420, 850, 1000}, {300, 690, 2400}, {0, 690, 2400}));
    sculpt_face(m, PAINT(88), AT(0, 0, 1500),
                POINTS({420, 850, 1000}, {760, 880, 1000}, {700, 740, 2200}, {300, 690, 2400}));
    sculpt_face(m, PAINT(70), AT(0, 0, 1500),
                POINTS({760, 880, 1000}, {980, 700, 1000}, {880, 600, 2100}, {700, 740, 2200}));
    sculpt_face(m, PLAIN(0x3A3A46), AT(0, 0, 900),
                POINTS({0, 872, 1000}, {760, 872, 1000}, {1400, 872, 760}, {0, 872, 760}));
    sculpt_flat(m, PLAIN(0x22222A),
                POINTS({0, 872, 760}, {1400, 872, 760}, {1400, 100, 760}, {0, 100, 760}));
    sculpt_panel(m, PLAIN(0x6A3A22), AT(330, 790, 760), 1070, 34);
    sculpt_rod(m, PLAIN(0x30303A), AT(770, 850, 980), AT(500, 1500, 640), 30, 24, 5);
    sculpt_disc(m, PLAIN(STEEL), AT(78, 868, 720), 64, 64, 20);
    sculpt_disc(m, GLOW(0x0C1420), AT(78, 868, 720), 59, 59, 20);
    for (int32_t mark = -4; mark <= 4; mark++) {
        const vector_t way = AT(fixed_sin(mark * DEGREES(30)), fixed_cos(mark * DEGREES(30)), 0);
        sculpt_disc(m, GLOW(WHITE), vector_move(AT(78, 868, 720), way, 48), 4, 4, 6);
    }
    m->is_symmetric = false;
    sculpt_taper(m, PLAIN(0x2C2C36), RECT(800, -240, 240, 730, 900),
                 RECT(948, -130, 130, 730, 800));
}

/* At the cockpit's scale, about its own hub. */
void model_steering_wheel(sculpt_model_t *m)
{
    enum { PIECES = 24, INNER = 160, OUTER = 190 };
    for (int32_t i = 0; i < PIECES; i++) {
        const angle_t start = TURN * (2 * i - 1) / (2 * PIECES);
        const angle_t end = TURN * (2 * i + 1) / (2 * PIECES);
        const vector_t a = AT(fixed_sin(start), fixed_cos(start), 0);
        const vector_t b = AT(fixed_sin(end), fixed_cos(end), 0);
        for (int32_t band = 0; band < 2; band++) {
            const int32_t from = band == 0 ? INNER : OUTER - 9;
            const colour_t rim = band == 0 ? BLACK : 0x4A4A58;
            sculpt_flat(m, PLAIN(i == 0 ? YELLOW : rim),
                        POINTS(vector_scale(a, from), vector_scale(a, OUTER),
                               vector_scale(b, OUTER), vector_scale(b, from)));
        }
    }
    sculpt_panel(m, PLAIN(STEEL), AT(-170, -18, 5), 340, 36);
    sculpt_panel(m, PLAIN(STEEL), AT(-18, -170, 5), 36, 170);
    sculpt_disc(m, PLAIN(BLACK), AT(0, 0, 0), 46, 46, 16);
    sculpt_disc(m, PAINT(100), AT(0, 0, 0), 22, 22, 12);
}

/* At the cockpit's scale, pointing up from its pivot. */
void model_needle(sculpt_model_t *m)
{
    sculpt_flat(m, GLOW(0xFF4A28), POINTS({-4, -8, 0}, {4, -8, 0}, {1, 52, 0}, {-1, 52, 0}));
    sculpt_disc(m, PLAIN(STEEL), AT(0, 0, 0), 8, 8, 8);
}
