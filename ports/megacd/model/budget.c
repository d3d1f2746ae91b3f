/* What a picture costs a Mega-CD. docs/consoles.md says where each figure comes from. */
#include "engine/math/random.h"
#include "engine/race/race.h"
#include "ports/megacd/model/mcd.h"

/* Fitted to what `make cycles` counts, which fails if they drift. Only their sum is meaningful: one
 * term may include work that correlates with it. */
enum {
    SLICE_CYCLES = 11800,
    FORKED_SLICE_CYCLES = 8670,
    SHORE_CYCLES = 35300,
    GROUND_TRACE_CYCLES = 983,
    PALETTE_CYCLES = 62300,
    HUD_ITEM_CYCLES = 3320,
    LISTED_OBJECT_CYCLES = 21500,
    DRAWN_OBJECT_CYCLES = 10100,
    OBJECT_TRACE_CYCLES = 86,
    HARDWARE_SPRITE_CYCLES = 1190,
    FADED_TILE_CYCLES = 970,
    RETRY_CYCLES = 6970,
};

/* For a stunt track. These are estimates, and are not counted. */
enum { FACET_CYCLES = 4500, POLYGON_CYCLES = 3000, SPAN_CYCLES = 180, FILLED_WORD_CYCLES = 10 };

/* The sub 68000's other work, from a profile of the ROM. */
enum {
    SUB_HERTZ = 12500000,
    UPKEEP_CYCLES = 8000, /* in each video frame: the sound, and being halted for the mailbox */
    HAND_OVER_CYCLES = 30000,
    JOB_INTERRUPT_CYCLES = 500,
    JOB_GAP_CYCLES = 1000, /* for which the ASIC stands idle */
};

/* The main 68000's, likewise. */
enum {
    MAIN_CLOCKS = 7,       /* of the master clock, for each cycle */
    RASTER_CYCLES = 15000, /* in each video frame: line interrupts, and the refresh of its RAM */
    TICK_CYCLES = 8000,
    CAR_TICK_CYCLES = 17500,
    OFF_ROAD_TICK_CYCLES = 7000, /* more, since it may hit the scenery */
    WAITING_CAR_TICK_CYCLES = 4000,
    TRAFFIC_TICK_CYCLES = 2200,
    PLAN_CYCLES = 55000,
    STAGED_BYTE_CYCLES = 6,
    RASTER_PLAN_CYCLES = 30000, /* which keeps Word RAM only if nothing is staged */
};

enum { FRAME = 100 }; /* times are in hundredths of a video frame, as a budget's load is */

int32_t mcd_drawing_cycles(const mcd_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    const projector_t *projector = &painter->projector;
    const mcd_stats_t *stats = &painter->stats;
    const int32_t facets = painter->has_stunts ? scene->stunt->facet_count : 0;
    return facets * FACET_CYCLES + stats->polygons * POLYGON_CYCLES + stats->spans * SPAN_CYCLES +
           stats->filled_words * FILLED_WORD_CYCLES + scene->slice_count * SLICE_CYCLES +
           scene->forked_slices * FORKED_SLICE_CYCLES +
           (projector->has_water[0] + projector->has_water[1]) * SHORE_CYCLES +
           stats->ground_traces * GROUND_TRACE_CYCLES + stats->palettes * PALETTE_CYCLES +
           scene->hud_count * HUD_ITEM_CYCLES + scene->sprite_count * LISTED_OBJECT_CYCLES +
           stats->objects * DRAWN_OBJECT_CYCLES + stats->object_traces * OBJECT_TRACE_CYCLES +
           stats->sprites * HARDWARE_SPRITE_CYCLES + stats->faded_tiles * FADED_TILE_CYCLES +
           stats->retries * RETRY_CYCLES;
}

static int32_t tick_cycles(const frame_spec_t *spec)
{
    const int32_t each =
        spec->before->race.tick < GREEN_LIGHT_TICK ? WAITING_CAR_TICK_CYCLES : CAR_TICK_CYCLES;
    int32_t cycles = TICK_CYCLES + spec->setup->event.cars * each;
    for (int32_t car = 0; car < spec->setup->event.cars && !setup_is_stunt(spec->setup); car++) {
        if (spec->before->road.cars[car].handling.sides_off != 0)
            cycles += OFF_ROAD_TICK_CYCLES;
    }
    for (int32_t slot = 0; slot < spec->setup->event.traffic_most; slot++) {
        if (spec->before->road.traffic[slot].plan.vehicle != VEHICLE_NONE)
            cycles += TRAFFIC_TICK_CYCLES;
    }
    return cycles;
}

/* For how long the main 68000 keeps Word RAM: until it has planned the upload, in the time that the
 * race leaves it, and sent what it has not copied out. */
static int32_t main_hold(const frame_spec_t *spec, int32_t upload_bytes, int32_t spare_cycles,
                         const television_t *television)
{
    const int32_t blank_bytes = mcd_blank_bytes(television);
    const int32_t direct_blanks =
        max32(1, (upload_bytes - mcd_staged_bytes(spec->setup->event.cars) + blank_bytes - 1) /
                     blank_bytes);
    const int32_t staged_bytes = max32(upload_bytes - direct_blanks * blank_bytes, 0);
    /* The last blank's DMA comes after the planning. */
    const int32_t dma_cycles = max32(direct_blanks - 1, staged_bytes != 0) * blank_bytes *
                               (LINE_CLOCKS / MAIN_CLOCKS) / BLANK_LINE_BYTES;
    const int32_t cycles =
        PLAN_CYCLES + dma_cycles +
        (staged_bytes != 0 ? staged_bytes * STAGED_BYTE_CYCLES : RASTER_PLAN_CYCLES);
    const int32_t planning = min32(cycles * FRAME / max32(spare_cycles, 1),
                                   MOST_PLANNING_FRAMES * FRAME + 3 * FRAME / 2);
    /* A blank comes half a frame after its share of the planning. */
    const int32_t sending = direct_blanks * FRAME - FRAME / 2 + planning / 4;
    return max32(planning + (staged_bytes != 0 ? 0 : FRAME / 2), sending);
}

/* Times overlap, so that pictures which each need 4.5 video frames last 4 and 5 by turns. The tick
 * stands in for that history. The lowest chances are left out, to make up for the part of a picture
 * that a paced second gains by starting afresh. */
static int32_t whole_frames(int32_t load, ticks_t tick)
{
    enum { LEAST = 30 };
    return max32(1, (load + LEAST + fixed_mul(FRAME - LEAST, random_at(tick, 0))) / FRAME);
}

budget_t mcd_budget(const mcd_painter_t *painter, const frame_spec_t *spec,
                    const television_t *television)
{
    const mcd_stats_t *stats = &painter->stats;
    const int32_t sub_cycles =
        television->lines * (SUB_HERTZ / 100 * LINE_CLOCKS / (television->master_hertz / 100));
    const int32_t main_cycles = television->lines * LINE_CLOCKS / MAIN_CLOCKS - RASTER_CYCLES;
    const int32_t race_cycles =
        tick_cycles(spec) * TICKS_PER_SECOND / television->frames_per_second;
    budget_t budget = {
        .cycles =
            mcd_drawing_cycles(painter) + HAND_OVER_CYCLES + stats->jobs * JOB_INTERRUPT_CYCLES,
        .asic_cycles = stats->asic_cycles,
        .dma_bytes = mcd_upload_bytes(&painter->upload),
        .sprites = stats->sprites,
        .sprites_dropped = stats->objects_dropped + painter->scene->sprites_left_out,
    };
    if (painter->has_stunts)
        budget.sprites_dropped += painter->scene->stunt->facets_left_out;

    budget_allow(&budget, LIMIT_CPU, budget.cycles, sub_cycles - UPKEEP_CYCLES);
    /* Word RAM goes to and fro. If the race has to slow, less of it passes meanwhile. */
    const int32_t sub_hold = (stats->asic_cycles + stats->jobs * JOB_GAP_CYCLES +
                              stats->faded_tiles * FADED_TILE_CYCLES + HAND_OVER_CYCLES) /
                             (sub_cycles / FRAME);
    const int32_t round_trip =
        sub_hold + main_hold(spec, budget.dma_bytes, main_cycles - race_cycles, television);
    budget_allow(&budget, LIMIT_ASIC, round_trip * (main_cycles / FRAME),
                 max32(main_cycles, race_cycles));
    /* A transfer that is split between two blanks is set up twice. */
    const int32_t blank_bytes = mcd_blank_bytes(television) - TRANSFER_SETUP_BYTES - 1;
    budget_allow(&budget, LIMIT_DMA, budget.dma_bytes, blank_bytes);
    budget.video_frames = max32(whole_frames(budget.load, spec->before->race.tick),
                                (budget.dma_bytes + blank_bytes - 1) / blank_bytes);
    budget.cycles += budget.video_frames * (UPKEEP_CYCLES + race_cycles);
    return budget;
}
