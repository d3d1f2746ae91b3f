/* Structures that reach over the road. Their legs stand ART_SPAN_METRES from the middle. */
#include "engine/art/studio/models.h"

enum { LEG_X = ART_SPAN_METRES * 100, BANNER_Y = 680, BANNER_HEIGHT = 230, BANNER_Z = -60 };

/* Just the legs: with the beam, a Mega-CD would spend tiles on what the banner hides. */
void model_gantry(sculpt_model_t *m)
{
    m->is_symmetric = true;
    for (int32_t band = 0; band < 5; band++)
        sculpt_box(m, PLAIN(band % 2 != 0 ? WHITE : RED),
                   RECT(196 * band, LEG_X - 50, LEG_X + 50, -50, 50), 196);
    sculpt_rod(m, PLAIN(STEEL), AT(LEG_X, 980, 0), AT(LEG_X, 1230, 0), 7, 7, 4);
    sculpt_sheet(m, PLAIN(YELLOW),
                 POINTS({LEG_X, 1230, 0}, {LEG_X + 220, 1170, 0}, {LEG_X, 1110, 0}));
}

static void add_banner_face(sculpt_model_t *m, colour_t colour, colour_t ink, const char *text,
                            int32_t chequers, int32_t z)
{
    enum { HALF_WIDTH = LEG_X - 70, SQUARE = BANNER_HEIGHT / 3 };
    m->is_symmetric = false;
    sculpt_panel(m, GLOW(colour), AT(-HALF_WIDTH, BANNER_Y, z), 2 * HALF_WIDTH, 3 * SQUARE);
    sculpt_lettering(m, GLOW(ink), AT(0, BANNER_Y + 50, z), 130, text);
    m->is_symmetric = true;
    for (int32_t i = 0; i < 3 * chequers; i++)
        sculpt_panel(m, GLOW(i % 2 != 0 ? WHITE : BLACK),
                     AT(HALF_WIDTH - SQUARE * (i / 3 + 1), BANNER_Y + SQUARE * (i % 3), z), SQUARE,
                     SQUARE);
}

static void add_banner(sculpt_model_t *m, colour_t colour, colour_t ink, const char *text,
                       int32_t chequers)
{
    add_banner_face(m, colour, ink, text, chequers, BANNER_Z);
    sculpt_box(m, PLAIN(STEEL), RECT(BANNER_Y - 30, 0, LEG_X - 50, -40, 40), BANNER_HEIGHT + 60);
    /* The back, for films, is flat on the beam: a console's sprite is sized by the mesh's depth. */
    m->turn = TURN / 2;
    add_banner_face(m, colour, ink, text, chequers, -40);
}

void model_start_banner(sculpt_model_t *m)
{
    add_banner(m, RED, WHITE, "START", 6);
}

void model_checkpoint_banner(sculpt_model_t *m)
{
    add_banner(m, BLUE, YELLOW, "CHECKPOINT", 2);
}

void model_goal_banner(sculpt_model_t *m)
{
    add_banner(m, YELLOW, RED, "GOAL", 7);
}

void model_gate(sculpt_model_t *m)
{
    const finish_t lacquer = PLAIN(0xF03A1E);
    m->is_symmetric = true;
    sculpt_lathe(m, PLAIN(BLACK), AT(LEG_X, 0, 0), 8, 0, RINGS({0, 64}, {110, 64}));
    sculpt_lathe(m, lacquer, AT(LEG_X, 110, 0), 8, 0, RINGS({0, 54}, {900, 46}));
    m->is_symmetric = false;
    sculpt_box(m, lacquer, RECT(740, -1220, 1220, -26, 26), 76);
    sculpt_box(m, PLAIN(YELLOW), RECT(816, -60, 60, -30, 30), 170);
    sculpt_taper(m, lacquer, RECT(980, -1260, 1260, -50, 50), RECT(1060, -1320, 1320, -50, 50));
    sculpt_taper(m, PLAIN(RUBBER), RECT(1060, -1360, 1360, -70, 70),
                 RECT(1120, -1460, 1460, -70, 70));
}

void model_overpass(sculpt_model_t *m)
{
    m->is_symmetric = true;
    for (int32_t x = LEG_X; x < 5000; x += 1900)
        sculpt_box(m, STONE(96), RECT(0, x - 80, x + 80, -200, 200), 680);
    m->is_symmetric = false;
    sculpt_box(m, STONE(110), RECT(680, -5200, 5200, -300, 300), 190);
    sculpt_panel(m, GLOW(WHITE), AT(-480, 640, -320), 960, 280);
    sculpt_panel(m, GLOW(GREEN), AT(-468, 652, -320), 936, 256);
    sculpt_lettering(m, GLOW(WHITE), AT(0, 730, -320), 96, "COAST RD");
}

void model_pylon(sculpt_model_t *m)
{
    enum { HEIGHT = 3400 };
    const finish_t girder = PLAIN(0xE8442A);
    m->is_symmetric = true;
    sculpt_taper(m, girder, RECT(0, LEG_X - 70, LEG_X + 90, -90, 90),
                 RECT(HEIGHT, LEG_X - 60, LEG_X + 40, -50, 50));
    for (int32_t z = -5200; z <= 5200; z += 1300) {
        if (z != 0)
            sculpt_rod(m, PLAIN(WHITE), AT(LEG_X, 2100 + abs32(z) / 5, 0), AT(LEG_X, 0, z), 9, 9,
                       3);
    }
    m->is_symmetric = false;
    for (int32_t y = 1200; y < HEIGHT; y += 950)
        sculpt_box(m, girder, RECT(y, 60 - LEG_X, LEG_X - 60, -40, 40), 170);
}
