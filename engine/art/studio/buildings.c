/* Buildings. A road shows the driver the near wall and the left one, which have the most detail. */
#include "engine/art/studio/models.h"

/* A row of windows round a rectangle that has the origin in its middle. */
static void add_windows(sculpt_model_t *m, level_rect_t walls, int32_t count, int32_t height)
{
    static const colour_t lights[] = {LAMPLIGHT, LAMPLIGHT, 0x9AE8FF, 0x1A1C3C, 0xFFC060};
    const int32_t across = (walls.right - walls.left) / count;
    const int32_t along = (walls.far - walls.near) / count;
    for (int32_t i = 0; i < count; i++) {
        const finish_t near = WINDOW(lights[sculpt_random(m, 0, 4)]);
        const finish_t left = WINDOW(lights[sculpt_random(m, 0, 4)]);
        for (m->turn = 0; m->turn < TURN; m->turn += TURN / 2) {
            sculpt_panel(m, near, AT(walls.left + across * i + across / 5, walls.y, walls.near),
                         across * 3 / 5, height);
            sculpt_side_panel(m, left, AT(walls.left, walls.y, walls.near + along * i + along / 5),
                              along * 3 / 5, height);
        }
    }
    m->turn = 0;
}

/* A gable that faces the driver, under two overhanging slopes. */
static void add_pitched_roof(sculpt_model_t *m, finish_t wall, finish_t roof, level_rect_t eaves,
                             int32_t rise)
{
    const int32_t ridge = eaves.y + rise;
    const int32_t low = eaves.y - rise * 70 / eaves.right;
    sculpt_taper(m, wall, eaves, RECT(ridge, 0, 0, eaves.near, eaves.far));
    m->is_symmetric = true;
    sculpt_taper(m, roof,
                 RECT(low, eaves.right + 70, eaves.right + 130, eaves.near - 60, eaves.far + 60),
                 RECT(ridge + 30, 0, 20, eaves.near - 60, eaves.far + 60));
    m->is_symmetric = false;
}

void model_cottage(sculpt_model_t *m)
{
    sculpt_box(m, PLAIN(CREAM), RECT(0, -390, 390, -440, 440), 300);
    sculpt_box(m, PLAIN(WOOD), RECT(300, -400, 400, -450, 450), 230);
    add_windows(m, RECT(110, -390, 390, -440, 440), 3, 120);
    add_windows(m, RECT(370, -400, 400, -450, 450), 3, 100);
    sculpt_box(m, PLAIN(RED), RECT(330, -360, 360, -490, -450), 36);
    add_pitched_roof(m, PLAIN(WOOD), PLAIN(TILE), RECT(530, -400, 400, -450, 450), 280);
    sculpt_box(m, STONE(100), RECT(600, 160, 250, -100, 0), 290);
}

void model_villa(sculpt_model_t *m)
{
    for (int32_t floor = 0; floor < 4; floor++) {
        const int32_t half = floor == 3 ? 320 : 480;
        sculpt_box(m, PAINT(162), RECT(320 * floor, -half, half, -half, half), 285);
        add_windows(m, RECT(320 * floor + 80, -half, half, -half, half), 3, 150);
        sculpt_box(m, PLAIN(WHITE),
                   RECT(320 * floor + 285, -half - 60, half + 60, -half - 60, half + 60), 35);
    }
    sculpt_taper(m, PLAIN(TILE), RECT(1280, -380, 380, -380, 380), RECT(1440, -40, 40, -40, 40));
}

void model_barn(sculpt_model_t *m)
{
    const finish_t boards = PLAIN(0xB8281E);
    sculpt_box(m, boards, RECT(0, -490, 490, -490, 490), 480);
    add_pitched_roof(m, boards, PLAIN(SLATE), RECT(480, -490, 490, -490, 490), 400);
    sculpt_panel(m, PLAIN(WHITE), AT(-220, 0, -490), 440, 390);
    m->is_symmetric = true;
    sculpt_flat(m, boards, POINTS({20, 180, -490}, {195, 25, -490}, {195, 340, -490}));
    m->is_symmetric = false;
    sculpt_flat(m, boards, POINTS({0, 205, -490}, {175, 365, -490}, {-175, 365, -490}));
    sculpt_flat(m, boards, POINTS({0, 160, -490}, {175, 5, -490}, {-175, 5, -490}));
    sculpt_panel(m, PLAIN(WHITE), AT(-70, 540, -490), 140, 140);
    sculpt_panel(m, PLAIN(BLACK), AT(-52, 558, -490), 104, 104);
    sculpt_lathe(m, PLAIN(STEEL), AT(720, 0, 100), 10, 0,
                 RINGS({0, 200}, {1000, 200}, {1130, 130}, {1180, 0}));
}

void model_tower(sculpt_model_t *m)
{
    enum { FLOORS = 9, FLOOR_HEIGHT = 340, LOBBY = 420, ROOF = LOBBY + FLOORS * FLOOR_HEIGHT };
    sculpt_box(m, STONE(80), RECT(0, -700, 700, -500, 500), ROOF);
    add_windows(m, RECT(40, -700, 700, -500, 500), 3, 260);
    for (int32_t floor = 0; floor < FLOORS; floor++)
        add_windows(m, RECT(LOBBY + 90 + FLOOR_HEIGHT * floor, -700, 700, -500, 500), 5, 170);
    sculpt_box(m, FLAT(112), RECT(LOBBY - 70, -730, 730, -530, 530), 44);
    sculpt_box(m, FLAT(112), RECT(ROOF, -720, 720, -520, 520), 44);
    sculpt_box(m, STONE(66), RECT(ROOF + 44, -380, 380, -280, 280), 380);
    sculpt_rod(m, PLAIN(STEEL), AT(0, ROOF + 424, 0), AT(0, ROOF + 1200, 0), 24, 6, 4);
}

void model_windmill(sculpt_model_t *m)
{
    enum { HUB_Y = 1130, HUB_Z = -330 };
    sculpt_lathe(m, PLAIN(0x9A4630), AT(0, 0, 0), 8, 0, RINGS({0, 340}, {330, 310}));
    sculpt_lathe(m, PLAIN(WOOD), AT(0, 330, 0), 8, 0, RINGS({0, 320}, {40, 420}));
    sculpt_lathe(m, PLAIN(CREAM), AT(0, 370, 0), 8, 0, RINGS({0, 290}, {680, 190}));
    sculpt_lathe(m, PLAIN(SLATE), AT(0, 1050, 0), 8, 0, RINGS({0, 230}, {160, 180}, {290, 0}));
    sculpt_rod(m, PLAIN(RED), AT(0, HUB_Y, HUB_Z - 30), AT(0, HUB_Y, -150), 46, 46, 6);
    for (int32_t sail = 0; sail < 4; sail++) {
        const ratio_t x = fixed_cos(DEGREES(32) + sail * TURN / 4);
        const ratio_t y = fixed_sin(DEGREES(32) + sail * TURN / 4);
        const vector_t root = AT(fixed_mul(190, x), HUB_Y + fixed_mul(190, y), HUB_Z);
        const vector_t tip = AT(fixed_mul(850, x), HUB_Y + fixed_mul(850, y), HUB_Z);
        const vector_t side = AT(-fixed_mul(170, y), fixed_mul(170, x), 0);
        sculpt_sheet(m, PLAIN(WHITE),
                     POINTS(root, tip, vector_add(tip, side), vector_add(root, side)));
        sculpt_rod(m, PLAIN(WOOD), AT(0, HUB_Y, HUB_Z), tip, 22, 16, 4);
    }
}

void model_lighthouse(sculpt_model_t *m)
{
    sculpt_lathe(m, STONE(70), AT(0, 0, 0), 7, 20, RINGS({0, 800}, {260, 440}));
    for (int32_t band = 0; band < 5; band++)
        sculpt_lathe(m, PLAIN(band % 2 != 0 ? RED : WHITE), AT(0, 260 + 420 * band, 0), 10, 0,
                     RINGS({0, 340 - 26 * band}, {420, 314 - 26 * band}));
    sculpt_lathe(m, PLAIN(RUBBER), AT(0, 2360, 0), 10, 0, RINGS({0, 230}, {70, 320}));
    sculpt_lathe(m, GLOW(0xFFF6B0), AT(0, 2430, 0), 10, 0, RINGS({0, 170}, {240, 170}));
    sculpt_lathe(m, PLAIN(RED), AT(0, 2670, 0), 10, 0, RINGS({0, 240}, {220, 0}));
}

void model_pagoda(sculpt_model_t *m)
{
    sculpt_box(m, STONE(100), RECT(0, -420, 420, -420, 420), 80);
    for (int32_t floor = 0; floor < 4; floor++) {
        const int32_t y = 80 + 420 * floor;
        const int32_t half = 320 - 50 * floor;
        const int32_t eave = half + 260;
        const int32_t first = m->count;
        sculpt_box(m, PLAIN(RED), RECT(y, -half, half, -half, half), 270);
        sculpt_inset(m, PLAIN(CREAM), first, 62);
        const level_rect_t bend = RECT(y + 320, -half - 70, half + 70, -half - 70, half + 70);
        sculpt_taper(m, PLAIN(0x3A5A68), RECT(y + 270, -eave, eave, -eave, eave), bend);
        sculpt_taper(m, PLAIN(0x4A7080), bend,
                     RECT(y + 420, -half + 60, half - 60, -half + 60, half - 60));
    }
    sculpt_rod(m, PLAIN(YELLOW), AT(0, 1760, 0), AT(0, 2200, 0), 40, 4, 5);
}

void model_crane(sculpt_model_t *m)
{
    const finish_t girder = PLAIN(0xF05A1E);
    m->is_symmetric = true;
    for (int32_t z = -340; z <= 340; z += 680)
        sculpt_box(m, girder, RECT(0, 350, 440, z - 45, z + 45), 1700);
    sculpt_rod(m, girder, AT(395, 1820, 0), AT(0, 2750, 0), 50, 36, 4);
    m->is_symmetric = false;
    sculpt_box(m, girder, RECT(720, -350, 350, -380, -300), 90);
    sculpt_rod(m, girder, AT(-360, 810, -340), AT(360, 1680, -340), 34, 34, 4);
    sculpt_box(m, girder, RECT(1700, -450, 450, -390, 390), 120);
    sculpt_box(m, PLAIN(WHITE), RECT(1820, -1500, 2400, -80, 80), 130);
    sculpt_rod(m, PLAIN(SLATE), AT(0, 2740, 0), AT(2300, 1950, 0), 14, 14, 3);
    sculpt_rod(m, PLAIN(SLATE), AT(0, 2740, 0), AT(-1400, 1950, 0), 14, 14, 3);
    sculpt_rod(m, PLAIN(RUBBER), AT(-1150, 1820, 0), AT(-1150, 1300, 0), 10, 10, 3);
    sculpt_box(m, PAINT(100), RECT(1060, -1270, -1030, -300, 300), 240);
}

static void add_container(sculpt_model_t *m, finish_t finish, int32_t left, int32_t y)
{
    finish_t groove = finish;
    groove.colour =
        finish.material == MATERIAL_PLAIN ? colour_shade(finish.colour, PERCENT(72)) : PERCENT(72);
    sculpt_box(m, finish, RECT(y, left, left + 250, -390, 390), 255);
    for (int32_t i = 0; i < 4; i++) {
        sculpt_panel(m, groove, AT(left + 30 + 56 * i, y + 20, -390), 22, 215);
        sculpt_side_panel(m, groove, AT(left, y + 20, -340 + 190 * i), 100, 215);
    }
}

void model_containers(sculpt_model_t *m)
{
    add_container(m, PAINT(100), -255, 0);
    add_container(m, PLAIN(0x2A68B8), 5, 0);
    add_container(m, PLAIN(0xD8DCD8), -255, 255);
    add_container(m, PAINT(84), 5, 255);
    add_container(m, PLAIN(0xC8461E), 5, 510);
}

void model_grandstand(sculpt_model_t *m)
{
    static const colour_t shirts[] = {RED, YELLOW, WHITE, BLUE, PINK, GREEN, ORANGE};
    static const colour_t skins[] = {0xF4C8A0, 0xC88C5C, 0x7A4A2C};
    sculpt_box(m, PLAIN(WHITE), RECT(0, -450, -420, -400, 400), 130);
    sculpt_side_panel(m, PAINT(100), AT(-450, 25, -360), 720, 80);
    for (int32_t row = 0; row < 5; row++) {
        const int32_t x = -420 + 170 * row;
        const int32_t y = 110 + 100 * row;
        sculpt_box(m, PLAIN(STEEL), RECT(0, x, x + 170, -400, 400), y);
        for (int32_t z = -330; z < 400; z += 190) {
            const int32_t seat = x + sculpt_random(m, 15, 85);
            const finish_t shirt = PLAIN(shirts[sculpt_random(m, 0, 6)]);
            const finish_t skin = PLAIN(skins[sculpt_random(m, 0, 2)]);
            sculpt_panel(m, shirt, AT(seat, y, z), 58, 74);
            sculpt_disc(m, skin, AT(seat + 29, y + 92, z), 18, 20, 6);
            /* Each is flat, and on a stunt track is seen from behind as well. */
            m->turn = TURN / 2;
            sculpt_panel(m, shirt, AT(-seat - 58, y, -z), 58, 74);
            sculpt_disc(m, skin, AT(-seat - 29, y + 92, -z), 18, 20, 4);
            m->turn = 0;
        }
    }
    sculpt_box(m, PLAIN(SLATE), RECT(0, 430, 460, -400, 400), 860);
    sculpt_taper(m, PLAIN(RED), RECT(860, -480, 460, -400, 0), RECT(960, 100, 460, -400, 0));
    sculpt_taper(m, PLAIN(WHITE), RECT(860, -480, 460, 0, 400), RECT(960, 100, 460, 0, 400));
}
