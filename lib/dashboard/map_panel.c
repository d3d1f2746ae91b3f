#include "formats/io/doubles.h"
#include "lib/dashboard/panels.h"

enum { RIGHT = -15, TOP = 14, MOST_WIDTH = 76, MOST_HEIGHT = 60, MOST_LINES = 2000 };

static const double LEAST_EXTENT_M = 20;

typedef struct {
    size_t first, end;
} sample_range_t;

static sample_range_t samples_of(const map_panel_t *panel)
{
    const lap_t *lap = panel->lap;
    return lap != NULL ? (sample_range_t){lap->first_sample, lap->first_sample + lap->sample_count}
                       : (sample_range_t){0, panel->outing->sample_count};
}

/* In a race of stages, one that was not finished is still a road of its own. */
static const lap_t *lap_to_draw(const outing_t *outing, const lap_t *lap)
{
    const lap_t *best = outing_best_lap(outing, lap != NULL ? lap->course : NULL);
    best = best == NULL && outing->is_race ? lap : best;
    return best != NULL && best->sample_count > 0 ? best : NULL;
}

map_panel_t map_panel_for(const outing_t *outing, const lap_t *lap)
{
    map_panel_t panel = {outing, .lap = lap_to_draw(outing, lap)};
    const sample_range_t samples = samples_of(&panel);
    const planar_box_t box = outing_box(outing, samples.first, samples.end);
    const planar_t extent = {fmax(box.high.x - box.low.x, LEAST_EXTENT_M),
                             fmax(box.high.z - box.low.z, LEAST_EXTENT_M)};
    panel.middle = (planar_t){(box.low.x + box.high.x) / 2, (box.low.z + box.high.z) / 2};
    panel.pixels_per_m = fmin(MOST_WIDTH / extent.x, MOST_HEIGHT / extent.z);
    panel.width = extent.x * panel.pixels_per_m;
    panel.height = extent.z * panel.pixels_per_m;
    return panel;
}

/* A car that is off the map stays at its edge. */
static planar_t on_map(const map_panel_t *panel, planar_t place)
{
    const double margin = 6;
    const double x = (place.x - panel->middle.x) * panel->pixels_per_m + panel->width / 2;
    const double y = (place.z - panel->middle.z) * panel->pixels_per_m + panel->height / 2;
    return (planar_t){RIGHT - panel->width + clamp_double(x, -margin, panel->width + margin),
                      TOP + clamp_double(y, -margin, panel->height + margin)};
}

static void add_path(overlay_t *overlay, const map_panel_t *panel, double width, hud_ink_t ink)
{
    const outing_t *outing = panel->outing;
    const sample_range_t samples = samples_of(panel);
    const lap_t *lap = panel->lap;
    double length_m = 0;
    for (size_t i = samples.first + 1; i < samples.end; i++)
        length_m += planar_distance(outing_place(outing, i - 1), outing_place(outing, i));
    const double least_step = fmax(1.25, length_m * panel->pixels_per_m / MOST_LINES);
    planar_t from = on_map(panel, outing_place(outing, samples.first));
    const planar_t start = from;
    for (size_t i = samples.first; i < samples.end; i++) {
        const planar_t to = on_map(panel, outing_place(outing, i));
        if (planar_distance(from, to) < least_step && i + 1 < samples.end)
            continue;
        panel_line(overlay, HUD_RIGHT, from, to, width, ink);
        from = to;
    }
    /* A circuit's samples stop just short of the line on each side. */
    if (lap != NULL && planar_distance(from, start) < MOST_HEIGHT / 10.0)
        panel_line(overlay, HUD_RIGHT, from, start, width, ink);
}

void map_panel_add_plate(overlay_t *overlay, const map_panel_t *panel)
{
    add_path(overlay, panel, 2.75, PLATE_INK);
}

static void add_start_line(overlay_t *overlay, const map_panel_t *panel)
{
    const sample_range_t samples = samples_of(panel);
    const planar_t start = on_map(panel, outing_place(panel->outing, samples.first));
    for (size_t i = samples.first; i < samples.end; i++) {
        const planar_t ahead = on_map(panel, outing_place(panel->outing, i));
        if (planar_distance(start, ahead) < 2)
            continue;
        const planar_t way = planar_direction(start, ahead);
        const planar_t aside = {-2.25 * way.z, 2.25 * way.x};
        panel_line(overlay, HUD_RIGHT, (planar_t){start.x - aside.x, start.z - aside.z},
                   (planar_t){start.x + aside.x, start.z + aside.z}, 1.25, LOSS_INK);
        return;
    }
}

void map_panel_add_road(overlay_t *overlay, const map_panel_t *panel)
{
    if (panel->lap != NULL)
        add_start_line(overlay, panel);
    add_path(overlay, panel, 1.5, VALUE_INK);
}

static void add_dot(overlay_t *overlay, const map_panel_t *panel, double time_s, double width,
                    hud_ink_t ink)
{
    const planar_t place = on_map(panel, outing_place_at(panel->outing, time_s));
    panel_line(overlay, HUD_RIGHT, place, place, width, ink);
}

void map_panel_add_face(overlay_t *overlay, const map_panel_t *panel, const lap_timer_t *timer,
                        double time_s)
{
    add_dot(overlay, panel, time_s, 5, ACCENT_INK);
    if (timer->has_delta && panel->lap != NULL && panel->lap->distances_m != NULL)
        add_dot(overlay, panel, lap_arrival_s(panel->lap, timer->reference_m), 3.75, REFERENCE_INK);
}
