#include "cli/game/replay_bar.h"

#include "cli/output/print_values.h"
#include "lib/ui/page.h"

#include <math.h>

/* In the HUD's pixels. The line has the way back at one end, and the hint of the keys at the other.
 */
enum { STRIP_TOP = 215, LINE_MARGIN = 46, BUTTONS_TOP = 202, BUTTON_DEPTH = 11, BUTTON_WIDTH = 28 };
enum { LINE_Y = 219 * HUD_PIXEL + HUD_PIXEL / 2, LINE_LEFT = LINE_MARGIN * HUD_PIXEL };
enum { PANEL_WIDTH = 176, TAKE_OVER_WIDTH = 42 };
enum { PART_LINE, PART_BACK, PART_TAKE_OVER, PART_FIRST_BUTTON };

static int32_t line_length(const overlay_t *overlay)
{
    return (overlay_width(overlay) - 2 * LINE_MARGIN) * HUD_PIXEL;
}

static double tick_at(const overlay_t *overlay, const playback_t *clock, ratio_t across)
{
    const double x = (double)across / ONE * overlay_width(overlay) * HUD_PIXEL;
    return round(fmin(fmax((x - LINE_LEFT) / line_length(overlay), 0), 1) * clock->last_tick);
}

static int32_t x_of(const overlay_t *overlay, const playback_t *clock, double tick)
{
    return LINE_LEFT + (int32_t)(line_length(overlay) * tick / max32(clock->last_tick, 1));
}

bool replay_bar_handle(replay_bar_t *bar, film_controls_t *controls, input_event_t *event)
{
    const overlay_t *overlay = &controls->game->overlay;
    playback_t *clock = film_controls_clock(controls);
    const overlay_target_t *target = event_take_target(overlay, bar, event);
    const bool was_dragged = bar->is_dragged;
    bar->has_mouse = target != NULL;
    bar->lit = target != NULL ? target->index : PART_LINE;
    bar->mouse_x = event->x;
    bar->is_dragged =
        event->clicks ? bar->has_mouse && bar->lit == PART_LINE : was_dragged && event->drags;
    if (bar->is_dragged)
        playback_seek(clock, tick_at(overlay, clock, event->x));
    return was_dragged || (bar->has_mouse && event->clicks);
}

static void add_span(overlay_t *overlay, int32_t from, int32_t to, int32_t width, hud_ink_t ink)
{
    hud_line(overlay->scene, HUD_LEFT, (int32_t[4]){from, LINE_Y, to, LINE_Y}, width, ink);
}

static void add_notch(overlay_t *overlay, int32_t x, int32_t height, hud_ink_t ink)
{
    hud_line(overlay->scene, HUD_LEFT, (int32_t[4]){x, LINE_Y - height, x, LINE_Y + 12}, 10, ink);
}

/* The film's cuts; or the replay's marks and camera keys. */
static void add_marks(const film_controls_t *controls, const playback_t *clock)
{
    overlay_t *overlay = &controls->game->overlay;
    const shot_editor_t *editor = &controls->editor;
    const timeline_t *film = &controls->film.timeline;
    for (size_t i = 1; controls->shows_film && i < film->count; i++)
        add_notch(overlay, x_of(overlay, clock, (double)film->takes[i].first_frame), 24, INK_CYAN);
    for (int32_t i = 0; !controls->shows_film && i < editor->key_count; i++)
        add_notch(overlay, x_of(overlay, clock, (double)editor->keys[i].time.ticks), 20, INK_RED);
    if (controls->shows_film ||
        (editor->in == 0 && editor->out == editor->last_tick && !editor->loops))
        return;
    const hud_ink_t ink = editor->loops ? INK_GREEN : INK_CYAN;
    const int32_t ends[] = {x_of(overlay, clock, editor->in), x_of(overlay, clock, editor->out)};
    add_notch(overlay, ends[0], 30, ink);
    add_notch(overlay, ends[1], 30, ink);
    add_span(overlay, ends[0], ends[1], 14, ink);
}

static void add_button(overlay_t *overlay, const replay_bar_t *bar, overlay_target_t target,
                       const char *label)
{
    const bool is_lit = bar->lit == target.index;
    overlay_fill(overlay, target.rect,
                 is_lit ? FILL_CURSOR
                        : (fill_style_t){{0x2C4496, 0x1A2664}, ONE, .shape = FILL_SLANTED});
    label_show(overlay, target.rect,
               (label_style_t){TEXT_SMALL, is_lit ? INK_GOLD : INK_WHITE, HUD_MIDDLE}, "%s", label);
    overlay_add_target(overlay, target);
}

static void add_buttons(overlay_t *overlay, const replay_bar_t *bar, const playback_t *clock,
                        int32_t top)
{
    const struct {
        const char *label;
        action_t action;
    } buttons[] = {{"SLOWER", ACTION_DOWN},
                   {"-5 S", ACTION_LEFT},
                   {clock->is_paused ? "PLAY" : "PAUSE", ACTION_PAUSE},
                   {"+5 S", ACTION_RIGHT},
                   {"FASTER", ACTION_UP}};
    const int32_t count = (int32_t)COUNT_OF(buttons);
    const int32_t left = (overlay_width(overlay) - count * BUTTON_WIDTH) / 2;
    for (int32_t i = 0; i < count; i++)
        add_button(overlay, bar,
                   (overlay_target_t){{left + i * BUTTON_WIDTH, top, BUTTON_WIDTH, BUTTON_DEPTH},
                                      bar,
                                      PART_FIRST_BUTTON + i,
                                      action_bit(buttons[i].action)},
                   buttons[i].label);
    add_button(
        overlay, bar,
        (overlay_target_t){
            {4, STRIP_TOP + 1, LINE_MARGIN - 12, 7}, bar, PART_BACK, action_bit(ACTION_QUIT)},
        "< BACK");
    add_button(overlay, bar,
               (overlay_target_t){{(overlay_width(overlay) + PANEL_WIDTH) / 2 + 2, top,
                                   TAKE_OVER_WIDTH, BUTTON_DEPTH},
                                  bar,
                                  PART_TAKE_OVER,
                                  action_bit(ACTION_TEST_DRIVE)},
               "TAKE OVER");
}

static time_text_t time_of(double tick)
{
    return time_text((int64_t)tick * 1000 / TICKS_PER_SECOND);
}

void replay_bar_show(const replay_bar_t *bar, film_controls_t *controls, bool is_visible)
{
    overlay_t *overlay = &controls->game->overlay;
    const playback_t *clock = film_controls_clock(controls);
    const frame_spec_t *spec = &controls->frame.spec;
    const hud_rect_t strip = {0, STRIP_TOP, overlay_width(overlay), OVERLAY_HEIGHT - STRIP_TOP};
    overlay_add_target(overlay, (overlay_target_t){strip, bar, .index = PART_LINE});
    if (!is_visible)
        return;
    const int32_t x = x_of(overlay, clock, clock->pace.position);
    const bool is_pointed_at = bar->is_dragged || (bar->has_mouse && bar->lit == PART_LINE);
    /* Clear of any caption. */
    const int32_t top = BUTTONS_TOP - (spec->caption != NULL || spec->hud.shows_name ? 24 : 0);
    const char *motion = clock->is_reversed ? "<<" : ">>";
    overlay_fill(overlay, strip, (fill_style_t){{0x1C1450, 0x080A22}, .opacity = PERCENT(85)});
    add_span(overlay, x, x, is_pointed_at ? 48 : 36, INK_WHITE);
    add_marks(controls, clock);
    add_span(overlay, LINE_LEFT, x, 14, INK_GOLD);
    add_span(overlay, x, LINE_LEFT + line_length(overlay), 14, INK_GREY);
    overlay_panel(overlay, (hud_rect_t){(strip.width - PANEL_WIDTH) / 2, top - 10, PANEL_WIDTH,
                                        BUTTON_DEPTH + 12});
    add_buttons(overlay, bar, clock, top);
    if (is_pointed_at && !bar->is_dragged)
        overlay_text(overlay, HUD_MIDDLE, 0, 0, top - 3, TEXT_SMALL, INK_GOLD,
                     "CLICK OR DRAG TO GO TO %s",
                     time_of(tick_at(overlay, clock, bar->mouse_x)).text);
    else
        overlay_text(overlay, HUD_MIDDLE, 0, 0, top - 3, TEXT_SMALL, INK_WHITE,
                     "%s%s %gX  %s / %s  TICK %d", controls->shows_film ? "FILM  " : "",
                     clock->is_paused ? "PAUSED" : motion, playback_speed(clock),
                     time_of(clock->pace.position).text, time_of(clock->last_tick).text,
                     (int)spec->before->race.tick);
}
