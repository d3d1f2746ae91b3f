#include "lib/dashboard/panels.h"

/* All of it is below HUD_LOWER_Y, and so keeps together in a tall picture. */
enum { MIDDLE_X = -40, MIDDLE_Y = 187, RADIUS = 27, SEGMENTS = 41, RED_SEGMENTS = 6 };
enum { PEDAL_LENGTH = 30, PEDAL_PITCH = 9, PEDAL_WIDTH = 62 };

static const double SWEEP_DEGREES = 260;

dial_panel_t dial_panel_for(const outing_t *outing, bool uses_mph)
{
    dial_panel_t panel = {outing, uses_mph, .swept = TRACE_COUNT};
    static const trace_kind_t choices[] = {TRACE_RPM, TRACE_SPEED};
    for (size_t i = 0; i < COUNT_OF(choices) && panel.full_scale == 0; i++) {
        const float *values = outing->traces[choices[i]];
        for (size_t sample = 0; values != NULL && sample < outing->sample_count; sample++)
            panel.full_scale = fmax(panel.full_scale, values[sample]);
        panel.swept = panel.full_scale > 0 ? choices[i] : TRACE_COUNT;
    }
    return panel;
}

static bool has(const dial_panel_t *panel, trace_kind_t trace)
{
    return panel->outing->traces[trace] != NULL;
}

static bool has_dial(const dial_panel_t *panel)
{
    return has(panel, TRACE_SPEED) || has(panel, TRACE_RPM) || has(panel, TRACE_GEAR);
}

/* Clockwise from the top. */
static planar_t on_dial(double degrees, double radius)
{
    const double angle = degrees * M_PI / 180;
    return (planar_t){MIDDLE_X + radius * sin(angle), MIDDLE_Y - radius * cos(angle)};
}

/* The pedals stand beside the dial, or in its place. */
static int32_t pedals_right(const dial_panel_t *panel)
{
    return has_dial(panel) ? MIDDLE_X - RADIUS - 5 : -HUD_MARGIN;
}

static int32_t pedal_count(const dial_panel_t *panel)
{
    return has(panel, TRACE_THROTTLE) + has(panel, TRACE_BRAKE);
}

void dial_panel_add_plate(overlay_t *overlay, const dial_panel_t *panel)
{
    enum { STEP_DEGREES = 5, RIM = 8 };
    /* A dot has too few corners to be this large, so it has a rim of short lines. */
    for (int32_t degrees = 0; has_dial(panel) && degrees < 360; degrees += STEP_DEGREES)
        panel_line(overlay, HUD_RIGHT, on_dial(degrees, RADIUS - RIM / 2.0),
                   on_dial(degrees + STEP_DEGREES, RADIUS - RIM / 2.0), RIM, PLATE_INK);
    if (has_dial(panel))
        panel_line(overlay, HUD_RIGHT, on_dial(0, 0), on_dial(0, 0), 2 * RADIUS - RIM, PLATE_INK);
    const int32_t right = pedals_right(panel);
    const int32_t bottom = MIDDLE_Y + RADIUS;
    if (pedal_count(panel) > 0)
        hud_bar(overlay->scene, HUD_RIGHT,
                (int32_t[4]){(right - PEDAL_WIDTH) * HUD_PIXEL,
                             (bottom - pedal_count(panel) * PEDAL_PITCH - 2) * HUD_PIXEL,
                             (right - 2) * HUD_PIXEL, bottom * HUD_PIXEL},
                PLATE_INK);
}

static void add_sweep(overlay_t *overlay, const dial_panel_t *panel, double time_s)
{
    const double share = outing_value_at(panel->outing, panel->swept, time_s) / panel->full_scale;
    for (int32_t i = 0; i < SEGMENTS; i++) {
        const double degrees = SWEEP_DEGREES * ((double)i / (SEGMENTS - 1) - 0.5);
        const bool is_red = panel->swept == TRACE_RPM && i >= SEGMENTS - RED_SEGMENTS;
        hud_ink_t ink = is_red ? FLAT_INK(0x803848) : UNLIT_INK;
        if (i + 0.5 < share * SEGMENTS)
            ink = is_red ? LOSS_INK : ACCENT_INK;
        panel_line(overlay, HUD_RIGHT, on_dial(degrees, RADIUS - 5.5), on_dial(degrees, RADIUS - 2),
                   1.4, ink);
    }
}

static void add_pedal(overlay_t *overlay, const dial_panel_t *panel, trace_kind_t pedal,
                      int32_t rows_below, double time_s)
{
    const int32_t foot = MIDDLE_Y + RADIUS - 4 - rows_below * PEDAL_PITCH;
    const int32_t left = pedals_right(panel) - PEDAL_WIDTH + 5 + rows_below;
    const planar_t start = {left + 18, foot - 1.75};
    const double share = outing_value_at(panel->outing, pedal, time_s);
    overlay_text(overlay, HUD_RIGHT, -1, left, foot, 4, LABEL_INK,
                 pedal == TRACE_BRAKE ? "BRK" : "THR");
    if (share >= 0.02)
        panel_line(overlay, HUD_RIGHT, start, (planar_t){start.x + PEDAL_LENGTH * share, start.z},
                   4, pedal == TRACE_BRAKE ? LOSS_INK : GAIN_INK);
    panel_line(overlay, HUD_RIGHT, start, (planar_t){start.x + PEDAL_LENGTH, start.z}, 4,
               UNLIT_INK);
}

static double shown_value(const dial_panel_t *panel, trace_kind_t trace, double time_s,
                          double scale, double most)
{
    return fmin(fabs(outing_value_at(panel->outing, trace, time_s)) * scale, most);
}

static void add_gear(overlay_t *overlay, double gear)
{
    const int32_t foot = MIDDLE_Y + RADIUS - 4;
    if (gear >= 1)
        overlay_text(overlay, HUD_RIGHT, 0, MIDDLE_X, foot, 9, ACCENT_INK, "%.0f", fmin(gear, 99));
    else
        overlay_text(overlay, HUD_RIGHT, 0, MIDDLE_X, foot, 9, ACCENT_INK, gear < 0 ? "R" : "N");
}

void dial_panel_add_face(overlay_t *overlay, const dial_panel_t *panel, double time_s)
{
    if (has(panel, TRACE_SPEED)) {
        overlay_text(
            overlay, HUD_RIGHT, 0, MIDDLE_X, MIDDLE_Y + 2, 10, VALUE_INK, "%.0f",
            shown_value(panel, TRACE_SPEED, time_s, panel->uses_mph ? 3600 / 1609.344 : 3.6, 999));
        overlay_text(overlay, HUD_RIGHT, 0, MIDDLE_X, MIDDLE_Y + 10, 4, LABEL_INK,
                     panel->uses_mph ? "MPH" : "KM/H");
    }
    if (panel->swept == TRACE_RPM)
        overlay_text(overlay, HUD_RIGHT, 0, MIDDLE_X, MIDDLE_Y - 12, 4, LABEL_INK, "%.0f",
                     10 * round(shown_value(panel, TRACE_RPM, time_s, 0.1, 9999)));
    if (has(panel, TRACE_GEAR))
        add_gear(overlay, outing_value_at(panel->outing, TRACE_GEAR, time_s));
    if (panel->swept != TRACE_COUNT)
        add_sweep(overlay, panel, time_s);
    if (has(panel, TRACE_THROTTLE))
        add_pedal(overlay, panel, TRACE_THROTTLE, has(panel, TRACE_BRAKE), time_s);
    if (has(panel, TRACE_BRAKE))
        add_pedal(overlay, panel, TRACE_BRAKE, 0, time_s);
}
