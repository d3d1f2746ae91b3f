/* The title, and the menu, which shows the chosen car on the chosen road to the chosen tune. */
#include "cli/common/message.h"
#include "cli/common/report.h"
#include "cli/racing/setup_options.h"
#include "cli/window/demo.h"
#include "cli/window/form.h"
#include "cli/window/game.h"
#include "formats/content/track_file.h"
#include "formats/io/memory.h"

#include <stdlib.h>

enum { ATTRACT_TICKS = SECONDS(25) };

struct menu {
    const arguments_t *given;
    arguments_t chosen;
    form_t form;
    form_row_t cursor;
    bool is_at_title, is_sound;
    uint32_t attractions;
    demo_t demo;
    millis_t best;
    high_scores_t scores;
};

menu_t *menu_open(const arguments_t *arguments, const cabinet_t *cabinet)
{
    menu_t *menu = memory_zeroed(1, sizeof *menu);
    menu->given = arguments;
    menu->is_at_title = true;
    form_open(&menu->form, cabinet->settings.shifts_by_hand, cabinet->tune);
    return menu;
}

void menu_close(menu_t *menu)
{
    form_close(&menu->form);
    track_free(&menu->demo.setup.track);
    free(menu);
}

/* A file that will not load is reported, and the last demo goes on. */
static void start_demo(menu_t *menu, cabinet_t *cabinet, const arguments_t *arguments)
{
    fault_t fault = {0};
    setup_t setup;
    menu->is_sound = setup_from_options(&setup, arguments, NULL, &fault);
    message_report(&fault, VERDICT_OK);
    cabinet_forget(cabinet);
    speaker_hush(&cabinet->speaker);
    track_free(menu->is_sound ? &menu->demo.setup.track : &setup.track);
    if (menu->is_sound)
        menu->demo.setup = setup;
    demo_start(&menu->demo);
}

/* Each time on another stage. */
static void attract(menu_t *menu, cabinet_t *cabinet)
{
    static const char *const stages[] = {"1", "8", "11", "3", "7", "12", "14"};
    arguments_t arguments = {0};
    option_add(&arguments, "stage", stages[menu->attractions++ % COUNT_OF(stages)]);
    option_add(&arguments, "rivals", "3");
    start_demo(menu, cabinet, &arguments);
}

static void preview(menu_t *menu, cabinet_t *cabinet)
{
    fault_t fault = {0};
    menu->chosen = *menu->given;
    form_add_options(&menu->form, &menu->chosen);
    cabinet->tune = menu->form.choices[ROW_TUNE];
    start_demo(menu, cabinet, &menu->chosen);
    menu->best = menu->is_sound ? records_best_time(&menu->demo.setup) : 0;
    menu->scores.count = 0;
    if (menu->is_sound)
        records_read_scores(&menu->scores, &menu->demo.setup, &fault);
    message_report(&fault, VERDICT_OK);
}

static void refresh(menu_t *menu, cabinet_t *cabinet)
{
    (menu->is_at_title ? attract : preview)(menu, cabinet);
}

static void add_title(overlay_t *overlay, ticks_t tick)
{
    hud_text(overlay->scene, HUD_MIDDLE, 0, 58, 32, INK_GOLD, "CHICANE");
    if (tick % SECONDS(1) < 42)
        hud_text(overlay->scene, HUD_MIDDLE, 0, 80, 7, INK_WHITE, "PRESS ENTER");
}

static void add_form(const menu_t *menu, overlay_t *overlay)
{
    int32_t y = 26;
    overlay->dimmed_width = 164;
    for (form_row_t row = 0; row < ROW_COUNT; row++) {
        if (!form_has_row(&menu->form, row))
            continue;
        const form_line_t line =
            form_line(&menu->form, row, menu->is_sound ? &menu->demo.setup : NULL);
        const bool is_here = row == menu->cursor;
        phrase_t value = {0};
        phrase_add_name(&value, line.value, 14);
        overlay_text(overlay, HUD_LEFT, -1, HUD_MARGIN, y, row == ROW_START ? 10 : 5,
                     is_here ? INK_GOLD : INK_CYAN, is_here && row == ROW_START ? "%s <" : "%s",
                     line.label);
        if (row != ROW_START)
            overlay_text(overlay, HUD_LEFT, -1, 66, y, 5, is_here ? INK_GOLD : INK_WHITE,
                         is_here ? "< %s >" : "  %s", value.text);
        y += row == ROW_START ? 17 : 11;
    }
    if (menu->best != 0)
        overlay_text(overlay, HUD_RIGHT, 1, -HUD_MARGIN, 24, 7, INK_GREEN, "BEST %s",
                     time_text(menu->best).text);
    scores_show(overlay, &menu->scores, 0, HUD_RIGHT, -110, 43);
    hud_text(overlay->scene, HUD_MIDDLE, 0, 219, 4, menu->is_sound ? INK_WHITE : INK_RED,
             menu->is_sound ? "ARROWS CHOOSE   ENTER STARTS   ESC GOES BACK"
                            : "THIS FILE HAS A FAULT: SEE THE TERMINAL");
}

static void move_cursor(menu_t *menu, int32_t way)
{
    do
        menu->cursor = (form_row_t)(((int32_t)menu->cursor + ROW_COUNT + way) % ROW_COUNT);
    while (!form_has_row(&menu->form, menu->cursor));
}

static wish_t take_deed(menu_t *menu, cabinet_t *cabinet, actions_t actions)
{
    const bool selects =
        actions_have(actions, ACTION_SELECT) || actions_have(actions, ACTION_PAUSE);
    const bool quits = actions_have(actions, ACTION_QUIT);
    const int32_t way = actions_have(actions, ACTION_RIGHT) - actions_have(actions, ACTION_LEFT);
    if (menu->is_at_title ? selects : quits || actions_have(actions, ACTION_BACK)) {
        menu->is_at_title = !menu->is_at_title;
        refresh(menu, cabinet);
        return WISH_NONE;
    }
    if (menu->is_at_title)
        return quits ? WISH_LEAVE : WISH_NONE;
    move_cursor(menu, actions_have(actions, ACTION_DOWN) - actions_have(actions, ACTION_UP));
    if (way != 0 && menu->cursor != ROW_START) {
        form_turn(&menu->form, menu->cursor, way,
                  menu->is_sound ? menu->demo.setup.track.header->stage_count : 1);
        preview(menu, cabinet);
    }
    return selects && menu->is_sound ? WISH_CONTINUE : WISH_NONE;
}

const arguments_t *menu_run(menu_t *menu, cabinet_t *cabinet)
{
    wish_t wish = WISH_NONE;
    refresh(menu, cabinet);
    while (wish == WISH_NONE && !cabinet->is_closed) {
        for (deed_t deed; wish == WISH_NONE && cabinet_next_deed(cabinet, &deed);)
            wish = take_deed(menu, cabinet, deed.actions);
        const ticks_t tick = menu->demo.state.race.tick;
        if (menu->is_at_title)
            add_title(&cabinet->overlay, tick);
        else
            add_form(menu, &cabinet->overlay);
        if (!demo_show(&menu->demo, cabinet, menu->is_at_title ? VIEW_TV : VIEW_CHASE) ||
            (menu->is_at_title && tick > ATTRACT_TICKS))
            refresh(menu, cabinet);
    }
    speaker_hush(&cabinet->speaker);
    cabinet_forget(cabinet);
    return wish == WISH_CONTINUE ? &menu->chosen : NULL;
}
