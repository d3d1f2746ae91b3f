/* The title, and the menu, which shows the chosen car on the chosen road to the chosen tune. */
#include "cli/game/demo_race.h"
#include "cli/game/screens.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "formats/io/memory.h"

#include <stdlib.h>

enum { ATTRACT_TICKS = SECONDS(25) };

static const menu_item_t title_choices[MENU_ACTIVITY_COUNT + 1] = {
    {"RACE", MENU_CONTINUE},          {"SPLIT SCREEN", MENU_CONTINUE},
    {"HOST A RACE", MENU_CONTINUE},   {"JOIN A RACE", MENU_CONTINUE},
    {"BUILD A TRACK", MENU_CONTINUE}, {"QUIT", MENU_LEAVE}};

struct menu {
    const race_settings_t *given;
    menu_selection_t selection;
    menu_page_t page;
    int32_t title_cursor;
    menu_row_t cursor;
    bool is_at_title;
    bool is_previewing; /* the demo is the race that the choices make */
    fault_t problem;
    demo_race_t demo;
    millis_t best;
    high_scores_t scores;
};

menu_t *menu_open(const race_settings_t *given, const game_session_t *game)
{
    menu_t *menu = memory_zeroed(1, sizeof *menu);
    menu->given = given;
    menu->is_at_title = true;
    menu_page_open(&menu->page, &game->settings, game->tune);
    return menu;
}

void menu_close(menu_t *menu)
{
    menu_page_close(&menu->page);
    free(menu);
}

void menu_choose_track(menu_t *menu, const char *path)
{
    menu_page_choose_track(&menu->page, path);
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
    menu->best = 0;
    menu->scores.count = 0;
    game->tune = menu->page.choices[ROW_TUNE];
    if (menu->is_at_title || race->track == NULL)
        demo_race_start_next(&menu->demo, game);
    else
        menu->is_previewing = demo_race_start(&menu->demo, game, race, &menu->problem);
    if (menu->is_previewing && selection->activity == MENU_ACTIVITY_RACE) {
        menu->best = records_best_time(&menu->demo.setup);
        records_read_scores(&menu->scores, &menu->demo.setup, &menu->problem);
    }
    message_report(&menu->problem, VERDICT_OK);
}

static panel_row_t line_of(const menu_t *menu, menu_row_t row)
{
    return menu_page_line(&menu->page, row, menu->is_previewing ? &menu->demo.setup : NULL);
}

static void add_title(const menu_t *menu, overlay_t *overlay)
{
    hud_text(overlay->scene, HUD_MIDDLE, 0, 58, 32, INK_GOLD, "CHICANE");
    menu_items_show(overlay, title_choices, COUNT_OF(title_choices), menu->title_cursor, 136);
}

static void add_page(const menu_t *menu, overlay_t *overlay)
{
    int32_t y = 36;
    overlay->dimmed_width = 184;
    hud_text(overlay->scene, HUD_LEFT, HUD_MARGIN, 22, 9, INK_WHITE,
             title_choices[menu->page.activity].label);
    for (menu_row_t row = 0; row < ROW_COUNT; row++) {
        if (!menu_page_has_row(&menu->page, row))
            continue;
        const panel_row_t line = line_of(menu, row);
        line_show(overlay, &line, row == menu->cursor, y, 5);
        y += 10;
    }
    if (menu->best != 0)
        overlay_text(overlay, HUD_RIGHT, 1, -HUD_MARGIN, 24, 7, INK_GREEN, "BEST %s",
                     time_text(menu->best).text);
    scores_show(overlay, &menu->scores, 0, HUD_RIGHT, -110, 43);
    if (menu->problem.verdict != VERDICT_OK) {
        overlay->dimmed_width = WHOLE_WIDTH;
        paragraph_show(overlay, INK_RED, menu->problem.text);
    }
    hud_text(overlay->scene, HUD_MIDDLE, 0, 219, 4, INK_WHITE,
             "ARROWS CHOOSE   ENTER STARTS   ESC GOES BACK");
}

static menu_command_t handle_title_event(menu_t *menu, game_session_t *game, input_event_t event)
{
    if (actions_have(event.actions, ACTION_PAUSE))
        event.actions |= action_bit(ACTION_SELECT);
    const menu_command_t command =
        menu_items_handle(title_choices, COUNT_OF(title_choices), &menu->title_cursor, &event);
    if (command != MENU_CONTINUE)
        return actions_have(event.actions, ACTION_QUIT) ? MENU_LEAVE : command;
    menu->is_at_title = false;
    menu->cursor = ROW_START;
    menu_page_set_activity(&menu->page, (menu_activity_t)menu->title_cursor);
    refresh(menu, game);
    return MENU_NONE;
}

static menu_command_t handle_page_event(menu_t *menu, game_session_t *game, input_event_t event)
{
    menu_page_t *page = &menu->page;
    const int32_t way = actions_way(event.actions, ACTION_LEFT, ACTION_RIGHT);
    const int32_t step = actions_way(event.actions, ACTION_UP, ACTION_DOWN);
    text_field_handle(page->texts[menu->cursor], sizeof *page->texts, &event);
    do
        menu->cursor = (menu_row_t)(((int32_t)menu->cursor + ROW_COUNT + step) % ROW_COUNT);
    while (!menu_page_has_row(page, menu->cursor));
    menu->is_at_title = actions_go_back(event.actions);
    const panel_row_kind_t kind = line_of(menu, menu->cursor).kind;
    const bool turns = way != 0 && kind == PANEL_ROW_CHOICE;
    game->keyboard.is_typing = kind == PANEL_ROW_TEXT && !menu->is_at_title;
    if (turns)
        menu_page_change_row(page, menu->cursor, way,
                             menu->is_previewing ? menu->demo.setup.track.header->stage_count : 1);
    if (turns || menu->is_at_title)
        refresh(menu, game);
    const bool selects =
        actions_have(event.actions, ACTION_SELECT) || actions_have(event.actions, ACTION_PAUSE);
    return selects && (menu->is_previewing || page->activity >= MENU_ACTIVITY_JOIN) ? MENU_CONTINUE
                                                                                    : MENU_NONE;
}

const menu_selection_t *menu_run(menu_t *menu, game_session_t *game, const fault_t *problem)
{
    menu_command_t command = MENU_NONE;
    demo_race_start_next(&menu->demo, game); /* in case the chosen track will not load */
    if (!menu->is_at_title)
        refresh(menu, game);
    menu->problem = problem->verdict != VERDICT_OK ? *problem : menu->problem;
    game->keyboard.is_typing = line_of(menu, menu->cursor).kind == PANEL_ROW_TEXT;
    while (command == MENU_NONE && !game->is_closed) {
        window_start_text_input();
        for (input_event_t event; command == MENU_NONE && game_session_next_event(game, &event);)
            command =
                (menu->is_at_title ? handle_title_event : handle_page_event)(menu, game, event);
        (menu->is_at_title ? add_title : add_page)(menu, &game->overlay);
        if (!demo_race_show(&menu->demo, game, menu->is_at_title ? VIEW_TV : VIEW_CHASE) ||
            (menu->is_at_title && menu->demo.state.race.tick > ATTRACT_TICKS))
            refresh(menu, game);
    }
    game->keyboard.is_typing = false;
    demo_race_free(&menu->demo, game);
    menu_page_get_selection(&menu->page, &menu->selection, menu->given);
    return command == MENU_CONTINUE ? &menu->selection : NULL;
}
