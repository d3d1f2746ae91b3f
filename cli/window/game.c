/* Leads from screen to screen, and says where each attempt's replay goes. */
#include "cli/window/game.h"

#include "cli/common/ghost_options.h"
#include "cli/common/message.h"
#include "cli/net/host.h"
#include "cli/racing/setup_options.h"
#include "cli/window/entries.h"
#include "cli/window/request.h"
#include "cli/window/viewer.h"
#include "cli/window/workshop.h"
#include "engine/race/race.h"
#include "formats/io/home.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <stdlib.h>

typedef struct {
    cabinet_t *cabinet;
    run_t *run;
    pack_t pack;
    char *path; /* of the replay; NULL until one is chosen */
    unsigned flags;
    fault_t *fault;
} game_t;

static void watch(game_t *game)
{
    fault_t fault = {0};
    deck_t deck;
    const bool was_split = game->cabinet->screen.is_split;
    cabinet_split(game->cabinet, false);
    if (deck_open(&deck, game->path, &fault))
        viewer_run(game->cabinet, &deck, deck.replay->setup.own_car);
    deck_close(&deck);
    cabinet_split(game->cabinet, was_split);
    message_report(&fault, VERDICT_OK);
}

static bool choose_path(game_t *game)
{
    if (game->path == NULL)
        game->path = home_prepare_dated("replays", "replay", game->fault);
    return game->path != NULL;
}

/* A restart replaces a false start. Any other replay is kept. */
static void let_go_of_path(game_t *game, bool must_keep)
{
    const run_t *run = game->run;
    for (int32_t car = 0; car < run->seats; car++) {
        const timing_t *timing = &run->state.cars[car].timing;
        must_keep |= timing->status != STATUS_RACING || timing->line_tick > run->setup.resumed_tick;
    }
    game->flags = OUTPUT_REPLACE;
    if (must_keep || !path_is_file(game->path)) {
        game->flags = 0;
        free(game->path);
        game->path = NULL;
    }
}

static wish_t show_results(game_t *game, int32_t car, bool can_restart)
{
    const outcome_t outcome = {game->run, car, can_restart, path_is_file(game->path)};
    wish_t wish = WISH_NONE;
    while ((wish = results_run(game->cabinet, &outcome)) == WISH_WATCH)
        watch(game);
    return wish;
}

static wish_t attempt(game_t *game, const arguments_t *arguments)
{
    run_t *run = game->run;
    bool is_sound = false;
    if (!choose_path(game) || !run_begin(run, game->path, game->flags, game->fault))
        return WISH_LEAVE;
    wish_t wish = live_drive(game->cabinet, run, &is_sound);
    if (!run_end(run, game->path, is_sound, game->fault))
        return WISH_LEAVE;
    if (wish == WISH_NONE && race_is_over(&run->state) && !option_given(arguments, "ticks"))
        wish = show_results(game, run->setup.own_car, true);
    let_go_of_path(game, wish != WISH_RESTART);
    return wish;
}

static void race(game_t *game, const arguments_t *arguments)
{
    game->cabinet->screen.pack = &game->pack;
    cabinet_split(game->cabinet, game->run->seats > 1);
    while (attempt(game, arguments) == WISH_RESTART) {
        if (game->run->standing.is_best)
            pack_renew_best(&game->pack, arguments, &game->run->setup);
    }
    game->cabinet->screen.pack = NULL;
    cabinet_split(game->cabinet, false);
    pack_free(&game->pack);
}

static void join(game_t *game, const arguments_t *arguments, const char *invitation)
{
    run_t *run = game->run;
    run_free(run);
    connection_t *connection =
        run_plan(run, arguments, game->fault) && run_open_feed(run, arguments, game->fault) &&
                choose_path(game)
            ? connection_open(arguments, run, game->path, game->flags, game->fault)
            : NULL;
    if (connection == NULL)
        return;
    online_drive(game->cabinet, connection, invitation);
    const int32_t car = connection->client.forecast.car;
    const bool has_ended = connection->client.has_ending;
    connection_close(connection);
    if (has_ended && game->fault->verdict == VERDICT_OK && !option_given(arguments, "ticks"))
        show_results(game, car, false);
    screen_clear(&game->cabinet->screen);
    let_go_of_path(game, true);
}

static void host(game_t *game, const order_t *order)
{
    host_t hosted;
    arguments_t arguments = order->own;
    if (!host_open(&hosted, &order->server, game->fault))
        return;
    option_add(&arguments, "connect", hosted.own_address);
    join(game, &arguments, hosted.invitation);
    host_close(&hosted, game->fault);
}

static bool plan(game_t *game, const arguments_t *arguments)
{
    arguments_t completed = *arguments;
    char texts[4][16];
    run_free(game->run);
    return request_follow_ghost(&completed, texts, game->fault) &&
           run_plan(game->run, &completed, game->fault) &&
           pack_from_options(&game->pack, arguments, &game->run->setup, game->fault);
}

static void play(game_t *game, const arguments_t *given)
{
    arguments_t arguments = *given;
    request_add_settings(&arguments, &game->cabinet->settings);
    if (option_given(&arguments, "connect")) {
        join(game, &arguments, NULL);
        return;
    }
    setup_seat_players(&game->run->setup, &arguments);
    if (run_open_feed(game->run, &arguments, game->fault))
        race(game, &arguments);
}

static void build(const game_t *game, menu_t *menu, const arguments_t *arguments)
{
    char *path = workshop_run_for_menu(game->cabinet, arguments, game->fault);
    if (path != NULL && path_is_file(path))
        menu_choose_track(menu, path);
    free(path);
}

/* Trouble with a network or a track to edit is shown in the menu, and does not end the program. */
static void play_from_menu(game_t *game, const arguments_t *arguments)
{
    fault_t *fatal = game->fault;
    fault_t trouble = {0};
    menu_t *menu = menu_open(arguments, game->cabinet);
    for (const order_t *order; fatal->verdict == VERDICT_OK &&
                               (order = menu_run(menu, game->cabinet, &trouble)) != NULL;) {
        trouble = (fault_t){0};
        game->fault = order->errand >= ERRAND_HOST ? &trouble : fatal;
        if (order->errand == ERRAND_HOST)
            host(game, order);
        else if (order->errand == ERRAND_JOIN)
            join(game, &order->own, NULL);
        else if (order->errand == ERRAND_BUILD)
            build(game, menu, &order->own);
        else if (plan(game, &order->own))
            play(game, &order->own);
        message_report(&trouble, VERDICT_OK);
    }
    game->fault = fatal;
    menu_close(menu);
}

void window_race(const arguments_t *arguments, run_t *run, fault_t *fault)
{
    const char *path = option_text(arguments, "output");
    game_t game = {.run = run,
                   .path = path != NULL ? memory_format("%s", path) : NULL,
                   .flags = option_output_flags(arguments),
                   .fault = fault};
    if (option_number(arguments, "players", 1, MAX_CARS, 1) > MAX_SEATS)
        message_wrong_usage("a window has room for %d players; for more, see 'chicane serve'",
                            MAX_SEATS);
    /* What is wrong with a file is said before any window opens. */
    if (option_given(arguments, "connect") || plan(&game, arguments))
        game.cabinet = cabinet_open(arguments, "To race without one, try --driver ai", fault);
    if (game.cabinet != NULL)
        (request_names_a_race(arguments) ? play : play_from_menu)(&game, arguments);
    cabinet_close(game.cabinet);
    pack_free(&game.pack);
    free(game.path);
}
