/* What a picture costs a Mega-CD, in cycles of the sub 68000. docs/consoles.md says which figures
 * are estimates. */
#include "ports/megacd/model/mcd.h"

enum {
    SUB_HERTZ = 12500000,
    /* The main 68000 copies the tiles out of Word RAM, and meanwhile the ASIC has to wait. */
    HAND_OVER_CYCLES_PER_TILE = 240,
    FADED_TILE_CYCLES = 900,

    FIXED_CYCLES = 100000,
    SLICE_CYCLES = 8000,
    SPRITE_CYCLES = 8000,
    HUD_ITEM_CYCLES = 1000,
    PALETTE_CYCLES = 50000,
    GROUND_TRACE_CYCLES = 800,
    OBJECT_TRACE_CYCLES = 60,
    PIECE_CYCLES = 1500,
};

int32_t mcd_drawing_cycles(const mcd_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    const mcd_tally_t *tally = &painter->tally;
    return FIXED_CYCLES + tally->faded_tiles * FADED_TILE_CYCLES +
           scene->slice_count * SLICE_CYCLES + scene->sprite_count * SPRITE_CYCLES +
           scene->hud_count * HUD_ITEM_CYCLES + tally->palettes * PALETTE_CYCLES +
           tally->ground_traces * GROUND_TRACE_CYCLES + tally->object_traces * OBJECT_TRACE_CYCLES +
           tally->pieces * PIECE_CYCLES;
}

budget_t mcd_budget(const mcd_painter_t *painter, const television_t *television)
{
    const scene_t *scene = painter->scene;
    const mcd_tally_t *tally = &painter->tally;
    const int32_t frame_cycles =
        television->lines * (SUB_HERTZ / 100 * LINE_CLOCKS / (television->master_hertz / 100));
    const int32_t fading = tally->faded_tiles * FADED_TILE_CYCLES;
    budget_t budget = {
        .cycles = mcd_drawing_cycles(painter),
        .asic_cycles = tally->asic_cycles,
        .dma_bytes = mcd_delivery_bytes(&painter->delivery),
        .sprites = tally->sprites,
        .sprites_dropped = tally->objects_dropped + scene->sprites_left_out,
    };
    budget_allow(&budget, LIMIT_CPU, budget.cycles, frame_cycles);
    budget_allow(&budget, LIMIT_ASIC,
                 tally->asic_cycles + fading + painter->fresh_tiles * HAND_OVER_CYCLES_PER_TILE,
                 frame_cycles);
    /* A transfer that is split between two blanks is set up twice. */
    budget_allow(&budget, LIMIT_DMA, budget.dma_bytes,
                 mcd_blank_bytes(television) - TRANSFER_SETUP_BYTES - 1);
    return budget;
}
