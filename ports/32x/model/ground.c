/* The sky and the ground, as spans that cover each pixel once. */
#include "ports/32x/model/spans.h"

/* Further off than these, a marking would only flicker. */
enum { DASH_RANGE = 120 * METRE, BAND_RANGE = 176 * METRE };

enum { MOST_STOPS = 21 };

static void fill_sky(mars_painter_t *painter, int32_t line)
{
    /* Each step of the gradient is dithered into the next. */
    const uint32_t half_steps =
        (uint32_t)min32((painter->projector.horizon_line - line) >> 2, 2 * (SKY_STEPS - 1));
    const uint32_t lower = COLOUR_SKY + half_steps / 2;
    const uint32_t upper = lower + half_steps % 2;
    mars_await_fill(painter->vdp);
    mars_fill(painter->vdp, mars_first_word(line), CONSOLE_WIDTH / 2,
              line & 1 ? mars_pair(lower, upper) : mars_pair(upper, lower));
}

/* Paints the stops up to `end`, going no further than `limit` in fine pixels. */
static inline void paint_stops(mars_painter_t *painter, mars_ground_blit_t *blit,
                               const mars_stop_t *end, int32_t limit)
{
    blit->end = end;
    blit->limit = clamp32(limit, 0, CONSOLE_WIDTH * FINE);
    mars_blit_ground(blit, painter->vdp, &painter->stats.blitted);
}

static mars_stop_t *add_marking(mars_stop_t *stop, int32_t middle, int32_t half_width,
                                uint32_t surface)
{
    *stop++ = (mars_stop_t){middle - half_width, surface};
    *stop++ = (mars_stop_t){middle + half_width, GROUND_LINE};
    return stop;
}

/* A length's fine pixels. Neither is negative, and the length is under 2 m. */
static int32_t span_of(length_t length, int32_t scale)
{
    _Static_assert(4 * METRE == 1 << 16, "an SH-2 shifts by 16 in one step");
    return (int32_t)((uint32_t)(4 * length) * (uint32_t)scale >> 16);
}

static mars_stop_t *add_road(mars_stop_t *stop, const road_scanline_t scanline, int32_t road,
                             length_t z, length_t phase)
{
    const int32_t scale = max32(scanline[SCANLINE_SCALE], 0);
    const int32_t x = scanline[SCANLINE_X + road];
    const int32_t half = scanline[SCANLINE_HALF_WIDTH + road];
    const int32_t kerb = span_of(KERB_WIDTH, scale);
    const int32_t verge = kerb + span_of(SHOULDER_WIDTH, scale);
    const bool is_dark = z < BAND_RANGE && phase < STRIPE_PERIOD / 2;
    const uint32_t surface = GROUND_ROAD + is_dark;
    const uint32_t kerb_colour =
        z >= DASH_RANGE || (phase & (STRIPE_PERIOD / 4)) == 0 ? GROUND_KERB : GROUND_LINE;
    if (half <= 0)
        return stop;
    *stop++ = (mars_stop_t){x - half - verge, GROUND_LAND + is_dark};
    *stop++ = (mars_stop_t){x - half - kerb, GROUND_SHOULDER};
    *stop++ = (mars_stop_t){x - half, kerb_colour};
    if (z < DASH_RANGE) {
        const int32_t line = max32(FINE / 2, span_of(LINE_HALF_WIDTH, scale));
        const int32_t edge = half - span_of(EDGE_LINE_INSET, scale);
        stop = add_marking(stop, x - edge, line, surface);
        if (phase < STRIPE_PERIOD * 3 / 8) {
            const int32_t third = fixed_scale(half, ONE / 3);
            stop =
                add_marking(add_marking(stop, x - third, line, surface), x + third, line, surface);
        }
        stop = add_marking(stop, x + edge, line, surface);
    }
    *stop++ = (mars_stop_t){x + half, surface};
    *stop++ = (mars_stop_t){x + half + kerb, kerb_colour};
    *stop++ = (mars_stop_t){x + half + verge, GROUND_SHOULDER};
    return stop;
}

/* The bank of a distance, given that of the line before. */
static int32_t bank_at(length_t z, int32_t bank)
{
    while (bank + 1 < GROUND_BANKS && z >= mars_bank_ends[bank])
        bank++;
    while (bank > 0 && z < mars_bank_ends[bank - 1])
        bank--;
    return bank;
}

static void paint_line(mars_painter_t *painter, int32_t line, const road_scanline_t scanline,
                       int32_t *bank)
{
    const projector_t *projector = &painter->projector;
    const int32_t right_shore = projector->has_water[1] ? scanline[SCANLINE_SHORE + 1] : OFF_SCREEN;
    const ratio_t *presence = painter->scene->presence;
    const int32_t scale = max32(scanline[SCANLINE_SCALE], 0);
    const length_t z = projector_depth(projector, scale);
    const length_t phase = (z + painter->scene->stripe_phase) & (STRIPE_PERIOD - 1);
    const uint32_t land = GROUND_LAND + (z < BAND_RANGE && phase < STRIPE_PERIOD / 2);
    const uint32_t sea =
        z < BAND_RANGE && phase < STRIPE_PERIOD / 16 ? GROUND_SHALLOWS : GROUND_WATER;
    const int32_t foam = span_of(FOAM_WIDTH, scale);
    const int32_t shallows = SHALLOWS_WIDTH / METRE * scale;
    mars_stop_t stops[MOST_STOPS];
    mars_stop_t *stop = stops;
    *bank = bank_at(z, *bank);
    mars_ground_blit_t blit;
    blit.stops = stops;
    blit.origin = 2 * mars_first_word(line);
    blit.bank =
        (uint32_t)(COLOUR_GROUND + (projector->has_fork ? *bank & ~1 : *bank) * GROUND_COLOURS);
    blit.x = 0;
    if (projector->has_water[0]) {
        *stop++ = (mars_stop_t){scanline[SCANLINE_SHORE] - shallows, sea};
        *stop++ = (mars_stop_t){scanline[SCANLINE_SHORE] - foam, GROUND_SHALLOWS};
        *stop++ = (mars_stop_t){scanline[SCANLINE_SHORE], GROUND_LINE};
    }
    if (projector->has_fork) {
        if (stop > stops)
            paint_stops(painter, &blit, stop, OFF_SCREEN);
        stop = presence[0] > 0 ? add_road(stops, scanline, 0, z, phase) : stops;
        *stop++ = (mars_stop_t){OFF_SCREEN, land};
        paint_stops(painter, &blit, stop,
                    min32((scanline[SCANLINE_X] + scanline[SCANLINE_X + 1]) / 2, right_shore));
        blit.bank += GROUND_COLOURS;
        stop = stops;
    }
    if (presence[1] > 0)
        stop = add_road(stop, scanline, projector->has_fork, z, phase);
    *stop++ = (mars_stop_t){right_shore, land};
    if (projector->has_water[1]) {
        *stop++ = (mars_stop_t){right_shore + foam, GROUND_LINE};
        *stop++ = (mars_stop_t){right_shore + shallows, GROUND_SHALLOWS};
        *stop++ = (mars_stop_t){OFF_SCREEN, sea};
    }
    paint_stops(painter, &blit, stop, OFF_SCREEN);
}

void mars_fill_ground_and_sky(mars_painter_t *painter)
{
    const int32_t top = min32(painter->projector.top_line, CONSOLE_HEIGHT);
    const int32_t ground_lines = max32(occlusion_floor_line(&painter->occluders) - top, 0);
    int32_t bank = 0;
    road_scanline_t scanlines[CONSOLE_HEIGHT];
    projector_scan_ground(&painter->projector, scanlines, top, CONSOLE_HEIGHT - top, 0);
    /* The chip fills a line of sky in about the time that it takes to work out one of ground. */
    for (int32_t i = 0; i < max32(top, ground_lines); i++) {
        if (i < top)
            fill_sky(painter, i);
        if (i < ground_lines)
            paint_line(painter, top + i, scanlines[i], &bank);
    }
    MARS_COUNT(painter, ground_lines, ground_lines);
}
