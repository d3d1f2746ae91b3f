/* Stone, natural and carved, in the colour of the stage. */
#include "engine/art/studio/models.h"

void model_rock(sculpt_model_t *m)
{
    sculpt_lathe(m, STONE(104), AT(-20, 0, 0), 6, 22, RINGS({0, 160}, {110, 150}, {210, 70}));
    sculpt_lathe(m, STONE(88), AT(140, 0, -70), 5, 22, RINGS({0, 85}, {60, 75}, {100, 30}));
}

/* Layers of alternating shade, each ring to the next. */
static void add_strata(sculpt_model_t *m, vector_t base, int32_t roughness,
                       const lathe_ring_t rings[], int32_t count)
{
    static const int32_t shades[] = {88, 104, 82, 112, 96};
    for (int32_t i = 0; i + 1 < count; i++)
        sculpt_lathe(m, STONE(shades[i % 5]), base, 7, roughness, &rings[i], 2);
}

void model_spire(sculpt_model_t *m)
{
    add_strata(m, AT(0, 0, 0), 12,
               RINGS({0, 330}, {260, 200}, {760, 160}, {900, 120}, {1180, 190}, {1330, 130}));
}

void model_cliff(sculpt_model_t *m)
{
    add_strata(m, AT(0, 0, 0), 11,
               RINGS({0, 740}, {330, 600}, {800, 570}, {950, 500}, {1500, 480}, {1680, 380}));
}

void model_arch(sculpt_model_t *m)
{
    m->is_symmetric = true;
    add_strata(m, AT(1060, 0, 0), 10, RINGS({0, 280}, {280, 210}, {640, 220}, {800, 270}));
    sculpt_rod(m, STONE(104), AT(1090, 740, 0), AT(620, 1130, 0), 260, 210, 6);
    m->is_symmetric = false;
    sculpt_rod(m, STONE(94), AT(-740, 1100, 0), AT(0, 1230, 0), 225, 165, 6);
    sculpt_rod(m, STONE(110), AT(-60, 1230, 0), AT(740, 1100, 0), 175, 225, 6);
}

void model_crystal(sculpt_model_t *m)
{
    static const vector_t tips[] = {
        {10, 520, 0}, {-170, 320, -30}, {170, 290, -50}, {30, 240, 170}};
    for (int32_t i = 0; i < (int32_t)COUNT_OF(tips); i++) {
        const vector_t tip = tips[i];
        const vector_t neck = vector_times(tip, 3, 4);
        const int32_t radius = tip.y / 7;
        sculpt_rod(m, TINTED(GLOWING_FOLIAGE, 90 - 8 * i), AT(tip.x / 5, 0, tip.z / 5), neck,
                   radius * 2 / 3, radius, 5);
        sculpt_rod(m, TINTED(GLOWING_FOLIAGE, 150), neck, tip, radius, 0, 5);
    }
}

void model_column(sculpt_model_t *m)
{
    sculpt_box(m, STONE(90), RECT(0, -95, 95, -95, 95), 60);
    sculpt_lathe(m, STONE(106), AT(0, 60, 0), 10, 0, RINGS({0, 70}, {520, 58}));
    sculpt_lathe(m, PLAIN(TEAL), AT(0, 580, 0), 10, 0, RINGS({0, 62}, {34, 62}));
    sculpt_lathe(m, PLAIN(TILE), AT(0, 614, 0), 10, 0, RINGS({0, 60}, {26, 60}));
    sculpt_lathe(m, STONE(100), AT(0, 640, 0), 10, 0, RINGS({0, 58}, {110, 110}));
    sculpt_box(m, STONE(110), RECT(750, -90, 90, -90, 90), 46);
}

void model_pyramid(sculpt_model_t *m)
{
    enum { COURSES = 7, HALF_BASE = 2100, COURSE_HEIGHT = 400 };
    m->turn = DEGREES(-28);
    for (int32_t i = 0; i < COURSES; i++) {
        const int32_t low = HALF_BASE * (COURSES - i) / COURSES;
        const int32_t high = HALF_BASE * (COURSES - i - 1) / COURSES;
        sculpt_taper(m, i == COURSES - 1 ? PLAIN(YELLOW) : STONE(92 + i % 2 * 9),
                     RECT(COURSE_HEIGHT * i, -low, low, -low, low),
                     RECT(COURSE_HEIGHT * (i + 1), -high, high, -high, high));
    }
}
