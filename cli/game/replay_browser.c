#include "cli/game/replay_browser.h"

#include "cli/game/race_export.h"
#include "cli/game/replay_table.h"
#include "cli/game/screens.h"
#include "cli/output/message.h"
#include "cli/output/progress.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FOOT_HEIGHT = 27 };

typedef enum { ASKS_ACTION, ASKS_NAME, ASKS_FORMAT, ASKS_TO_DELETE } question_t;
enum { DO_WATCH, DO_RACE, DO_RENAME, DO_EXPORT, DO_DELETE, DO_NOTHING };

static const help_line_t keys[] = {
    {"MOVE", {HELP_KEY(UP), HELP_KEY(DOWN)}, "WHEEL"},
    {"A PAGE UP, DOWN", .actions = {HELP_KEY(CAMERA_UP), HELP_KEY(CAMERA_DOWN)}},
    {"NEWEST, OLDEST", .actions = {HELP_KEY(TO_START), HELP_KEY(TO_END)}},
    {"WATCH, RACE, RENAME", {HELP_KEY(SELECT)}, "CLICK"},
    {"EXPORT", .actions = {HELP_KEY(EXPORT)}},
    {"DELETE", .actions = {HELP_KEY(DELETE)}},
    {"GO BACK", .actions = {HELP_KEY(QUIT)}},
};

struct replay_browser {
    game_session_t *game;
    kept_races_t kept;
    list_t list;
    dialog_t dialog;
    question_t question;
    race_export_t job;
    char *status; /* in place of the facts, until the next key or click; or NULL */
    bool is_problem, has_left;
    const char *rival;
};

replay_browser_t *replay_browser_open(void)
{
    return memory_zeroed(1, sizeof(replay_browser_t));
}

static void set_status(replay_browser_t *browser, char *status)
{
    free(browser->status);
    browser->status = status;
    browser->is_problem = false;
}

static void say_with_path(replay_browser_t *browser, const char *words, const char *path)
{
    char *shown = path_for_people(path);
    set_status(browser, memory_format("%s %s", words, shown));
    message_say("%s %s", words, path);
    free(shown);
}

static void report(replay_browser_t *browser, const fault_t *fault)
{
    if (fault->verdict == VERDICT_OK)
        return;
    set_status(browser, memory_format("%s", fault->text));
    browser->is_problem = true;
}

static bool finish_export(replay_browser_t *browser, bool waits, fault_t *fault)
{
    if (!race_export_has_ended(&browser->job, waits, fault))
        return false;
    if (fault->verdict == VERDICT_OK)
        say_with_path(browser, "exported to", browser->job.path);
    report(browser, fault);
    return true;
}

void replay_browser_check_export(replay_browser_t *browser, game_session_t *game)
{
    fault_t fault = {0};
    if (finish_export(browser, false, &fault))
        game_session_tell_saved(game, browser->job.path, &fault);
}

void replay_browser_close(replay_browser_t *browser)
{
    finish_export(browser, true, &(fault_t){0});
    kept_races_free(&browser->kept);
    free(browser->job.path);
    free(browser->status);
    free(browser);
}

/* The cursor goes to `path`, unless that is NULL. */
static void list_afresh(replay_browser_t *browser, const char *path)
{
    kept_races_free(&browser->kept);
    browser->kept = kept_races_list();
    browser->list.count = (int32_t)browser->kept.count;
    browser->list.cursor = max32(0, min32(browser->list.cursor, browser->list.count - 1));
    for (int32_t i = 0; path != NULL && i < browser->list.count; i++) {
        if (strcmp(browser->kept.races[i].path, path) == 0)
            browser->list.cursor = i;
    }
}

static kept_race_t *chosen(const replay_browser_t *browser)
{
    return &browser->kept.races[browser->list.cursor];
}

bool replay_file_watch(game_session_t *game, const char *path, fault_t *fault)
{
    playback_t playback;
    progress_t progress = progress_start("ticks", 0);
    const bool is_open = playback_open(&playback, path, progress_listener(&progress), fault);
    viewport_clear(&game->viewport);
    if (is_open)
        replay_screen_run(game, &playback, playback.replay->setup.own_car);
    playback_close(&playback);
    message_report(fault, VERDICT_OK);
    return is_open;
}

static void ask_action(replay_browser_t *browser)
{
    static const char *const for_race[] = {"WATCH",  "RACE AGAINST", "RENAME",
                                           "EXPORT", "DELETE",       "BACK"};
    static const char *const for_best[] = {"WATCH",  "RACE AGAINST", "COPY",
                                           "EXPORT", "DELETE",       "BACK"};
    kept_race_t *race = chosen(browser);
    char *facts = replay_table_describe(race);
    const char *title = race->is_best ? "PERSONAL BEST" : "REPLAY";
    dialog_ask(&browser->dialog, kept_race_has_own_name(race) ? kept_race_name(race).text : title,
               facts, race->is_best ? for_best : for_race, COUNT_OF(for_race));
    browser->question = ASKS_ACTION;
    if (!race->facts->can_be_played) {
        browser->dialog.buttons.disabled = 1 << DO_WATCH | 1 << DO_RACE | 1 << DO_EXPORT;
        browser->dialog.buttons.cursor = DO_NOTHING;
    }
    free(facts);
}

static void ask_name(replay_browser_t *browser, const char *problem, const char *offer)
{
    const bool is_best = chosen(browser)->is_best;
    const char *usual = is_best ? "A copy stays when this best is beaten." : "Type its new name.";
    dialog_prompt(&browser->dialog, is_best ? "NAME THE COPY" : "RENAME",
                  problem != NULL ? problem : usual, offer, MAX_RACE_NAME_BYTES + 1);
    browser->question = ASKS_NAME;
}

static void ask_format(replay_browser_t *browser)
{
    static const char *const answers[] = {"VIDEO", "GHOST", "WEB PAGE", "CANCEL"};
    dialog_ask(&browser->dialog, "EXPORT",
               "A video to show, a ghost for a friend to race, or a web page that plays the race.",
               answers, COUNT_OF(answers));
    browser->question = ASKS_FORMAT;
}

static void ask_to_delete(replay_browser_t *browser)
{
    static const char *const answers[] = {"KEEP IT", "DELETE"};
    const bool is_best = chosen(browser)->is_best;
    char *facts = replay_table_describe(chosen(browser));
    char *message = memory_format("%s\n%s", facts,
                                  is_best ? "Its record goes with it, and cannot be brought back."
                                          : "It cannot be brought back.");
    dialog_ask(&browser->dialog, is_best ? "DELETE THIS BEST?" : "DELETE THIS RACE?", message,
               answers, COUNT_OF(answers));
    browser->question = ASKS_TO_DELETE;
    free(message);
    free(facts);
}

static race_text_t name_to_offer(kept_race_t *race)
{
    return race->is_best ? kept_race_facts(race)->track : kept_race_name(race);
}

/* Taking over while watching makes new races. */
static void watch(replay_browser_t *browser, fault_t *fault)
{
    char *path = memory_format("%s", chosen(browser)->path);
    message_say("watching %s", path);
    if (replay_file_watch(browser->game, path, fault))
        *fault = (fault_t){0};
    list_afresh(browser, path);
    free(path);
}

static void act(replay_browser_t *browser, int32_t action, fault_t *fault)
{
    kept_race_t *race = chosen(browser);
    if (action == DO_WATCH) {
        watch(browser, fault);
    } else if (action == DO_RACE) {
        browser->rival = race->path;
        browser->has_left = true;
    } else if (action == DO_RENAME) {
        ask_name(browser, NULL, name_to_offer(race).text);
    } else if (action == DO_EXPORT) {
        ask_format(browser);
    } else if (action == DO_DELETE) {
        ask_to_delete(browser);
    }
}

static void take_name(replay_browser_t *browser)
{
    fault_t fault = {0};
    char *path = kept_race_rename(chosen(browser), browser->dialog.text, &fault);
    if (path == NULL) {
        message_report(&fault, VERDICT_OK);
        ask_name(browser, fault.text, browser->dialog.text);
        return;
    }
    say_with_path(browser, "saved as", path);
    list_afresh(browser, path);
    free(path);
}

static void take_answer(replay_browser_t *browser, int32_t answer)
{
    const kept_race_t *race = chosen(browser);
    fault_t fault = {0};
    if (browser->question == ASKS_ACTION) {
        act(browser, answer, &fault);
    } else if (browser->question == ASKS_NAME) {
        take_name(browser);
    } else if (browser->question == ASKS_FORMAT && answer <= RACE_AS_PAGE) {
        race_export_start(&browser->job, (race_export_kind_t)answer, race->path,
                          kept_race_name(race).text, browser->game->viewport.settings.hud.uses_mph,
                          &fault);
    } else if (browser->question == ASKS_TO_DELETE && answer != 0 &&
               kept_race_delete(race, &fault)) {
        say_with_path(browser, "deleted", race->path);
        list_afresh(browser, NULL);
    }
    report(browser, &fault);
}

static void handle_event(replay_browser_t *browser, input_event_t *event)
{
    const overlay_t *overlay = &browser->game->overlay;
    if (browser->dialog.is_open) {
        const int32_t answer = dialog_handle(&browser->dialog, overlay, event);
        if (answer >= 0)
            take_answer(browser, answer);
        return;
    }
    page_handle(overlay, event);
    list_handle(&browser->list, overlay, event);
    if (event_needs_frame(event))
        set_status(browser, NULL);
    browser->has_left = actions_go_back(event->actions);
    if (browser->kept.count == 0)
        return;
    if (actions_have(event->actions, ACTION_SELECT))
        ask_action(browser);
    else if (actions_have(event->actions, ACTION_DELETE))
        ask_to_delete(browser);
    else if (actions_have(event->actions, ACTION_EXPORT) &&
             kept_race_facts(chosen(browser))->can_be_played)
        ask_format(browser);
}

/* What has just happened, or else the chosen race and its file. */
static void show_foot(const replay_browser_t *browser, hud_rect_t panel)
{
    overlay_t *overlay = &browser->game->overlay;
    label_style_t style = {TEXT_SMALL, browser->is_problem ? INK_RED : INK_GREEN, HUD_LEFT};
    char *text = NULL;
    if (browser->status == NULL && browser->job.process != 0) {
        char *path = path_for_people(browser->job.path);
        text = memory_format("Exporting, while you carry on, to %s", path);
        style.ink = INK_GOLD;
        free(path);
    } else if (browser->status == NULL) {
        char *facts = replay_table_describe(chosen(browser));
        char *path = path_for_people(chosen(browser)->path);
        text = memory_format("%s\n%s", facts, text_tail(path, (panel.width - 14) / TEXT_SMALL));
        style.ink = INK_WHITE;
        free(path);
        free(facts);
    }
    overlay_panel(overlay, panel);
    label_show_wrapped(overlay, hud_rect_inset(panel, 7, 3), style,
                       text != NULL ? text : browser->status);
    free(text);
}

static void show(replay_browser_t *browser, demo_race_t *demo)
{
    static const hint_t hints[] = {
        {"ESC", "BACK", ACTION_QUIT},
        {"ENTER", "WATCH, RACE, RENAME, EXPORT OR DELETE", ACTION_SELECT}};
    game_session_t *game = browser->game;
    overlay_t *overlay = &game->overlay;
    const hud_rect_t body = page_body(overlay);
    const bool has_races = browser->kept.count != 0;
    char count[48];
    snprintf(count, sizeof count, "%d OF %zu", (int)browser->list.cursor + 1, browser->kept.count);
    page_show_title(overlay, "REPLAYS", has_races ? count : NULL);
    page_show_hints(overlay, hints, 1 + has_races);
    replay_table_show(overlay, &browser->kept, &browser->list,
                      (hud_rect_t){body.x, body.y, body.width, body.height - FOOT_HEIGHT - 3});
    if (has_races || browser->status != NULL)
        show_foot(browser, (hud_rect_t){body.x, body.y + body.height - FOOT_HEIGHT, body.width,
                                        FOOT_HEIGHT});
    dialog_show(overlay, &browser->dialog);
    game->help = (help_t){"REPLAYS", keys, COUNT_OF(keys)};
    demo_race_show_endless(demo, game);
}

const char *replay_browser_run(replay_browser_t *browser, game_session_t *game, demo_race_t *demo,
                               const fault_t *problem)
{
    browser->game = game;
    browser->list = (list_t){0};
    browser->has_left = false;
    browser->rival = NULL;
    list_afresh(browser, NULL);
    report(browser, problem);
    while (!browser->has_left && !game->is_closed) {
        input_event_t event = {0};
        window_start_text_input();
        finish_export(browser, false, &(fault_t){0});
        show(browser, demo);
        while (!event_needs_frame(&event) && game_session_next_event(game, &event)) {
            handle_event(browser, &event);
            game->keyboard.is_typing = browser->dialog.is_typing;
        }
    }
    return browser->rival;
}
