#include "formats/io/number.h"
#include "formats/replay/summary_json.h"
#include "lib/compare/comparison_reports.h"

static json_t *json_pair(const column_pair_t *pair, const row_pair_t *row_pair)
{
    return json_pack("{s:o, s:o}", "a", cell_json(pair->columns[0], row_pair->rows[0]), "b",
                     cell_json(pair->columns[1], row_pair->rows[1]));
}

static json_t *json_entity(const comparison_t *comparison, const char *name)
{
    parsed_number_t parsed;
    if (name != NULL && comparison->has_numbered_keys &&
        number_parse(name, COMMA_GROUPS, &parsed) == NULL && parsed.fits)
        return json_integer(parsed.integer);
    return json_text(name);
}

static json_t *json_ulps(uint64_t ulps)
{
    if (ulps == NO_ULPS)
        return json_null();
    return ulps <= INT64_MAX ? json_integer((json_int_t)ulps) : json_real((double)ulps);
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
        json_object_set_new(field, "ulps", json_ulps(column_pair_ulps(pair, row_pair)));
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
            json_array_append_new(later,
                                  json_pack("{s:s, s:o, s:o}", "name", pair->columns[0]->name,
                                            "tick", json_tick(pair->first_tick), "entity",
                                            json_entity(comparison, pair->first_entity)));
    }
    return later;
}

static json_t *json_entities(const comparison_t *comparison)
{
    json_t *entities = json_array();
    for (size_t i = 0; comparison->key != NULL && i < comparison->spread.listed_count; i++) {
        const affected_entity_t *entity = &comparison->spread.entities[i];
        json_array_append_new(entities, json_pack("{s:o, s:o, s:s}", "entity",
                                                  json_entity(comparison, entity->name), "tick",
                                                  json_tick(entity->tick), "field", entity->field));
    }
    return entities;
}

static json_t *json_first_tick(const lone_rows_t *lone)
{
    return json_tick(lone->count != 0 ? lone->first_tick : NO_TICK);
}

static json_t *json_unmatched(const comparison_t *comparison, size_t side)
{
    const unmatched_t *unmatched = &comparison->unmatched[side];
    json_t *columns = json_array();
    for (size_t i = 0; i < unmatched->column_count; i++)
        json_array_append_new(columns, json_string(unmatched->columns[i]));
    return json_pack("{s:o, s:I, s:o, s:o, s:o}", "fields", columns, "rows",
                     (json_int_t)unmatched->rows.count, "first_tick",
                     json_first_tick(&unmatched->rows), "entity",
                     json_entity(comparison, unmatched->entities.first_entity), "entity_tick",
                     json_first_tick(&unmatched->entities));
}

static const char *first_entity(const comparison_t *comparison)
{
    const lone_rows_t *lone = NULL;
    const int side = comparison_lone_side(comparison, &lone);
    if (comparison->first_state.tick != NO_TICK)
        return comparison_first_entity(comparison);
    return side >= 0 ? comparison->unmatched[side].entities.first_entity : NULL;
}

static void add_comparison(json_t *object, const comparison_t *found)
{
    static const char *const difference_names[] = {NULL, "setup", "inputs", "state", "rows"};
    const bool states_differ = found->first_state.tick != NO_TICK;
    const json_member_t members[] = {
        {"first_to_part", json_text(difference_names[comparison_first_difference(found)])},
        {"first_input_tick", json_tick(found->first_input.tick)},
        {"first_state_tick", json_tick(found->first_state.tick)},
        {"last_state_tick", json_tick(states_differ ? found->spread.last_tick : NO_TICK)},
        {"key", json_text(found->key != NULL ? found->key->name : NULL)},
        {"entity", json_entity(found, first_entity(found))},
        {"fields",
         json_fields(&found->state, &found->first_state, found->earlier, found->earlier_count)},
        {"pattern", json_text(pattern_name(pattern_kind(&found->pattern)))},
        {"followed", json_later_differences(found)},
        {"entities", json_entities(found)},
        {"entity_count",
         json_integer(found->key != NULL ? (json_int_t)found->spread.entity_count : 0)},
        {"inputs", json_fields(&found->inputs, &found->first_input, NULL, 0)},
        {"setup", json_fields(&found->settings, &found->setup, NULL, 0)},
        {"tracks_differ", json_boolean(found->tracks_differ)},
        {"rows_compared", json_integer(found->row_count)},
        {"rows_replaced", json_pack("{s:I, s:I}", "a", (json_int_t)found->replaced_rows[0], "b",
                                    (json_int_t)found->replaced_rows[1])},
        {"only_in_a", json_unmatched(found, 0)},
        {"only_in_b", json_unmatched(found, 1)},
    };
    json_add_members(object, members, COUNT_OF(members));
}

static json_t *json_group(const file_groups_t *groups, size_t group)
{
    json_t *paths = json_array();
    for (size_t i = 0; i < groups->count; i++) {
        if (groups->files[i].group == group)
            json_array_append_new(paths, json_text(groups->files[i].path));
    }
    return paths;
}

static void add_groups(json_t *object, const file_groups_t *groups)
{
    json_t *list = json_array();
    json_t *departures = json_array();
    for (size_t group = 0; group < groups->group_count; group++)
        json_array_append_new(list, json_group(groups, group));
    for (size_t i = 0; groups->group_count > 1 && i < groups->pair_count; i++) {
        const file_pair_t *pair = &groups->pairs[i];
        json_t *departure =
            json_pack("{s:o, s:o}", "a", json_text(groups->files[pair->files[0]].path), "b",
                      json_text(groups->files[pair->files[1]].path));
        if (pair->is_compared)
            add_comparison(departure, &pair->comparison);
        json_array_append_new(departures, departure);
    }
    json_t *unshared = json_array();
    for (size_t i = 0; i < groups->unshared_columns.count; i++)
        json_array_append_new(unshared, json_string(groups->unshared_columns.columns[i].name));
    json_object_update_new(object, json_pack("{s:o, s:o, s:o, s:o}", "groups", list,
                                             "unshared_fields", unshared, "departures", departures,
                                             "unread", json_group(groups, NO_GROUP)));
}

json_t *file_groups_json(const file_groups_t *groups, verdict_t verdict, const char *message)
{
    static const comparison_t nothing = {
        .setup.tick = NO_TICK, .first_input.tick = NO_TICK, .first_state.tick = NO_TICK};
    const file_pair_t *first = file_groups_first_pair(groups);
    const char *status = verdict_name(verdict);
    if (verdict == VERDICT_OK || verdict == VERDICT_DIVERGED)
        status = verdict == VERDICT_OK ? "same" : "different";
    json_t *object = json_pack("{s:s}", "status", status);
    add_comparison(object, first != NULL ? &first->comparison : &nothing);
    if (groups->count > 2)
        add_groups(object, groups);
    if (message != NULL)
        json_object_set_new(object, "message", json_text(message));
    return object;
}
