/* Trees and other things that grow. */
#include "engine/art/studio/models.h"

/* A frond that arches out along +X and droops, folded along its rib. It keeps clear of its
 * neighbours, since faces that cross must be cut up to be sorted. */
static void add_frond(sculpt_model_t *m, finish_t finish, int32_t reach, int32_t rise)
{
    static const int32_t widths[] = {0, 49, 58, 38, 0};
    vector_t rib[5];
    for (int32_t i = 0; i < 5; i++)
        rib[i] = AT(reach * i * (10 - i) / 24, rise * i / 2 - (rise + 170) * i * i / 13, 0);
    for (int32_t i = 0; i < 4; i++) {
        for (int32_t side = -1; side <= 1; side += 2) {
            const vector_t a = AT(rib[i].x, rib[i].y - widths[i], side * widths[i]);
            const vector_t b = AT(rib[i + 1].x, rib[i + 1].y - widths[i + 1], side * widths[i + 1]);
            sculpt_sheet(m, finish, POINTS(rib[i], rib[i + 1], b, a));
        }
    }
}

void model_palm(sculpt_model_t *m)
{
    enum { JOINTS = 6, HEIGHT = 1020, FRONDS = 9 };
    vector_t top = AT(0, 0, 0);
    for (int32_t i = 1; i <= JOINTS; i++) {
        const vector_t next = AT(-4 * i * i, HEIGHT * i / JOINTS, 0);
        sculpt_rod(m, PLAIN(i % 2 != 0 ? 0xB88A54 : 0x9A6E40), top, next, 33 - 2 * i, 35 - 3 * i,
                   5);
        top = next;
    }
    m->origin = top;
    sculpt_blob(m, PLAIN(0x5A3A1A), AT(0, -35, 0), 44, 34);
    for (int32_t i = 0; i < FRONDS; i++) {
        m->turn = TURN * i / FRONDS;
        add_frond(m, FOLIAGE(i % 2 != 0 ? 116 : 96), sculpt_random(m, 380, 450),
                  i % 2 != 0 ? 330 : 90);
    }
}

static void add_conifer(sculpt_model_t *m, bool has_snow)
{
    sculpt_lathe(m, PLAIN(WOOD), AT(0, 0, 0), 5, 0, RINGS({0, 36}, {170, 28}));
    for (int32_t tier = 0; tier < 4; tier++) {
        const int32_t radius = 310 - 62 * tier;
        const int32_t neck = tier == 3 ? 0 : radius * 2 / 5;
        const int32_t height = tier == 3 ? 330 : 230;
        const int32_t snow_line = has_snow ? 2 * height / 5 : height;
        const int32_t snow_radius = radius - (radius - neck) * snow_line / height;
        const vector_t base = AT(0, 170 + 230 * tier, 0);
        sculpt_lathe(m, FOLIAGE(88 + 8 * tier), base, 8, has_snow ? 0 : 14,
                     RINGS({0, radius}, {snow_line, snow_radius}));
        if (has_snow)
            sculpt_lathe(m, PLAIN(0xFFFFFF), base, 8, 8,
                         RINGS({snow_line, snow_radius + 14}, {height, neck}));
    }
}

void model_pine(sculpt_model_t *m)
{
    add_conifer(m, false);
}

void model_snow_pine(sculpt_model_t *m)
{
    add_conifer(m, true);
}

void model_tree(sculpt_model_t *m)
{
    sculpt_lathe(m, PLAIN(0x6A4428), AT(0, 0, 0), 5, 0, RINGS({0, 56}, {70, 36}, {380, 30}));
    sculpt_blob(m, FOLIAGE(90), AT(-210, 490, -40), 230, 190);
    sculpt_blob(m, FOLIAGE(98), AT(200, 510, -90), 240, 200);
    sculpt_blob(m, FOLIAGE(84), AT(20, 500, 220), 230, 190);
    sculpt_blob(m, FOLIAGE(114), AT(-10, 740, 0), 270, 220);
}

void model_poplar(sculpt_model_t *m)
{
    sculpt_lathe(m, PLAIN(0xC8BCA0), AT(0, 0, 0), 5, 0, RINGS({0, 30}, {190, 22}));
    sculpt_lathe(m, FOLIAGE(94), AT(0, 190, 0), 7, 14, RINGS({0, 70}, {200, 175}, {500, 180}));
    sculpt_lathe(m, FOLIAGE(110), AT(0, 690, 0), 7, 14, RINGS({0, 190}, {380, 120}, {700, 0}));
}

void model_redwood(sculpt_model_t *m)
{
    sculpt_lathe(m, PLAIN(0xA8502C), AT(0, 0, 0), 9, 10, RINGS({0, 190}, {160, 125}, {1300, 90}));
    for (int32_t tier = 0; tier < 5; tier++) {
        const int32_t radius = 640 - 105 * tier;
        sculpt_lathe(m, FOLIAGE(84 + 8 * tier), AT(0, 1300 + 380 * tier, 0), 8, 20,
                     RINGS({0, radius}, {tier == 4 ? 600 : 380, tier == 4 ? 0 : radius / 3}));
    }
}

void model_dead_tree(sculpt_model_t *m)
{
    const finish_t bark = PLAIN(0x3C3032);
    sculpt_rod(m, bark, AT(0, -10, 0), AT(25, 330, 0), 40, 24, 5);
    sculpt_rod(m, bark, AT(25, 320, 0), AT(-30, 760, 20), 24, 0, 4);
    for (int32_t i = 0; i < 4; i++) {
        m->turn = DEGREES(160) * i;
        const vector_t elbow = AT(190 - 20 * i, 360 + 70 * i, 0);
        sculpt_rod(m, bark, AT(0, 220 + 80 * i, 0), elbow, 16, 11, 3);
        sculpt_rod(m, bark, elbow, AT(elbow.x + 50, elbow.y + 210, 30), 11, 0, 3);
    }
}

void model_cactus(sculpt_model_t *m)
{
    sculpt_lathe(m, FOLIAGE(104), AT(0, 0, 0), 8, 0,
                 RINGS({0, 40}, {560, 44}, {610, 26}, {622, 0}));
    for (int32_t side = -1; side <= 1; side += 2) {
        const int32_t y = 250 + 50 * side;
        sculpt_rod(m, FOLIAGE(92), AT(30 * side, y - 20, 0), AT(135 * side, y + 20, 0), 28, 28, 6);
        sculpt_lathe(m, FOLIAGE(104), AT(140 * side, y, 0), 6, 0,
                     RINGS({-8, 18}, {20, 33}, {200, 33}, {240, 0}));
    }
}

void model_bush(sculpt_model_t *m)
{
    sculpt_blob(m, FOLIAGE(108), AT(-40, 60, 0), 115, 100);
    sculpt_blob(m, FOLIAGE(88), AT(85, 40, -30), 80, 66);
}

/* A length of flower field: three raised beds, in the sprite's paint. */
void model_flowers(sculpt_model_t *m)
{
    for (int32_t x = -210; x <= 210; x += 210) {
        sculpt_box(m, FOLIAGE(80), RECT(0, x - 70, x + 70, -380, 380), 30);
        sculpt_taper(m, PAINT(108), RECT(30, x - 84, x + 84, -390, 390),
                     RECT(62, x - 50, x + 50, -370, 370));
    }
}

void model_hay(sculpt_model_t *m)
{
    sculpt_rod(m, PLAIN(0xF0C850), AT(0, 88, -80), AT(0, 88, 80), 92, 92, 12);
    sculpt_disc(m, PLAIN(0xC89A30), AT(0, 88, -80), 66, 66, 12);
    sculpt_disc(m, PLAIN(0xF0C850), AT(0, 88, -80), 48, 48, 10);
    sculpt_disc(m, PLAIN(0xC89A30), AT(0, 88, -80), 22, 22, 8);
}
