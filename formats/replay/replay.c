#include "formats/replay/replay.h"

#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "formats/journal/cell.h"
#include "formats/replay/setup_codec.h"
#include "formats/track/track_memory.h"

#include <inttypes.h>
#include <string.h>

static bool is_simulated(const replay_t *replay)
{
    return replay->is_lean || replay->mode != REPLAY_TRUSTING;
}

static bool diverge(replay_t *replay, fault_t *fault, const char *cause)
{
    replay->first_bad_tick = replay->reader.tick;
    return FAIL_AS(fault, VERDICT_DIVERGED, "%s: tick %" PRId64 ": %s", replay->name,
                   replay->reader.tick, cause);
}

static bool out_of_range(const replay_t *replay, fault_t *fault, const char *what)
{
    return FAIL_AS(fault, VERDICT_CORRUPT, "%s: damaged at tick %" PRId64 ": %s is out of range",
                   replay->name, replay->reader.tick, what);
}

static void pack_row(replay_t *replay)
{
    row_pack(replay->simulated_row, &replay->shape, replay->inputs, &replay->state);
    replay->row = replay->simulated_row;
}

/* The inputs came from the stored row, so only the state can differ from it. */
static bool compare_state(replay_t *replay, fault_t *fault)
{
    const int64_t *stored = replay->row = replay->reader.row;
    if (row_holds_state(&replay->shape, stored, &replay->state))
        return true;
    pack_row(replay);
    size_t i = 0;
    while (stored[i] == replay->row[i])
        i++;
    const column_t *column = &replay->table.columns[i];
    char cause[1024];
    snprintf(cause, sizeof cause, "%s is recorded as %s, but comes out as %s%s%s", column->name,
             cell_text(column, stored).text, cell_text(column, replay->row).text,
             column->unit[0] != '\0' ? " " : "", column->unit);
    return diverge(replay, fault, cause);
}

static bool compare_check(replay_t *replay, fault_t *fault)
{
    if (replay->reader.tick % LEAN_CHECK_TICKS == 0)
        replay->check = row_lean_check(replay->summary.state_hash);
    return replay->reader.row[replay->shape.inputs.count] == replay->check ||
           diverge(replay, fault, "the states so far do not have the recorded hash");
}

const slot_t *keyframe_rerun_step(state_t *rerun, const setup_t *setup, const layout_t *layout,
                                  const input_t inputs[], const state_t *state)
{
    static const uint8_t dirt[] = {0xA5, 0x01, 0xFF};
    const ticks_t tick = state->race.tick;
    if (tick != 0) {
        race_step(rerun, setup, inputs);
        for (const slot_t *slot = layout->slots; slot < layout->slots + layout->count; slot++) {
            if (slot_get(slot, rerun) != slot_get(slot, state))
                return slot;
        }
    }
    if (tick % KEY_INTERVAL_ROWS == 0) {
        memset(rerun, dirt[(size_t)tick / KEY_INTERVAL_ROWS % sizeof dirt], sizeof *rerun);
        for (size_t i = 0; i < layout->count; i++)
            slot_set(&layout->slots[i], rerun, slot_get(&layout->slots[i], state));
    }
    return NULL;
}

static bool compare_rerun(replay_t *replay, fault_t *fault)
{
    const size_t first = replay->shape.inputs.count;
    const slot_t *slot = keyframe_rerun_step(&replay->spare, &replay->setup, &replay->shape.state,
                                             replay->inputs, &replay->state);
    if (slot == NULL)
        return true;
    char cause[256];
    snprintf(cause, sizeof cause,
             "%s comes out differently after restoring the keyframe of tick %" PRId64,
             replay->table.columns[first + (size_t)(slot - replay->shape.state.slots)].name,
             (replay->reader.tick - 1) / KEY_INTERVAL_ROWS * KEY_INTERVAL_ROWS);
    return diverge(replay, fault, cause);
}

static bool simulate(replay_t *replay, fault_t *fault)
{
    if (replay->reader.tick == 0)
        race_start(&replay->state, &replay->setup);
    else if (race_is_over(&replay->state))
        return diverge(replay, fault, "the recording goes on after the race is over");
    else
        race_step(&replay->state, &replay->setup, replay->inputs);
    if (replay->is_lean)
        pack_row(replay);
    return (replay->is_lean || compare_state(replay, fault)) &&
           (replay->mode != REPLAY_PARANOID || compare_rerun(replay, fault));
}

static bool restore(replay_t *replay, fault_t *fault)
{
    /* The last sound state is kept until this one is known to be. */
    const int64_t *row = replay->reader.row;
    state_t *stored = &replay->spare;
    row_unpack_state(stored, &replay->shape, row);
    if (!row_state_is_in_range(&replay->shape, row) || !state_fits_setup(stored, &replay->setup) ||
        stored->race.tick != replay->reader.tick)
        return out_of_range(replay, fault, "the state");
    row_unpack_state(&replay->state, &replay->shape, row);
    replay->row = replay->reader.row;
    return true;
}

static bool take_row(replay_t *replay, fault_t *fault)
{
    const row_shape_t *shape = &replay->shape;
    replay->has_failed = true;
    if (!row_unpack(replay->inputs, &shape->inputs, replay->reader.row) ||
        layout_check(&shape->inputs, replay->inputs) != NULL)
        return out_of_range(replay, fault, "an input");
    if (!(is_simulated(replay) ? simulate(replay, fault) : restore(replay, fault)))
        return false;
    summary_add(&replay->summary, &replay->setup, &replay->state, replay->row + shape->inputs.count,
                shape->state.count);
    if (replay->is_lean && !compare_check(replay, fault))
        return false;
    replay->tick = replay->reader.tick;
    replay->has_failed = false;
    return true;
}

/* A physics version fixes its fields, so the stored table must be the one that we would write. */
static bool table_is_as_expected(const replay_t *replay)
{
    table_t expected = {0};
    row_add_columns(&expected, &replay->shape, replay->is_lean);
    const bool matches = table_holds_the_same(&replay->reader.header.table, &expected);
    table_free(&expected);
    return matches;
}

static bool read_header(replay_t *replay, fault_t *fault)
{
    const journal_header_t *header = &replay->reader.header;
    if (header->kind == JOURNAL_GHOST)
        return FAIL(fault, "%s: this is a ghost, and a replay is needed", replay->name);
    if (header->setup.size == 0)
        return FAIL(fault, "%s: holds imported telemetry, which cannot be simulated or drawn",
                    replay->name);
    if (!setup_decode(&replay->setup, header, replay->name, fault))
        return false;
    cursor_t label = cursor_over(&header->label);
    const uint64_t resumed_tick = label.left != 0 ? cursor_number(&label, 4) : 0;
    if (!cursor_is_spent(&label) || resumed_tick > MAX_TICKS)
        return FAIL_AS(fault, VERDICT_CORRUPT, "%s: damaged in the header: the label is not valid",
                       replay->name);
    replay->setup.resumed_tick = (ticks_t)resumed_tick;
    replay->is_lean = header->table.columns[header->table.count - 1].role == COLUMN_CHECK;
    row_shape_for(&replay->shape, &replay->setup);
    row_add_columns(&replay->table, &replay->shape, false);
    return (table_is_as_expected(replay) && header->rate_numerator == TICKS_PER_SECOND &&
            header->rate_denominator == 1) ||
           FAIL_AS(fault, VERDICT_CORRUPT,
                   "%s: damaged in the header: the field table does not match the physics version",
                   replay->name);
}

replay_t *replay_adopt(journal_reader_t *reader, replay_mode_t mode, fault_t *fault)
{
    replay_t *replay = memory_zeroed(1, sizeof *replay);
    replay->reader = *reader;
    *reader = (journal_reader_t){0};
    replay->name = replay->reader.records.name;
    replay->mode = mode;
    replay->first_bad_tick = NO_TICK;
    /* Diverging at tick 0 is a finding like any other, so the replay is still returned. */
    if (read_header(replay, fault) &&
        (take_row(replay, fault) || (replay->first_bad_tick == 0 && mode != REPLAY_TRUSTING)))
        return replay;
    replay_close(replay);
    return NULL;
}

replay_t *replay_open(const char *path, replay_mode_t mode, fault_t *fault)
{
    journal_reader_t reader;
    replay_t *replay =
        reader_open(&reader, path, fault) ? replay_adopt(&reader, mode, fault) : NULL;
    reader_close(&reader);
    return replay;
}

void replay_close(replay_t *replay)
{
    if (replay == NULL)
        return;
    reader_close(&replay->reader);
    track_free(&replay->setup.track);
    table_free(&replay->table);
    summary_free(&replay->summary);
    memory_free(replay);
}

bool replay_resolve_car(const replay_t *replay, int32_t *car, fault_t *fault)
{
    *car = *car == OWN_CAR ? replay->setup.own_car : *car;
    return *car < replay->setup.event.cars ||
           FAIL(fault, "%s: there is no car %" PRId32 "; its cars are 0 to %" PRId32, replay->name,
                *car, replay->setup.event.cars - 1);
}

static void compare_claim(replay_t *replay, fault_t *fault)
{
    const bytes_t *stored = &replay->reader.claim;
    bytes_t claim = {0};
    summary_encode(&claim, &replay->summary);
    if (!bytes_equal(stored, &claim))
        diverge(replay, fault, "the result that the replay claims is not that of its race");
    bytes_free(&claim);
}

bool replay_next(replay_t *replay, fault_t *fault)
{
    if (replay->has_failed)
        return false;
    if (reader_next(&replay->reader, fault))
        return take_row(replay, fault);
    if (replay->reader.is_closed && !replay->has_skipped)
        compare_claim(replay, fault);
    return false;
}

bool replay_seek(replay_t *replay, int64_t tick, fault_t *fault)
{
    if (!is_simulated(replay) && !replay->has_failed) {
        if (!reader_skip_toward(&replay->reader, tick, fault))
            return false;
        /* After a jump the summary is lost anyway, so the rows on the way need no looking at. */
        if (replay->reader.tick != replay->tick) {
            while (replay->reader.tick < tick && reader_next(&replay->reader, fault))
                continue;
            replay->has_skipped = true;
            if (!fault_is_benign(fault) || !take_row(replay, fault))
                return false;
        }
    }
    while (replay->tick < tick) {
        if (!replay_next(replay, fault))
            return false;
    }
    return true;
}

void replay_check_rest(replay_t *replay, fault_t *fault)
{
    reader_check_rest(&replay->reader, fault);
}
