/* The title, and the menu, which shows the chosen car on the chosen road to the chosen tune. */
#include "cli/game/race_preview.h"
#include "cli/game/replay_browser.h"
#include "cli/game/screens.h"
#include "cli/game/title_page.h"
#include "cli/output/message.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"

#include <stdlib.h>

enum { ROW_HEIGHT = 11, GAP = 4 };

static const help_line_t title_keys[] = {
    {"MOVE", {HELP_KEY(UP), HELP_KEY(DOWN)}, "POINT"},
    {"CHOOSE", {HELP_KEY(SELECT)}, "CLICK"},
    {"QUIT", .actions = {HELP_KEY(QUIT)}},
};

static const help_line_t page_keys[] = {
    {"MOVE", {HELP_KEY(UP), HELP_KEY(DOWN)}, "POINT"},
    {"CHANGE", {HELP_KEY(LEFT), HELP_KEY(RIGHT)}, "CLICK < >"},
    {"START", .actions = {HELP_KEY(SELECT)}},
    {"GO BACK", .actions = {HELP_KEY(QUIT)}},
};

struct menu {
    const race_settings_t *given;
    menu_selection_t selection;
    menu_page_t page;
    list_t entries, rows; /* of the title, and of the page */
    bool is_at_title;
    bool is_previewing;   /* the demo is the race that the choices make */
    bool has_new_choices; /* to be remembered */
    race_preview_t preview;
    fault_t problem;
    char *note; /* until the next key or click; or NULL */
    demo_race_t demo;
    replay_browser_t *browser;
};

menu_t *menu_open(const race_settings_t *given, const game_session_t *game)
{
    menu_t *menu = memory_zeroed(1, sizeof *menu);
    menu->given = given;
    menu->is_at_title = true;
    menu->entries.count = TITLE_ENTRY_COUNT;
    menu->browser = replay_browser_open();
    menu_page_open(&menu->page, &game->settings, game->tune);
    return menu;
}

void menu_close(menu_t *menu)
{
    replay_browser_close(menu->browser);
    race_preview_free(&menu->preview);
    menu_page_close(&menu->page);
    free(menu->note);
    free(menu);
}

void menu_choose_track(menu_t *menu, const char *path)
{
    menu_page_choose_track(&menu->page, path);
    menu->has_new_choices = true;
}

static void set_note(menu_t *menu, char *note)
{
    free(menu->note);
    menu->note = note;
}

void menu_note_kept_race(menu_t *menu, const char *path)
{
    char *shown = path_for_people(path);
    set_note(menu, memory_format("That race is now in REPLAYS, saved as\n%s", shown));
    free(shown);
}

/* Those that the page has, counted from 0. Past the last it gives ROW_COUNT. */
static menu_row_t nth_row(const menu_page_t *page, int32_t index)
{
    menu_row_t row = 0;
    while (row < ROW_COUNT && (!menu_page_has_row(page, row) || index-- > 0))
        row++;
    return row;
}

static menu_row_t cursor_row(const menu_t *menu)
{
    return nth_row(&menu->page, menu->rows.cursor);
}

static panel_row_t line_of(const menu_t *menu, menu_row_t row)
{
    return menu_page_line(&menu->page, row, menu->is_previewing ? &menu->demo.setup : NULL);
}

static void refresh(menu_t *menu, game_session_t *game)
{
    const menu_selection_t *selection = &menu->selection;
    menu_page_get_selection(&menu->page, &menu->selection, menu->given);
    const race_request_t *race = selection->activity == MENU_ACTIVITY_HOST
                                     ? &selection->hosted_race
                                     : &selection->race.request;
    menu->problem = (fault_t){0};
    menu->is_previewing = false;
    race_preview_free(&menu->preview);
    for (menu->rows.count = 0; nth_row(&menu->page, menu->rows.count) != ROW_COUNT;)
        menu->rows.count++;
    game->tune = menu->page.choices[ROW_TUNE];
    if (menu->is_at_title || race->track == NULL)
        demo_race_start_next(&menu->demo, game);
    else
        menu->is_previewing = demo_race_start(&menu->demo, game, race, &menu->problem);
    if (menu->is_previewing)
        menu->preview = race_preview_open(
            &menu->demo.setup, selection->activity == MENU_ACTIVITY_RACE, &menu->problem);
    message_report(&menu->problem, VERDICT_OK);
}

/* Two tracks may have one name, but not one file. */
static const char *own_file_name(const menu_page_t *page)
{
    const menu_row_t row = page->activity == MENU_ACTIVITY_BUILD ? ROW_EDITED_TRACK : ROW_TRACK;
    const char *name = menu_page_has_row(page, row) ? menu_page_content(page, row) : NULL;
    return name != NULL && path_last_name(name) != name ? path_last_name(name) : NULL;
}

static void show_rows(menu_t *menu, overlay_t *overlay, hud_rect_t panel)
{
    overlay_panel(overlay, panel);
    list_show(overlay, &menu->rows, hud_rect_inset(panel, 3, 5), ROW_HEIGHT);
    for (int32_t i = menu->rows.top; i < menu->rows.end; i++) {
        const menu_row_t row = nth_row(&menu->page, i);
        const panel_row_t line = line_of(menu, row);
        if (row == ROW_START && i != menu->rows.cursor)
            overlay_fill(overlay, hud_rect_inset(list_row_rect(&menu->rows, i), -4, 0),
                         FILL_BUTTON);
        if (row == ROW_START)
            list_show_entry(overlay, &menu->rows, i, line.label);
        else
            list_show_row(overlay, &menu->rows, i, &line);
    }
}

static void show_page(menu_t *menu, game_session_t *game)
{
    static const hint_t hints[] = {{"ESC", "BACK", ACTION_QUIT},
                                   {"ENTER", "START", ACTION_SELECT},
                                   {"ARROWS", "CHOOSE", ACTION_COUNT}};
    overlay_t *overlay = &game->overlay;
    const menu_activity_t activity = menu->page.activity;
    const hud_rect_t body = page_body(overlay);
    const int32_t width = clamp32(body.width - 200, 160, 180);
    const hud_rect_t beside = {body.x + width + GAP, body.y, body.width - width - GAP, body.height};
    const menu_row_t row = cursor_row(menu);
    const bool is_at_second_car = row == ROW_SECOND_CAR || row == ROW_SECOND_GEARS;
    const char *message = menu->problem.verdict != VERDICT_OK ? menu->problem.text : menu->note;
    page_show_title(overlay, title_entries[activity], own_file_name(&menu->page));
    page_show_hints(overlay, hints, COUNT_OF(hints));
    show_rows(menu, overlay,
              (hud_rect_t){body.x, body.y, width, menu->rows.count * ROW_HEIGHT + 10});
    if (menu->is_previewing)
        race_preview_show(overlay, &menu->preview, beside);
    if (menu->is_previewing && activity != MENU_ACTIVITY_BUILD && message == NULL)
        car_figures_show(overlay, &menu->demo.setup.entrants[is_at_second_car],
                         game->viewport.settings.hud.uses_mph, beside);
    if (message != NULL)
        paragraph_show(overlay, PAGE_BOTTOM, message == menu->note ? INK_GREEN : INK_RED, message);
    game->help = (help_t){title_entries[activity], page_keys, COUNT_OF(page_keys)};
    if (!demo_race_show(&menu->demo, game, VIEW_CHASE))
        refresh(menu, game);
}

static void show_title(menu_t *menu, game_session_t *game)
{
    title_page_show(&game->overlay, &menu->entries);
    game->help = (help_t){"MENU", title_keys, COUNT_OF(title_keys)};
    demo_race_show_endless(&menu->demo, game);
}

static bool selects(const input_event_t *event)
{
    return actions_have(event->actions, ACTION_SELECT) ||
           actions_have(event->actions, ACTION_PAUSE);
}

static menu_command_t browse(menu_t *menu, game_session_t *game, const fault_t *problem)
{
    const char *path = replay_browser_run(menu->browser, game, &menu->demo, problem);
    race_settings_t *race = &menu->selection.race;
    menu->selection = (menu_selection_t){MENU_ACTIVITY_RACE, .race = *menu->given};
    if (path == NULL)
        return MENU_NONE;
    menu->selection.activity = MENU_ACTIVITY_REPLAYS;
    race->setup_path = path;
    race->ghosts = (ghost_list_t){{path}, 1};
    race->request.players = 1;
    race->request.seats[0].manual = menu->page.choices[ROW_GEARS];
    return MENU_CONTINUE;
}

/* The options have a demo of their own, and may change the name and the gears. */
static void show_options(menu_t *menu, game_session_t *game)
{
    demo_race_free(&menu->demo, game);
    options_screen_run(game, NULL);
    menu_page_take_settings(&menu->page, &game->settings);
    demo_race_start_next(&menu->demo, game);
}

static void remember_choices(menu_t *menu, game_session_t *game)
{
    const menu_page_t *page = &menu->page;
    if (menu->has_new_choices)
        game_session_remember(game, menu_page_content(page, ROW_CAR),
                              menu_page_content(page, ROW_TRACK), page->choices[ROW_GEARS] != 0);
    menu->has_new_choices = false;
}

static menu_command_t handle_title_event(menu_t *menu, game_session_t *game, input_event_t *event)
{
    list_handle(&menu->entries, &game->overlay, event);
    const int32_t entry = menu->entries.cursor;
    if (actions_have(event->actions, ACTION_QUIT) || (selects(event) && entry == TITLE_QUIT))
        return MENU_LEAVE;
    if (!selects(event))
        return MENU_NONE;
    if (entry == MENU_ACTIVITY_REPLAYS)
        return browse(menu, game, &(fault_t){0});
    if (entry == TITLE_RECORDS) {
        records_screen_run(game, &menu->demo, &menu->page);
    } else if (entry == TITLE_OPTIONS) {
        show_options(menu, game);
    } else {
        menu->is_at_title = false;
        menu->rows = (list_t){0};
        menu_page_set_activity(&menu->page, (menu_activity_t)entry);
        refresh(menu, game);
    }
    return MENU_NONE;
}

static menu_command_t handle_page_event(menu_t *menu, game_session_t *game, input_event_t *event)
{
    menu_page_t *page = &menu->page;
    text_field_handle(page->texts[cursor_row(menu)], sizeof *page->texts, event);
    list_handle(&menu->rows, &game->overlay, event);
    const menu_row_t row = cursor_row(menu);
    const panel_row_t line = line_of(menu, row);
    const int32_t way = actions_way(event->actions, ACTION_LEFT, ACTION_RIGHT);
    const bool turns = way != 0 && line.kind == PANEL_ROW_CHOICE && !line.is_dim;
    menu->is_at_title = actions_go_back(event->actions);
    if (turns)
        menu_page_change_row(page, row, way,
                             menu->is_previewing ? menu->demo.setup.track.header->stage_count : 1);
    menu->has_new_choices |= turns && (row == ROW_TRACK || row == ROW_CAR || row == ROW_GEARS);
    if (menu->is_at_title)
        remember_choices(menu, game);
    if (turns || menu->is_at_title)
        refresh(menu, game);
    if (!selects(event) || !(menu->is_previewing || page->activity >= MENU_ACTIVITY_JOIN))
        return MENU_NONE;
    menu_page_get_selection(page, &menu->selection, menu->given);
    return MENU_CONTINUE;
}

static menu_command_t handle_events(menu_t *menu, game_session_t *game)
{
    menu_command_t command = MENU_NONE;
    input_event_t event = {0};
    while (command == MENU_NONE && !event_needs_frame(&event)) {
        game->keyboard.is_typing =
            !menu->is_at_title && line_of(menu, cursor_row(menu)).kind == PANEL_ROW_TEXT;
        if (!game_session_next_event(game, &event))
            break;
        page_handle(&game->overlay, &event);
        if (event_needs_frame(&event))
            set_note(menu, NULL);
        command = (menu->is_at_title ? handle_title_event : handle_page_event)(menu, game, &event);
    }
    return command;
}

const menu_selection_t *menu_run(menu_t *menu, game_session_t *game, const fault_t *problem)
{
    menu_command_t command = MENU_NONE;
    demo_race_start_next(&menu->demo, game); /* in case the chosen track will not load */
    if (menu->selection.activity == MENU_ACTIVITY_REPLAYS && !game->is_closed)
        command = browse(menu, game, problem);
    else if (!menu->is_at_title)
        refresh(menu, game);
    menu->problem = problem->verdict != VERDICT_OK ? *problem : menu->problem;
    while (command == MENU_NONE && !game->is_closed) {
        window_start_text_input();
        replay_browser_check_export(menu->browser, game);
        (menu->is_at_title ? show_title : show_page)(menu, game);
        command = handle_events(menu, game);
    }
    game->keyboard.is_typing = false;
    remember_choices(menu, game);
    demo_race_free(&menu->demo, game);
    return command == MENU_CONTINUE ? &menu->selection : NULL;
}
