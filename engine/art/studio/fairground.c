/* Rides and tents. They stand around stunt tracks, so they are seen from every side. */
#include "engine/art/studio/models.h"

/* A solid of revolution in stripes that run from its top to its foot. */
static void add_striped(sculpt_model_t *m, finish_t odd, int32_t stripes,
                        const lathe_ring_t rings[], int32_t count)
{
    for (int32_t stripe = 0; stripe < stripes; stripe++) {
        for (int32_t i = 0; i + 1 < count; i++) {
            vector_t corners[4];
            for (int32_t k = 0; k < 4; k++) {
                const lathe_ring_t ring = rings[i + k / 2];
                const angle_t angle = TURN * (stripe + (k == 1 || k == 2)) / stripes;
                corners[k] = AT(fixed_mul(ring.radius, fixed_cos(angle)), ring.y,
                                fixed_mul(ring.radius, fixed_sin(angle)));
            }
            sculpt_face(m, stripe % 2 != 0 ? odd : PLAIN(WHITE), AT(0, rings[i].y - 100, 0),
                        corners, rings[i + 1].radius == 0 ? 3 : 4);
        }
    }
}

static void add_pennant(sculpt_model_t *m, int32_t y)
{
    sculpt_rod(m, PLAIN(WHITE), AT(0, y - 20, 0), AT(0, y + 260, 0), 9, 7, 3);
    sculpt_sheet(m, PLAIN(YELLOW), POINTS({8, y + 255, 0}, {220, y + 195, 0}, {8, y + 135, 0}));
}

void model_big_top(sculpt_model_t *m)
{
    add_striped(m, PAINT(100), 14, RINGS({0, 940}, {380, 940}));
    sculpt_lathe(m, PLAIN(YELLOW), AT(0, 380, 0), 14, 0, RINGS({0, 1010}, {70, 1010}));
    add_striped(m, PAINT(100), 14, RINGS({450, 1000}, {720, 400}, {1200, 0}));
    add_pennant(m, 1200);
}

void model_carousel(sculpt_model_t *m)
{
    static const colour_t coats[] = {WHITE, PINK, TEAL, ORANGE};
    sculpt_lathe(m, PLAIN(RED), AT(0, 0, 0), 10, 0, RINGS({0, 560}, {50, 560}));
    sculpt_lathe(m, GLOW(LAMPLIGHT), AT(0, 50, 0), 6, 0, RINGS({0, 130}, {370, 130}));
    sculpt_lathe(m, PLAIN(YELLOW), AT(0, 420, 0), 10, 0, RINGS({0, 600}, {80, 600}));
    add_striped(m, PAINT(100), 10, RINGS({500, 590}, {800, 0}));
    add_pennant(m, 800);
    for (int32_t i = 0; i < 5; i++) {
        const int32_t y = 130 + 50 * (i % 2);
        m->turn = TURN * i / 5;
        sculpt_rod(m, PLAIN(YELLOW), AT(450, 50, 0), AT(450, 420, 0), 10, 10, 3);
        sculpt_sheet(m, PLAIN(coats[i % 4]),
                     POINTS({465, y, -90}, {465, y, 70}, {465, y + 130, 120}, {465, y + 70, -90}));
    }
}

static vector_t on_wheel(int32_t radius, int32_t spoke, int32_t spokes, int32_t hub_y)
{
    const angle_t angle = TURN * spoke / spokes + TURN / spokes / 2;
    return AT(fixed_mul(radius, fixed_cos(angle)), hub_y + fixed_mul(radius, fixed_sin(angle)), 0);
}

void model_big_wheel(sculpt_model_t *m)
{
    enum { SPOKES = 12, RADIUS = 1650, HUB_Y = 2150 };
    static const colour_t cabins[] = {RED, YELLOW, BLUE, PINK, GREEN, ORANGE};
    const vector_t hub = AT(0, HUB_Y, 0);
    for (int32_t i = 0; i < SPOKES; i++) {
        const vector_t tip = on_wheel(RADIUS, i, SPOKES, HUB_Y);
        sculpt_rod(m, PLAIN(WHITE), hub, tip, 22, 22, 3);
        sculpt_rod(m, PLAIN(RED), tip, on_wheel(RADIUS, i + 1, SPOKES, HUB_Y), 42, 42, 3);
        sculpt_sheet(m, GLOW(YELLOW),
                     POINTS(on_wheel(900, i, SPOKES, HUB_Y), on_wheel(970, i, SPOKES, HUB_Y),
                            on_wheel(970, i + 1, SPOKES, HUB_Y),
                            on_wheel(900, i + 1, SPOKES, HUB_Y)));
        sculpt_taper(m, PLAIN(cabins[i % 6]),
                     RECT(tip.y - 330, tip.x - 110, tip.x + 110, -110, 110),
                     RECT(tip.y - 60, tip.x - 170, tip.x + 170, -150, 150));
    }
    sculpt_rod(m, PLAIN(YELLOW), AT(0, HUB_Y, -260), AT(0, HUB_Y, 260), 150, 150, 6);
    m->is_symmetric = true;
    for (int32_t side = -1; side <= 1; side += 2)
        sculpt_rod(m, PLAIN(WHITE), AT(950, 0, 480 * side), AT(40, HUB_Y, 230 * side), 70, 50, 4);
}
