/* A verified leaderboard for each setup hash. */
#include "cli/options/options.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "cli/output/progress.h"
#include "cli/replay/commands.h"
#include "formats/io/csv_rows.h"
#include "formats/io/memory.h"
#include "lib/ranking/leaderboard.h"
#include "lib/threads/thread_pool.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    file_list_t list;
    entry_checker_t checker;
    leaderboard_t *parts; /* one for each file, until its turn comes */
    leaderboard_t board;
    progress_t progress;
} ranking_t;

static void check_file(void *context, size_t index, size_t thread)
{
    (void)thread;
    const ranking_t *ranking = context;
    leaderboard_add_file(&ranking->parts[index], &ranking->checker, &ranking->list.files[index],
                         index);
}

static void collect(void *context, size_t index)
{
    ranking_t *ranking = context;
    leaderboard_merge(&ranking->board, &ranking->parts[index]);
    progress_show(&ranking->progress, (int64_t)index + 1);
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

static void add_count(name_list_t *list, int64_t count, const char *noun)
{
    char phrase[48];
    snprintf(phrase, sizeof phrase, "%" PRId64 " %s%s", count, noun, count != 1 ? "s" : "");
    text_list_add(list, phrase);
}

static void print_heading(const json_t *row)
{
    const int64_t players = number_at(row, "players");
    char laps[32] = "";
    if (number_at(row, "laps") != 0)
        snprintf(laps, sizeof laps, " of %" PRId64 " lap%s", number_at(row, "laps"),
                 number_at(row, "laps") > 1 ? "s" : "");
    name_list_t field = {""};
    for (size_t car = 0; car < (size_t)players; car++)
        text_list_add(&field, text_at(json_array_get(json_object_get(row, "cars"), car), "car"));
    if (number_at(row, "rivals") != 0)
        add_count(&field, number_at(row, "rivals"), "rival");
    if (number_at(row, "traffic") != 0)
        add_count(&field, number_at(row, "traffic"), "traffic car");
    char seed[32] = "";
    if (number_at(row, "traffic") + number_at(row, "rivals") != 0)
        snprintf(seed, sizeof seed, ", seed %" PRId64, number_at(row, "seed"));
    print_line(stdout, "%s, %s; %s%s, %s, %s%s (%s)", text_at(row, "track"), text_at(row, "stage"),
               text_at(row, "mode"), laps, text_at(row, "difficulty"), field.text, seed,
               text_at(row, "setup_hash"));
}

/* The first few. */
static name_list_t list_same_drives(const json_t *row)
{
    enum { MOST_SHOWN = 3 };
    const json_t *files = json_object_get(row, "same_drive_as");
    name_list_t list = {""};
    for (size_t i = 0; i < json_array_size(files) && i < MOST_SHOWN; i++)
        text_list_add(&list, json_string_value(json_array_get(files, i)));
    if (json_array_size(files) > MOST_SHOWN)
        add_count(&list, (int64_t)json_array_size(files) - MOST_SHOWN, "other");
    return list;
}

static void print_entry(const leaderboard_entry_t *entry)
{
    const json_t *row = entry->row;
    const name_list_t same = list_same_drives(row);
    if (entry->is_ranked)
        print_line(stdout, "%5" PRId64 " %10s %+9.3f  %-6s  %-*s  %s%s%s", number_at(row, "rank"),
                   time_text(entry->time).text, (double)number_at(row, "gap_ms") / 1000,
                   text_at(row, "driver"), text_field_width(text_at(row, "name"), 16),
                   text_at(row, "name"), text_at(row, "file"),
                   same.text[0] != '\0' ? "  the same drive as " : "", same.text);
    else if (number_at(row, "players") > 1)
        print_line(stdout, "  %s, %s: %s", text_at(row, "file"), text_at(row, "name"),
                   text_at(row, "message"));
    else if (entry->verdict == VERDICT_OK)
        print_line(stdout, "  %s: %s", text_at(row, "file"), text_at(row, "message"));
    else
        print_line(stdout, "  %s (%s)", text_at(row, "message"), text_at(row, "reason"));
}

static void print_table(const leaderboard_t *board)
{
    for (size_t i = 0; i < board->count; i++) {
        if (leaderboard_starts_section(board, i)) {
            fputs(i > 0 ? "\n" : "", stdout);
            if (board->entries[i].is_ranked)
                print_heading(board->entries[i].row);
            else
                puts("Set aside");
        }
        print_entry(&board->entries[i]);
    }
}

static void print_csv(const leaderboard_t *board)
{
    static const char *const keys[] = {"rank",    "name",       "time_ms",   "gap_ms", "score",
                                       "track",   "stage",      "mode",      "laps",   "difficulty",
                                       "car",     "setup_hash", "file",      "status", "reason",
                                       "message", "driver",     "car_number"};
    for (size_t column = 0; column < COUNT_OF(keys); column++)
        printf("%s,", keys[column]);
    puts("same_drive_as");
    for (const leaderboard_entry_t *entry = board->entries; entry < board->entries + board->count;
         entry++) {
        for (size_t column = 0; column < COUNT_OF(keys); column++) {
            const json_t *value = json_object_get(entry->row, keys[column]);
            if (json_is_integer(value))
                printf("%" PRId64, (int64_t)json_integer_value(value));
            else if (json_is_string(value))
                csv_put_shown_text(stdout, json_string_value(value));
            putchar(',');
        }
        csv_put_shown_text(stdout, list_same_drives(entry->row).text);
        putchar('\n');
    }
}

static verdict_t rank_files(const arguments_t *arguments, const setup_t *required)
{
    ranking_t ranking = {.list = file_list_from_operands(arguments, true)};
    const leaderboard_t *board = &ranking.board;
    const size_t count = ranking.list.count;
    ranking.parts = memory_zeroed(count, sizeof *ranking.parts);
    ranking.progress = progress_start("replays", (int64_t)count);
    entry_checker_open(&ranking.checker, required);
    thread_pool_run(thread_count_from_options(arguments), count, check_file, collect, &ranking);
    progress_clear(&ranking.progress);
    leaderboard_rank(&ranking.board);

    if (option_given(arguments, "csv"))
        print_csv(board);
    else if (!option_given(arguments, "json"))
        print_table(board);
    verdict_t verdict = VERDICT_OK;
    for (const leaderboard_entry_t *entry = board->entries; entry < board->entries + board->count;
         entry++) {
        verdict = entry->verdict > verdict ? entry->verdict : verdict;
        if (option_given(arguments, "json"))
            json_print_line(stdout, json_incref(entry->row));
    }
    leaderboard_free(&ranking.board);
    entry_checker_close(&ranking.checker);
    file_list_free(&ranking.list);
    free(ranking.parts);
    return verdict;
}

verdict_t replay_rank(const arguments_t *arguments)
{
    const char *path = option_text(arguments, "setup");
    option_excludes(arguments, "csv", (const char *[]){"json", NULL});
    fault_t fault = {0};
    replay_t *model = path != NULL ? replay_open(path, REPLAY_TRUSTING, &fault) : NULL;
    if (path != NULL && model == NULL)
        return message_report(&fault, VERDICT_OK);
    const verdict_t verdict = rank_files(arguments, model != NULL ? &model->setup : NULL);
    replay_close(model);
    return message_report(&fault, verdict);
}
