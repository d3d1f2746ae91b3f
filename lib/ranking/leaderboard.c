#include "lib/ranking/leaderboard.h"

#include "engine/state/timing.h"
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "formats/replay/summary_json.h"

#include <stdlib.h>

static void exclude(leaderboard_entry_t *entry, const char *reason, const char *message)
{
    entry->is_ranked = false;
    json_object_set_new(entry->row, "reason", json_string(reason));
    json_object_set_new(entry->row, "message", json_text(message));
}

static leaderboard_entry_t *append(leaderboard_t *board, const leaderboard_entry_t *entry)
{
    board->entries = memory_grow(board->entries, &board->capacity, board->count + 1, sizeof *entry);
    board->entries[board->count] = *entry;
    return &board->entries[board->count++];
}

static leaderboard_entry_t *add_entry(leaderboard_t *board, const char *path, size_t file_index,
                                      const fault_t *fault)
{
    json_t *row = json_verdict(path, fault);
    json_object_update_new(row, json_pack("{s:n, s:n, s:n, s:n, s:n, s:n, s:n, s:[]}", "rank",
                                          "gap_ms", "time_ms", "name", "driver", "setup_hash",
                                          "reason", "same_drive_as"));
    return append(board, &(leaderboard_entry_t){file_index, .verdict = fault->verdict, .row = row});
}

static void describe_player(leaderboard_entry_t *entry, const entry_checker_t *checker,
                            const replay_t *replay, const audit_t *audit, int32_t car)
{
    json_add_race(entry->row, &replay->setup, &replay->summary, car);
    entry->car = car;
    entry->is_ranked = entry->has_drive = true;
    entry->setup_hash = setup_hash(&replay->setup);
    entry->drive_hash = audit->drive_hashes[car];
    entry->time = timing_result(&replay->summary.timings[car]);
    const entry_rejection_t rejection = entry_checker_check(checker, replay, audit, car);
    if (rejection.reason != NULL)
        exclude(entry, rejection.reason, rejection.message);
}

void leaderboard_add_file(leaderboard_t *board, const entry_checker_t *checker,
                          const listed_file_t *file, size_t file_index)
{
    fault_t fault = {0};
    if (file->is_ghost) {
        exclude(add_entry(board, file->path, file_index, &fault), "ghost",
                "a ghost cannot be ranked, since it has no inputs to verify; send the replay");
        return;
    }
    if (file->problem != NULL)
        fault_set(&fault, VERDICT_ERROR, "%s: %s", file->path, file->problem);
    replay_t *replay =
        file->problem == NULL ? replay_open(file->path, REPLAY_VERIFYING, &fault) : NULL;
    const audit_t audit = replay != NULL ? audit_replay(replay, &fault) : (audit_t){0};
    if (replay == NULL || fault.verdict != VERDICT_OK) {
        exclude(add_entry(board, file->path, file_index, &fault), verdict_name(fault.verdict),
                fault.text);
    } else {
        const setup_t *setup = &replay->setup;
        for (int32_t car = 0; car < setup->event.players; car++) {
            if (!setup->has_owner || car == setup->own_car)
                describe_player(add_entry(board, file->path, file_index, &fault), checker, replay,
                                &audit, car);
        }
    }
    replay_close(replay);
}

void leaderboard_merge(leaderboard_t *board, leaderboard_t *other)
{
    for (size_t i = 0; i < other->count; i++)
        append(board, &other->entries[i]);
    memory_free(other->entries);
    *other = (leaderboard_t){0};
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_input_order(const leaderboard_entry_t *a, const leaderboard_entry_t *b)
{
    return a->file_index != b->file_index ? COMPARE(a->file_index, b->file_index)
                                          : COMPARE(a->car, b->car);
}

static int compare_drives(const leaderboard_entry_t *a, const leaderboard_entry_t *b)
{
    if (a->has_drive != b->has_drive)
        return COMPARE(a->has_drive, b->has_drive);
    return a->setup_hash != b->setup_hash ? COMPARE(a->setup_hash, b->setup_hash)
                                          : COMPARE(a->drive_hash, b->drive_hash);
}

static int by_drive(const void *a, const void *b)
{
    return compare_drives(a, b) != 0 ? compare_drives(a, b) : by_input_order(a, b);
}

static int by_place(const void *first, const void *second)
{
    const leaderboard_entry_t *a = first;
    const leaderboard_entry_t *b = second;
    if (a->is_ranked != b->is_ranked)
        return COMPARE(b->is_ranked, a->is_ranked);
    if (a->is_ranked && a->setup_hash != b->setup_hash)
        return COMPARE(a->setup_hash, b->setup_hash);
    return a->is_ranked && a->time != b->time ? COMPARE(a->time, b->time) : by_input_order(a, b);
}

/* Of entries that share a drive, each name is ranked once. */
static void mark_equals(leaderboard_entry_t equals[], size_t count)
{
    json_t *files_by_name = json_object();
    for (leaderboard_entry_t *entry = equals; entry < equals + count; entry++) {
        for (const leaderboard_entry_t *other = equals; other < equals + count; other++) {
            if (other != entry)
                json_array_append(json_object_get(entry->row, "same_drive_as"),
                                  json_object_get(other->row, "file"));
        }
        const char *name = json_string_value(json_object_get(entry->row, "name"));
        const char *original = json_string_value(json_object_get(files_by_name, name));
        if (entry->is_ranked && original == NULL) {
            json_object_set(files_by_name, name, json_object_get(entry->row, "file"));
        } else if (entry->is_ranked) {
            char *message = memory_format("it is a copy of %s", original);
            exclude(entry, "copy", message);
            memory_free(message);
        }
    }
    json_decref(files_by_name);
}

bool leaderboard_starts_section(const leaderboard_t *board, size_t index)
{
    const leaderboard_entry_t *entry = &board->entries[index];
    return index == 0 || entry->is_ranked != entry[-1].is_ranked ||
           (entry->is_ranked && entry->setup_hash != entry[-1].setup_hash);
}

/* Equal times share a place. */
static void assign_ranks(const leaderboard_t *board)
{
    const leaderboard_entry_t *entries = board->entries;
    for (size_t i = 0, leader = 0, level = 0; i < board->count && entries[i].is_ranked; i++) {
        leader = leaderboard_starts_section(board, i) ? i : leader;
        level = i == leader || entries[i].time != entries[level].time ? i : level;
        json_object_set_new(entries[i].row, "rank", json_integer((json_int_t)(level - leader) + 1));
        json_object_set_new(entries[i].row, "gap_ms",
                            json_integer(entries[i].time - entries[leader].time));
    }
}

void leaderboard_rank(leaderboard_t *board)
{
    leaderboard_entry_t *entries = board->entries;
    qsort(entries, board->count, sizeof *entries, by_drive);
    for (size_t first = 0, end = 0; first < board->count; first = end) {
        while (end < board->count && compare_drives(&entries[first], &entries[end]) == 0)
            end++;
        if (entries[first].has_drive)
            mark_equals(entries + first, end - first);
    }
    qsort(entries, board->count, sizeof *entries, by_place);
    assign_ranks(board);
}

void leaderboard_free(leaderboard_t *board)
{
    for (size_t i = 0; i < board->count; i++)
        json_decref(board->entries[i].row);
    memory_free(board->entries);
}
