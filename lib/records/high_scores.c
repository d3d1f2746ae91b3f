/* The high scores of each track, mode, first stage and difficulty, as a JSON array. */
#include "formats/io/json.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/io/user_folders.h"
#include "formats/replay/setup_codec.h"
#include "lib/records/records_internal.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static record_name_t name_of(uint64_t track, const event_t *event)
{
    record_name_t name;
    snprintf(name.text, sizeof name.text, "scores/%016" PRIx64 "-%s-%d-%s.json", track,
             mode_names[event->mode], (int)event->stage + 1, difficulty_names[event->difficulty]);
    return name;
}

static bool read_file(high_scores_t *scores, const char *path, fault_t *fault)
{
    *scores = (high_scores_t){0};
    if (path == NULL || access(path, F_OK) != 0)
        return true;
    json_error_t error;
    json_t *list = json_load_file(path, 0, &error);
    bool ok = list != NULL || FAIL(fault, "%s: line %d: %s", path, error.line, error.text);
    ok = ok && (json_is_array(list) || FAIL(fault, "%s: is not a list of scores", path));
    for (size_t i = 0; ok && i < json_array_size(list) && i < HIGH_SCORES; i++) {
        high_score_t *entry = &scores->entries[i];
        const char *name = "";
        ok = json_unpack_ex(json_array_get(list, i), &error, 0, "{s:s, s:i, s:i}", "name", &name,
                            "score", &entry->score, "stages", &entry->stages) == 0 ||
             FAIL(fault, "%s: score %zu: %s", path, i + 1, error.text);
        snprintf(entry->name, sizeof entry->name, "%s", name);
        scores->count += ok;
    }
    json_decref(list);
    return ok;
}

bool records_read_scores_of(high_scores_t *scores, uint64_t track_hash, const event_t *event,
                            fault_t *fault)
{
    char *path = home_data_path(name_of(track_hash, event).text);
    const bool ok = read_file(scores, path, fault);
    memory_free(path);
    return ok;
}

bool records_read_scores(high_scores_t *scores, const setup_t *setup, fault_t *fault)
{
    return records_read_scores_of(scores, track_hash(&setup->track), &setup->event, fault);
}

static bool write_file(const high_scores_t *scores, const char *path, fault_t *fault)
{
    output_t output;
    if (!output_open(&output, path, OUTPUT_REPLACE | OUTPUT_DURABLE, fault))
        return false;
    for (size_t i = 0; i < scores->count; i++) {
        const high_score_t *entry = &scores->entries[i];
        fputs(i == 0 ? "[\n" : ",\n", output.file);
        json_write(output.file, json_pack("{s:o, s:i, s:i}", "name", json_text(entry->name),
                                          "score", entry->score, "stages", entry->stages));
    }
    fputs("\n]\n", output.file);
    return output_close(&output, true, fault);
}

/* Returns its place, or 0. Of equal scores, the earlier stays ahead. */
static int32_t insert(high_scores_t *scores, const high_score_t *entry)
{
    size_t place = scores->count;
    for (; place > 0 && scores->entries[place - 1].score < entry->score; place--) {
        if (place < HIGH_SCORES)
            scores->entries[place] = scores->entries[place - 1];
    }
    if (place == HIGH_SCORES)
        return 0;
    scores->entries[place] = *entry;
    scores->count += scores->count < HIGH_SCORES;
    return (int32_t)place + 1;
}

bool records_enter_score(record_result_t *result, const setup_t *setup, const timing_t *timing,
                         fault_t *fault)
{
    char *path = home_prepare(name_of(track_hash(&setup->track), &setup->event).text, fault);
    if (path == NULL)
        return false;
    if (!read_file(&result->scores, path, &(fault_t){0}))
        records_set_aside(path);
    high_score_t entry = {.score = timing->score, .stages = timing->laps};
    snprintf(entry.name, sizeof entry.name, "%s", setup->entrants[0].driver);
    result->score_place = entry.score > 0 ? insert(&result->scores, &entry) : 0;
    const bool ok = result->score_place == 0 || write_file(&result->scores, path, fault);
    memory_free(path);
    return ok;
}

/* Another race may have moved it since. Of equal entries, the last is the newest. */
static int32_t find_place(const high_scores_t *scores, const high_score_t *own)
{
    for (size_t place = scores->count; place > 0; place--) {
        const high_score_t *entry = &scores->entries[place - 1];
        if (entry->score == own->score && entry->stages == own->stages &&
            strcmp(entry->name, own->name) == 0)
            return (int32_t)place;
    }
    return 0;
}

bool records_name_score(record_result_t *result, const setup_t *setup, const char *name,
                        fault_t *fault)
{
    const int lock = result->score_place != 0 ? records_lock(fault) : -1;
    if (lock < 0)
        return result->score_place == 0;
    char *path = home_data_path(name_of(track_hash(&setup->track), &setup->event).text);
    high_scores_t scores;
    bool ok = read_file(&scores, path, fault);
    const int32_t place = find_place(&scores, &result->scores.entries[result->score_place - 1]);
    if (ok && place != 0) {
        snprintf(scores.entries[place - 1].name, sizeof scores.entries->name, "%s", name);
        ok = write_file(&scores, path, fault);
    }
    if (ok) {
        result->scores = scores;
        result->score_place = place;
    }
    memory_free(path);
    close(lock);
    return ok;
}
