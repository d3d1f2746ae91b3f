#include "lib/ranking/leaderboard.h"

#include "engine/state/timing.h"
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "formats/replay/summary_json.h"
#include "lib/ranking/driver_key.h"

#include <stdlib.h>
#include <string.h>

const char *entry_text(const leaderboard_entry_t *entry, const char *key)
{
    const char *text = json_string_value(json_object_get(entry->row, key));
    return text != NULL ? text : "";
}

int64_t entry_number(const leaderboard_entry_t *entry, const char *key)
{
    return json_integer_value(json_object_get(entry->row, key));
}

static void set_number(const leaderboard_entry_t *entry, const char *key, int64_t number)
{
    json_object_set_new(entry->row, key, json_integer(number));
}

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
    static const char *const keys[] = {
        "rank",   "gap_ms",  "time_ms", "name",        "driver", "assisted",     "setup_hash",
        "reason", "best_ms", "round",   "driver_rank", "points", "total_points", "standing"};
    json_t *row = json_verdict(path, fault);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_set_new(row, keys[i], json_null());
    json_object_set_new(row, "same_drive_as", json_array());
    return append(board, &(leaderboard_entry_t){file_index, .verdict = fault->verdict, .row = row});
}

static void describe_player(leaderboard_entry_t *entry, const entry_checker_t *checker,
                            const audited_race_t *race, int32_t car)
{
    const timing_t *timing = &race->summary->timings[car];
    const entrant_t *allowed = contest_find_car(checker->contest, &race->setup->entrants[car]);
    json_add_race(entry->row, race->setup, race->summary, car);
    /* A car is what its constants make it, whatever the entry calls it. */
    if (allowed != NULL)
        json_object_set_new(entry->row, "car", json_text(allowed->model));
    entry->car = car;
    entry->is_ranked = entry->has_drive = true;
    entry->setup_hash = setup_hash(race->setup);
    entry->drive_hash = race->audit.drive_hashes[car];
    entry->time = timing_result(timing);
    const entry_rejection_t rejection = entry_checker_check(checker, race, car, &entry->round_hash);
    if (rejection.reason != NULL)
        exclude(entry, rejection.reason, rejection.message);
}

void leaderboard_add_race(leaderboard_t *board, const entry_checker_t *checker, const char *path,
                          size_t file_index, const audited_race_t *race)
{
    const setup_t *setup = race->setup;
    for (int32_t car = 0; car < setup->event.players; car++) {
        if (!setup->has_owner || car == setup->own_car)
            describe_player(add_entry(board, path, file_index, &(fault_t){0}), checker, race, car);
    }
}

void leaderboard_add_fault(leaderboard_t *board, const char *path, size_t file_index,
                           const fault_t *fault)
{
    exclude(add_entry(board, path, file_index, fault), verdict_name(fault->verdict), fault->text);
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
    const audit_t audit = replay != NULL ? audit_replay(replay, NULL, &fault) : (audit_t){0};
    if (replay == NULL || fault.verdict != VERDICT_OK)
        leaderboard_add_fault(board, file->path, file_index, &fault);
    else
        leaderboard_add_race(board, checker, file->path, file_index,
                             &(audited_race_t){&replay->setup, &replay->summary, audit});
    replay_close(replay);
}

void leaderboard_merge(leaderboard_t *board, leaderboard_t *other)
{
    for (size_t i = 0; i < other->count; i++)
        append(board, &other->entries[i]);
    memory_free(other->entries);
    *other = (leaderboard_t){0};
}

static int by_input_order(const leaderboard_entry_t *a, const leaderboard_entry_t *b)
{
    return a->file_index != b->file_index ? THREE_WAY(a->file_index, b->file_index)
                                          : THREE_WAY(a->car, b->car);
}

static int compare_drives(const leaderboard_entry_t *a, const leaderboard_entry_t *b)
{
    if (a->has_drive != b->has_drive)
        return THREE_WAY(a->has_drive, b->has_drive);
    return a->setup_hash != b->setup_hash ? THREE_WAY(a->setup_hash, b->setup_hash)
                                          : THREE_WAY(a->drive_hash, b->drive_hash);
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
        return THREE_WAY(b->is_ranked, a->is_ranked);
    if (a->is_ranked && a->round != b->round)
        return THREE_WAY(a->round, b->round);
    if (a->is_ranked && a->round_hash != b->round_hash)
        return THREE_WAY(a->round_hash, b->round_hash);
    return a->is_ranked && a->time != b->time ? THREE_WAY(a->time, b->time) : by_input_order(a, b);
}

/* Returns what a key stands for, which is `fresh` if the key is new. */
static size_t number_for_key(json_t *numbers, const char *key, size_t fresh)
{
    if (json_object_get(numbers, key) == NULL)
        json_object_set_new(numbers, key, json_integer((json_int_t)fresh));
    return (size_t)json_integer_value(json_object_get(numbers, key));
}

/* Of entries that share a drive, each name is ranked once. */
static void mark_equals(leaderboard_entry_t equals[], size_t count)
{
    json_t *firsts = json_object();
    for (size_t i = 0; i < count; i++) {
        json_t *others = json_object_get(equals[i].row, "same_drive_as");
        for (size_t other = 0; other < count; other++) {
            if (other != i)
                json_array_append(others, json_object_get(equals[other].row, "file"));
        }
        char *key = driver_key(entry_text(&equals[i], "name"));
        const size_t first = equals[i].is_ranked ? number_for_key(firsts, key, i) : i;
        memory_free(key);
        if (first != i) {
            char *message = memory_format("it is a copy of %s", entry_text(&equals[first], "file"));
            exclude(&equals[i], "copy", message);
            equals[i].original_index = equals[first].file_index;
            memory_free(message);
        }
    }
    json_decref(firsts);
}

size_t leaderboard_round_end(const leaderboard_t *board, size_t index)
{
    const uint64_t hash = board->entries[index].round_hash;
    while (index < board->ranked_count && board->entries[index].round_hash == hash)
        index++;
    return index;
}

static int by_course(const void *first, const void *second)
{
    const leaderboard_entry_t *a = *(const leaderboard_entry_t *const *)first;
    const leaderboard_entry_t *b = *(const leaderboard_entry_t *const *)second;
    const int tracks = strcmp(entry_text(a, "track"), entry_text(b, "track"));
    const int stages = THREE_WAY(entry_number(a, "stage_number"), entry_number(b, "stage_number"));
    return tracks != 0 ? tracks : stages != 0 ? stages : THREE_WAY(a->round_hash, b->round_hash);
}

static size_t find_round(const contest_t *contest, uint64_t hash)
{
    size_t round = 0;
    while (setup_hash(&contest->rounds[round]->setup) != hash)
        round++;
    return round;
}

/* In the organiser's order, or else by track and stage. Each round's entries are together. */
static void number_rounds(leaderboard_t *board, const contest_t *contest)
{
    leaderboard_entry_t **leaders = memory_zeroed(board->count, sizeof(leaderboard_entry_t *));
    size_t count = 0;
    for (size_t i = 0; i < board->ranked_count; i = leaderboard_round_end(board, i))
        leaders[count++] = &board->entries[i];
    qsort(leaders, count, sizeof(leaderboard_entry_t *), by_course);
    for (size_t i = 0; i < count; i++) {
        const size_t first = (size_t)(leaders[i] - board->entries);
        const size_t round =
            contest->round_count != 0 ? find_round(contest, leaders[i]->round_hash) : i;
        for (size_t k = leaderboard_round_end(board, first); k-- > first;)
            board->entries[k].round = round;
    }
    board->round_count = contest->round_count != 0 ? contest->round_count : count;
    memory_free(leaders);
}

static void number_drivers(leaderboard_t *board)
{
    json_t *numbers = json_object();
    for (size_t i = 0; i < board->ranked_count; i++) {
        leaderboard_entry_t *entry = &board->entries[i];
        char *key = driver_key(entry_text(entry, "name"));
        entry->driver =
            *key != '\0' ? number_for_key(numbers, key, board->driver_count) : board->driver_count;
        board->driver_count += entry->driver == board->driver_count;
        memory_free(key);
    }
    json_decref(numbers);
}

/* Equal times share a place, and each has its points. `bests` has each driver's latest. */
static void place_round(leaderboard_entry_t entries[], size_t count,
                        const leaderboard_entry_t *bests[], const contest_t *contest)
{
    const leaderboard_entry_t *last_best = NULL;
    for (size_t i = 0, level = 0, drivers = 0; i < count; i++) {
        leaderboard_entry_t *entry = &entries[i];
        const leaderboard_entry_t *best = bests[entry->driver];
        level = entry->time != entries[level].time ? i : level;
        entry->is_best = best == NULL || best->round != entry->round;
        if (entry->is_best) {
            drivers++;
            entry->driver_rank = last_best != NULL && last_best->time == entry->time
                                     ? last_best->driver_rank
                                     : drivers;
            entry->points = contest_points_for(contest, entry->driver_rank);
            bests[entry->driver] = last_best = entry;
            set_number(entry, "driver_rank", (int64_t)entry->driver_rank);
            set_number(entry, "points", entry->points);
        }
        set_number(entry, "rank",
                   (int64_t)(contest->keeps_only_bests ? entry->driver_rank : level + 1));
        set_number(entry, "gap_ms", entry->time - entries[0].time);
        set_number(entry, "round", (int64_t)entry->round + 1);
    }
}

static void drop_slower_runs(leaderboard_t *board)
{
    size_t kept = 0;
    for (size_t i = 0; i < board->count; i++) {
        if (board->entries[i].is_ranked && !board->entries[i].is_best)
            json_decref(board->entries[i].row);
        else
            board->entries[kept++] = board->entries[i];
    }
    board->ranked_count -= board->count - kept;
    board->count = kept;
}

void leaderboard_rank(leaderboard_t *board, const contest_t *contest)
{
    /* Even an empty board has an array, for qsort. */
    leaderboard_entry_t *entries = board->entries =
        memory_grow(board->entries, &board->capacity, board->count + 1, sizeof *entries);
    qsort(entries, board->count, sizeof *entries, by_drive);
    for (size_t first = 0, end = 0; first < board->count; first = end) {
        while (end < board->count && compare_drives(&entries[first], &entries[end]) == 0)
            end++;
        if (entries[first].has_drive)
            mark_equals(entries + first, end - first);
    }
    qsort(entries, board->count, sizeof *entries, by_place);
    while (board->ranked_count < board->count && entries[board->ranked_count].is_ranked)
        board->ranked_count++;
    number_rounds(board, contest);
    qsort(entries, board->count, sizeof *entries, by_place);
    number_drivers(board);
    const leaderboard_entry_t **bests =
        memory_zeroed(board->driver_count, sizeof(leaderboard_entry_t *));
    for (size_t i = 0; i < board->ranked_count; i = leaderboard_round_end(board, i))
        place_round(entries + i, leaderboard_round_end(board, i) - i, bests, contest);
    memory_free(bests);
    if (contest->keeps_only_bests)
        drop_slower_runs(board);
}

void leaderboard_free(leaderboard_t *board)
{
    for (size_t i = 0; i < board->count; i++)
        json_decref(board->entries[i].row);
    memory_free(board->entries);
}
