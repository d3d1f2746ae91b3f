/* Leads from screen to screen, and says where each attempt's replay goes. */
#include "cli/game/editor_files.h"
#include "cli/game/entry_points.h"
#include "cli/game/screens.h"
#include "cli/options/ghost_options.h"
#include "cli/options/race_options.h"
#include "cli/output/interrupt.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "engine/race/race.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "lib/net/server.h"

#include <stdlib.h>

typedef struct {
    game_session_t *game;
    race_session_t *session;
    ghost_set_t ghosts;
    char *path; /* of the replay; NULL until one is chosen */
    unsigned flags;
    menu_t *menu; /* or NULL */
    fault_t *fault;
} screen_flow_t;

static void watch(screen_flow_t *flow)
{
    fault_t fault = {0};
    const bool was_split = flow->game->viewport.is_split;
    game_session_split(flow->game, false);
    replay_file_watch(flow->game, flow->path, &fault);
    game_session_split(flow->game, was_split);
}

/* A restart replaces a false start. Any other replay is kept. */
static void release_path(screen_flow_t *flow, bool must_keep)
{
    const race_session_t *session = flow->session;
    for (int32_t car = 0; car < session->seats; car++) {
        const timing_t *timing = &session->state.cars[car].timing;
        must_keep |= timing->status != STATUS_RACING || timing->line_tick > session->resume.tick;
    }
    flow->flags = OUTPUT_REPLACE;
    if (must_keep && flow->menu != NULL && path_is_file(flow->path))
        menu_note_kept_race(flow->menu, flow->path);
    if (must_keep || !path_is_file(flow->path)) {
        flow->flags = 0;
        free(flow->path);
        flow->path = NULL;
    }
}

static menu_command_t show_results(screen_flow_t *flow, int32_t car, bool can_restart)
{
    const race_outcome_t outcome = {flow->session, car, can_restart,
                                    path_is_file(flow->path) ? flow->path : NULL};
    menu_command_t command = results_screen_run(flow->game, &outcome, true);
    for (; command == MENU_WATCH; command = results_screen_run(flow->game, &outcome, false))
        watch(flow);
    return command;
}

/* Gives the session the path of its next replay. */
static bool choose_path(screen_flow_t *flow)
{
    if (flow->path == NULL)
        flow->path = home_prepare_dated("replays", "replay", flow->fault);
    flow->session->settings.replay_path = flow->path;
    flow->session->settings.replay_flags = flow->flags;
    return flow->path != NULL;
}

static menu_command_t attempt(screen_flow_t *flow)
{
    race_session_t *session = flow->session;
    bool is_intact = false;
    if (!choose_path(flow) || !race_session_begin(session, flow->fault))
        return MENU_LEAVE;
    menu_command_t command = race_screen_run(flow->game, session, &is_intact);
    if (!race_session_end(session, is_intact, flow->fault))
        return MENU_LEAVE;
    if (command == MENU_NONE && race_is_over(&session->state) &&
        session->settings.last_tick == USUAL)
        command = show_results(flow, session->setup.own_car, true);
    release_path(flow, command != MENU_RESTART);
    if (command == MENU_RESTART && flow->path == NULL)
        game_session_notify(flow->game, "LAST RACE SAVED IN REPLAYS");
    return command;
}

static void race(screen_flow_t *flow)
{
    flow->game->viewport.ghosts = flow->session->ghosts = &flow->ghosts;
    game_session_split(flow->game, flow->session->seats > 1);
    while (attempt(flow) == MENU_RESTART)
        continue;
    flow->game->viewport.ghosts = flow->session->ghosts = NULL;
    game_session_split(flow->game, false);
    ghost_set_free(&flow->ghosts);
}

static void join(screen_flow_t *flow, race_settings_t settings, const char *public_address)
{
    race_session_t *session = flow->session;
    settings.join.password = password_or_default(settings.join.password);
    race_session_free(session);
    connection_t *connection = race_session_plan(session, &settings, flow->fault) &&
                                       race_session_open_telemetry(session, flow->fault) &&
                                       choose_path(flow)
                                   ? connection_open(session, flow->fault)
                                   : NULL;
    if (connection == NULL)
        return;
    online_screen_run(flow->game, connection, public_address);
    const int32_t car = connection->client.prediction.car;
    const bool has_ended = connection->client.has_ending;
    connection_close(connection);
    if (has_ended && flow->fault->verdict == VERDICT_OK && session->settings.last_tick == USUAL)
        show_results(flow, car, false);
    viewport_clear(&flow->game->viewport);
    release_path(flow, true);
}

static void host(screen_flow_t *flow, const menu_selection_t *selection)
{
    server_thread_t hosted;
    race_settings_t own = selection->race;
    server_settings_t server = selection->server;
    server.password = password_or_default(server.password);
    const race_settings_t served = {selection->hosted_race, .last_tick = USUAL, .say = own.say,
                                    .must_stop = own.must_stop};
    if (!server_thread_start(&hosted, served, &server, flow->fault))
        return;
    own.join.address = hosted.own_address;
    join(flow, own, hosted.public_address);
    server_thread_stop(&hosted, flow->fault);
}

/* The settings file gives the first player's name and gearbox, unless the request does. */
static void apply_user_settings(race_settings_t *settings, const settings_t *user)
{
    player_request_t *seats = settings->request.seats;
    if (seats[0].name == NULL && user->name[0] != '\0')
        seats[0].name = user->name;
    if (seats[0].manual == USUAL && settings->setup_path == NULL) {
        seats[0].manual = user->shifts_by_hand;
        seats[1].manual = 0;
    }
}

/* A race that is run here has been planned already. */
static void play(screen_flow_t *flow, const race_settings_t *given)
{
    race_settings_t settings = *given;
    apply_user_settings(&settings, &flow->game->settings);
    if (settings.join.address != NULL)
        join(flow, settings, NULL);
    else if (race_request_seat_players(&flow->session->setup, &settings.request, flow->fault) &&
             race_session_open_telemetry(flow->session, flow->fault))
        race(flow);
}

void race_take_over(game_session_t *game, const char *path, ticks_t tick, fault_t *fault)
{
    const race_settings_t settings = {race_request_empty(),
                                      path,
                                      .resumes = true,
                                      .resume_tick = tick,
                                      .last_tick = USUAL,
                                      .say = message_say,
                                      .must_stop = interrupt_has_come,
                                      .report_result = race_result_say};
    race_session_t *session = memory_zeroed(1, sizeof *session);
    screen_flow_t flow = {game, session, .fault = fault};
    /* The ghost of a replay that is cut short, or damaged further on, is only a shorter one. */
    if (race_session_plan(session, &settings, fault)) {
        ghost_set_add(&flow.ghosts, path, &session->setup, &(fault_t){0});
        play(&flow, &settings);
    }
    ghost_set_free(&flow.ghosts);
    race_session_free(session);
    free(session);
    free(flow.path);
}

static bool plan(screen_flow_t *flow, const race_settings_t *settings)
{
    race_session_free(flow->session);
    return race_session_plan(flow->session, settings, flow->fault) &&
           ghost_set_from_session(&flow->ghosts, flow->session, flow->fault);
}

static void build(const screen_flow_t *flow, menu_t *menu, const menu_selection_t *selection)
{
    char *path = editor_screen_run_for_menu(flow->game, selection->race.request.track,
                                            selection->new_track_kind, flow->fault);
    if (path != NULL && path_is_file(path))
        menu_choose_track(menu, path);
    free(path);
}

/* A problem with a network, a track to edit or a replay to race is shown in the menu, and is not
 * fatal. */
static void play_from_menu(screen_flow_t *flow, const race_settings_t *given)
{
    fault_t *fatal = flow->fault;
    fault_t problem = {0};
    menu_t *menu = flow->menu = menu_open(given, flow->game);
    char *recovered = editor_files_offer_unsaved(flow->game, &problem);
    if (recovered != NULL && path_is_file(recovered))
        menu_choose_track(menu, recovered);
    free(recovered);
    for (const menu_selection_t *selection;
         fatal->verdict == VERDICT_OK &&
         (selection = menu_run(menu, flow->game, &problem)) != NULL;) {
        problem = (fault_t){0};
        flow->fault = selection->activity >= MENU_ACTIVITY_HOST ? &problem : fatal;
        if (selection->activity == MENU_ACTIVITY_HOST)
            host(flow, selection);
        else if (selection->activity == MENU_ACTIVITY_JOIN)
            join(flow, selection->race, NULL);
        else if (selection->activity == MENU_ACTIVITY_BUILD)
            build(flow, menu, selection);
        else if (plan(flow, &selection->race))
            play(flow, &selection->race);
        ghost_set_free(&flow->ghosts);
        message_report(&problem, VERDICT_OK);
    }
    flow->fault = fatal;
    flow->menu = NULL;
    menu_close(menu);
}

/* If they do not, the menu comes first. */
static bool options_name_a_race(const arguments_t *arguments)
{
    static const char *const others[] = {"output", "ticks",  "ghost",   "players",
                                         "gears",  "resume", "connect", NULL};
    return option_first_given(arguments, others) != NULL ||
           option_list_first_given(arguments, setup_options) != NULL;
}

void window_race(const arguments_t *arguments, const race_settings_t *settings,
                 race_session_t *session, fault_t *fault)
{
    static const char *const event_options[] = {"mode",    "stage", "laps", "difficulty",
                                                "traffic", "seed",  NULL};
    const char *path = settings->replay_path;
    race_settings_t own = *settings;
    own.uses_ghost_event =
        own.ghosts.count != 0 && option_first_given(arguments, event_options) == NULL;
    screen_flow_t flow = {.session = session,
                          .path = path != NULL ? memory_format("%s", path) : NULL,
                          .flags = own.replay_flags,
                          .fault = fault};
    if (own.request.players > MAX_SEATS)
        usage_error("a window has room for %d players; for more, see 'chicane serve'", MAX_SEATS);
    /* What is wrong with a file is said before any window opens. */
    if (own.join.address != NULL || (race_plan_from_options(session, &own, arguments, fault) &&
                                     ghost_set_from_session(&flow.ghosts, session, fault)))
        flow.game = game_session_open(arguments, "To race without one, try --driver ai", fault);
    if (flow.game != NULL)
        (options_name_a_race(arguments) ? play : play_from_menu)(&flow, &own);
    game_session_close(flow.game);
    ghost_set_free(&flow.ghosts);
    free(flow.path);
}
