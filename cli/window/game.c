/* Leads from screen to screen, and says where each attempt's replay goes. */
#include "cli/window/game.h"

#include "cli/common/ghost_options.h"
#include "cli/common/message.h"
#include "cli/racing/setup_options.h"
#include "cli/window/entries.h"
#include "cli/window/viewer.h"
#include "engine/race/race.h"
#include "formats/io/home.h"
#include "formats/io/memory.h"
#include "formats/io/text.h"
#include "formats/series/series.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    cabinet_t *cabinet;
    run_t *run;
    pack_t pack;
    char *path; /* of the replay; NULL until one is chosen */
    unsigned flags;
    fault_t *fault;
} game_t;

static bool is_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void watch(game_t *game)
{
    fault_t fault = {0};
    deck_t deck;
    cabinet_forget(game->cabinet);
    if (deck_open(&deck, game->path, &fault))
        viewer_run(game->cabinet, &deck, 0);
    deck_close(&deck);
    message_report(&fault, VERDICT_OK);
}

/* A false start is replaced by the next attempt. One that got anywhere is kept. */
static void choose_next_path(game_t *game)
{
    const state_t *state = &game->run->state;
    const timing_t *timing = &state->cars[0].timing;
    game->flags = OUTPUT_REPLACE;
    if (timing->status != STATUS_RACING || timing->line_tick > game->run->setup.resumed_tick ||
        !is_file(game->path)) {
        free(game->path);
        game->path = NULL;
    }
}

static wish_t attempt(game_t *game, const arguments_t *arguments)
{
    run_t *run = game->run;
    bool is_sound = false;
    if (game->path == NULL &&
        (game->path = home_prepare_dated("replays", "replay", game->fault)) == NULL)
        return WISH_LEAVE;
    if (!run_begin(run, game->path, game->flags, game->fault))
        return WISH_LEAVE;
    wish_t wish = live_drive(game->cabinet, run, &is_sound);
    if (!run_end(run, game->path, is_sound, game->fault))
        return WISH_LEAVE;
    while (wish == WISH_NONE && !game->cabinet->is_closed && race_is_over(&run->state) &&
           !option_given(arguments, "ticks")) {
        wish = results_run(game->cabinet, run, is_file(game->path));
        if (wish == WISH_WATCH) {
            watch(game);
            wish = WISH_NONE;
        }
    }
    choose_next_path(game);
    return wish;
}

static void race(game_t *game, const arguments_t *arguments)
{
    game->cabinet->easel.pack = &game->pack;
    while (attempt(game, arguments) == WISH_RESTART) {
        if (game->run->standing.is_best)
            pack_renew_best(&game->pack, arguments, &game->run->setup);
    }
    game->cabinet->easel.pack = NULL;
    cabinet_forget(game->cabinet);
    pack_free(&game->pack);
}

static bool names_a_race(const arguments_t *arguments)
{
    static const char *const others[] = {"output", "ticks", "ghost", "players", "gears", "resume"};
    bool names = false;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        names |= option_given(arguments, others[i]);
    for (const option_t *option = setup_options; option->name != NULL; option++)
        names |= option_given(arguments, option->name);
    return names;
}

/* A ghost that comes with no race named brings its own. A pipe cannot be read twice. */
static bool follow_ghost(arguments_t *arguments, char texts[4][16], fault_t *fault)
{
    static const char *const settled[] = {"setup", "resume",     "mode",    "stage",
                                          "laps",  "difficulty", "traffic", "seed"};
    const char *path = option_nth(arguments, "ghost", 0);
    bool is_free = path != NULL && is_file(path) && !text_names_match(path, "best");
    for (size_t i = 0; i < COUNT_OF(settled); i++)
        is_free &= !option_given(arguments, settled[i]);
    series_t *series = is_free ? series_open_race(path, fault) : NULL;
    if (series != NULL && (series->ghost != NULL || series->replay != NULL))
        setup_add_options(arguments,
                          series->ghost != NULL ? &series->ghost->setup.event
                                                : &series->replay->setup.event,
                          texts);
    series_close(series);
    return !is_free || series != NULL;
}

static bool plan(game_t *game, const arguments_t *arguments)
{
    arguments_t completed = *arguments;
    char texts[4][16];
    run_free(game->run);
    return follow_ghost(&completed, texts, game->fault) &&
           run_plan(game->run, &completed, game->fault) &&
           pack_from_options(&game->pack, arguments, &game->run->setup, game->fault);
}

static void apply_settings(setup_t *setup, const settings_t *settings, const arguments_t *arguments)
{
    entrant_t *player = &setup->entrants[0];
    if (!option_given(arguments, "name") && settings->name[0] != '\0')
        memcpy(player->driver, settings->name, sizeof player->driver);
    if (!option_given(arguments, "gears") && !option_given(arguments, "resume") &&
        !option_given(arguments, "setup"))
        player->trim.manual = settings->shifts_by_hand;
}

static void play(game_t *game, const arguments_t *arguments)
{
    apply_settings(&game->run->setup, &game->cabinet->settings, arguments);
    if (run_open_feed(game->run, arguments, game->fault))
        race(game, arguments);
}

static void play_from_menu(game_t *game, const arguments_t *arguments)
{
    menu_t *menu = menu_open(arguments, game->cabinet);
    for (const arguments_t *chosen; game->fault->verdict == VERDICT_OK &&
                                    (chosen = menu_run(menu, game->cabinet)) != NULL &&
                                    plan(game, chosen);)
        play(game, chosen);
    menu_close(menu);
}

void window_race(const arguments_t *arguments, run_t *run, fault_t *fault)
{
    const char *path = option_text(arguments, "output");
    game_t game = {.run = run,
                   .path = path != NULL ? memory_format("%s", path) : NULL,
                   .flags = option_output_flags(arguments),
                   .fault = fault};
    /* What is wrong with a file is said before any window opens. */
    if (plan(&game, arguments))
        game.cabinet = cabinet_open(arguments, "To race without one, try --driver ai", fault);
    if (game.cabinet != NULL)
        (names_a_race(arguments) ? play : play_from_menu)(&game, arguments);
    cabinet_close(game.cabinet);
    pack_free(&game.pack);
    free(game.path);
}
