#include "formats/journal/cell.h"
#include "formats/replay/summary_json.h"
#include "lib/compare/comparison.h"

static json_t *json_pair(const column_pair_t *pair, const row_pair_t *row_pair)
{
    return json_pack("{s:o, s:o}", "a", cell_json(pair->columns[0], row_pair->rows[0]), "b",
                     cell_json(pair->columns[1], row_pair->rows[1]));
}

static json_t *json_fields(const column_pairs_t *list, const row_pair_t *row_pair,
                           const row_pair_t earlier[], size_t earlier_count)
{
    json_t *fields = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const column_pair_t *pair = &list->pairs[i];
        if (!column_pair_differs_in(pair, row_pair))
            continue;
        json_t *field = json_pack("{s:s}", "name", pair->columns[0]->name);
        json_object_update_new(field, json_pair(pair, row_pair));
        json_object_set_new(field, "unit", json_string(column_pair_unit(pair)));
        json_t *before = json_array();
        for (size_t k = 0; k < earlier_count; k++) {
            json_t *values = json_pack("{s:o}", "tick", json_tick(earlier[k].tick));
            json_object_update_new(values, json_pair(pair, &earlier[k]));
            json_array_append_new(before, values);
        }
        json_object_set_new(field, "before", before);
        json_array_append_new(fields, field);
    }
    return fields;
}

static json_t *json_later_differences(const comparison_t *comparison)
{
    json_t *later = json_array();
    for (size_t i = 0; i < comparison->state.count; i++) {
        const column_pair_t *pair = &comparison->state.pairs[i];
        if (pair->first_tick != NO_TICK && !column_pair_differs_in(pair, &comparison->first_state))
            json_array_append_new(later, json_pack("{s:s, s:o}", "name", pair->columns[0]->name,
                                                   "tick", json_tick(pair->first_tick)));
    }
    return later;
}

static json_t *json_unmatched(const unmatched_t *unmatched)
{
    json_t *columns = json_array();
    for (size_t i = 0; i < unmatched->column_count; i++)
        json_array_append_new(columns, json_string(unmatched->columns[i]));
    return json_pack("{s:o, s:I, s:o}", "fields", columns, "rows", (json_int_t)unmatched->row_count,
                     "first_tick",
                     json_tick(unmatched->row_count != 0 ? unmatched->first_tick : NO_TICK));
}

json_t *comparison_json(const comparison_t *comparison, verdict_t verdict, const char *message)
{
    static const comparison_t nothing = {
        .setup.tick = NO_TICK, .first_input.tick = NO_TICK, .first_state.tick = NO_TICK};
    static const char *const difference_names[] = {NULL, "setup", "inputs", "state", "rows"};
    const comparison_t *found = comparison != NULL ? comparison : &nothing;
    const char *status = verdict_name(verdict);
    if (verdict == VERDICT_OK || verdict == VERDICT_DIVERGED)
        status = verdict == VERDICT_OK ? "same" : "different";
    const json_member_t members[] = {
        {"status", json_string(status)},
        {"first_to_part", json_text(difference_names[comparison_first_difference(found)])},
        {"first_input_tick", json_tick(found->first_input.tick)},
        {"first_state_tick", json_tick(found->first_state.tick)},
        {"fields",
         json_fields(&found->state, &found->first_state, found->earlier, found->earlier_count)},
        {"followed", json_later_differences(found)},
        {"inputs", json_fields(&found->inputs, &found->first_input, NULL, 0)},
        {"setup", json_fields(&found->settings, &found->setup, NULL, 0)},
        {"tracks_differ", json_boolean(found->tracks_differ)},
        {"rows_compared", json_integer(found->row_count)},
        {"only_in_a", json_unmatched(&found->unmatched[0])},
        {"only_in_b", json_unmatched(&found->unmatched[1])},
    };
    json_t *object = json_object();
    json_add_members(object, members, COUNT_OF(members));
    if (message != NULL)
        json_object_set_new(object, "message", json_text(message));
    return object;
}
