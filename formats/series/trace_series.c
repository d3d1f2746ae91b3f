/* Reads a port's trace: see chicane-trace(5). */
#include "engine/race/race.h"
#include "engine/race/tape_format.h"
#include "formats/io/memory.h"
#include "formats/series/readers.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* Reads into the row. Where `may_end` is set, finding nothing at all is no fault. */
static bool read_numbers(const series_t *series, size_t count, bool may_end, fault_t *fault)
{
    int64_t *row = series->reader;
    uint8_t bytes[MAX_SLOTS][4];
    const size_t size = fread(bytes, 1, count * sizeof bytes[0], series->file);
    if (ferror(series->file))
        return FAIL(fault, "%s: %s", series->name, strerror(errno));
    if (size == count * sizeof bytes[0]) {
        for (size_t i = 0; i < count; i++)
            row[i] = (int32_t)tape_read_u32(bytes[i]);
        return true;
    }
    if (size != 0 || !may_end)
        fault_set(fault, VERDICT_INCOMPLETE, "%s: the trace was cut short in tick %" PRId64,
                  series->name, series->row_count);
    return false;
}

static bool advance(series_t *series, fault_t *fault)
{
    return read_numbers(series, series->table.count, series->row_count != 0, fault);
}

/* A trace does not say what its physics is, and the newest has every field. */
static void list_every_field(layout_t *layout, int32_t simulation, int32_t traffic)
{
    setup_t setup = {.event = {simulation, newest_physics(simulation), .cars = MAX_CARS,
                               .traffic_most = traffic}};
    setup_resolve_rules(&setup);
    state_layout(layout, &setup);
}

static bool name_fields(series_t *series, size_t count, fault_t *fault)
{
    layout_t road;
    layout_t stunt;
    layout_t listed = {0};
    list_every_field(&road, SIMULATION_ROAD, MAX_TRAFFIC);
    list_every_field(&stunt, SIMULATION_STUNT, 0);
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = (uint32_t)series->row[i];
        const slot_t *slot = layout_find(layout_find(&road, id) != NULL ? &road : &stunt, id);
        if (slot == NULL)
            return FAIL_AS(fault, VERDICT_UNSUPPORTED,
                           "%s: needs a newer Chicane: it has field 0x%08" PRIx32, series->name,
                           id);
        if (layout_find(&listed, id) != NULL)
            return FAIL_AS(fault, VERDICT_CORRUPT,
                           "%s: damaged in the header: field 0x%08" PRIx32 " is listed twice",
                           series->name, id);
        listed.slots[listed.count++] = *slot;
    }
    table_add_layout(&series->table, &listed, COLUMN_STATE);
    return true;
}

bool trace_series_open(series_t *series, fault_t *fault)
{
    series->row = series->reader = memory_zeroed(MAX_SLOTS, sizeof *series->row);
    series->kind = SERIES_TRACE;
    series->advance = advance;
    if (!read_numbers(series, 2, false, fault))
        return false;
    const uint32_t version = (uint32_t)series->row[0];
    const uint32_t count = (uint32_t)series->row[1];
    if (version != TAPE_FORMAT_VERSION)
        return FAIL_AS(fault, VERDICT_UNSUPPORTED, "%s: has trace version %" PRIu32 "%s",
                       series->name, version,
                       version == (uint32_t)TAPE_FORMAT_VERSION << 24
                           ? "; write its numbers little-endian"
                           : ", which needs a newer Chicane");
    if (count == 0 || count > MAX_SLOTS)
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged in the header: it has %" PRIu32 " fields", series->name, count);
    return read_numbers(series, count, false, fault) && name_fields(series, count, fault) &&
           advance(series, fault);
}
