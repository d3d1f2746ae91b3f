/* What the steps of mars_draw share. */
#ifndef PORTS_32X_MODEL_PAINTER_H
#define PORTS_32X_MODEL_PAINTER_H

#include "engine/art/order.h"
#include "ports/32x/model/cover.h"
#include "ports/32x/model/vdp.h"
#include "ports/common/model/flat.h"

enum { LINE_WORDS = CONSOLE_WIDTH / 2, MARS_SPRITES = 128 };

/* The ground's colours. Each pair is a band and the darker one that follows it. */
enum {
    GROUND_LAND,
    GROUND_ROAD = 2,
    GROUND_LINE = 4,
    GROUND_KERB,
    GROUND_SHOULDER,
    GROUND_WATER,
    GROUND_SHALLOWS,
    GROUND_COLOURS
};

enum {
    GROUND_BANKS = 8,
    SKY_STEPS = 14,
    SKY_STEP_LINES = 8,
    SKY_STEP_ELEVATION = ONE * SKY_STEP_LINES / 242,
    SKY_SHADES = SKY_INK_WINDOW - SKY_INK_SHADE,
    GUEST_THEMES = 2
};

/* The palette. An object's ink is its own index, and the hazy copies follow. */
enum {
    COLOUR_LAMP_ON = INK_COUNT,
    COLOUR_HAZY_LIT,
    COLOUR_HAZY_THEMED = COLOUR_HAZY_LIT + INK_GLOWING - INK_LIT,
    COLOUR_GUESTS = COLOUR_HAZY_THEMED + THEMED_INKS, /* foliage and stone of the stages ahead */
    COLOUR_GROUND = COLOUR_GUESTS + GUEST_THEMES * THEMED_INKS,
    COLOUR_SKY = COLOUR_GROUND + GROUND_BANKS * GROUND_COLOURS,
    COLOUR_SKYLINES = COLOUR_SKY + SKY_STEPS, /* far, far and hazy, near, near and hazy */
    COLOUR_CLOUD = COLOUR_SKYLINES + 4 * SKY_SHADES,
    COLOUR_SUN = COLOUR_CLOUD + 2,
    COLOUR_FAR_WINDOW = COLOUR_SUN + 2,
    COLOUR_HUD,
};

_Static_assert(MARS_COLOURS - COLOUR_HUD >= 15,
               "the HUD has seven pairs of colours and an outline");

/* How much the drawing code has done, which is what its cost is worked out from. */
typedef struct {
    int32_t ground_lines, spans;
    int32_t figures, runs, texels, cartridge_bytes;
    int32_t cover_tests; /* of a figure or a run, against one cover */
    int32_t polygons, vertices;
} mars_tally_t;

/* A sprite on the screen. */
typedef struct {
    figure_t figure;
    int32_t covers; /* how many are in front of it */
    bool shows, is_coarse;
} placing_t;

typedef struct {
    mars_vdp_t *vdp;
    const scene_t *scene;
    lens_t lens;
    uint16_t palette[MARS_COLOURS]; /* the chip's can change only as the buffers swap */
    const theme_t *guests[GUEST_THEMES];
    rung_t rungs[CONSOLE_HEIGHT];
    placing_t placings[MARS_SPRITES]; /* from front to back */
    cover_list_t covers;
    int32_t hud_colours;
    mars_tally_t tally;
#ifndef WITHOUT_STUNTS
    int32_t next_colour;
    flat_order_t facet_order;
    face_order_t mesh_order;
#endif
} mars_painter_t;

/* Tables from inks to colours, for the pixels of a square of four: two make a blend, and a table of
 * zeros a mesh. */
typedef struct {
    const uint8_t *tables[2][2];
} weave_t;

void mars_mix_palette(mars_painter_t *painter);

/* The first of the ground's colours at a distance. With a fork in view, each road has half of the
 * banks. */
uint8_t mars_ground_bank(const mars_painter_t *painter, length_t z, int32_t road);

/* Fills from `left` up to `right`, both on the screen. `pair` is the colours of an even and an odd
 * pixel. */
void mars_paint_span(mars_painter_t *painter, int32_t line, int32_t left, int32_t right,
                     uint16_t pair);

/* Draws a figure's lines from `first_line` up to `end_line`. */
void mars_paint_figure(mars_painter_t *painter, const figure_t *figure, const weave_t *weave,
                       const screen_t *screen, int32_t first_line, int32_t end_line);

void mars_place_objects(mars_painter_t *painter);

/* In the order that they then run, which is from back to front. */
void mars_paint_sky(mars_painter_t *painter);
void mars_paint_backdrop(mars_painter_t *painter);
void mars_paint_ground(mars_painter_t *painter);
void mars_paint_objects(mars_painter_t *painter);
void mars_paint_hud(mars_painter_t *painter);

/* On a stunt track, this takes the place of all but the HUD. */
void mars_paint_vista(mars_painter_t *painter);

/* The sprite that is so many from the front. */
void mars_paint_object(mars_painter_t *painter, int32_t rank);

static inline uint16_t mars_pair(uint32_t even, uint32_t odd)
{
    return (uint16_t)(even << 8 | odd);
}

#endif
