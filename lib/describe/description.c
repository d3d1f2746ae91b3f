#include "lib/describe/description.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/replay/summary_json.h"

#include <inttypes.h>

static void read_race(description_t *description, fault_t *fault)
{
    series_t *series = description->series;
    const replay_t *replay = series->replay;
    const ghost_file_t *ghost = series->ghost;
    if (ghost != NULL)
        description->gathered.timings[0] = ghost->state.cars[0].timing;
    do {
        if (ghost != NULL)
            summary_add(&description->gathered, &ghost->setup, &ghost->state, NULL, 0);
    } while (series_next(series, fault));
    description->facts =
        lap_facts_of_tally(ghost != NULL ? &description->gathered.tallies[0]
                                         : &replay->summary.tallies[replay->setup.own_car]);
}

static void read_import(description_t *description, FILE *file, const char *name, fault_t *fault)
{
    series_t *series = description->series = series_adopt(file, name, NULL, fault);
    uint64_t *hash = &description->gathered.state_hash;
    for (bool has_row = series != NULL; has_row; has_row = series_next(series, fault))
        *hash = row_hash(*hash, series->row, series->table.width);
}

static FILE *open_again(const char *path, FILE *copy, fault_t *fault)
{
    return copy != NULL ? input_reopen_copy(copy, input_name(path), fault)
                        : input_open(path, fault);
}

void description_read(description_t *description, const char *path, const lap_settings_t *settings,
                      fault_t *fault)
{
    *description = (description_t){.facts = {NO_TIME, NO_TIME, NAN}};
    const char *name = input_name(path);
    FILE *copy = path_is_file(path) ? NULL : input_copy_pipe(path, fault);
    if (fault->verdict != VERDICT_OK)
        return;
    fault_t reading = {0};
    log_source_t source = {0};
    const bool is_open = log_source_adopt(&source, open_again(path, copy, &reading), name,
                                          &settings->choices, &reading);
    const bool is_import = source.is_import;
    if (is_open && source.race != NULL && lap_settings_suit_race(settings, name, &reading)) {
        description->series = source.race;
        source.race = NULL;
        read_race(description, &reading);
    } else if (is_open && source.log != NULL &&
               outing_set_adopt(&description->set, &source, settings, &reading)) {
        outing_set_measure(&description->set);
        description->outing = description->set.outings[0];
        description->facts = lap_facts_of_outing(&description->set);
    }
    log_source_close(&source);
    if (is_import)
        read_import(description, open_again(path, copy, fault), name, fault);
    /* An import may be of any engine's states, and need not be a drive. */
    if (reading.verdict != VERDICT_OK && (!is_import || lap_settings_first_given(settings) != NULL))
        fault_pass_on(fault, &reading);
    input_close(copy);
}

void description_free(description_t *description)
{
    series_close(description->series);
    summary_free(&description->gathered);
    outing_set_free(&description->set);
}

/* The keys are those of any replay, with null for what another engine does not tell. */
static void add_foreign(json_t *object, const description_t *description)
{
    const series_t *series = description->series;
    const outing_t *outing = description->outing;
    const origin_t *origin = series != NULL ? &series->origin : &outing->origin;
    const char *const texts[][2] = {{"track", origin->track},
                                    {"car", origin->car},
                                    {"name", origin->driver},
                                    {"source", origin->source}};
    static const char *const unknown[] = {"mode",    "stage",      "seed",   "result",
                                          "time_ms", "penalty_ms", "resets", "setup_hash",
                                          "driver",  "assisted"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        json_object_set_new(object, texts[i][0],
                            json_text(*texts[i][1] != '\0' ? texts[i][1] : NULL));
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        json_object_set_new(object, unknown[i], json_null());
    json_object_set_new(object, "laps_ms", json_array());
    json_object_set_new(
        object, "rows",
        json_integer(series != NULL ? series->row_count : (json_int_t)outing->sample_count));
    json_object_set_new(object, "state_hash",
                        series != NULL
                            ? json_sprintf("%016" PRIx64, description->gathered.state_hash)
                            : json_null());
    if (outing != NULL)
        outing_add_json(object, outing);
    lap_facts_add_json(object, &description->facts);
}

/* A ghost does not know all of its race. */
static void add_ghost(json_t *object, const ghost_file_t *ghost, const summary_t *summary)
{
    json_add_race(object, &ghost->setup, summary, 0);
    json_object_set_new(object, "car_number", json_integer(ghost->car));
    json_object_update_new(object, json_pack("{s:o, s:n, s:n, s:n, s:n, s:n}", "setup_hash",
                                             json_sprintf("%016" PRIx64, ghost->setup_hash),
                                             "state_hash", "score", "rivals", "players", "cars"));
}

json_t *description_json(const description_t *description, const char *path, const fault_t *fault)
{
    const series_t *series = description->series;
    json_t *object = json_verdict(path, fault);
    json_object_set_new(object, "ticks",
                        series == NULL && description->outing != NULL
                            ? json_null()
                            : json_integer(series != NULL ? series->tick : 0));
    if (!fault_is_benign(fault) || (series == NULL && description->outing == NULL))
        return object;
    if (series != NULL && series->replay != NULL)
        json_add_race(object, &series->replay->setup, &series->replay->summary,
                      series->replay->setup.own_car);
    else if (series != NULL && series->ghost != NULL)
        add_ghost(object, series->ghost, &description->gathered);
    else
        add_foreign(object, description);
    return object;
}
