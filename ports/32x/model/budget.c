/* What a picture costs a 32X, in SH-2 cycles. docs/consoles.md says which figures are estimates. */
#include "ports/32x/model/mars.h"

enum {
    /* The bus, which the two SH-2s share. */
    WRITE_CYCLES = 5,
    FILL_START_CYCLES = 7 + 3 * 5, /* with its three registers */
    FILLED_WORD_CYCLES = 3,
    CARTRIDGE_BYTE_CYCLES = 4, /* a row that is drawn again comes from the cache */
};

/* Instruction cycles, fitted to what MAME counts; `make test-consoles` fails if they drift. Only
 * their sum is meaningful: one term may include work that correlates with it. */
enum {
    TICK_CYCLES = 10000,
    SOUND_CYCLES = 35000, /* for each video frame */
    FIXED_CYCLES = 126000,
    SLICE_CYCLES = 2000,
    SPRITE_CYCLES = 1400,
    BACKDROP_CYCLES = 900,
    HUD_ITEM_CYCLES = 600,
    PALETTE_CYCLES = 28000,
    GROUND_LINE_CYCLES = 550,
    SPAN_CYCLES = 95,
    WRITTEN_SPAN_CYCLES = 85,
    GLYPH_CYCLES = 200,
    GLYPH_WORD_CYCLES = 5,
    LINE_BLIT_CYCLES = 70,
    LINE_BLIT_ROW_CYCLES = 16,
    BLIT_CYCLES = 640,
    RUN_CYCLES = 74,
    WORD_CYCLES = 13, /* of two pixels, or of a square's four */
    DOUBLED_WORD_CYCLES = 10,
    OCCLUDER_TEST_CYCLES = 20,
};

/* For a stunt track. These are estimates, and are not counted. */
enum {
    FACET_CYCLES = 600, /* to turn, light and sort one */
    VERTEX_CYCLES = 120,
    POLYGON_CYCLES = 450,
};

static int32_t instruction_cycles(const scene_t *scene, const mars_stats_t *stats)
{
    const int32_t *words = stats->blitted.words;
    return FIXED_CYCLES + scene->slice_count * SLICE_CYCLES + scene->sprite_count * SPRITE_CYCLES +
           scene->backdrop_count * BACKDROP_CYCLES + scene->hud_count * HUD_ITEM_CYCLES +
           stats->palettes * PALETTE_CYCLES + stats->ground_lines * GROUND_LINE_CYCLES +
           stats->spans * SPAN_CYCLES + stats->written_spans * WRITTEN_SPAN_CYCLES +
           stats->glyphs * GLYPH_CYCLES + stats->glyph_words * GLYPH_WORD_CYCLES +
           stats->line_blits * LINE_BLIT_CYCLES + stats->line_blit_rows * LINE_BLIT_ROW_CYCLES +
           stats->blits * BLIT_CYCLES + stats->blitted.runs * RUN_CYCLES +
           (words[BLIT_PIXELS] + words[BLIT_SQUARES]) * WORD_CYCLES +
           words[BLIT_WORDS] * DOUBLED_WORD_CYCLES + stats->occluder_tests * OCCLUDER_TEST_CYCLES +
           stats->vertices * VERTEX_CYCLES + stats->polygons * POLYGON_CYCLES;
}

budget_t mars_budget(const mars_painter_t *painter, const television_t *television)
{
    const mars_traffic_t *traffic = &painter->vdp->traffic;
    const scene_t *scene = painter->scene;
    const mars_stats_t *stats = &painter->stats;
    const int32_t frame_cycles = television->lines * LINE_CLOCKS * 3 / 7;
    const int32_t upkeep =
        SOUND_CYCLES + TICK_CYCLES * TICKS_PER_SECOND / television->frames_per_second;
    budget_t budget = {
        .bus_cycles = (traffic->writes + MARS_COLOURS) * WRITE_CYCLES +
                      traffic->fills * FILL_START_CYCLES +
                      traffic->filled_words * FILLED_WORD_CYCLES +
                      (stats->blitted.cartridge_bytes + stats->glyph_words) * CARTRIDGE_BYTE_CYCLES,
        .framebuffer_writes = traffic->writes + traffic->filled_words,
        .sprites = scene->sprite_count,
        .sprites_dropped = scene->sprites_left_out,
    };
    /* A processor waits for whatever it asks of the bus. MAME's count has a cycle of each write. */
    budget.cycles = instruction_cycles(scene, stats) + budget.bus_cycles - traffic->writes;
    if (scene->stunt != NULL) {
        budget.cycles += scene->stunt->facet_count * FACET_CYCLES;
        budget.sprites_dropped += scene->stunt->facets_left_out;
    }
    /* But it has other work during most of the sky's fills. */
    budget.cycles -= stats->unawaited_fills * (CONSOLE_WIDTH / 2) * FILLED_WORD_CYCLES;
    budget_allow(&budget, LIMIT_CPU, budget.cycles, 2 * frame_cycles - upkeep);
    budget_allow(&budget, LIMIT_BUS, budget.bus_cycles, frame_cycles);
    budget.cycles += budget.video_frames * upkeep;
    return budget;
}
