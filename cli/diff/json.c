#include "cli/common/report.h"
#include "cli/diff/diff.h"
#include "formats/journal/cell.h"

static json_t *json_pair(const pairing_t *pairing, const snapshot_t *snapshot)
{
    return json_pack("{s:o, s:o}", "a", cell_json(pairing->columns[0], snapshot->rows[0]), "b",
                     cell_json(pairing->columns[1], snapshot->rows[1]));
}

static json_t *json_fields(const pairings_t *list, const snapshot_t *snapshot,
                           const snapshot_t earlier[], size_t earlier_count)
{
    json_t *fields = json_array();
    for (size_t i = 0; i < list->count; i++) {
        const pairing_t *pairing = &list->pairings[i];
        if (!pairing_parts_in(pairing, snapshot))
            continue;
        json_t *field = json_pack("{s:s}", "name", pairing->columns[0]->name);
        json_object_update_new(field, json_pair(pairing, snapshot));
        json_object_set_new(field, "unit", json_string(pairing_unit(pairing)));
        json_t *before = json_array();
        for (size_t k = 0; k < earlier_count; k++) {
            json_t *values = json_pack("{s:o}", "tick", json_tick(earlier[k].tick));
            json_object_update_new(values, json_pair(pairing, &earlier[k]));
            json_array_append_new(before, values);
        }
        json_object_set_new(field, "before", before);
        json_array_append_new(fields, field);
    }
    return fields;
}

static json_t *json_followers(const comparison_t *comparison)
{
    json_t *followers = json_array();
    for (size_t i = 0; i < comparison->state.count; i++) {
        const pairing_t *pairing = &comparison->state.pairings[i];
        if (pairing->first_tick != NO_TICK && !pairing_parts_in(pairing, &comparison->first_state))
            json_array_append_new(followers,
                                  json_pack("{s:s, s:o}", "name", pairing->columns[0]->name, "tick",
                                            json_tick(pairing->first_tick)));
    }
    return followers;
}

static json_t *json_surplus(const surplus_t *surplus)
{
    json_t *columns = json_array();
    for (size_t i = 0; i < surplus->column_count; i++)
        json_array_append_new(columns, json_string(surplus->columns[i]));
    return json_pack("{s:o, s:I, s:o}", "fields", columns, "rows", (json_int_t)surplus->row_count,
                     "first_tick",
                     json_tick(surplus->row_count != 0 ? surplus->first_tick : NO_TICK));
}

void diff_print_json(const comparison_t *comparison, verdict_t verdict, const char *message)
{
    static const comparison_t nothing = {
        .setup.tick = NO_TICK, .first_input.tick = NO_TICK, .first_state.tick = NO_TICK};
    static const char *const parts[] = {NULL, "setup", "inputs", "state", "rows"};
    const comparison_t *found = comparison != NULL ? comparison : &nothing;
    const char *status = verdict_name(verdict);
    if (verdict == VERDICT_OK || verdict == VERDICT_DIVERGED)
        status = verdict == VERDICT_OK ? "same" : "different";
    const member_t members[] = {
        {"status", json_string(status)},
        {"first_to_part", json_text(parts[comparison_first_to_part(found)])},
        {"first_input_tick", json_tick(found->first_input.tick)},
        {"first_state_tick", json_tick(found->first_state.tick)},
        {"fields",
         json_fields(&found->state, &found->first_state, found->earlier, found->earlier_count)},
        {"followed", json_followers(found)},
        {"inputs", json_fields(&found->inputs, &found->first_input, NULL, 0)},
        {"setup", json_fields(&found->settings, &found->setup, NULL, 0)},
        {"tracks_differ", json_boolean(found->tracks_differ)},
        {"rows_compared", json_integer(found->row_count)},
        {"only_in_a", json_surplus(&found->surplus[0])},
        {"only_in_b", json_surplus(&found->surplus[1])},
    };
    json_t *object = json_object();
    json_add_members(object, members, COUNT_OF(members));
    if (message != NULL)
        json_object_set_new(object, "message", json_text(message));
    json_print_line(stdout, object);
}
