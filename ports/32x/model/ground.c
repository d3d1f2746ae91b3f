/* The sky and the ground, as spans that cover each pixel once. */
#include "ports/32x/model/painter.h"

/* Further off than these, a marking would only flicker. */
enum { DASH_RANGE = 120 * METRE, BAND_RANGE = 176 * METRE };

/* One line, painted from left to right. */
typedef struct {
    mars_painter_t *painter;
    int32_t line, x;
    int32_t limit; /* in fine pixels: what is painted now stops here */
    uint32_t bank;
} pen_line_t;

void mars_paint_sky(mars_painter_t *painter)
{
    for (int32_t line = 0; line < min32(painter->lens.top_line, CONSOLE_HEIGHT); line++) {
        /* Between two colours comes a chequer of both. */
        const uint32_t half_steps =
            (uint32_t)min32((painter->lens.horizon_line - line) >> 2, 2 * (SKY_STEPS - 1));
        const uint32_t lower = COLOUR_SKY + half_steps / 2;
        const uint32_t upper = lower + half_steps % 2;
        mars_paint_span(painter, line, 0, CONSOLE_WIDTH,
                        line & 1 ? mars_pair(lower, upper) : mars_pair(upper, lower));
    }
}

static void paint_to(pen_line_t *pen, int32_t fine_x, uint32_t colour)
{
    const int32_t x = clamp32(min32(fine_x, pen->limit) + FINE / 2, 0, CONSOLE_WIDTH * FINE) >> 8;
    if (x > pen->x) {
        mars_paint_span(pen->painter, pen->line, pen->x, x,
                        mars_pair(pen->bank + colour, pen->bank + colour));
        pen->x = x;
    }
}

static void paint_marking(pen_line_t *pen, int32_t middle, int32_t half_width, uint32_t surface)
{
    paint_to(pen, middle - half_width, surface);
    paint_to(pen, middle + half_width, GROUND_LINE);
}

static void paint_road(pen_line_t *pen, const rung_t rung, int32_t road, length_t z)
{
    const int32_t scale = rung[RUNG_SCALE];
    const int32_t x = rung[RUNG_X + road];
    const int32_t half = rung[RUNG_HALF_WIDTH + road];
    const int32_t kerb = fixed_mul(KERB_WIDTH, scale);
    const int32_t verge = kerb + fixed_mul(SHOULDER_WIDTH, scale);
    const length_t phase = (z + pen->painter->scene->stripe_phase) & (STRIPE_PERIOD - 1);
    const bool is_dark = z < BAND_RANGE && phase < STRIPE_PERIOD / 2;
    const uint32_t surface = GROUND_ROAD + is_dark;
    const uint32_t kerb_colour =
        z >= DASH_RANGE || (phase & (STRIPE_PERIOD / 4)) == 0 ? GROUND_KERB : GROUND_LINE;
    if (half <= 0)
        return;
    paint_to(pen, x - half - verge, GROUND_LAND + is_dark);
    paint_to(pen, x - half - kerb, GROUND_SHOULDER);
    paint_to(pen, x - half, kerb_colour);
    if (z < DASH_RANGE) {
        const int32_t line = max32(FINE / 2, fixed_mul(LINE_HALF_WIDTH, scale));
        const int32_t edge = half - fixed_mul(EDGE_LINE_INSET, scale);
        const int32_t third = fixed_scale(half, ONE / 3);
        paint_marking(pen, x - edge, line, surface);
        for (int32_t side = -1; side <= 1 && phase < STRIPE_PERIOD * 3 / 8; side += 2)
            paint_marking(pen, x + toward(side, third), line, surface);
        paint_marking(pen, x + edge, line, surface);
    }
    paint_to(pen, x + half, surface);
    paint_to(pen, x + half + kerb, kerb_colour);
    paint_to(pen, x + half + verge, GROUND_SHOULDER);
}

static void paint_line(mars_painter_t *painter, int32_t line, const rung_t rung)
{
    const lens_t *lens = &painter->lens;
    const int32_t left_shore = lens->has_water[0] ? rung[RUNG_SHORE] : -OFF_SCREEN;
    const int32_t right_shore = lens->has_water[1] ? rung[RUNG_SHORE + 1] : OFF_SCREEN;
    const ratio_t *presence = painter->scene->presence;
    const length_t z = lens_depth(lens, rung[RUNG_SCALE]);
    const length_t phase = (z + painter->scene->stripe_phase) & (STRIPE_PERIOD - 1);
    const uint32_t land = GROUND_LAND + (z < BAND_RANGE && phase < STRIPE_PERIOD / 2);
    const uint32_t sea =
        z < BAND_RANGE && phase < STRIPE_PERIOD / 16 ? GROUND_SHALLOWS : GROUND_WATER;
    const int32_t foam = fixed_mul(FOAM_WIDTH, rung[RUNG_SCALE]);
    const int32_t shallows = fixed_scale(SHALLOWS_WIDTH, rung[RUNG_SCALE]);
    pen_line_t pen = {painter, line, .limit = OFF_SCREEN, .bank = mars_ground_bank(painter, z, 0)};
    paint_to(&pen, left_shore - shallows, sea);
    paint_to(&pen, left_shore - foam, GROUND_SHALLOWS);
    paint_to(&pen, left_shore, GROUND_LINE);
    if (lens->has_fork) {
        pen.limit = min32((rung[RUNG_X] + rung[RUNG_X + 1]) / 2, right_shore);
        if (presence[0] > 0)
            paint_road(&pen, rung, 0, z);
        paint_to(&pen, OFF_SCREEN, land);
        pen.limit = OFF_SCREEN;
        pen.bank = mars_ground_bank(painter, z, 1);
    }
    if (presence[1] > 0)
        paint_road(&pen, rung, lens->has_fork, z);
    paint_to(&pen, right_shore, land);
    paint_to(&pen, right_shore + foam, GROUND_LINE);
    paint_to(&pen, right_shore + shallows, GROUND_SHALLOWS);
    paint_to(&pen, OFF_SCREEN, sea);
}

void mars_paint_ground(mars_painter_t *painter)
{
    const int32_t top = min32(painter->lens.top_line, CONSOLE_HEIGHT);
    lens_survey(&painter->lens, &painter->rungs[top], top, CONSOLE_HEIGHT - top, 0);
    for (int32_t line = top; line < CONSOLE_HEIGHT; line++)
        paint_line(painter, line, painter->rungs[line]);
    painter->tally.ground_lines = CONSOLE_HEIGHT - top;
}
