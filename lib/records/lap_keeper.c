#include "lib/records/lap_keeper.h"

#include "formats/ghost/ghost_file.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "lib/records/records_internal.h"

#include <unistd.h>

void lap_keeper_start(lap_keeper_t *keeper, const setup_t *setup)
{
    *keeper = (lap_keeper_t){records_best_lap_time(setup), .rows.width = GHOST_ROW_FIELDS};
    ghost_row_layout(&keeper->layout, setup);
}

static bool write_ghost(output_t *output, const setup_t *setup, const packed_rows_t *rows,
                        fault_t *fault)
{
    journal_writer_t *writer = ghost_file_begin(output, setup, 0);
    bool ok = true;
    for (size_t i = 0; ok && i < rows->count; i++) {
        int64_t row[GHOST_ROW_FIELDS];
        packed_rows_get(rows, i, row);
        ok = writer_add_row(writer, row, fault);
    }
    ok = ok && writer_finish(writer, &(bytes_t){0}, fault);
    writer_free(writer);
    return ok;
}

/* Another race may have stored a better lap since this one began. */
static bool store_if_best(lap_keeper_t *keeper, const setup_t *setup, const char *path,
                          millis_t time, fault_t *fault)
{
    const millis_t stored = records_lap_time_in(path);
    if (stored == 0)
        records_set_aside(path);
    else if (keeper->best == 0 || stored < keeper->best)
        keeper->best = stored;
    output_t output;
    return (stored == 0 || time < stored) &&
           output_open(&output, path, OUTPUT_REPLACE | OUTPUT_DURABLE, fault) &&
           output_close(&output, write_ghost(&output, setup, &keeper->rows, fault), fault);
}

static bool enter_lap(lap_keeper_t *keeper, const setup_t *setup, const timing_t *timing,
                      const bytes_t *inputs, fault_t *fault)
{
    if ((keeper->best != 0 && keeper->best <= timing->last_lap) ||
        !records_holds_in_newest_physics(setup, timing, inputs, fault))
        return false;
    const int lock = records_lock(fault);
    if (lock < 0)
        return false;
    char *path = home_prepare(records_lap_name(setup).text, fault);
    const bool is_kept =
        path != NULL && store_if_best(keeper, setup, path, timing->last_lap, fault);
    memory_free(path);
    close(lock);
    return is_kept;
}

bool lap_keeper_add(lap_keeper_t *keeper, const setup_t *setup, const state_t *state,
                    const bytes_t *inputs)
{
    const timing_t *timing = &state->cars[0].timing;
    int64_t row[GHOST_ROW_FIELDS];
    ghost_row_pack(row, &keeper->layout, state, 0);
    packed_rows_add(&keeper->rows, row);
    if (timing->laps == keeper->lap)
        return false;

    /* The first state past the line ends one lap and begins the next. */
    fault_t fault = {0};
    packed_rows_finish(&keeper->rows);
    const bool is_kept = enter_lap(keeper, setup, timing, inputs, &fault);
    if (fault.verdict != VERDICT_OK)
        keeper->fault = fault;
    if (is_kept) {
        keeper->best_before = keeper->best;
        keeper->best = timing->last_lap;
        keeper->kept_count++;
    }
    packed_rows_free(&keeper->rows);
    keeper->rows = (packed_rows_t){.width = GHOST_ROW_FIELDS};
    keeper->lap = timing->laps;
    packed_rows_add(&keeper->rows, row);
    return is_kept;
}

void lap_keeper_renew_ghost(lap_keeper_t *keeper, const setup_t *setup, ghost_set_t *ghosts,
                            const char *alias)
{
    const ghost_t *old = ghost_set_find(ghosts, alias);
    if (old != NULL && !old->restarts)
        return;
    const best_file_t file = {home_data_path(records_lap_name(setup).text), NO_LAP, keeper->best};
    ghost_t *ghost = records_add_file(ghosts, &file, alias, setup, &keeper->fault);
    if (ghost != NULL)
        ghost->beaten_time = keeper->best_before != 0 ? keeper->best_before : NO_TIME;
    memory_free(file.path);
}

void lap_keeper_free(lap_keeper_t *keeper)
{
    packed_rows_free(&keeper->rows);
    keeper->rows = (packed_rows_t){0};
}
