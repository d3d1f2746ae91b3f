/* Panels, and what the keys and the mouse do to lists, buttons and dialogs. */
#include "formats/io/memory.h"
#include "lib/ui/dialog.h"
#include "tests/support/fixture.h"

enum { SCENE_COLOUR = 0x80FF80, ROW_HEIGHT = 10 };

static const int32_t sizes[][2] = {{480, 270}, {400, 300}, {300, 500}, {700, 224}};
static const hud_rect_t list_rect = {20, 100, 200, 10 * ROW_HEIGHT};

typedef struct {
    overlay_t overlay;
    picture_t under;
    const picture_t *shown;
} display_t;

static void draw(display_t *display)
{
    display->shown = overlay_draw(&display->overlay, &display->under);
}

static display_t *display_open(const int32_t size[2])
{
    const size_t count = (size_t)size[0] * (size_t)size[1];
    display_t *display = memory_zeroed(1, sizeof *display);
    display->overlay = overlay_open();
    display->under = (picture_t){memory_zeroed(count, sizeof(colour_t)), size[0], size[1]};
    for (size_t i = 0; i < count; i++)
        display->under.pixels[i] = SCENE_COLOUR;
    draw(display);
    return display;
}

static void display_close(display_t *display)
{
    overlay_close(&display->overlay);
    memory_free(display->under.pixels);
    memory_free(display);
}

static input_event_t click_on_pixel(const display_t *display, int32_t index)
{
    const picture_t *picture = &display->under;
    return (input_event_t){.points = true,
                           .clicks = true,
                           .drags = true,
                           .x = (2 * (index % picture->width) + 1) * ONE / (2 * picture->width),
                           .y = (2 * (index / picture->width) + 1) * ONE / (2 * picture->height)};
}

/* For a display of 700 by 224, whose pixels are the HUD's. */
static input_event_t click_at(const display_t *display, int32_t x, int32_t y)
{
    return click_on_pixel(display, y * display->under.width + x);
}

static input_event_t key(action_t action)
{
    return (input_event_t){.actions = action_bit(action)};
}

START_TEST(the_mouse_finds_a_rectangle_where_it_is_drawn)
{
    display_t *display = display_open(sizes[_i / 2]);
    const hud_rect_t rect = {40, 170, 100, 30};
    int32_t counts[2][2] = {0};
    display->overlay.is_centred = _i % 2 != 0;
    overlay_fill(&display->overlay, rect, (fill_style_t){.opacity = ONE});
    overlay_add_target(&display->overlay, (overlay_target_t){.rect = rect});
    draw(display);
    for (int32_t i = 0; i < display->under.width * display->under.height; i++) {
        const input_event_t click = click_on_pixel(display, i);
        counts[display->shown->pixels[i] == COLOUR_BLACK]
              [overlay_target_at(&display->overlay, click.x, click.y) != NULL]++;
    }
    ck_assert_int_ge(counts[1][1], rect.width * rect.height);
    /* They may round an edge differently. */
    ck_assert_int_lt(counts[0][1] + counts[1][0], counts[1][1] / 15);
    display_close(display);
}
END_TEST

START_TEST(a_picture_of_the_right_size_is_copied_and_hides_the_layer_below)
{
    display_t *display = display_open(sizes[_i]);
    overlay_t *overlay = &display->overlay;
    const hud_rect_t rect = {10, 10, 120, 60};
    picture_t picture = overlay_picture_size(overlay, rect);
    const int32_t count = picture.width * picture.height;
    picture.pixels = memory_zeroed((size_t)count, sizeof(colour_t));
    for (int32_t i = 0; i < count; i++)
        picture.pixels[i] = (colour_t)i;
    label_show(overlay, rect, (label_style_t){TEXT_LARGE, INK_RED, HUD_MIDDLE}, "UNDER");
    overlay_add_layer(overlay);
    overlay_picture(overlay, rect, &picture);
    draw(display);
    int32_t next = 0;
    for (int32_t i = 0; i < display->under.width * display->under.height; i++)
        next += display->shown->pixels[i] == (colour_t)next;
    ck_assert_int_eq(next, count);
    memory_free(picture.pixels);
    display_close(display);
}
END_TEST

START_TEST(text_keeps_within_its_rectangle)
{
    static const char *const texts[] = {"A line that is a good deal longer than one item of the "
                                        "HUD can hold, and than its room too",
                                        "/a/path/with/no/spaces/in/it/that/goes/on/and/on/and/on/"
                                        "and/on/and/on/and/on/and/on/and/on",
                                        "one\n\ntwo\nthree\nfour\nfive\nsix",
                                        "\xff\xc3 \xc3\xa9\xc3\xa9"};
    display_t *display = display_open(sizes[3]);
    const hud_rect_t rect = {50, 50, 20 + 110 * (_i % 4), 24};
    const label_style_t style = {TEXT_SMALL, INK_WHITE, _i % 3 - 1};
    int32_t inked = 0;
    label_show(&display->overlay, rect, style, "%s", texts[_i / 4]);
    label_show_wrapped(&display->overlay, rect, style, texts[_i / 4]);
    draw(display);
    for (int32_t i = 0; i < 700 * 224; i++) {
        if (display->shown->pixels[i] == SCENE_COLOUR)
            continue;
        inked++;
        assert_between(i % 700, rect.x - 2, rect.x + rect.width + 1);
        const int32_t row = i / 700;
        assert_between(row, rect.y - 1, rect.y + rect.height);
    }
    ck_assert_int_gt(inked, 0);
    display_close(display);
}
END_TEST

START_TEST(in_a_long_line_only_what_our_font_lacks_is_left_to_another)
{
    static const char *const parts[] = {"Saved as ", "~", "/videos/", "\xe6\x9d\xb1\xe4\xba\xac ",
                                        "by night, with a name that goes on and on and on.mp4"};
    overlay_t overlay = overlay_open();
    label_show(&overlay, (hud_rect_t){0, 0, 390, 8},
               (label_style_t){TEXT_SMALL, INK_WHITE, HUD_LEFT}, "%s%s%s%s%s", parts[0], parts[1],
               parts[2], parts[3], parts[4]);
    ck_assert_int_eq(overlay.scene->hud_count, COUNT_OF(parts));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ck_assert_str_eq(overlay.scene->hud[i].text, parts[i]);
    overlay_close(&overlay);
}
END_TEST

static actions_t give_list(display_t *display, list_t *list, input_event_t event)
{
    const panel_row_t choice = {"CAR", PANEL_ROW_CHOICE, .value = "CORSA"};
    list_handle(list, &display->overlay, &event);
    list_show(&display->overlay, list, list_rect, ROW_HEIGHT);
    if (list->top == 0)
        list_show_row(&display->overlay, list, 0, &choice);
    draw(display);
    return event.actions;
}

START_TEST(a_list_follows_keys_the_wheel_and_the_mouse)
{
    display_t *display = display_open(sizes[3]);
    list_t list = {.count = 5000};
    input_event_t hover = click_at(display, 100, 135);
    hover.clicks = hover.drags = false;
    give_list(display, &list, (input_event_t){0});
    ck_assert(give_list(display, &list, hover) == 0 && list.cursor == 3);
    ck_assert(give_list(display, &list, click_at(display, 95, 105)) == action_bit(ACTION_LEFT));
    ck_assert(give_list(display, &list, click_at(display, 208, 105)) == action_bit(ACTION_RIGHT));
    ck_assert(give_list(display, &list, click_at(display, 300, 105)) == 0 && list.cursor == 0);
    give_list(display, &list, (input_event_t){.wheel = -2});
    ck_assert(list.top == 6 && list.cursor == 6);
    ck_assert(give_list(display, &list, click_at(display, 50, 125)) == action_bit(ACTION_SELECT));
    ck_assert_int_eq(list.cursor, 8);
    ck_assert(give_list(display, &list, click_at(display, 218, 150)) == 0);
    assert_between(list.top, 2450, 2550);
    give_list(display, &list, key(ACTION_TO_END));
    give_list(display, &list, (input_event_t){action_bit(ACTION_DOWN), .is_repeat = true});
    ck_assert(list.cursor == 4999 && list.end == 5000);
    give_list(display, &list, key(ACTION_DOWN));
    ck_assert(list.cursor == 0 && list.top == 0);
    display_close(display);
}
END_TEST

START_TEST(a_dialog_takes_the_mouse_from_what_is_under_it)
{
    static const char *const answers[] = {"KEEP", "LOSE"};
    display_t *display = display_open(sizes[3]);
    overlay_t *overlay = &display->overlay;
    input_event_t on_hint = click_at(display, 12, 217);
    dialog_t dialog;
    dialog_ask(&dialog, "TITLE", "One line.", answers, 2);
    page_show_hints(overlay, &(hint_t){"ESC", "BACK", ACTION_QUIT}, 1);
    dialog_show(overlay, &dialog);
    draw(display);
    page_handle(overlay, &on_hint);
    ck_assert_int_eq(dialog_handle(&dialog, overlay, &on_hint), DIALOG_WAITING);
    const input_event_t on_second = click_at(display, 420, 126);
    ck_assert_int_eq(dialog_handle(&dialog, overlay, &on_second), 1);
    page_show_hints(overlay, &(hint_t){"ESC", "BACK", ACTION_QUIT}, 1);
    dialog_show(overlay, &dialog);
    draw(display);
    page_handle(overlay, &on_hint);
    ck_assert(actions_go_back(on_hint.actions));
    display_close(display);
}
END_TEST

START_TEST(a_prompt_replaces_or_edits_its_offer_and_is_confirmed_or_cancelled)
{
    overlay_t overlay = overlay_open();
    const input_event_t enter = key(ACTION_SELECT);
    const input_event_t escape = key(ACTION_QUIT);
    dialog_t dialog;
    dialog_prompt(&dialog, "NAME", "", "Zo\xc3\xab", 6);
    dialog_handle(&dialog, &overlay, &(input_event_t){.erases = true});
    dialog_handle(&dialog, &overlay, &(input_event_t){.text = "ey\xc3\xab"});
    ck_assert_int_eq(dialog_handle(&dialog, &overlay, &enter), DIALOG_CONFIRMED);
    ck_assert_str_eq(dialog.text, "Zoey");
    dialog_prompt(&dialog, "NAME", "", dialog.text, 6);
    dialog_handle(&dialog, &overlay, &(input_event_t){.text = " "});
    ck_assert_str_eq(dialog.text, "Zoey");
    dialog_handle(&dialog, &overlay, &(input_event_t){.text = "Al"});
    ck_assert_str_eq(dialog.text, "Al");
    ck_assert_int_eq(dialog_handle(&dialog, &overlay, &escape), DIALOG_CANCELLED);
    ck_assert(!dialog.is_open && !dialog.is_typing);
    overlay_close(&overlay);
}
END_TEST

void ui_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_mouse_finds_a_rectangle_where_it_is_drawn, 0, 8);
    tcase_add_loop_test(tests, a_picture_of_the_right_size_is_copied_and_hides_the_layer_below, 0,
                        4);
    tcase_add_loop_test(tests, text_keeps_within_its_rectangle, 0, 16);
    tcase_add_test(tests, in_a_long_line_only_what_our_font_lacks_is_left_to_another);
    tcase_add_test(tests, a_list_follows_keys_the_wheel_and_the_mouse);
    tcase_add_test(tests, a_dialog_takes_the_mouse_from_what_is_under_it);
    tcase_add_test(tests, a_prompt_replaces_or_edits_its_offer_and_is_confirmed_or_cancelled);
}
