#include "cli/game/race_preview.h"

#include "formats/io/time_text.h"

#include <math.h>
#include <stdio.h>

/* Figures that the units hold exactly. */
enum { KMH_270 = KMH(270), MPS2_225 = MPS2(225) };

enum { CAR_WIDTH = 124, CAR_HEIGHT = 56, TIMES_WIDTH = 96, WIDE_HEIGHT = 92, GAP = 4, PADDING = 6 };

race_preview_t race_preview_open(const setup_t *setup, bool has_records, fault_t *fault)
{
    race_preview_t preview = {outline_of(setup), setup->track.header->stage_count, has_records,
                              .has_laps = setup->event.mode == MODE_TRIAL};
    if (has_records) {
        preview.best = records_best_time(setup);
        preview.best_lap = records_best_lap_time(setup);
        preview.medals = medals_for(setup);
        records_read_scores(&preview.scores, setup, fault);
    }
    return preview;
}

void race_preview_free(race_preview_t *preview)
{
    outline_free(&preview->outline);
    *preview = (race_preview_t){0};
}

static void show_time(overlay_t *overlay, hud_rect_t *rest, const char *label, millis_t time)
{
    figure_show(overlay, rest, (label_style_t){TEXT_SMALL, time != 0 ? INK_GREEN : INK_GREY, 0},
                label, time != 0 ? time_text(time).text : "NONE YET");
}

static void show_figures(overlay_t *overlay, const race_preview_t *preview, hud_rect_t rest)
{
    const label_style_t style = {TEXT_SMALL, INK_WHITE, 0};
    const bool has_length = preview->outline.length_m != 0;
    char figure[32];
    if (has_length)
        snprintf(figure, sizeof figure, "%.1f KM", preview->outline.length_m / 1000);
    else
        snprintf(figure, sizeof figure, "%d", (int)preview->stage_count);
    figure_show(overlay, &rest, style, has_length ? "LENGTH" : "STAGES", figure);
    if (!preview->has_records)
        return;
    show_time(overlay, &rest, "YOUR BEST", preview->best);
    if (preview->has_laps)
        show_time(overlay, &rest, "BEST LAP", preview->best_lap);
    rest = (hud_rect_t){rest.x, rest.y + 2, rest.width, rest.height - 2};
    medals_show(overlay, &rest, TEXT_SMALL, &preview->medals, preview->best);
    rest = (hud_rect_t){rest.x, rest.y + 2, rest.width, rest.height - 2};
    for (size_t i = 0; i < preview->scores.count; i++) {
        const high_score_t *entry = &preview->scores.entries[i];
        char label[sizeof entry->name + 24];
        snprintf(label, sizeof label, "%zu %s", i + 1,
                 entry->name[0] != '\0' ? entry->name : "---");
        snprintf(figure, sizeof figure, "%d", (int)entry->score);
        figure_show(overlay, &rest, style, label, figure);
    }
}

void race_preview_show(overlay_t *overlay, const race_preview_t *preview, hud_rect_t room)
{
    const bool is_wide = room.width >= TIMES_WIDTH + 80;
    const int32_t width = min32(room.width, TIMES_WIDTH + 130);
    const hud_rect_t panel = {room.x + room.width - width, room.y, width,
                              is_wide ? WIDE_HEIGHT : room.height - CAR_HEIGHT - GAP};
    hud_rect_t map = hud_rect_inset(panel, PADDING, PADDING - 1);
    hud_rect_t figures = map;
    if (is_wide) {
        map.width -= TIMES_WIDTH + PADDING;
        figures = (hud_rect_t){map.x + map.width + PADDING, map.y, TIMES_WIDTH, map.height};
    } else {
        figures.height = preview->has_records ? 53 : 8;
        map.height -= figures.height;
        figures.y += map.height;
    }
    overlay_panel(overlay, panel);
    outline_show(overlay, &preview->outline, map);
    show_figures(overlay, preview, figures);
}

typedef struct {
    const char *label, *unit;
    double value, share; /* of a full bar */
} car_figure_t;

static void show_bar(overlay_t *overlay, hud_rect_t line, const car_figure_t *figure)
{
    enum { CELLS = 10, CELL_WIDTH = 4, BAR_X = 29 };
    label_show(overlay, line, (label_style_t){TEXT_SMALL, INK_CYAN, HUD_LEFT}, "%s", figure->label);
    label_show(overlay, line, (label_style_t){TEXT_SMALL, INK_WHITE, HUD_RIGHT}, "%.0f%s",
               figure->value, figure->unit);
    for (int32_t i = 0; i < CELLS; i++)
        overlay_fill(overlay,
                     (hud_rect_t){line.x + BAR_X + i * CELL_WIDTH, line.y + 2, CELL_WIDTH, 4},
                     (fill_style_t){i < lround(figure->share * CELLS) ? INK_GOLD : INK_DIM, ONE,
                                    .shape = FILL_SLANTED});
}

void car_figures_show(overlay_t *overlay, const entrant_t *car, bool uses_mph, hud_rect_t room)
{
    const chassis_t *chassis = &car->chassis;
    const double kmh = car->gears[chassis->gear_count - 1].top_speed * 270.0 / KMH_270;
    const double pull_mps2 = car->gears[0].pull * 225.0 / MPS2_225;
    const double brakes_mps2 = chassis->brakes * 225.0 / MPS2_225;
    const double grip = (double)chassis->grip / ONE;
    const car_figure_t figures[] = {
        {"SPEED", uses_mph ? " MPH" : " KM/H", uses_mph ? kmh / 1.609344 : kmh, (kmh - 180) / 140},
        {"PULL", " M/S2", pull_mps2, pull_mps2 / 28},
        {"GRIP", "%", grip * 100, grip},
        {"BRAKES", " M/S2", brakes_mps2, brakes_mps2 / 40},
        {"WEIGHT", " KG", chassis->mass, chassis->mass / 2500.0}};
    const int32_t width = min32(room.width, CAR_WIDTH);
    const hud_rect_t panel = {room.x + room.width - width, room.y + room.height - CAR_HEIGHT, width,
                              CAR_HEIGHT};
    hud_rect_t line = {panel.x + PADDING, panel.y + 3, width - 2 * PADDING, 10};
    overlay_panel(overlay, panel);
    label_show(overlay, (hud_rect_t){line.x, line.y, line.width - 32, line.height},
               (label_style_t){TEXT_USUAL, INK_GOLD, HUD_LEFT}, "%s", car->model);
    label_show(overlay, line, (label_style_t){TEXT_SMALL, INK_WHITE, HUD_RIGHT}, "%d GEAR%s",
               (int)chassis->gear_count, chassis->gear_count > 1 ? "S" : "");
    line = (hud_rect_t){line.x, line.y + 10, line.width, 8};
    for (size_t i = 0; i < COUNT_OF(figures); i++, line.y += line.height)
        show_bar(overlay, line, &figures[i]);
}
