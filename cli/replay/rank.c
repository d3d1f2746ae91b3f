/* A verified leaderboard for each setup hash. */
#include "cli/common/file_list.h"
#include "cli/common/message.h"
#include "cli/common/progress.h"
#include "cli/common/report.h"
#include "cli/common/workers.h"
#include "cli/replay/commands.h"
#include "cli/replay/scrutiny.h"
#include "engine/race/timing.h"
#include "formats/io/csv_rows.h"
#include "formats/io/memory.h"
#include "formats/io/text.h"
#include "formats/replay/setup_codec.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t index; /* among the files */
    verdict_t verdict;
    bool is_ranked;
    uint64_t setup_hash;
    millis_t time;
    json_t *row;
} entry_t;

typedef struct {
    file_list_t list;
    scrutineer_t scrutineer;
    entry_t *entries;
    progress_t progress;
} contest_t;

static void examine(void *context, size_t index)
{
    const contest_t *contest = context;
    const listed_file_t *file = &contest->list.files[index];
    entry_t *entry = &contest->entries[index];
    fault_t fault = {0};
    if (file->problem != NULL)
        fault_set(&fault, VERDICT_ERROR, "%s: %s", file->path, file->problem);
    replay_t *replay =
        file->problem == NULL ? replay_open(file->path, REPLAY_VERIFYING, &fault) : NULL;
    while (replay != NULL && replay_next(replay, &fault))
        continue;
    const bool is_verified = replay != NULL && fault.verdict == VERDICT_OK;
    const objection_t objection = is_verified
                                      ? scrutineer_judge(&contest->scrutineer, replay)
                                      : (objection_t){verdict_name(fault.verdict), fault.text};
    *entry = (entry_t){index, fault.verdict, objection.reason == NULL,
                       .row = json_verdict(file->path, &fault)};
    json_object_update_new(entry->row,
                           json_pack("{s:n, s:n, s:n, s:n, s:n, s:s?}", "rank", "gap_ms", "time_ms",
                                     "name", "setup_hash", "reason", objection.reason));
    if (!entry->is_ranked)
        json_object_set_new(entry->row, "message", json_text(objection.why));
    if (is_verified) {
        json_add_race(entry->row, &replay->setup, &replay->summary);
        entry->setup_hash = setup_hash(&replay->setup);
        entry->time = timing_result(&replay->summary.timings[0]);
    }
    replay_close(replay);
}

static void count_done(void *context, size_t index)
{
    progress_show(&((contest_t *)context)->progress, (int64_t)index + 1);
}

static int compare_entries(const void *first, const void *second)
{
    const entry_t *a = first;
    const entry_t *b = second;
    if (a->is_ranked != b->is_ranked)
        return b->is_ranked - a->is_ranked;
    if (a->is_ranked && a->setup_hash != b->setup_hash)
        return a->setup_hash < b->setup_hash ? -1 : 1;
    if (a->is_ranked && a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static bool opens_board(const entry_t entries[], size_t i)
{
    return i == 0 || entries[i].is_ranked != entries[i - 1].is_ranked ||
           (entries[i].is_ranked && entries[i].setup_hash != entries[i - 1].setup_hash);
}

/* Equal times share a place. */
static void award_places(entry_t entries[], size_t count)
{
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0, leader = 0, level = 0; i < count && entries[i].is_ranked; i++) {
        leader = opens_board(entries, i) ? i : leader;
        level = i == leader || entries[i].time != entries[level].time ? i : level;
        json_object_set_new(entries[i].row, "rank", json_integer((json_int_t)(level - leader) + 1));
        json_object_set_new(entries[i].row, "gap_ms",
                            json_integer(entries[i].time - entries[leader].time));
    }
}

static const char *text_at(const json_t *row, const char *key)
{
    const char *text = json_string_value(json_object_get(row, key));
    return text != NULL ? text : "";
}

static int64_t number_at(const json_t *row, const char *key)
{
    return json_integer_value(json_object_get(row, key));
}

static void print_heading(const entry_t *entry)
{
    const json_t *row = entry->row;
    char laps[32] = "";
    if (number_at(row, "laps") != 0)
        snprintf(laps, sizeof laps, " of %" PRId64 " lap%s", number_at(row, "laps"),
                 number_at(row, "laps") > 1 ? "s" : "");
    char traffic[64] = "";
    if (number_at(row, "traffic") != 0)
        snprintf(traffic, sizeof traffic, ", traffic %" PRId64 ", seed %" PRId64,
                 number_at(row, "traffic"), number_at(row, "seed"));
    if (entry->is_ranked)
        print_line(stdout, "%s, %s; %s%s, %s, %s%s (%s)", text_at(row, "track"),
                   text_at(row, "stage"), text_at(row, "mode"), laps, text_at(row, "difficulty"),
                   text_at(row, "car"), traffic, text_at(row, "setup_hash"));
    else
        puts("Set aside");
}

static void print_table(const entry_t entries[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const json_t *row = entries[i].row;
        if (opens_board(entries, i)) {
            fputs(i > 0 ? "\n" : "", stdout);
            print_heading(&entries[i]);
        }
        if (entries[i].is_ranked)
            print_line(stdout, "%5" PRId64 " %10s %+9.3f  %-*s  %s", number_at(row, "rank"),
                       time_text(entries[i].time).text, (double)number_at(row, "gap_ms") / 1000,
                       text_field_width(text_at(row, "name"), 16), text_at(row, "name"),
                       text_at(row, "file"));
        else if (entries[i].verdict == VERDICT_OK)
            print_line(stdout, "  %s: %s", text_at(row, "file"), text_at(row, "message"));
        else
            print_line(stdout, "  %s (%s)", text_at(row, "message"), text_at(row, "reason"));
    }
}

static void print_csv(const entry_t entries[], size_t count)
{
    static const char *const keys[] = {
        "rank", "name",       "time_ms", "gap_ms",     "score", "track",  "stage",  "mode",
        "laps", "difficulty", "car",     "setup_hash", "file",  "status", "reason", "message"};
    for (size_t column = 0; column < COUNT_OF(keys); column++)
        printf("%s%c", keys[column], column + 1 < COUNT_OF(keys) ? ',' : '\n');
    for (size_t i = 0; i < count; i++) {
        for (size_t column = 0; column < COUNT_OF(keys); column++) {
            const json_t *value = json_object_get(entries[i].row, keys[column]);
            if (json_is_integer(value))
                printf("%" PRId64, (int64_t)json_integer_value(value));
            else if (json_is_string(value))
                csv_put_shown_text(stdout, json_string_value(value));
            putchar(column + 1 < COUNT_OF(keys) ? ',' : '\n');
        }
    }
}

static verdict_t hold_contest(const arguments_t *arguments, const setup_t *required)
{
    contest_t contest = {.list = file_list_from_operands(arguments)};
    const size_t count = contest.list.count;
    contest.entries = memory_zeroed(count, sizeof *contest.entries);
    contest.progress = progress_start("replays", (int64_t)count);
    scrutineer_open(&contest.scrutineer, required);
    workers_run(&(jobs_t){count, examine, count_done, &contest}, workers_from_options(arguments));
    progress_clear(&contest.progress);
    award_places(contest.entries, count);

    if (option_given(arguments, "csv"))
        print_csv(contest.entries, count);
    else if (!option_given(arguments, "json"))
        print_table(contest.entries, count);
    verdict_t verdict = VERDICT_OK;
    for (const entry_t *entry = contest.entries; entry < contest.entries + count; entry++) {
        verdict = entry->verdict > verdict ? entry->verdict : verdict;
        if (option_given(arguments, "json"))
            json_print_line(stdout, json_incref(entry->row));
        json_decref(entry->row);
    }
    scrutineer_close(&contest.scrutineer);
    file_list_free(&contest.list);
    free(contest.entries);
    return verdict;
}

verdict_t replay_rank(const arguments_t *arguments)
{
    const char *path = option_text(arguments, "setup");
    option_excludes(arguments, "csv", (const char *[]){"json", NULL});
    fault_t fault = {0};
    replay_t *model = path != NULL ? replay_open(path, REPLAY_TRUSTING, &fault) : NULL;
    const verdict_t verdict = path == NULL || model != NULL
                                  ? hold_contest(arguments, model != NULL ? &model->setup : NULL)
                                  : VERDICT_OK;
    replay_close(model);
    return message_report(&fault, verdict);
}
