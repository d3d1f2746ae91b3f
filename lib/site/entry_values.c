#include "lib/site/entry_values.h"

#include "formats/io/json.h"
#include "formats/io/memory.h"
#include "formats/io/time_text.h"
#include "formats/replay/summary_json.h"
#include "lib/ranking/driver_key.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LAPS_LISTED = 5, MOST_SLUG_BYTES = 32 };

static const char *file_name(const site_t *site, size_t file_index)
{
    const listed_file_t *file = &site->list->files[file_index];
    return file->path + file->name_start;
}

static bool has_name(const leaderboard_entry_t *entry)
{
    char *key = driver_key(entry_text(entry, "name"));
    const bool is_named = *key != '\0';
    memory_free(key);
    return is_named;
}

const char *site_entry_name(const site_t *site, const leaderboard_entry_t *entry)
{
    return has_name(entry) ? entry_text(entry, "name") : file_name(site, entry->file_index);
}

site_path_t site_entry_stem(const site_t *site, const leaderboard_entry_t *entry)
{
    const char *id = site->files[entry->file_index].id;
    return entry->car != 0 ? site_path("runs/%s-%" PRId32, id, entry->car)
                           : site_path("runs/%s", id);
}

site_path_t site_entry_download_name(const site_t *site, const leaderboard_entry_t *entry)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    char slug[MOST_SLUG_BYTES + 1] = "";
    size_t length = 0;
    for (const char *next = entry_text(entry, "name"); *next != '\0' && length < MOST_SLUG_BYTES;
         next++) {
        if (strchr(letters, *next) != NULL)
            slug[length++] = *next;
    }
    return site_path("%s-%.6s.replay", length != 0 ? slug : "run",
                     site->files[entry->file_index].id);
}

const leaderboard_entry_t *site_entry_rival(const site_round_t *round,
                                            const leaderboard_entry_t *entry)
{
    if (entry != round->entries)
        return round->entries;
    for (size_t i = 1; i < round->count; i++) {
        if (round->entries[i].is_best)
            return &round->entries[i];
    }
    return NULL;
}

json_t *site_time_value(int64_t time_ms)
{
    return json_string(time_text(time_ms).text);
}

json_t *site_gap_value(int64_t gap_ms)
{
    const char *sign = gap_ms > 0 ? "+" : gap_ms < 0 ? "\u2212" : "";
    return json_sprintf("%s%lld.%03lld", sign, llabs(gap_ms / 1000), llabs(gap_ms % 1000));
}

/* A word that the table lacks stands for itself. */
static const char *translate(const char *word, const char *const table[][2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(word, table[i][0]) == 0)
            return table[i][1];
    }
    return word;
}

/* Any other kind of driver says enough by its name. */
static bool is_live(const leaderboard_entry_t *entry, bool is_assisted)
{
    return strcmp(entry_text(entry, "driver"), "live") == 0 &&
           json_is_true(json_object_get(entry->row, "assisted")) == is_assisted;
}

static const char *describe_driver(const leaderboard_entry_t *entry)
{
    static const char *const words[][2] = {{"live", "Live"},     {"ai", "AI"},
                                           {"script", "Script"}, {"pipe", "Program"},
                                           {"search", "Search"}, {"", "Not stated"}};
    return is_live(entry, true) ? "Assisted"
                                : translate(entry_text(entry, "driver"), words, COUNT_OF(words));
}

/* The first other entry with the same drive, and how many more there are; or false. */
static json_t *equal_drives(const site_t *site, const site_round_t *round,
                            const leaderboard_entry_t *entry)
{
    const leaderboard_entry_t *first = NULL;
    int count = 0;
    const bool has_any = json_array_size(json_object_get(entry->row, "same_drive_as")) != 0;
    for (size_t i = 0; i < round->count && has_any; i++) {
        const leaderboard_entry_t *other = &round->entries[i];
        if (other != entry && other->drive_hash == entry->drive_hash &&
            other->setup_hash == entry->setup_hash && count++ == 0)
            first = other;
    }
    return first == NULL
               ? json_false()
               : json_pack("{s:o, s:s, s:i}", "name", json_text(site_entry_name(site, first)),
                           "stem", site_entry_stem(site, first).text, "more", count - 1);
}

static json_t *listed_laps(const json_t *laps)
{
    json_t *list = json_array();
    const size_t count = json_array_size(laps);
    for (size_t i = 0; i < count && count > 1 && count <= MOST_LAPS_LISTED; i++)
        json_array_append_new(
            list, json_pack("{s:o}", "time",
                            site_time_value(json_integer_value(json_array_get(laps, i)))));
    return list;
}

json_t *site_entry_values(const site_t *site, const site_round_t *round,
                          const leaderboard_entry_t *entry)
{
    const json_t *laps = json_object_get(entry->row, "laps_ms");
    const int64_t gap_ms = entry_number(entry, "gap_ms");
    const int64_t penalty_ms = entry_number(entry, "penalty_ms");
    const json_member_t members[] = {
        {"name", json_text(site_entry_name(site, entry))},
        {"is_nameless", json_boolean(!has_name(entry))},
        {"stem", json_string(site_entry_stem(site, entry).text)},
        {"replay", json_sprintf("runs/%s.replay", site->files[entry->file_index].id)},
        {"download_name", json_string(site_entry_download_name(site, entry).text)},
        {"time", site_time_value(entry->time)},
        {"gap", gap_ms != 0 ? site_gap_value(gap_ms) : json_false()},
        {"lap_count", json_integer((json_int_t)json_array_size(laps))},
        {"lap_times", listed_laps(laps)},
        {"best_lap", site_time_value(entry_number(entry, "best_ms"))},
        {"penalty", penalty_ms != 0 ? site_gap_value(penalty_ms) : json_false()},
        {"resets", json_integer(entry_number(entry, "resets"))},
        {"car", json_string(entry_text(entry, "car"))},
        {"driver", json_string(describe_driver(entry))},
        {"is_live", json_boolean(is_live(entry, false))},
        {"same_drive", equal_drives(site, round, entry)},
    };
    json_t *values = json_object();
    json_add_members(values, members, COUNT_OF(members));
    return values;
}

/* A fault's text begins with the file's path. */
static json_t *describe_cause(const site_t *site, const leaderboard_entry_t *entry)
{
    const char *message = entry_text(entry, "message");
    const char *path = entry_text(entry, "file");
    const size_t length = strlen(path);
    if (strcmp(entry_text(entry, "reason"), "copy") == 0) {
        char *text = memory_format("it is a copy of %s", file_name(site, entry->original_index));
        json_t *cause = json_text(text);
        memory_free(text);
        return cause;
    }
    if (entry->verdict == VERDICT_OK)
        return json_string(message);
    const bool has_path =
        strncmp(message, path, length) == 0 && strncmp(message + length, ": ", 2) == 0;
    return json_string(has_path ? message + length + 2 : "it could not be read");
}

static const char *describe_reason(const leaderboard_entry_t *entry)
{
    static const char *const words[][2] = {
        {"diverged", "Does not verify"}, {"incomplete", "Cut short"},
        {"corrupt", "Damaged"},          {"unsupported", "Too new"},
        {"error", "Unreadable"},         {"altered_track", "Altered track"},
        {"altered_car", "Altered car"},  {"altered_rival", "Altered rival"},
        {"other_setup", "Another race"}, {"other_car", "Another car"},
        {"old_physics", "Old physics"},  {"not_live", "Not live"},
        {"copy", "Duplicate"},           {"ghost", "Only a ghost"},
        {"resumed", "Resumed"},          {"assisted", "Assisted"},
        {"unfinished", "Unfinished"}};
    return translate(entry_text(entry, "reason"), words, COUNT_OF(words));
}

json_t *site_set_aside_values(const site_t *site)
{
    json_t *list = json_array();
    for (size_t i = site->board->ranked_count; i < site->board->count; i++) {
        const leaderboard_entry_t *entry = &site->board->entries[i];
        json_array_append_new(list,
                              json_pack("{s:o, s:s, s:s, s:o}", "file",
                                        json_text(file_name(site, entry->file_index)), "name",
                                        entry_text(entry, "name"), "reason", describe_reason(entry),
                                        "cause", describe_cause(site, entry)));
    }
    return list;
}
