#include "formats/ghost/ghost_file.h"

#include "engine/race/race.h"
#include "formats/replay/setup_codec.h"
#include "formats/track/track_memory.h"

journal_writer_t *ghost_file_begin(output_t *output, const setup_t *setup, int32_t car)
{
    journal_header_t header = {
        .kind = JOURNAL_GHOST, .rate_numerator = TICKS_PER_SECOND, .rate_denominator = 1};
    setup_t single_car;
    ghost_setup_from_race(&single_car, setup, car);
    ghost_row_add_columns(&header.table, setup);
    setup_encode(&header, &single_car);
    bytes_add_number(&header.label, (uint32_t)car, 1);
    bytes_add_number(&header.label, setup_hash(setup), 8);
    journal_writer_t *writer = writer_create(output, &header, PACING_COMPACT);
    journal_header_free(&header);
    track_free(&single_car.track);
    return writer;
}

static bool take_row(ghost_file_t *file, fault_t *fault)
{
    const ticks_t last_tick = file->state.race.tick;
    state_t state = {0};
    if (!ghost_row_unpack(&state, &file->layout, file->journal.row) ||
        !state_is_sound(&state, &file->setup, &file->layout) ||
        (file->journal.tick != 0 && state.race.tick != last_tick + 1))
        return DAMAGED(&file->journal.records, fault, "a state is out of range");
    file->state = state;
    return true;
}

bool ghost_file_adopt(ghost_file_t *file, journal_reader_t *journal, fault_t *fault)
{
    *file = (ghost_file_t){.journal = *journal};
    *journal = (journal_reader_t){0};
    const journal_header_t *header = &file->journal.header;
    if (!setup_decode(&file->setup, header, file->journal.records.name, fault))
        return false;
    cursor_t label = cursor_over(&header->label);
    file->car = (int32_t)cursor_number(&label, 1);
    file->setup_hash = cursor_number(&label, 8);
    ghost_row_layout(&file->layout, &file->setup);
    table_t expected = {0};
    ghost_row_add_columns(&expected, &file->setup);
    const bool is_sound = table_holds_the_same(&header->table, &expected) &&
                          cursor_is_spent(&label) && file->setup.event.cars == 1;
    table_free(&expected);
    return is_sound
               ? take_row(file, fault)
               : FAIL_AS(fault, VERDICT_CORRUPT,
                         "%s: damaged in the header: the label or the field table is not valid",
                         file->journal.records.name);
}

void ghost_file_close(ghost_file_t *file)
{
    reader_close(&file->journal);
    track_free(&file->setup.track);
}

bool ghost_file_next(ghost_file_t *file, fault_t *fault)
{
    return reader_next(&file->journal, fault) && take_row(file, fault);
}
