/* A verified leaderboard for each round, as a table and as a site. */
#include "cli/options/options.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "cli/output/progress.h"
#include "cli/replay/commands.h"
#include "cli/replay/rank_tables.h"
#include "formats/io/memory.h"
#include "lib/site/site.h"
#include "lib/site/site_inputs.h"
#include "lib/threads/thread_pool.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    contest_t contest;
    file_list_t list;
    site_t *site; /* or NULL */
    entry_checker_t checker;
    leaderboard_t *parts; /* one for each file, until its turn comes */
    leaderboard_t board;
    progress_t progress;
} ranking_t;

static void check_file(void *context, size_t index, size_t thread)
{
    (void)thread;
    const ranking_t *ranking = context;
    if (ranking->site != NULL)
        site_add_file(ranking->site, &ranking->parts[index], &ranking->checker, index);
    else
        leaderboard_add_file(&ranking->parts[index], &ranking->checker, &ranking->list.files[index],
                             index);
}

static void collect(void *context, size_t index)
{
    ranking_t *ranking = context;
    leaderboard_merge(&ranking->board, &ranking->parts[index]);
    progress_show(&ranking->progress, (int64_t)index + 1);
}

static void check_options(const arguments_t *arguments)
{
    const char *folder = option_text(arguments, "site");
    option_excludes(arguments, "csv", (const char *[]){"json", NULL});
    option_excludes(arguments, "files", (const char *[]){"json", "csv", NULL});
    if (!option_given(arguments, "files"))
        options_only_for(arguments, (const char *[]){"null", NULL}, "--files");
    if (folder == NULL) {
        options_only_for(arguments, (const char *[]){"title", "force", NULL}, "--site");
        option_excludes(arguments, "files", (const char *[]){"points", NULL});
    } else if (*folder == '\0' || strcmp(folder, "-") == 0) {
        usage_error("--site needs the name of a folder");
    }
    for (int i = 0; i < arguments->operand_count && option_given(arguments, "files"); i++) {
        if (strcmp(arguments->operands[i], "-") == 0)
            usage_error("--files is only for files, and not for standard input");
    }
}

static bool contest_from_options(contest_t *contest, const arguments_t *arguments, fault_t *fault)
{
    contest->admits_only_live = option_given(arguments, "live");
    contest->keeps_only_bests = option_given(arguments, "per-driver");
    bool ok = contest_set_points(contest, option_text(arguments, "points"), fault);
    for (size_t i = 0; i < option_count(arguments, "car") && ok; i++)
        ok = contest_add_car(contest, option_nth(arguments, "car", i), fault);
    for (size_t i = 0; i < option_count(arguments, "setup") && ok; i++)
        ok = contest_add_round(contest, option_nth(arguments, "setup", i), fault);
    return ok;
}

static void warn(const char *text)
{
    message_say("%s", text);
}

static bool list_entries(ranking_t *ranking, const arguments_t *arguments, fault_t *fault)
{
    const site_settings_t settings = {option_text(arguments, "site"),
                                      option_text(arguments, "title"),
                                      option_given(arguments, "force"), warn};
    ranking->list = file_list_from_operands(arguments, WANTS_GHOSTS_TOO, NULL);
    if (settings.folder == NULL)
        return site_inputs_drop_published(&ranking->list, fault);
    if (site_inputs_choose(&ranking->list, settings.folder, fault))
        ranking->site = site_open(&settings, &ranking->contest, &ranking->list, fault);
    return ranking->site != NULL;
}

static void print_ranking(const ranking_t *ranking, const championship_t *championship,
                          const arguments_t *arguments, fault_t *fault)
{
    const leaderboard_t *board = &ranking->board;
    if (option_given(arguments, "files"))
        rank_print_files(board, &ranking->list, option_given(arguments, "null") ? '\0' : '\n',
                         fault);
    else if (option_given(arguments, "csv"))
        rank_print_csv(board);
    else if (!option_given(arguments, "json"))
        rank_print_table(board, championship, &ranking->contest);
    for (size_t i = 0; i < board->count && option_given(arguments, "json"); i++)
        json_print_measures(stdout, json_incref(board->entries[i].row));
    /* The list alone would not say why the exit status is not 0. */
    for (size_t i = 0; i < board->count && option_given(arguments, "files"); i++) {
        if (board->entries[i].verdict != VERDICT_OK)
            message_say("%s", entry_text(&board->entries[i], "message"));
    }
}

static verdict_t rank_files(ranking_t *ranking, const arguments_t *arguments, fault_t *fault)
{
    leaderboard_t *board = &ranking->board;
    const size_t count = ranking->list.count;
    ranking->parts = memory_zeroed(count, sizeof *ranking->parts);
    ranking->progress = progress_start("replays", (int64_t)count);
    entry_checker_open(&ranking->checker, &ranking->contest);
    thread_pool_run(thread_count_from_options(arguments), count, check_file, collect, ranking);
    progress_clear(&ranking->progress);
    leaderboard_rank(board, &ranking->contest);
    championship_t championship = championship_from(board);

    /* The site comes first, so that a reader who closes the pipe cannot stop it. */
    site_changes_t changes = {0};
    const bool has_site =
        ranking->site != NULL && site_write(ranking->site, board, &championship, &changes, fault);
    print_ranking(ranking, &championship, arguments, fault);
    fflush(stdout);
    if (has_site)
        message_say("%s: %zu files written, %zu up to date, %zu removed",
                    option_text(arguments, "site"), changes.written, changes.kept, changes.removed);
    verdict_t verdict = VERDICT_OK;
    for (size_t i = 0; i < board->count; i++)
        verdict = board->entries[i].verdict > verdict ? board->entries[i].verdict : verdict;
    championship_free(&championship);
    leaderboard_free(board);
    entry_checker_close(&ranking->checker);
    free(ranking->parts);
    return verdict;
}

verdict_t replay_rank(const arguments_t *arguments)
{
    check_options(arguments);
    ranking_t ranking = {0};
    fault_t fault = {0};
    verdict_t verdict = VERDICT_OK;
    if (contest_from_options(&ranking.contest, arguments, &fault) &&
        list_entries(&ranking, arguments, &fault))
        verdict = rank_files(&ranking, arguments, &fault);
    site_close(ranking.site);
    file_list_free(&ranking.list);
    contest_free(&ranking.contest);
    return message_report(&fault, verdict);
}
