/* What is to be compared with what. frame_walk.c goes through the rows. */
#include "lib/compare/comparison.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/replay/setup_codec.h"
#include "lib/compare/frame_walk.h"

#include <string.h>

static void compare_setups(comparison_t *result, const setup_t *const setups[2],
                           const tolerance_rules_t *rules)
{
    for (size_t side = 0; side < 2; side++) {
        layout_t all;
        layout_t racing = {0};
        setup_layout(&all, setups[side]->event.cars);
        int64_t *row = result->setup.rows[side] = memory_zeroed(all.count, sizeof *row);
        for (const slot_t *slot = all.slots; slot < all.slots + all.count; slot++) {
            /* A car's appearance does not affect its race. */
            if (slot->id >> 24 != GROUP_TRIM || strcmp(slot->field->name, "manual") == 0) {
                row[racing.count] = slot_get(slot, setups[side]);
                racing.slots[racing.count++] = *slot;
            }
        }
        table_add_layout(&result->setup_tables[side], &racing, COLUMN_STATE);
    }
    column_pairs_match(&result->settings, &result->setup_tables[0], &result->setup_tables[1],
                       COLUMN_STATE, NULL, rules);
    if (comparison_check_cells(result, &result->settings,
                               (const int64_t *const *)result->setup.rows, 0))
        result->setup.tick = 0;
    result->tracks_differ = !tolerance_of(rules, &(column_t){.name = "track"}).is_ignored &&
                            track_hash(&setups[0]->track) != track_hash(&setups[1]->track);
}

static bool is_json(const series_t *series)
{
    return strcmp(series->origin.source, SOURCE_JSON_LINES) == 0;
}

/* Whether a table has what a path of JSON lies in: as null or empty, or as a shorter array. */
static bool has_parent(const table_t *table, const char *path)
{
    bool has = false;
    for (const char *at = strpbrk(path, ".["); at != NULL && !has; at = strpbrk(at + 1, ".[")) {
        const char *rest = *at == '[' ? strchr(at, ']') : NULL;
        char *parent = memory_format("%.*s", (int)(at - path), path);
        char *first = memory_format("%s[0%s", parent, rest != NULL ? rest : "");
        has = table_find(table, parent) >= 0 || table_find(table, first) >= 0;
        memory_free(parent);
        memory_free(first);
    }
    return has;
}

/* In JSON, a key that comes and goes is part of the state, even if one side never has it. */
static void sort_unmatched_columns(comparison_t *result, series_t *const sides[2],
                                   const tolerance_rules_t *rules)
{
    table_t *absent = &result->absent_columns;
    for (size_t side = 0; side < 2; side++) {
        const table_t *own = &sides[side]->table;
        unmatched_t *unmatched = &result->unmatched[side];
        unmatched->columns = memory_zeroed(own->count, sizeof *unmatched->columns);
        for (const column_t *at = own->columns; at < own->columns + own->count; at++) {
            if (at == series_ticks(sides[side]) || at->role != COLUMN_STATE ||
                table_find(&sides[1 - side]->table, at->name) >= 0 ||
                tolerance_of(rules, at).is_ignored)
                continue;
            column_t stand_in = {.type = COLUMN_TEXT, .numerator = 1, .denominator = 1};
            memcpy(stand_in.name, at->name, sizeof at->name);
            if (is_json(sides[0]) && is_json(sides[1]) &&
                (column_has(at, COLUMN_IS_SPARSE) || has_parent(&sides[1 - side]->table, at->name)))
                table_add(absent, &stand_in);
            else
                unmatched->columns[unmatched->column_count++] = at->name;
        }
    }
    for (size_t i = 0; i < absent->count; i++) {
        const column_t *stand_in = &absent->columns[i];
        const column_t *a = table_column(&sides[0]->table, stand_in->name);
        const column_t *b = table_column(&sides[1]->table, stand_in->name);
        column_pairs_add(&result->state, a != NULL ? a : stand_in, b != NULL ? b : stand_in, rules);
    }
}

/* Ids that are ignored, or that are all that the files hold, are not for matching by. */
static bool suits_as_key(series_t *const sides[2], const char *name, const tolerance_rules_t *rules)
{
    const column_t *column = table_column(&sides[0]->table, name);
    if (column == NULL || table_find(&sides[1]->table, name) < 0)
        return false;
    return text_names_match(name, "car") || (!tolerance_of(rules, column).is_ignored &&
                                             sides[0]->table.count + sides[1]->table.count > 4);
}

static const char *choose_key(series_t *const sides[2], const tolerance_rules_t *rules)
{
    for (size_t side = 0; side < 2; side++) {
        const column_t *entities = series_entities(sides[side]);
        if (entities != NULL && column_has(entities, COLUMN_NAMES_ENTITY) &&
            suits_as_key(sides, entities->name, rules))
            return entities->name;
    }
    const char *const *name = entity_names;
    while (*name != NULL && !suits_as_key(sides, *name, rules))
        name++;
    return *name;
}

static bool check_settings(series_t *series, const comparison_settings_t *settings,
                           clip_range_t *range, fault_t *fault)
{
    series_clock_t clock;
    const bool is_timed = range->bound_in_seconds != NULL &&
                          (range->time_column != NULL || series->tick_column >= 0 ||
                           clip_range_find_clock(range, series, &clock, &(fault_t){0}));
    if (is_timed && !clip_range_apply_seconds(range, series, fault))
        return false;
    const bool needs_ticks =
        settings->key != NULL || settings->undoes_rollbacks || range->has_from || range->has_to;
    if (needs_ticks && series_is_foreign(series) && series->tick_column < 0)
        return FAIL(fault,
                    "%s: has no column called tick or frame, which --key, --rollback, --from and "
                    "--to need",
                    series->name);
    if (settings->key != NULL && table_find(&series->table, settings->key) < 0) {
        name_list_t names = {""};
        for (size_t i = 0; i < series->table.count && strlen(names.text) < sizeof names.text / 2;
             i++)
            text_list_add(&names, series->table.columns[i].name);
        return FAIL(fault, "%s: has no column '%s' to match rows by; it has %s", series->name,
                    settings->key, names.text);
    }
    return true;
}

static void choose_layouts(frame_layout_t layouts[2], series_t *const sides[2], const char *key)
{
    for (size_t side = 0; side < 2; side++) {
        const table_t *table = &sides[side]->table;
        const column_t *unended = sides[1 - side]->unended_column;
        layouts[side] = (frame_layout_t){
            table->width, key != NULL ? table_column(table, key) : NULL,
            .watched = unended != NULL ? table_column(table, unended->name) : NULL};
    }
    for (size_t i = 0; key != NULL && i < 4; i++) {
        const column_t *column = layouts[i / 2].key;
        layouts[i % 2].has_text_keys |= column->type != COLUMN_INTEGER;
        layouts[i % 2].has_hex_keys |= column_has(column, COLUMN_IS_HEX);
    }
}

bool comparison_run(comparison_t *comparison, series_t *sides[2],
                    const comparison_settings_t *settings, fault_t faults[2])
{
    const tolerance_rules_t *rules = &settings->tolerances;
    *comparison = (comparison_t){
        .setup.tick = NO_TICK, .first_input.tick = NO_TICK, .first_state.tick = NO_TICK};
    bool is_by_position = false;
    bool is_suited = true;
    clip_range_t ranges[2] = {settings->range, settings->range};
    for (size_t side = 0; side < 2; side++) {
        const series_t *other = sides[1 - side];
        if (series_holds_states(sides[side]) && !series_holds_states(other))
            series_turn_into_telemetry(sides[side], table_find(&other->table, "car") >= 0);
        is_by_position |= series_is_foreign(sides[side]) && sides[side]->tick_column < 0;
        is_suited &= check_settings(sides[side], settings, &ranges[side], &faults[side]);
    }
    if (!is_suited)
        return false;
    const column_t *ticks = series_ticks(sides[sides[0]->tick_column < 0]);
    comparison->tick_name =
        ticks != NULL && text_names_match(ticks->name, "frame") ? "frame" : "tick";
    comparison->has_setups = sides[0]->replay != NULL && sides[1]->replay != NULL;
    if (comparison->has_setups)
        compare_setups(comparison,
                       (const setup_t *const[]){&sides[0]->replay->setup, &sides[1]->replay->setup},
                       rules);
    const table_t *a = &sides[0]->table;
    const table_t *b = &sides[1]->table;
    column_pairs_match(&comparison->inputs, a, b, COLUMN_INPUT, NULL, rules);
    column_pairs_match(&comparison->state, a, b, COLUMN_STATE,
                       is_by_position ? NULL : series_ticks(sides[0]), rules);
    const char *key = settings->key != NULL ? settings->key : choose_key(sides, rules);
    sort_unmatched_columns(comparison, sides, rules);
    frame_layout_t layouts[2];
    choose_layouts(layouts, sides, is_by_position ? NULL : key);
    /* The frame as the key says that each has one row. */
    comparison->key = layouts[0].key != series_ticks(sides[0]) ? layouts[0].key : NULL;
    comparison->is_by_position = is_by_position;
    comparison->has_numbered_keys = comparison->key != NULL && !column_is_text(layouts[0].key) &&
                                    !column_is_text(layouts[1].key);
    frame_reader_t readers[2];
    for (size_t side = 0; side < 2; side++)
        readers[side] = (frame_reader_t){sides[side],
                                         &faults[side],
                                         layouts[side],
                                         &ranges[side],
                                         is_by_position,
                                         .undoes_rollbacks = settings->undoes_rollbacks,
                                         .rollback.trusts_key = settings->key != NULL};
    comparison_walk_frames(comparison, readers);
    column_pairs_sort(&comparison->state);
    for (size_t side = 0; side < 2; side++) {
        comparison->replaced_rows[side] = readers[side].rollback.replaced_rows;
        frame_reader_free(&readers[side]);
    }
    return true;
}

size_t comparison_count_fields(const comparison_t *comparison)
{
    size_t count = comparison->inputs.count;
    for (size_t i = 0; i < comparison->state.count; i++)
        count += comparison->state.pairs[i].columns[0] != comparison->key;
    return count;
}

static int earlier_side(const lone_rows_t *a, const lone_rows_t *b)
{
    if (a->count == 0 || b->count == 0)
        return a->count != 0 ? 0 : b->count != 0 ? 1 : -1;
    return b->first_tick < a->first_tick;
}

int comparison_lone_side(const comparison_t *comparison, const lone_rows_t **rows)
{
    const unmatched_t *unmatched = comparison->unmatched;
    const int entity_side = earlier_side(&unmatched[0].entities, &unmatched[1].entities);
    const int side =
        entity_side >= 0 ? entity_side : earlier_side(&unmatched[0].rows, &unmatched[1].rows);
    *rows = side < 0 ? NULL : entity_side >= 0 ? &unmatched[side].entities : &unmatched[side].rows;
    return side;
}

difference_t comparison_first_difference(const comparison_t *comparison)
{
    const int64_t input_tick = comparison->first_input.tick;
    const int64_t state_tick = comparison->first_state.tick;
    if (comparison->tracks_differ || comparison->setup.tick != NO_TICK)
        return DIFFERENCE_SETUP;
    if (input_tick != NO_TICK && (state_tick == NO_TICK || input_tick < state_tick))
        return DIFFERENCE_INPUTS;
    const lone_rows_t *lone = NULL;
    const int side = comparison_lone_side(comparison, &lone);
    if (state_tick == NO_TICK)
        return side >= 0 ? DIFFERENCE_ROWS : DIFFERENCE_NONE;
    /* An entity that only one side has made is a likelier cause than what follows it. */
    return side >= 0 && lone == &comparison->unmatched[side].entities &&
                   lone->first_tick < state_tick
               ? DIFFERENCE_ROWS
               : DIFFERENCE_STATE;
}

int64_t comparison_first_tick(const comparison_t *comparison)
{
    const lone_rows_t *lone = NULL;
    switch (comparison_first_difference(comparison)) {
    case DIFFERENCE_INPUTS:
        return comparison->first_input.tick;
    case DIFFERENCE_STATE:
        return comparison->first_state.tick;
    case DIFFERENCE_ROWS:
        return comparison_lone_side(comparison, &lone) >= 0 ? lone->first_tick : NO_TICK;
    default:
        return NO_TICK;
    }
}

const char *comparison_first_entity(const comparison_t *comparison)
{
    return comparison->state.differing_count != 0 ? comparison->state.pairs[0].first_entity : NULL;
}

static void row_pair_free(row_pair_t *row_pair)
{
    memory_free(row_pair->rows[0]);
    memory_free(row_pair->rows[1]);
}

void comparison_free(comparison_t *comparison)
{
    for (size_t side = 0; side < 2; side++) {
        unmatched_t *unmatched = &comparison->unmatched[side];
        table_free(&comparison->setup_tables[side]);
        memory_free(unmatched->columns);
        memory_free(unmatched->rows.first_entity);
        memory_free(unmatched->entities.first_entity);
    }
    table_free(&comparison->absent_columns);
    column_pairs_free(&comparison->settings);
    column_pairs_free(&comparison->inputs);
    column_pairs_free(&comparison->state);
    row_pair_free(&comparison->setup);
    row_pair_free(&comparison->first_input);
    row_pair_free(&comparison->first_state);
    for (size_t i = 0; i < comparison->earlier_count; i++)
        row_pair_free(&comparison->earlier[i]);
    spread_free(&comparison->spread);
}
