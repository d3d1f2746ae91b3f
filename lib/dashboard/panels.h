/* The instruments of a dashboard, in a HUD's strokes. Each has a plate that footage shows through,
 * and a face. Of the items added to an overlay, the first is in front. */
#ifndef LIB_DASHBOARD_PANELS_H
#define LIB_DASHBOARD_PANELS_H

#include "lib/dashboard/lap_timer.h"
#include "lib/render/overlay.h"

#include <math.h>

#define FLAT_INK(colour) ((hud_ink_t){colour, colour})
#define PLATE_INK FLAT_INK(HUD_OUTLINE_COLOUR)
#define UNLIT_INK FLAT_INK(0x586080)
#define LABEL_INK FLAT_INK(0xC8D2E8)
#define VALUE_INK FLAT_INK(0xFFFFFF)
#define ACCENT_INK FLAT_INK(0xFFD23C)
#define GAIN_INK FLAT_INK(0x3CE66E)
#define LOSS_INK FLAT_INK(0xFF5050)
#define REFERENCE_INK FLAT_INK(0x50D2FF)

/* Positions and sizes here are in the pixels of a picture 224 high, with fractions. */
static inline int32_t panel_units(double pixels)
{
    return (int32_t)lround(pixels * HUD_PIXEL);
}

static inline void panel_line(overlay_t *overlay, int32_t anchor, planar_t from, planar_t to,
                              double width, hud_ink_t ink)
{
    hud_line(overlay->scene, anchor,
             (int32_t[4]){panel_units(from.x), panel_units(from.z), panel_units(to.x),
                          panel_units(to.z)},
             panel_units(width), ink);
}

/* The lap, its time, the delta, and the last and best laps. */
typedef struct {
    bool is_shown, has_delta, has_last;
    bool is_against_ghost;
} timer_panel_t;

timer_panel_t timer_panel_for(const outing_t *outing, const outing_t *rival);
void timer_panel_add_plate(overlay_t *overlay, const timer_panel_t *panel);
void timer_panel_add_face(overlay_t *overlay, const timer_panel_t *panel, const lap_timer_t *timer);

/* Speed, gear and pedals, in a dial of the revs or else of the speed. */
typedef struct {
    const outing_t *outing;
    bool uses_mph;
    trace_kind_t swept; /* TRACE_COUNT if there is no dial */
    double full_scale;  /* of that */
} dial_panel_t;

dial_panel_t dial_panel_for(const outing_t *outing, bool uses_mph);
void dial_panel_add_plate(overlay_t *overlay, const dial_panel_t *panel);
void dial_panel_add_face(overlay_t *overlay, const dial_panel_t *panel, double time_s);

/* The line driven on one course, with north up. */
typedef struct {
    const outing_t *outing;
    const lap_t *lap; /* that is drawn; NULL for all of the outing */
    planar_t middle;
    double pixels_per_m, width, height;
} map_panel_t;

/* For an outing with positions, and the lap that it is on, which may be NULL. */
map_panel_t map_panel_for(const outing_t *outing, const lap_t *lap);
void map_panel_add_plate(overlay_t *overlay, const map_panel_t *panel);
void map_panel_add_road(overlay_t *overlay, const map_panel_t *panel);
void map_panel_add_face(overlay_t *overlay, const map_panel_t *panel, const lap_timer_t *timer,
                        double time_s);

#endif
