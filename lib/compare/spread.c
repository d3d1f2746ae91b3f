#include "lib/compare/spread.h"

#include "formats/io/memory.h"

#include <float.h>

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
        spread->frames_per_span = 1;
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

static void add_counts(span_t *span, size_t differing_rows, size_t rows, size_t differing_cells)
{
    if (differing_rows >= span->differing_rows) {
        span->differing_rows = differing_rows;
        span->rows = rows;
    }
    if (differing_cells > span->differing_cells)
        span->differing_cells = differing_cells;
}

/* However long the files are, memory stays the same. */
static void halve_spans(spread_t *spread)
{
    span_t *spans = spread->spans;
    for (size_t i = 0; i < MOST_SPANS / 2; i++) {
        span_t both = spans[2 * i];
        const span_t *later = &spans[2 * i + 1];
        both.last_tick = later->last_tick;
        add_counts(&both, later->differing_rows, later->rows, later->differing_cells);
        for (size_t rank = 0; rank < CHARTED_RANKS; rank++) {
            raise_to(&both.entities[rank], later->entities[rank]);
            raise_to(&both.fields[rank], later->fields[rank]);
        }
        spans[i] = both;
    }
    for (size_t i = MOST_SPANS / 2; i < MOST_SPANS; i++)
        spans[i] = (span_t){0};
    spread->span_count = MOST_SPANS / 2;
    spread->frames_per_span *= 2;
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
    add_counts(span, spread->frame_rows, rows, spread->frame_cells);
    spread->last_tick = spread->frame_rows != 0 ? tick : spread->last_tick;
    spread->frame_rows = spread->frame_cells = 0;
    if (spread->frames_in_span < spread->frames_per_span)
        return;
    spread->frames_in_span = 0;
    if (spread->span_count == MOST_SPANS)
        halve_spans(spread);
}

void spread_free(spread_t *spread)
{
    for (size_t i = 0; i < spread->listed_count; i++)
        memory_free(spread->entities[i].name);
    memory_free(spread->entities);
    memory_free(spread->spans);
    hash_index_free(&spread->ranks);
}
