#include "lib/dashboard/panels.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LEFT = 16,
    TOP = 10,
    WIDTH = 80,
    PADDING = 5,
    TIME_HEIGHT = 26,
    ROW_HEIGHT = 10,
    ROW_PITCH = 12,
    LEAN = 6, /* as bars and text do: one across for this many up */
    FULL_DELTA_MS = 1000,
    LONGEST_SHOWN_MS = 100 * 60 * 1000 - 1,
};

timer_panel_t timer_panel_for(const outing_t *outing, const outing_t *rival)
{
    size_t whole_laps = 0;
    for (size_t i = 0; i < outing->lap_count; i++)
        whole_laps += outing->laps[i].kind == LAP_WHOLE;
    const bool is_shown = outing->lap_count > 0;
    return (timer_panel_t){is_shown, is_shown && outing_best_lap(rival, NULL) != NULL,
                           whole_laps > 1, rival != outing};
}

static int32_t row_top(int32_t row)
{
    return TOP + TIME_HEIGHT + ROW_PITCH - ROW_HEIGHT + row * ROW_PITCH;
}

/* The plates are slices of one leaning shape. */
static int32_t left_at(int32_t bottom)
{
    return LEFT - (bottom - TOP - TIME_HEIGHT) / LEAN;
}

static void add_plate(overlay_t *overlay, int32_t top, int32_t height)
{
    const int32_t left = left_at(top + height);
    hud_bar(overlay->scene, HUD_LEFT,
            (int32_t[4]){left * HUD_PIXEL, top * HUD_PIXEL, (left + WIDTH) * HUD_PIXEL,
                         (top + height) * HUD_PIXEL},
            PLATE_INK);
}

void timer_panel_add_plate(overlay_t *overlay, const timer_panel_t *panel)
{
    if (!panel->is_shown)
        return;
    add_plate(overlay, TOP, TIME_HEIGHT);
    for (int32_t row = 0; row < 2 * panel->has_delta + panel->has_last; row++)
        add_plate(overlay, row_top(row), ROW_HEIGHT);
}

static hud_string_t time_string(millis_t time_ms)
{
    hud_string_t string = {0};
    if (time_ms == NO_TIME)
        hud_string_add(&string, "-:--.---");
    else
        hud_string_add_time(&string, min32(time_ms, LONGEST_SHOWN_MS));
    return string;
}

static void add_value(overlay_t *overlay, int32_t row, hud_ink_t ink, const char *text)
{
    const int32_t bottom = row_top(row) + ROW_HEIGHT;
    hud_item_t *item = hud_text(overlay->scene, HUD_LEFT, left_at(bottom) + WIDTH - PADDING + 1,
                                bottom - 2, 5, ink, text);
    item->align = HUD_RIGHT;
    item->y -= HUD_PIXEL / 2;
}

static void add_row(overlay_t *overlay, int32_t row, const char *label, hud_ink_t ink,
                    millis_t time_ms)
{
    const int32_t bottom = row_top(row) + ROW_HEIGHT;
    hud_text(overlay->scene, HUD_LEFT, left_at(bottom) + PADDING, bottom - 3, 4, ink, label);
    add_value(overlay, row, VALUE_INK, time_string(time_ms).text);
}

/* The bar grows to the right with time gained. */
static void add_delta(overlay_t *overlay, const lap_timer_t *timer)
{
    const double reach = 15;
    const planar_t middle = {left_at(row_top(0) + ROW_HEIGHT) + PADDING + reach + 1,
                             row_top(0) + ROW_HEIGHT / 2.0};
    const int32_t hundredths = (int32_t)lround(clamp32(timer->delta_ms, -999990, 999990) / 10.0);
    hud_ink_t ink = hundredths < 0 ? GAIN_INK : LOSS_INK;
    ink = hundredths != 0 ? ink : VALUE_INK;
    panel_line(overlay, HUD_LEFT, (planar_t){middle.x, middle.z - 2},
               (planar_t){middle.x, middle.z + 2}, 0.6, VALUE_INK);
    if (timer->has_delta) {
        const double gain = -clamp32(timer->delta_ms, -FULL_DELTA_MS, FULL_DELTA_MS);
        char text[16];
        snprintf(text, sizeof text, "%c%" PRId32 ".%02" PRId32, hundredths < 0 ? '-' : '+',
                 abs32(hundredths) / 100, abs32(hundredths) % 100);
        add_value(overlay, 0, ink, text);
        if (hundredths != 0)
            panel_line(overlay, HUD_LEFT, middle,
                       (planar_t){middle.x + reach * gain / FULL_DELTA_MS, middle.z}, 2.5, ink);
    }
    panel_line(overlay, HUD_LEFT, (planar_t){middle.x - reach, middle.z},
               (planar_t){middle.x + reach, middle.z}, 2.5, UNLIT_INK);
}

void timer_panel_add_face(overlay_t *overlay, const timer_panel_t *panel, const lap_timer_t *timer)
{
    if (!panel->is_shown)
        return;
    const int32_t left = LEFT + PADDING + 1;
    const hud_string_t time = time_string(timer->time_ms);
    if (timer->lap->kind == LAP_OUT)
        overlay_text(overlay, HUD_LEFT, -1, left + 2, TOP + 8, 5, ACCENT_INK, "OUT LAP");
    else if (timer->lap->outing->lap_origin == LAPS_NOT_FOUND)
        overlay_text(overlay, HUD_LEFT, -1, left + 2, TOP + 8, 5, ACCENT_INK, "TIME");
    else
        overlay_text(overlay, HUD_LEFT, -1, left + 2, TOP + 8, 5, ACCENT_INK, "LAP %" PRId32,
                     timer->lap->number);
    overlay_text(overlay, HUD_LEFT, -1, left, TOP + TIME_HEIGHT - 3, time.length > 8 ? 8 : 9,
                 VALUE_INK, "%s", time.text);
    if (panel->has_delta) {
        add_delta(overlay, timer);
        add_row(overlay, 1, panel->is_against_ghost ? "GHOST" : "BEST", REFERENCE_INK,
                timer->reference != NULL ? timer->reference->time_ms : NO_TIME);
    }
    if (panel->has_last)
        add_row(overlay, 2 * panel->has_delta, "LAST", LABEL_INK, timer->last_ms);
}
