#include "cli/export/export.h"

#include "formats/telemetry/ghost.h"
#include "formats/telemetry/sample.h"

#include <inttypes.h>

void export_video(output_t *output, clip_t *clip, easel_t *easel, const video_options_t *options,
                  fault_t *fault)
{
    video_t *video = video_open(output, options, fault);
    if (video == NULL)
        return;
    while (clip_next(clip, fault)) {
        easel_draw(easel, clip);
        video_add(video, &easel->picture, fault);
    }
    video_close(video, fault_is_benign(fault), fault);
}

void export_ghost(output_t *output, clip_t *clip, fault_t *fault)
{
    const setup_t *setup = &clip->replay->setup;
    const int32_t car = clip->range.car;
    journal_writer_t *writer = ghost_begin(output, setup, car, clip->state.race.tick);
    survey_t survey = {0};
    while (clip_next(clip, fault)) {
        int64_t sample[SAMPLE_VALUES];
        sample_take(sample, &survey, setup, &clip->state, car);
        writer_add_row(writer, sample, fault);
    }
    if (fault_is_benign(fault))
        ghost_finish(writer, &clip->state.cars[car].timing, fault);
    writer_free(writer);
}

/* The state's own fields, unscaled, after the columns of a sample. */
static void add_raw_columns(table_t *table, const layout_t *layout)
{
    table_add_layout(table, layout, COLUMN_STATE);
    for (size_t i = SAMPLE_VALUES; i < table->count; i++)
        table->columns[i].numerator = table->columns[i].denominator = 1;
}

void export_sheet(output_t *output, clip_t *clip, sheet_style_t style, bool all_fields,
                  bool only_followed, fault_t *fault)
{
    const setup_t *setup = &clip->replay->setup;
    const layout_t *layout = &clip->replay->shape.state;
    table_t table = {0};
    sample_add_columns(&table);
    if (all_fields)
        add_raw_columns(&table, layout);
    survey_t surveys[MAX_CARS] = {0};
    sheet_begin(output->file, style, &table, clip->replay->name, fault);
    while (clip_next(clip, fault)) {
        int64_t values[SAMPLE_VALUES + MAX_SLOTS];
        for (size_t i = SAMPLE_VALUES; i < table.count; i++)
            values[i] = slot_get(&layout->slots[i - SAMPLE_VALUES], &clip->state);
        for (int32_t car = 0; car < setup->event.cars; car++) {
            if (only_followed && car != clip->range.car)
                continue;
            sample_take(values, &surveys[car], setup, &clip->state, car);
            sheet_add_row(output->file, style, &table, clip->state.race.tick, car, values);
        }
        output_check(output, fault);
    }
    table_free(&table);
}

void export_ghost_sheet(output_t *output, journal_reader_t *ghost, const range_t *range,
                        sheet_style_t style, fault_t *fault)
{
    const table_t *table = &ghost->header.table;
    const int lap_column = table_find(table, "lap");
    int32_t car = 0;
    int64_t first_tick = 0;
    if (!ghost_origin(&ghost->header, &car, &first_tick) || lap_column < 0) {
        fault_set(fault, VERDICT_CORRUPT, "%s: damaged in the header: it is not a valid ghost",
                  ghost->source.name);
        return;
    }
    if (!sheet_begin(output->file, style, table, ghost->source.name, fault))
        return;
    bool has_rows = false;
    do {
        const int64_t tick = first_tick + ghost->tick;
        if (tick >= range->from && tick < range->to &&
            (range->lap == 0 || ghost->row[lap_column] == range->lap)) {
            sheet_add_row(output->file, style, table, tick, car, ghost->row);
            has_rows = true;
        }
    } while (output_check(output, fault) && reader_next(ghost, fault));
    if (!has_rows && fault->verdict == VERDICT_OK)
        fault_set(fault, VERDICT_ERROR,
                  "%s: nothing is in that range; it has ticks %" PRId64 " to %" PRId64,
                  ghost->source.name, first_tick, first_tick + ghost->tick);
}
