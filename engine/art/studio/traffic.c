/* The other vehicles on the road. */
#include "engine/art/studio/vehicle_parts.h"

void model_saloon(sculpt_model_t *m)
{
    vehicle_add_body(m, PAINT(100),
                     LIST(rib_t, {-228, 88, 36, 80, 92}, {-140, 94, 24, 82, 96},
                          {100, 94, 24, 80, 94}, {228, 86, 30, 66, 78}));
    vehicle_add_axle(m, -138, 96, 33, 24);
    vehicle_add_axle(m, 142, 96, 33, 24);
    vehicle_add_cabin(m, RECT(92, 0, 82, -150, 95), RECT(144, 0, 64, -100, 35));
    vehicle_add_tail_lights(m, AT(36, 64, -228), 36, 15);
    vehicle_add_bumper(m, STEEL, -228, 40, 92);
    vehicle_add_front(m, AT(76, 52, 228), 14);
}

void model_hatch(sculpt_model_t *m)
{
    vehicle_add_body(m, PAINT(100),
                     LIST(rib_t, {-188, 84, 32, 82, 92}, {-120, 87, 22, 82, 92},
                          {90, 87, 22, 80, 92}, {188, 80, 28, 62, 74}));
    vehicle_add_axle(m, -120, 89, 30, 22);
    vehicle_add_axle(m, 118, 89, 30, 22);
    vehicle_add_cabin(m, RECT(90, 0, 77, -184, 90), RECT(146, 0, 62, -150, 30));
    sculpt_box(m, PLAIN(RUBBER), RECT(144, -62, 62, -166, -148), 4);
    vehicle_add_tail_lights(m, AT(46, 60, -188), 22, 21);
    vehicle_add_bumper(m, RUBBER, -188, 34, 86);
    vehicle_add_front(m, AT(70, 48, 188), 14);
}

void model_pickup(sculpt_model_t *m)
{
    vehicle_add_body(
        m, PAINT(100),
        LIST(rib_t, {-248, 96, 50, 108, 114}, {110, 98, 40, 104, 114}, {248, 92, 44, 92, 104}));
    vehicle_add_axle(m, -145, 102, 42, 30);
    vehicle_add_axle(m, 160, 102, 42, 30);
    vehicle_add_cabin(m, RECT(112, 0, 88, -30, 130), RECT(176, 0, 74, -20, 80));
    sculpt_box(m, PLAIN(RUBBER), RECT(114, -64, 64, -236, -40), 1);
    sculpt_box(m, PLAIN(0xC89450), RECT(114, -60, 6, -190, -110), 44);
    sculpt_lathe(m, PLAIN(TEAL), AT(38, 114, -160), 8, 0, RINGS({0, 26}, {56, 26}));
    sculpt_panel(m, PLAIN(WHITE), AT(-56, 88, -248), 112, 14);
    vehicle_add_tail_lights(m, AT(64, 74, -248), 16, 30);
    vehicle_add_bumper(m, STEEL, -248, 46, 98);
    vehicle_add_front(m, AT(82, 70, 248), 20);
}

void model_van(sculpt_model_t *m)
{
    vehicle_add_body(m, PAINT(100),
                     LIST(rib_t, {-248, 100, 36, 190, 214}, {130, 102, 30, 190, 214},
                          {200, 100, 32, 108, 122}, {248, 94, 36, 88, 100}));
    vehicle_add_axle(m, -150, 104, 36, 26);
    vehicle_add_axle(m, 160, 104, 36, 26);
    sculpt_panel(m, PLAIN(WHITE), AT(-100, 104, -248), 200, 16);
    m->is_symmetric = true;
    sculpt_panel(m, PLAIN(GLASS), AT(7, 132, -248), 72, 54);
    sculpt_side_panel(m, PLAIN(GLASS), AT(-103, 130, 20), 100, 54);
    sculpt_side_panel(m, PLAIN(WHITE), AT(-103, 104, -244), 400, 16);
    m->is_symmetric = false;
    sculpt_panel(m, PLAIN(RUBBER), AT(-1, 70, -248), 2, 130);
    vehicle_add_tail_lights(m, AT(68, 62, -248), 16, 34);
    vehicle_add_bumper(m, RUBBER, -248, 36, 102);
    vehicle_add_front(m, AT(84, 64, 248), 20);
}

void model_truck(sculpt_model_t *m)
{
    sculpt_box(m, PLAIN(BLACK), RECT(56, -80, 80, -470, 440), 56);
    vehicle_add_axle(m, -380, 126, 52, 58);
    vehicle_add_axle(m, -265, 126, 52, 58);
    vehicle_add_axle(m, 370, 124, 52, 34);
    sculpt_box(m, PLAIN(WHITE), RECT(112, -128, 128, -478, 250), 262);
    sculpt_box(m, PAINT(100), RECT(70, -122, 122, 275, 478), 130);
    vehicle_add_cabin(m, RECT(200, 0, 122, 275, 478), RECT(300, 0, 114, 275, 455));
    sculpt_panel(m, PAINT(100), AT(-128, 196, -478), 256, 92);
    /* It reads the same when a console mirrors the truck. */
    sculpt_lettering(m, PLAIN(WHITE), AT(0, 220, -478), 52, "TOOT");
    sculpt_panel(m, PLAIN(SLATE), AT(-2, 116, -478), 4, 80);
    sculpt_panel(m, PLAIN(SLATE), AT(-2, 288, -478), 4, 82);
    m->is_symmetric = true;
    sculpt_side_panel(m, PAINT(100), AT(-128, 196, -478), 728, 92);
    sculpt_panel(m, GLOW(ORANGE), AT(102, 356, -478), 16, 9);
    sculpt_box(m, PLAIN(RUBBER), RECT(22, 68, 126, -446, -442), 70);
    m->is_symmetric = false;
    sculpt_box(m, PLAIN(SLATE), RECT(78, -126, 126, -478, -460), 34);
    vehicle_add_tail_lights(m, AT(72, 84, -478), 36, 22);
    vehicle_add_bumper(m, YELLOW, -478, 68, 118);
    vehicle_add_front(m, AT(108, 100, 478), 30);
}
