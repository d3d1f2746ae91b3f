/* The title, and the menu, which shows the chosen car on the chosen road to the chosen tune. */
#include "cli/common/message.h"
#include "cli/common/report.h"
#include "cli/window/demo.h"
#include "cli/window/game.h"
#include "formats/io/memory.h"

#include <stdlib.h>

enum { ATTRACT_TICKS = SECONDS(25) };

static const choice_t title_choices[ERRAND_COUNT + 1] = {
    {"RACE", WISH_CONTINUE},          {"SPLIT SCREEN", WISH_CONTINUE},
    {"HOST A RACE", WISH_CONTINUE},   {"JOIN A RACE", WISH_CONTINUE},
    {"BUILD A TRACK", WISH_CONTINUE}, {"QUIT", WISH_LEAVE}};

struct menu {
    const arguments_t *given;
    order_t order;
    form_t form;
    int32_t title_cursor;
    form_row_t cursor;
    bool is_at_title;
    bool is_previewing; /* the demo is the race that the choices make */
    fault_t trouble;
    demo_t demo;
    millis_t best;
    high_scores_t scores;
};

menu_t *menu_open(const arguments_t *arguments, const cabinet_t *cabinet)
{
    menu_t *menu = memory_zeroed(1, sizeof *menu);
    menu->given = arguments;
    menu->is_at_title = true;
    form_open(&menu->form, &cabinet->settings, cabinet->tune);
    return menu;
}

void menu_close(menu_t *menu)
{
    form_close(&menu->form);
    free(menu);
}

void menu_choose_track(menu_t *menu, const char *path)
{
    form_choose_track(&menu->form, path);
}

static void refresh(menu_t *menu, cabinet_t *cabinet)
{
    const order_t *order = &menu->order;
    form_make_order(&menu->form, &menu->order, menu->given);
    const arguments_t *race = order->errand == ERRAND_HOST ? &order->server : &order->own;
    menu->trouble = (fault_t){0};
    menu->is_previewing = false;
    menu->best = 0;
    menu->scores.count = 0;
    cabinet->tune = menu->form.choices[ROW_TUNE];
    if (menu->is_at_title || !option_given(race, "track"))
        demo_attract(&menu->demo, cabinet);
    else
        menu->is_previewing = demo_start(&menu->demo, cabinet, race, &menu->trouble);
    if (menu->is_previewing && order->errand == ERRAND_RACE) {
        menu->best = records_best_time(&menu->demo.setup);
        records_read_scores(&menu->scores, &menu->demo.setup, &menu->trouble);
    }
    message_report(&menu->trouble, VERDICT_OK);
}

static line_t line_of(const menu_t *menu, form_row_t row)
{
    return form_line(&menu->form, row, menu->is_previewing ? &menu->demo.setup : NULL);
}

static void add_title(const menu_t *menu, overlay_t *overlay)
{
    hud_text(overlay->scene, HUD_MIDDLE, 0, 58, 32, INK_GOLD, "CHICANE");
    choices_show(overlay, title_choices, COUNT_OF(title_choices), menu->title_cursor, 136);
}

static void add_form(const menu_t *menu, overlay_t *overlay)
{
    int32_t y = 36;
    overlay->dimmed_width = 184;
    hud_text(overlay->scene, HUD_LEFT, HUD_MARGIN, 22, 9, INK_WHITE,
             title_choices[menu->form.errand].label);
    for (form_row_t row = 0; row < ROW_COUNT; row++) {
        if (!form_has_row(&menu->form, row))
            continue;
        const line_t line = line_of(menu, row);
        line_show(overlay, &line, row == menu->cursor, y, 5);
        y += 10;
    }
    if (menu->best != 0)
        overlay_text(overlay, HUD_RIGHT, 1, -HUD_MARGIN, 24, 7, INK_GREEN, "BEST %s",
                     time_text(menu->best).text);
    scores_show(overlay, &menu->scores, 0, HUD_RIGHT, -110, 43);
    if (menu->trouble.verdict != VERDICT_OK) {
        overlay->dimmed_width = WHOLE_WIDTH;
        paragraph_show(overlay, INK_RED, menu->trouble.text);
    }
    hud_text(overlay->scene, HUD_MIDDLE, 0, 219, 4, INK_WHITE,
             "ARROWS CHOOSE   ENTER STARTS   ESC GOES BACK");
}

static wish_t take_deed_at_title(menu_t *menu, cabinet_t *cabinet, deed_t deed)
{
    if (actions_have(deed.actions, ACTION_PAUSE))
        deed.actions |= action_bit(ACTION_SELECT);
    const wish_t wish =
        choices_take(title_choices, COUNT_OF(title_choices), &menu->title_cursor, &deed);
    if (wish != WISH_CONTINUE)
        return actions_have(deed.actions, ACTION_QUIT) ? WISH_LEAVE : wish;
    menu->is_at_title = false;
    menu->cursor = ROW_START;
    form_set_errand(&menu->form, (errand_t)menu->title_cursor);
    refresh(menu, cabinet);
    return WISH_NONE;
}

static wish_t take_deed_in_form(menu_t *menu, cabinet_t *cabinet, deed_t deed)
{
    form_t *form = &menu->form;
    const int32_t way = actions_way(deed.actions, ACTION_LEFT, ACTION_RIGHT);
    const int32_t step = actions_way(deed.actions, ACTION_UP, ACTION_DOWN);
    typing_take(form->texts[menu->cursor], sizeof *form->texts, &deed);
    do
        menu->cursor = (form_row_t)(((int32_t)menu->cursor + ROW_COUNT + step) % ROW_COUNT);
    while (!form_has_row(form, menu->cursor));
    menu->is_at_title =
        actions_have(deed.actions, ACTION_QUIT) || actions_have(deed.actions, ACTION_BACK);
    const line_kind_t kind = line_of(menu, menu->cursor).kind;
    const bool turns = way != 0 && kind == LINE_CHOICE;
    cabinet->keyboard.is_typing = kind == LINE_TEXT && !menu->is_at_title;
    if (turns)
        form_turn(form, menu->cursor, way,
                  menu->is_previewing ? menu->demo.setup.track.header->stage_count : 1);
    if (turns || menu->is_at_title)
        refresh(menu, cabinet);
    const bool selects =
        actions_have(deed.actions, ACTION_SELECT) || actions_have(deed.actions, ACTION_PAUSE);
    return selects && (menu->is_previewing || form->errand >= ERRAND_JOIN) ? WISH_CONTINUE
                                                                           : WISH_NONE;
}

const order_t *menu_run(menu_t *menu, cabinet_t *cabinet, const fault_t *trouble)
{
    wish_t wish = WISH_NONE;
    demo_attract(&menu->demo, cabinet); /* in case the chosen track will not load */
    if (!menu->is_at_title)
        refresh(menu, cabinet);
    menu->trouble = trouble->verdict != VERDICT_OK ? *trouble : menu->trouble;
    cabinet->keyboard.is_typing = line_of(menu, menu->cursor).kind == LINE_TEXT;
    while (wish == WISH_NONE && !cabinet->is_closed) {
        window_start_text_input();
        for (deed_t deed; wish == WISH_NONE && cabinet_next_deed(cabinet, &deed);)
            wish =
                (menu->is_at_title ? take_deed_at_title : take_deed_in_form)(menu, cabinet, deed);
        (menu->is_at_title ? add_title : add_form)(menu, &cabinet->overlay);
        if (!demo_show(&menu->demo, cabinet, menu->is_at_title ? VIEW_TV : VIEW_CHASE) ||
            (menu->is_at_title && menu->demo.state.race.tick > ATTRACT_TICKS))
            refresh(menu, cabinet);
    }
    cabinet->keyboard.is_typing = false;
    demo_free(&menu->demo, cabinet);
    form_make_order(&menu->form, &menu->order, menu->given);
    return wish == WISH_CONTINUE ? &menu->order : NULL;
}
