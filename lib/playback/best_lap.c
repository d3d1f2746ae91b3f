#include "lib/playback/best_lap.h"

#include "formats/series/series.h"
#include "lib/ghosts/ghost.h"

typedef struct {
    const column_t *lap, *car, *last_lap_ms;
} lap_columns_t;

/* A lap's time is in the first row of the next. Returns 0 if none is whole. */
static int32_t best_in_rows(series_t *series, const lap_columns_t *columns, int32_t car,
                            fault_t *fault)
{
    const double wanted_car = car != OWN_CAR ? car : cell_value(columns->car, series->row);
    double lap = series->tick == 0 ? 1 : 0;
    bool saw_start = series->tick == 0;
    double best_lap = 0;
    double best_ms = 0;
    do {
        const double next_lap = cell_value(columns->lap, series->row);
        if (cell_value(columns->car, series->row) != wanted_car || next_lap == lap)
            continue;
        const double time_ms = cell_value(columns->last_lap_ms, series->row);
        if (saw_start && next_lap == lap + 1 && (best_lap == 0 || time_ms < best_ms)) {
            best_lap = lap;
            best_ms = time_ms;
        }
        saw_start = lap != 0;
        lap = next_lap;
    } while (series_next(series, fault));
    return best_lap >= 1 && best_lap <= MAX_TICKS ? (int32_t)best_lap : 0;
}

static int32_t best_in_race(const char *path, int32_t car, fault_t *fault)
{
    ghost_t ghost;
    ghost_load(&ghost, path, car, fault);
    const int32_t lap = ghost.lap_count > 0 ? ghost_quickest_lap(&ghost) + 1 : 0;
    ghost_free(&ghost);
    return lap;
}

bool file_best_lap(int32_t *lap, const char *path, int32_t car, fault_t *fault)
{
    fault_t reading = {0};
    series_t *series = series_open(path, &reading);
    if (series == NULL)
        return true; /* whoever reads it next says why, or knows more formats */
    const lap_columns_t columns = {table_column(&series->table, "lap"),
                                   table_column(&series->table, "car"),
                                   table_column(&series->table, "last_lap_ms")};
    if (series->replay != NULL || series->ghost != NULL)
        *lap = best_in_race(path, car, &reading);
    else if (columns.lap != NULL && columns.car != NULL && columns.last_lap_ms != NULL)
        *lap = best_in_rows(series, &columns, car, &reading);
    series_close(series);
    /* Damage after the lap is reported by whoever reads the file next. */
    if (*lap == 0 && !fault_is_benign(&reading))
        return FAIL_WITH(fault, &reading);
    return *lap != 0 || FAIL(fault, "%s: there is no whole lap, so none is the best", path);
}
