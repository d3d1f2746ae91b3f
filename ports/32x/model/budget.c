/* What a picture costs a 32X, in SH-2 cycles. docs/consoles.md says which figures are estimates. */
#include "ports/32x/model/mars.h"

enum {
    /* The bus, which the two SH-2s share. */
    WRITE_CYCLES = 5,
    FILL_START_CYCLES = 7 + 3 * 5, /* with its three registers */
    FILLED_WORD_CYCLES = 3,
    CARTRIDGE_BYTE_CYCLES = 4, /* a row that is drawn again comes from the cache */
};

/* PicoDrive allows for cache misses and the bus by running an SH-2 at four fifths of its clock. */
enum { CLOCKS_PER_FOUR_CYCLES = 5 };

/* Instruction cycles, fitted to how long the ROM's pictures take there; `make test-consoles` fails
 * if they drift. Only their sum is meaningful: one term may include work that correlates with it,
 * waits for fills and for the other SH-2 included. */
enum {
    TICK_CYCLES = 26000, /* mostly for its sound */
    CAR_TICK_CYCLES = 3100,
    FIXED_CYCLES = 50000,
    SLICE_CYCLES = 2200,
    FORKED_SLICE_CYCLES = 600,
    SPRITE_CYCLES = 1690,
    BACKDROP_CYCLES = 980,
    BITMAP_CYCLES = 440,
    OCCLUDER_TEST_CYCLES = 20,
    PALETTE_CYCLES = 34000,
    GROUND_LINE_CYCLES = 460,
    STOP_CYCLES = 30,
    SPAN_CYCLES = 40,
    WRITTEN_SPAN_CYCLES = 100,
    HUD_ITEM_CYCLES = 780,
    HUD_PART_CYCLES = 70,
    GLYPH_CYCLES = 140,
    GLYPH_WORD_CYCLES = 5,
    LINE_BLIT_CYCLES = 60,
    LINE_BLIT_ROW_CYCLES = 15,
    BLIT_CYCLES = 130,
    CLIPPED_BLIT_CYCLES = 100,
    ROW_CYCLES = 22,
    RUN_CYCLES = 56,
    WORD_CYCLES = 10,
    SQUARE_CYCLES = 12,
};

/* For a stunt track. These are estimates, and are not counted. */
enum {
    STUNT_CYCLES = 50000,
    FACET_CYCLES = 600, /* to turn, light and sort one */
    VERTEX_CYCLES = 120,
    POLYGON_CYCLES = 450,
    POLYGON_SPAN_CYCLES = 95,
};

static int32_t preparing_cycles(const scene_t *scene, const mars_stats_t *stats)
{
    return FIXED_CYCLES + scene->slice_count * SLICE_CYCLES +
           scene->forked_slices * FORKED_SLICE_CYCLES + scene->sprite_count * SPRITE_CYCLES +
           scene->backdrop_count * BACKDROP_CYCLES + scene->hud_count * HUD_ITEM_CYCLES +
           stats->bitmaps * BITMAP_CYCLES + stats->occluder_tests * OCCLUDER_TEST_CYCLES +
           stats->palettes * PALETTE_CYCLES;
}

static int32_t painting_cycles(const mars_stats_t *stats)
{
    const mars_blit_stats_t *blitted = &stats->blitted;
    const int32_t ground = stats->ground_lines * GROUND_LINE_CYCLES + blitted->stops * STOP_CYCLES +
                           blitted->spans * SPAN_CYCLES;
    const int32_t objects =
        stats->blits * BLIT_CYCLES + stats->clipped_blits * CLIPPED_BLIT_CYCLES +
        blitted->rows * ROW_CYCLES + blitted->runs * RUN_CYCLES +
        (blitted->words[BLIT_PIXELS] + blitted->words[BLIT_WORDS]) * WORD_CYCLES +
        blitted->words[BLIT_SQUARES] * SQUARE_CYCLES + stats->written_spans * WRITTEN_SPAN_CYCLES;
    const int32_t hud = stats->hud_parts * HUD_PART_CYCLES + stats->glyphs * GLYPH_CYCLES +
                        stats->glyph_words * GLYPH_WORD_CYCLES +
                        stats->line_blits * LINE_BLIT_CYCLES +
                        stats->line_blit_rows * LINE_BLIT_ROW_CYCLES;
    return ground + objects + hud;
}

static int32_t polygon_cycles(const stunt_scene_t *stunt, const mars_stats_t *stats)
{
    return STUNT_CYCLES + stunt->facet_count * FACET_CYCLES + stats->vertices * VERTEX_CYCLES +
           stats->polygons * POLYGON_CYCLES + stats->polygon_spans * POLYGON_SPAN_CYCLES;
}

static int32_t clocks_of(int32_t cycles)
{
    return cycles / 4 * CLOCKS_PER_FOUR_CYCLES;
}

budget_t mars_budget(const mars_painter_t *painter, int32_t cars, const television_t *television)
{
    const mars_traffic_t *traffic = &painter->vdp->traffic;
    const scene_t *scene = painter->scene;
    const mars_stats_t *stats = &painter->stats;
    const int32_t frame_cycles = television->lines * LINE_CLOCKS * 3 / 7;
    const int32_t upkeep = clocks_of((TICK_CYCLES + cars * CAR_TICK_CYCLES) * TICKS_PER_SECOND /
                                     television->frames_per_second);
    budget_t budget = {
        .cycles = clocks_of(preparing_cycles(scene, stats) + painting_cycles(stats)),
        .bus_cycles = (traffic->writes + MARS_COLOURS) * WRITE_CYCLES +
                      traffic->fills * FILL_START_CYCLES +
                      traffic->filled_words * FILLED_WORD_CYCLES +
                      (stats->blitted.cartridge_bytes + stats->glyph_words) * CARTRIDGE_BYTE_CYCLES,
        .framebuffer_writes = traffic->writes + traffic->filled_words,
        .sprites = scene->sprite_count,
        .sprites_dropped = scene->sprites_left_out,
    };
    if (scene->stunt != NULL) {
        budget.cycles += clocks_of(polygon_cycles(scene->stunt, stats)) +
                         traffic->filled_words * FILLED_WORD_CYCLES;
        budget.sprites_dropped += scene->stunt->facets_left_out;
    }
    /* The race and the sound go on in each video frame that the picture lasts. */
    const int32_t frames =
        max32(MARS_LEAST_FRAMES, 1 + (budget.cycles - 1) / (2 * frame_cycles - upkeep));
    budget_allow(&budget, LIMIT_CPU, budget.cycles + frames * upkeep, 2 * frame_cycles);
    budget_allow(&budget, LIMIT_BUS, budget.bus_cycles, frame_cycles);
    budget.video_frames = max32(budget.video_frames, MARS_LEAST_FRAMES);
    budget.cycles += budget.video_frames * upkeep;
    return budget;
}
