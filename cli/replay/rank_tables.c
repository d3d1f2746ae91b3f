#include "cli/replay/rank_tables.h"

#include "cli/output/message.h"
#include "formats/io/csv_rows.h"
#include "formats/io/memory.h"
#include "formats/io/time_text.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { NAME_COLUMNS = 16, CAR_COLUMNS = 10 };

static void add_count(name_list_t *list, int64_t count, const char *noun)
{
    char phrase[48];
    snprintf(phrase, sizeof phrase, "%" PRId64 " %s%s", count, noun, count != 1 ? "s" : "");
    text_list_add(list, phrase);
}

static void print_heading(const leaderboard_entry_t *leader, bool is_numbered, bool shows_cars)
{
    const int64_t lap_count = entry_number(leader, "laps");
    const int64_t rivals = entry_number(leader, "rivals");
    const int64_t traffic = entry_number(leader, "traffic");
    const json_t *cars = json_object_get(leader->row, "cars");
    char laps[32] = "";
    if (lap_count != 0)
        snprintf(laps, sizeof laps, " of %" PRId64 " lap%s", lap_count, lap_count > 1 ? "s" : "");
    name_list_t field = {""};
    for (size_t car = 0; car < (size_t)entry_number(leader, "players"); car++)
        text_list_add(&field, shows_cars ? "an allowed car"
                                         : json_string_value(
                                               json_object_get(json_array_get(cars, car), "car")));
    if (rivals != 0)
        add_count(&field, rivals, "rival");
    if (traffic != 0)
        add_count(&field, traffic, "traffic car");
    char seed[32] = "";
    if (traffic + rivals != 0)
        snprintf(seed, sizeof seed, ", seed %" PRId64, entry_number(leader, "seed"));
    if (is_numbered)
        printf("Round %zu: ", leader->round + 1);
    print_line(stdout, "%s, %s; %s%s, %s, %s%s (%016" PRIx64 ")", entry_text(leader, "track"),
               entry_text(leader, "stage"), entry_text(leader, "mode"), laps,
               entry_text(leader, "difficulty"), field.text, seed, leader->round_hash);
    printf(" Rank       Time       Gap  Laps   Best lap  Penalty  Resets  %sDriver  %-*s  File\n",
           shows_cars ? "Car         " : "", NAME_COLUMNS, "Name");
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

static void print_ranked(const leaderboard_entry_t *entry, bool shows_car)
{
    const name_list_t same = list_same_drives(entry->row);
    const char *name = entry_text(entry, "name");
    const char *car = shows_car ? entry_text(entry, "car") : "";
    printf("%5" PRId64 " %10s %+9.3f %5zu %10s %8.3f %7" PRId64 "  ", entry_number(entry, "rank"),
           time_text(entry->time).text, (double)entry_number(entry, "gap_ms") / 1000,
           json_array_size(json_object_get(entry->row, "laps_ms")),
           time_text(entry_number(entry, "best_ms")).text,
           (double)entry_number(entry, "penalty_ms") / 1000, entry_number(entry, "resets"));
    print_line(stdout, "%-*s%s%-6s  %-*s  %s%s%s%s",
               shows_car ? text_field_width(car, CAR_COLUMNS) : 0, car, shows_car ? "  " : "",
               entry_text(entry, "driver"), text_field_width(name, NAME_COLUMNS), name,
               entry_text(entry, "file"),
               json_is_true(json_object_get(entry->row, "assisted")) ? "  assisted" : "",
               same.text[0] != '\0' ? "  the same drive as " : "", same.text);
}

static void print_set_aside(const leaderboard_entry_t *entry)
{
    const char *file = entry_text(entry, "file");
    const char *message = entry_text(entry, "message");
    const char *name = entry_text(entry, "name");
    if (entry_number(entry, "players") > 1 && *name != '\0')
        print_line(stdout, "  %s, %s: %s", file, name, message);
    else if (entry_number(entry, "players") > 1)
        print_line(stdout, "  %s, car %" PRId32 ": %s", file, entry->car, message);
    else if (entry->verdict == VERDICT_OK)
        print_line(stdout, "  %s: %s", file, message);
    else
        print_line(stdout, "  %s (%s)", message, entry_text(entry, "reason"));
}

static void print_championship(const championship_t *championship)
{
    printf("\nStandings\n Rank  Points  Rounds  Wins  Name\n");
    for (size_t i = 0; i < championship->count; i++) {
        const championship_row_t *row = &championship->rows[i];
        const char *name = entry_text(row->bests[0], "name");
        size_t wins = 0;
        while (wins < row->best_count && row->bests[wins]->driver_rank == 1)
            wins++;
        print_line(stdout, "%5zu %7" PRId64 " %7zu %5zu  %s", row->place, row->points,
                   row->best_count, wins, *name != '\0' ? name : entry_text(row->bests[0], "file"));
    }
}

void rank_print_table(const leaderboard_t *board, const championship_t *championship,
                      const contest_t *contest)
{
    const bool shows_cars = contest->car_count != 0;
    for (size_t i = 0; i < board->ranked_count; i++) {
        const leaderboard_entry_t *entry = &board->entries[i];
        if (i == 0 || entry->round != entry[-1].round) {
            fputs(i > 0 ? "\n" : "", stdout);
            print_heading(entry, board->round_count > 1, shows_cars);
        }
        print_ranked(entry, shows_cars);
    }
    if (championship->count != 0 && championship_is_wanted(board, contest))
        print_championship(championship);
    if (board->ranked_count < board->count)
        printf("%sSet aside\n", board->ranked_count > 0 ? "\n" : "");
    for (size_t i = board->ranked_count; i < board->count; i++)
        print_set_aside(&board->entries[i]);
}

static void print_cell(const json_t *row, const char *key)
{
    const json_t *value = json_object_get(row, key);
    if (json_is_integer(value))
        printf("%" PRId64, (int64_t)json_integer_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "true" : "false", stdout);
    else if (json_is_string(value))
        csv_put_shown_text(stdout, json_string_value(value));
    else if (strcmp(key, "same_drive_as") == 0)
        csv_put_shown_text(stdout, list_same_drives(row).text);
    else
        for (size_t i = 0; i < json_array_size(value); i++)
            printf("%s%" PRId64, i > 0 ? " " : "",
                   (int64_t)json_integer_value(json_array_get(value, i)));
}

void rank_print_csv(const leaderboard_t *board)
{
    /* Scripts count columns, so a new one goes at the end. */
    static const char *const keys[] = {
        "rank",          "name",    "time_ms",      "gap_ms",     "score",   "track",
        "stage",         "mode",    "laps",         "difficulty", "car",     "setup_hash",
        "file",          "status",  "reason",       "message",    "driver",  "car_number",
        "same_drive_as", "laps_ms", "best_ms",      "penalty_ms", "resets",  "round",
        "driver_rank",   "points",  "total_points", "standing",   "assisted"};
    for (size_t column = 0; column < COUNT_OF(keys); column++)
        printf("%s%c", keys[column], column + 1 < COUNT_OF(keys) ? ',' : '\n');
    for (size_t i = 0; i < board->count; i++) {
        for (size_t column = 0; column < COUNT_OF(keys); column++) {
            print_cell(board->entries[i].row, keys[column]);
            putchar(column + 1 < COUNT_OF(keys) ? ',' : '\n');
        }
    }
}

bool rank_print_files(const leaderboard_t *board, const file_list_t *list, char ending,
                      fault_t *fault)
{
    for (size_t i = 0; i < board->ranked_count && ending == '\n'; i++) {
        const char *path = list->files[board->entries[i].file_index].path;
        if (strchr(path, '\n') != NULL)
            return FAIL(fault, "%s: has a line break in its name; give --null as well", path);
    }
    bool *is_printed = memory_zeroed(list->count, sizeof *is_printed);
    for (size_t i = 0; i < board->ranked_count; i++) {
        const size_t file = board->entries[i].file_index;
        const char *path = list->files[file].path;
        if (is_printed[file])
            continue;
        is_printed[file] = true;
        /* No name may pass for an option. */
        fputs(*path == '-' ? "./" : "", stdout);
        if (isatty(STDOUT_FILENO))
            text_show(stdout, path);
        else
            fputs(path, stdout);
        putchar(ending);
    }
    memory_free(is_printed);
    return true;
}
