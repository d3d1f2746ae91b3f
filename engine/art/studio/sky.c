/* The flat art of the sky and the horizon, as seen from 100 m, in shades of one colour. */
#include "engine/art/studio/models.h"

/* A mountain with its left face lit, and snow on the top `cap_percent` of it. */
static void add_mountain(sculpt_model_t *m, int32_t x, int32_t half_width, int32_t height,
                         int32_t cap_percent)
{
    const vector_t tip = AT(x, height, 0);
    const vector_t left = AT(x - half_width * 2 / 5, height * sculpt_random(m, 62, 70) / 100, 0);
    const vector_t right = AT(x + half_width * 2 / 5, height * sculpt_random(m, 60, 70) / 100, 0);
    const vector_t knee = AT(x - half_width / 10, height / 2, 0);
    const vector_t foot = AT(x + half_width / 4, 0, 0);
    sculpt_flat(m, FLAT(86),
                POINTS({x - half_width, 0, 0}, left, tip, right, {x + half_width, 0, 0}));
    sculpt_flat(m, FLAT(110), POINTS({x - half_width, 0, 0}, left, tip, knee));
    sculpt_flat(m, FLAT(110), POINTS({x - half_width, 0, 0}, knee, foot));
    sculpt_flat(m, FLAT(98), POINTS(left, {x - half_width / 2, 0, 0}, {x - half_width / 5, 0, 0}));
    if (cap_percent == 0)
        return;
    const vector_t left_snow = AT(x - half_width / 6, height * 72 / 100, 0);
    const vector_t right_snow = AT(x + half_width / 8, height * (100 - cap_percent) / 100, 0);
    sculpt_flat(m, FLAT(190), POINTS(tip, left, left_snow));
    sculpt_flat(m, FLAT(190), POINTS(tip, left_snow, knee));
    sculpt_flat(m, FLAT(150), POINTS(tip, knee, right_snow));
    sculpt_flat(m, FLAT(150), POINTS(tip, right_snow, right));
}

void model_mountains(sculpt_model_t *m)
{
    add_mountain(m, 1500, 2000, 850, 0);
    add_mountain(m, -400, 2500, 1250, 0);
    add_mountain(m, -2200, 1500, 600, 0);
}

void model_peaks(sculpt_model_t *m)
{
    add_mountain(m, 1700, 1700, 1450, 26);
    add_mountain(m, -300, 2300, 2100, 28);
    add_mountain(m, -2200, 1500, 1050, 24);
}

/* A parabola standing on its base. */
static void add_mound(sculpt_model_t *m, finish_t finish, vector_t base, int32_t half_width,
                      int32_t height)
{
    vector_t corners[13];
    for (int32_t i = 0; i < 13; i++)
        corners[i] = AT(base.x + half_width * (i - 6) / 6,
                        base.y + height * (36 - (i - 6) * (i - 6)) / 36, 0);
    sculpt_flat(m, finish, corners, 13);
}

void model_hills(sculpt_model_t *m)
{
    add_mound(m, FLAT(108), AT(-900, 0, 0), 2700, 800);
    add_mound(m, FLAT(94), AT(1400, 0, 0), 2200, 520);
}

void model_islands(sculpt_model_t *m)
{
    add_mound(m, FLAT(106), AT(-200, 0, 0), 900, 380);
    add_mound(m, FLAT(90), AT(500, 0, 0), 700, 210);
}

void model_dunes(sculpt_model_t *m)
{
    for (int32_t i = 0; i < 2; i++) {
        const int32_t x = 1200 - 2200 * i;
        const int32_t height = 640 - 180 * i;
        sculpt_flat(m, FLAT(88),
                    POINTS({x - 600, 0, 0}, {x, height, 0}, {x + 700, height * 2 / 3, 0},
                           {x + 1900, 0, 0}));
        sculpt_flat(m, FLAT(112),
                    POINTS({x - 2600, 0, 0}, {x - 900, height * 4 / 5, 0}, {x, height, 0},
                           {x + 150, height / 2, 0}, {x - 400, 0, 0}));
    }
}

void model_mesas(sculpt_model_t *m)
{
    static const vector_t mesas[] = {
        {-900, 1000, 750}, {900, 1250, 130}, {1700, 720, 320}}; /* x, height, half width */
    for (size_t i = 0; i < COUNT_OF(mesas); i++) {
        const int32_t x = mesas[i].x;
        const int32_t top = mesas[i].y;
        const int32_t half = mesas[i].z;
        const int32_t scree = top * 2 / 5;
        sculpt_flat(m, FLAT(102),
                    POINTS({x - half - 1000, 0, 0}, {x - half - 60, scree, 0},
                           {x + half + 60, scree, 0}, {x + half + 1000, 0, 0}));
        sculpt_flat(m, FLAT(110),
                    POINTS({x - half - 60, scree, 0}, {x - half, top, 0}, {x + half, top, 0},
                           {x + half + 60, scree, 0}));
        sculpt_flat(m, FLAT(82),
                    POINTS({x + half / 4, scree, 0}, {x + half / 2, top, 0}, {x + half, top, 0},
                           {x + half + 60, scree, 0}));
    }
}

void model_city(sculpt_model_t *m)
{
    for (int32_t x = -2400; x < 2400; x += sculpt_random(m, 260, 420)) {
        const int32_t height = sculpt_random(m, 350, 1500 - abs32(x) / 4);
        sculpt_panel(m, FLAT(sculpt_random(m, 84, 108)), AT(x, 0, 0), 340, height);
        const int32_t mast_height = sculpt_random(m, 30, 160);
        sculpt_panel(m, FLAT(90), AT(x + 120, height, 0), sculpt_random(m, 16, 120), mast_height);
        for (int32_t y = 140; y < height - 70; y += 110) {
            const int32_t width = sculpt_random(m, 40, 130);
            sculpt_panel(m, (finish_t){MATERIAL_WINDOW, LAMPLIGHT, 60},
                         AT(x + sculpt_random(m, 30, 170), y, 0), width, 30);
        }
    }
}

void model_forest(sculpt_model_t *m)
{
    add_mound(m, FLAT(92), AT(0, 0, 0), 3400, 480);
    for (int32_t x = -3000; x < 3000; x += sculpt_random(m, 110, 220)) {
        const int32_t ground = 400 - x * x / 24000;
        const int32_t top = ground + sculpt_random(m, 250, 480);
        const int32_t foot = max32(0, ground - 200);
        sculpt_flat(m, FLAT(sculpt_random(m, 84, 108)),
                    POINTS({x - 150, foot, 0}, {x, top, 0}, {x + 150, foot, 0}));
    }
}

void model_volcanoes(sculpt_model_t *m)
{
    sculpt_flat(m, FLAT(96), POINTS({-3000, 0, 0}, {-1100, 900, 0}, {1100, 900, 0}, {3000, 0, 0}));
    sculpt_flat(m, FLAT(96),
                POINTS({-1100, 900, 0}, {-230, 1750, 0}, {230, 1750, 0}, {1100, 900, 0}));
    sculpt_flat(m, FLAT(82), POINTS({100, 1750, 0}, {230, 1750, 0}, {1100, 900, 0}, {500, 0, 0}));
    sculpt_flat(m, FLAT(82), POINTS({1100, 900, 0}, {3000, 0, 0}, {500, 0, 0}));
    /* Its cap takes the sky's second colour: snow under a white sun, lava under an orange one. */
    const finish_t cap = TINTED(GLOWING_FOLIAGE, 100);
    sculpt_flat(m, cap, POINTS({-540, 1450, 0}, {-230, 1750, 0}, {230, 1750, 0}, {540, 1450, 0}));
    for (int32_t x = -540; x < 540; x += 270)
        sculpt_flat(m, cap,
                    POINTS({x, 1450, 0}, {x + 270, 1450, 0},
                           {(x + 135) * 3 / 2, sculpt_random(m, 1050, 1300), 0}));
}

void model_cloud(sculpt_model_t *m)
{
    /* x, y, radius */
    static const vector_t puffs[] = {
        {-950, 130, 330}, {-450, 270, 450}, {150, 380, 520}, {700, 200, 420}, {1150, 90, 280}};
    for (int32_t layer = 0; layer < 2; layer++) {
        for (size_t i = 0; i < COUNT_OF(puffs); i++) {
            const int32_t radius = puffs[i].z - 50 * layer;
            sculpt_disc(m, FLAT(layer == 0 ? 90 : 100),
                        AT(puffs[i].x - 35 * layer, puffs[i].y + 45 * layer, 0), radius * 5 / 4,
                        radius * 3 / 4, 20);
        }
    }
    sculpt_disc(m, FLAT(90), AT(50, 0, 0), 1700, 110, 20);
}

void model_stars(sculpt_model_t *m)
{
    for (int32_t i = 0; i < 46; i++) {
        const int32_t radius = sculpt_random(m, 9, 22);
        const int32_t x = sculpt_random(m, -2000, 2000);
        sculpt_disc(m, FLAT(100), AT(x, sculpt_random(m, 900, 7000), 0), radius, radius, 4);
    }
}

static void add_halo(sculpt_model_t *m, int32_t radius)
{
    for (int32_t ring = 4; ring > 0; ring--)
        sculpt_disc(m, (finish_t){MATERIAL_FLAT_PAINT, ONE, 35 - 7 * ring}, AT(0, 0, 0),
                    radius + 45 * ring * (ring + 2), radius + 45 * ring * (ring + 2),
                    MAX_FACE_CORNERS);
    sculpt_disc(m, FLAT(100), AT(0, 0, 0), radius, radius, MAX_FACE_CORNERS);
}

void model_sun(sculpt_model_t *m)
{
    add_halo(m, 520);
}

void model_moon(sculpt_model_t *m)
{
    add_halo(m, 430);
    sculpt_disc(m, FLAT(86), AT(-130, 120, 0), 120, 110, 12);
    sculpt_disc(m, FLAT(88), AT(150, -60, 0), 80, 80, 10);
    sculpt_disc(m, FLAT(90), AT(-60, -220, 0), 60, 55, 10);
}
