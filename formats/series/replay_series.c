/* A replay of ours as a series: as it is stored, or as telemetry. */
#include "formats/io/memory.h"
#include "formats/series/readers.h"
#include "formats/telemetry/telemetry.h"

typedef struct {
    telemetry_t telemetry;
    int32_t first_car, car, car_count;
} telemetry_reader_t;

static bool advance_stored(series_t *series, fault_t *fault)
{
    const bool moved = replay_next(series->replay, fault);
    series->row = series->replay->row;
    return moved;
}

static void release(series_t *series)
{
    replay_close(series->replay);
}

bool replay_series_open(series_t *series, journal_reader_t *reader, fault_t *fault)
{
    series->kind = SERIES_REPLAY;
    series->advance = advance_stored;
    series->release = release;
    series->replay = replay_adopt(reader, REPLAY_TRUSTING, fault);
    if (series->replay == NULL)
        return false;
    table_add_all(&series->table, &series->replay->table);
    series->row = series->replay->row;
    return true;
}

static bool advance_telemetry(series_t *series, fault_t *fault)
{
    telemetry_reader_t *reader = series->reader;
    reader->car = (reader->car + 1) % reader->car_count;
    if (reader->car == 0 && !replay_next(series->replay, fault))
        return false;
    series->row = telemetry_fill_row(&reader->telemetry, &series->replay->state,
                                     reader->first_car + reader->car);
    return true;
}

void series_turn_into_telemetry(series_t *series, bool of_every_car)
{
    const replay_t *replay = series->replay;
    if (replay == NULL) {
        table_make_raw(&series->table, 0);
        return;
    }
    telemetry_reader_t *reader = series->reader = memory_zeroed(1, sizeof *reader);
    reader->telemetry.setup = &replay->setup;
    reader->telemetry.raw = &replay->shape.state;
    reader->first_car = of_every_car ? 0 : replay->setup.own_car;
    reader->car_count = of_every_car ? replay->setup.event.cars : 1;
    table_free(&series->table);
    telemetry_add_columns(&series->table, &reader->telemetry);
    series->tick_column = table_find_ticks(&series->table);
    series->advance = advance_telemetry;
    series->row = telemetry_fill_row(&reader->telemetry, &replay->state, reader->first_car);
}
