/* What a picture costs a 32X, in SH-2 cycles. docs/consoles.md says which figures are estimates. */
#include "ports/32x/model/mars.h"

enum {
    /* The bus, which the two SH-2s share. */
    WRITE_CYCLES = 5,
    FILL_START_CYCLES = 7 + 3 * 5, /* with its three registers */
    FILLED_WORD_CYCLES = 3,
    CARTRIDGE_BYTE_CYCLES = 4, /* a row that is drawn again comes from the cache */

    /* Instructions. */
    TICK_CYCLES = 10000,
    SOUND_CYCLES = 40000, /* for each video frame */
    SLICE_CYCLES = 1500,
    SPRITE_CYCLES = 1500,
    HUD_ITEM_CYCLES = 400,
    PALETTE_CYCLES = 40000,
    GROUND_LINE_CYCLES = 400,
    SPAN_CYCLES = 30,
    FIGURE_CYCLES = 400,
    RUN_CYCLES = 50,
    TEXEL_CYCLES = 5,
    COVER_TEST_CYCLES = 16,
    FACET_CYCLES = 600, /* to turn, light and sort one */
    VERTEX_CYCLES = 120,
    POLYGON_CYCLES = 450,
};

budget_t mars_budget(const mars_painter_t *painter, const television_t *television)
{
    const mars_traffic_t *traffic = &painter->vdp->traffic;
    const scene_t *scene = painter->scene;
    const mars_tally_t *tally = &painter->tally;
    const int32_t frame_cycles = television->lines * LINE_CLOCKS * 3 / 7;
    const int32_t upkeep =
        SOUND_CYCLES + TICK_CYCLES * TICKS_PER_SECOND / television->frames_per_second;
    budget_t budget = {
        .bus_cycles = (traffic->writes + MARS_COLOURS) * WRITE_CYCLES +
                      traffic->fills * FILL_START_CYCLES +
                      traffic->filled_words * FILLED_WORD_CYCLES +
                      tally->swept.cartridge_bytes * CARTRIDGE_BYTE_CYCLES,
        .framebuffer_writes = traffic->writes + traffic->filled_words,
        .sprites = scene->sprite_count,
        .sprites_dropped = scene->sprites_left_out,
    };
    /* A processor waits for whatever it asks of the bus. */
    budget.cycles = budget.bus_cycles + PALETTE_CYCLES + scene->slice_count * SLICE_CYCLES +
                    (scene->sprite_count + scene->backdrop_count) * SPRITE_CYCLES +
                    scene->hud_count * HUD_ITEM_CYCLES + tally->ground_lines * GROUND_LINE_CYCLES +
                    tally->spans * SPAN_CYCLES + tally->sweeps * FIGURE_CYCLES +
                    tally->swept.runs * RUN_CYCLES + tally->swept.words[0] * TEXEL_CYCLES +
                    tally->cover_tests * COVER_TEST_CYCLES + tally->vertices * VERTEX_CYCLES +
                    tally->polygons * POLYGON_CYCLES;
    if (scene->vista != NULL) {
        budget.cycles += scene->vista->facet_count * FACET_CYCLES;
        budget.sprites_dropped += scene->vista->facets_left_out;
    }
    budget_allow(&budget, LIMIT_CPU, budget.cycles, 2 * frame_cycles - upkeep);
    budget_allow(&budget, LIMIT_BUS, budget.bus_cycles, frame_cycles);
    budget.cycles += budget.video_frames * upkeep;
    return budget;
}
