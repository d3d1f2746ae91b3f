/* What a picture costs a Mega-CD. docs/consoles.md says which figures are estimates. */
#include "ports/megacd/model/mcd.h"

/* Fitted to what `make cycles` counts, which fails if they drift. Only their sum is meaningful: one
 * term may include work that correlates with it. */
enum {
    FIXED_CYCLES = 77000,
    SLICE_CYCLES = 13100,
    FORKED_SLICE_CYCLES = 9100,
    SHORE_CYCLES = 18600,
    GROUND_TRACE_CYCLES = 820,
    NAMED_CELL_CYCLES = 1300,
    PALETTE_CYCLES = 60000,
    OBJECT_CYCLES = 19900,
    OBJECT_TRACE_CYCLES = 280,
    HARDWARE_SPRITE_CYCLES = 670,
    FADED_TILE_CYCLES = 1650,
    TICK_CYCLES = 29400,
};

/* For a stunt track. These are estimates, and are not counted. */
enum { FACET_CYCLES = 4500, POLYGON_CYCLES = 3000, SPAN_CYCLES = 180, FILLED_WORD_CYCLES = 10 };

enum {
    SUB_HERTZ = 12500000,
    MAIN_CLOCKS = 7,     /* of the master clock, for each cycle */
    SOUND_CYCLES = 4000, /* for each video frame */
    LINE_INTERRUPT_CYCLES = 150,
    /* The main 68000 copies the tiles out of Word RAM, and meanwhile the ASIC has to wait. */
    COPIED_TILE_CYCLES = 148,
    COPIED_TILE_SUB_CYCLES = 240,
};

int32_t mcd_drawing_cycles(const mcd_painter_t *painter)
{
    const projector_t *projector = &painter->projector;
    const mcd_stats_t *stats = &painter->stats;
    const int32_t facets = painter->has_stunts ? painter->scene->stunt->facet_count : 0;
    return FIXED_CYCLES + facets * FACET_CYCLES + stats->polygons * POLYGON_CYCLES +
           stats->spans * SPAN_CYCLES + stats->filled_words * FILLED_WORD_CYCLES +
           painter->scene->slice_count * SLICE_CYCLES +
           painter->scene->forked_slices * FORKED_SLICE_CYCLES +
           (projector->has_water[0] + projector->has_water[1]) * SHORE_CYCLES +
           stats->ground_traces * GROUND_TRACE_CYCLES + stats->named_cells * NAMED_CELL_CYCLES +
           stats->palettes * PALETTE_CYCLES + painter->scene->sprite_count * OBJECT_CYCLES +
           stats->object_traces * OBJECT_TRACE_CYCLES + stats->sprites * HARDWARE_SPRITE_CYCLES +
           stats->faded_tiles * FADED_TILE_CYCLES;
}

static int32_t count_line_interrupts(const mcd_raster_t *raster)
{
    int32_t count = 0;
    for (size_t line = 1; line < CONSOLE_HEIGHT; line++)
        count += raster->scrolls[PLANE_A][line] != raster->scrolls[PLANE_A][line - 1] ||
                 raster->scrolls[PLANE_B][line] != raster->scrolls[PLANE_B][line - 1] ||
                 raster->backdrops[line] != raster->backdrops[line - 1];
    return count;
}

budget_t mcd_budget(const mcd_painter_t *painter, const television_t *television)
{
    const mcd_stats_t *stats = &painter->stats;
    const int32_t sub_cycles =
        television->lines * (SUB_HERTZ / 100 * LINE_CLOCKS / (television->master_hertz / 100));
    const int32_t main_cycles = television->lines * LINE_CLOCKS / MAIN_CLOCKS;
    const int32_t upkeep = SOUND_CYCLES +
                           TICK_CYCLES * TICKS_PER_SECOND / television->frames_per_second +
                           count_line_interrupts(&painter->upload.raster) * LINE_INTERRUPT_CYCLES;
    budget_t budget = {
        .asic_cycles = stats->asic_cycles,
        .dma_bytes = mcd_upload_bytes(&painter->upload),
        .sprites = stats->sprites,
        .sprites_dropped = stats->objects_dropped + painter->scene->sprites_left_out,
    };
    if (painter->has_stunts)
        budget.sprites_dropped += painter->scene->stunt->facets_left_out;
    /* DMA halts the main 68000. */
    budget.cycles = mcd_drawing_cycles(painter) + painter->dynamic_tiles * COPIED_TILE_CYCLES +
                    budget.dma_bytes * (LINE_CLOCKS / MAIN_CLOCKS) / BLANK_LINE_BYTES;
    budget_allow(&budget, LIMIT_CPU, budget.cycles, sub_cycles + main_cycles - upkeep);
    budget_allow(&budget, LIMIT_ASIC,
                 stats->asic_cycles + stats->faded_tiles * FADED_TILE_CYCLES +
                     painter->dynamic_tiles * COPIED_TILE_SUB_CYCLES,
                 sub_cycles);
    /* A transfer that is split between two blanks is set up twice. */
    budget_allow(&budget, LIMIT_DMA, budget.dma_bytes,
                 mcd_blank_bytes(television) - TRANSFER_SETUP_BYTES - 1);
    budget.cycles += budget.video_frames * upkeep;
    return budget;
}
