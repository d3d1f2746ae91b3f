/* The other vehicles on the road. */
#include "engine/art/studio/coachwork.h"

void model_saloon(model_t *m)
{
    coach_body(m, PAINT(100),
               LIST(rib_t, {-228, 88, 36, 80, 92}, {-140, 94, 24, 82, 96}, {100, 94, 24, 80, 94},
                    {228, 86, 30, 66, 78}));
    coach_axle(m, -138, 96, 33, 24);
    coach_axle(m, 142, 96, 33, 24);
    coach_cabin(m, DECK(92, 0, 82, -150, 95), DECK(144, 0, 64, -100, 35));
    coach_tail_lights(m, AT(36, 64, -228), 36, 15);
    coach_bumper(m, STEEL, -228, 40, 92);
}

void model_hatch(model_t *m)
{
    coach_body(m, PAINT(100),
               LIST(rib_t, {-188, 84, 32, 82, 92}, {-120, 87, 22, 82, 92}, {90, 87, 22, 80, 92},
                    {188, 80, 28, 62, 74}));
    coach_axle(m, -120, 89, 30, 22);
    coach_axle(m, 118, 89, 30, 22);
    coach_cabin(m, DECK(90, 0, 77, -184, 90), DECK(146, 0, 62, -150, 30));
    sculpt_box(m, PLAIN(RUBBER), DECK(144, -62, 62, -166, -148), 4);
    coach_tail_lights(m, AT(46, 60, -188), 22, 21);
    coach_bumper(m, RUBBER, -188, 34, 86);
}

void model_pickup(model_t *m)
{
    coach_body(
        m, PAINT(100),
        LIST(rib_t, {-248, 96, 50, 108, 114}, {110, 98, 40, 104, 114}, {248, 92, 44, 92, 104}));
    coach_axle(m, -145, 102, 42, 30);
    coach_axle(m, 160, 102, 42, 30);
    coach_cabin(m, DECK(112, 0, 88, -30, 130), DECK(176, 0, 74, -20, 80));
    sculpt_box(m, PLAIN(RUBBER), DECK(114, -64, 64, -236, -40), 1);
    sculpt_box(m, PLAIN(0xC89450), DECK(114, -60, 6, -190, -110), 44);
    sculpt_lathe(m, PLAIN(TEAL), AT(38, 114, -160), 8, 0, LIST(ring_t, {0, 26}, {56, 26}));
    sculpt_panel(m, PLAIN(WHITE), AT(-56, 88, -248), 112, 14);
    coach_tail_lights(m, AT(64, 74, -248), 16, 30);
    coach_bumper(m, STEEL, -248, 46, 98);
}

void model_van(model_t *m)
{
    coach_body(m, PAINT(100),
               LIST(rib_t, {-248, 100, 36, 190, 214}, {130, 102, 30, 190, 214},
                    {200, 100, 32, 108, 122}, {248, 94, 36, 88, 100}));
    coach_axle(m, -150, 104, 36, 26);
    coach_axle(m, 160, 104, 36, 26);
    sculpt_panel(m, PLAIN(WHITE), AT(-100, 104, -248), 200, 16);
    m->is_symmetric = true;
    sculpt_panel(m, PLAIN(GLASS), AT(7, 132, -248), 72, 54);
    sculpt_side_panel(m, PLAIN(GLASS), AT(-103, 130, 20), 100, 54);
    sculpt_side_panel(m, PLAIN(WHITE), AT(-103, 104, -244), 400, 16);
    m->is_symmetric = false;
    sculpt_panel(m, PLAIN(RUBBER), AT(-1, 70, -248), 2, 130);
    coach_tail_lights(m, AT(68, 62, -248), 16, 34);
    coach_bumper(m, RUBBER, -248, 36, 102);
}

void model_truck(model_t *m)
{
    sculpt_box(m, PLAIN(BLACK), DECK(56, -80, 80, -470, 440), 56);
    coach_axle(m, -380, 126, 52, 58);
    coach_axle(m, -265, 126, 52, 58);
    coach_axle(m, 370, 124, 52, 34);
    sculpt_box(m, PLAIN(WHITE), DECK(112, -128, 128, -478, 250), 262);
    sculpt_box(m, PAINT(100), DECK(70, -122, 122, 275, 478), 130);
    coach_cabin(m, DECK(200, 0, 122, 275, 478), DECK(300, 0, 114, 275, 455));
    sculpt_panel(m, PAINT(100), AT(-128, 196, -478), 256, 92);
    /* It reads the same when a console mirrors the truck. */
    sculpt_lettering(m, PLAIN(WHITE), AT(0, 220, -478), 52, "TOOT");
    sculpt_panel(m, PLAIN(SLATE), AT(-2, 116, -478), 4, 80);
    sculpt_panel(m, PLAIN(SLATE), AT(-2, 288, -478), 4, 82);
    m->is_symmetric = true;
    sculpt_side_panel(m, PAINT(100), AT(-128, 196, -478), 728, 92);
    sculpt_panel(m, GLOW(ORANGE), AT(102, 356, -478), 16, 9);
    sculpt_box(m, PLAIN(RUBBER), DECK(22, 68, 126, -446, -442), 70);
    m->is_symmetric = false;
    sculpt_box(m, PLAIN(SLATE), DECK(78, -126, 126, -478, -460), 34);
    coach_tail_lights(m, AT(72, 84, -478), 36, 22);
    coach_bumper(m, YELLOW, -478, 68, 118);
}
