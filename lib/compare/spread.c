#include "lib/compare/spread.h"

#include "formats/io/memory.h"

#include <float.h>

/* With this, the spans last for more frames than a file can have. */
enum { SPAN_GROWTH_DIVISOR = 16 };

/* The last of the spans, or the one about to be begun. */
static span_t *open_span(const spread_t *spread)
{
    return &spread->spans[spread->span_count - (spread->frames_in_span != 0)];
}

size_t spread_add_row(spread_t *spread, uint64_t entity_hash, affected_entity_t **listed)
{
    if (spread->spans == NULL) {
        spread->spans = memory_zeroed(MOST_SPANS, sizeof *spread->spans);
        spread->entities = memory_zeroed(MOST_LISTED_ENTITIES, sizeof *spread->entities);
    }
    spread->frame_rows++;
    size_t *rank = hash_index_place(&spread->ranks, entity_hash);
    const bool is_new = *rank == NO_PLACE;
    if (is_new)
        *rank = spread->entity_count++;
    *listed =
        is_new && *rank < MOST_LISTED_ENTITIES ? &spread->entities[spread->listed_count++] : NULL;
    return *rank;
}

static void raise_to(float *greatest, float difference)
{
    *greatest = difference > *greatest ? difference : *greatest;
}

void spread_add_cell(spread_t *spread, size_t entity_rank, size_t field_rank,
                     double relative_difference)
{
    /* Two zeros of opposite sign differ too. */
    const float difference = relative_difference > FLT_MIN ? (float)relative_difference : FLT_MIN;
    span_t *span = open_span(spread);
    spread->frame_cells++;
    if (entity_rank < CHARTED_RANKS)
        raise_to(&span->entities[entity_rank], difference);
    if (field_rank < CHARTED_RANKS)
        raise_to(&span->fields[field_rank], difference);
}

void spread_end_frame(spread_t *spread, int64_t tick, size_t rows)
{
    if (spread->spans == NULL)
        return;
    span_t *span = open_span(spread);
    if (spread->frames_in_span++ == 0) {
        span->first_tick = tick;
        spread->span_count++;
    }
    span->last_tick = tick;
    if (spread->frame_rows >= span->differing_rows) {
        span->differing_rows = spread->frame_rows;
        span->rows = rows;
    }
    if (spread->frame_cells > span->differing_cells)
        span->differing_cells = spread->frame_cells;
    spread->last_tick = spread->frame_rows != 0 ? tick : spread->last_tick;
    spread->frame_rows = spread->frame_cells = 0;
    if (spread->frames_in_span > spread->frames_before_span / SPAN_GROWTH_DIVISOR &&
        spread->span_count < MOST_SPANS) {
        spread->frames_before_span += spread->frames_in_span;
        spread->frames_in_span = 0;
    }
}

void spread_free(spread_t *spread)
{
    for (size_t i = 0; i < spread->listed_count; i++)
        memory_free(spread->entities[i].name);
    memory_free(spread->entities);
    memory_free(spread->spans);
    hash_index_free(&spread->ranks);
}
