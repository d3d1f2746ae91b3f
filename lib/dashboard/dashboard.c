#include "lib/dashboard/dashboard.h"

#include "formats/io/memory.h"
#include "lib/dashboard/panels.h"
#include "lib/render/matte.h"

enum { PLATE_OPACITY = PERCENT(85) };

struct dashboard {
    const outing_t *outing, *rival;
    timer_panel_t timer;
    dial_panel_t dial;
    map_panel_t map;
    overlay_t overlay;
    picture_t picture;

    /* What stays the same from frame to frame, on one course. */
    matte_t ground;
    bool has_ground;
    const course_t *course;
};

dashboard_t *dashboard_create(const outing_t *outing, const outing_t *rival, int32_t width,
                              int32_t height, bool uses_mph)
{
    dashboard_t *dashboard = memory_zeroed(1, sizeof *dashboard);
    *dashboard = (dashboard_t){
        .outing = outing,
        .rival = rival,
        .timer = timer_panel_for(outing, rival),
        .dial = dial_panel_for(outing, uses_mph),
        .overlay = overlay_open(),
        .picture = {memory_zeroed((size_t)width * (size_t)height, sizeof(colour_t)), width, height},
        .ground = matte_create(width, height)};
    return dashboard;
}

void dashboard_free(dashboard_t *dashboard)
{
    if (dashboard == NULL)
        return;
    matte_free(&dashboard->ground);
    overlay_close(&dashboard->overlay);
    memory_free(dashboard->picture.pixels);
    memory_free(dashboard);
}

static void draw_ground(dashboard_t *dashboard, const lap_t *lap)
{
    overlay_t *overlay = &dashboard->overlay;
    const bool has_map = outing_has_positions(dashboard->outing);
    matte_clear(&dashboard->ground);
    timer_panel_add_plate(overlay, &dashboard->timer);
    dial_panel_add_plate(overlay, &dashboard->dial);
    if (has_map) {
        dashboard->map = map_panel_for(dashboard->outing, lap);
        map_panel_add_plate(overlay, &dashboard->map);
    }
    matte_add(&dashboard->ground, overlay, PLATE_OPACITY);
    if (has_map) {
        map_panel_add_road(overlay, &dashboard->map);
        matte_add(&dashboard->ground, overlay, ONE);
    }
}

const picture_t *dashboard_draw(dashboard_t *dashboard, double time_s)
{
    overlay_t *overlay = &dashboard->overlay;
    const lap_timer_t timer = lap_timer_read(dashboard->outing, dashboard->rival, time_s);
    const course_t *course = timer.lap != NULL ? timer.lap->course : NULL;
    if (!dashboard->has_ground || course != dashboard->course)
        draw_ground(dashboard, timer.lap);
    dashboard->has_ground = true;
    dashboard->course = course;
    timer_panel_add_face(overlay, &dashboard->timer, &timer);
    dial_panel_add_face(overlay, &dashboard->dial, time_s);
    if (outing_has_positions(dashboard->outing))
        map_panel_add_face(overlay, &dashboard->map, &timer, time_s);
    matte_resolve(&dashboard->picture, &dashboard->ground, overlay);
    return &dashboard->picture;
}
