/* The map of a road track. Stages that are reached by several routes have no one place in the
 * world, so each has a panel of its own, and all are to one scale. */
#include "engine/race/geometry.h"
#include "formats/io/memory.h"
#include "formats/media/png_file.h"
#include "formats/track_loader/track_file.h"
#include "lib/map/map.h"
#include "lib/outing/stage_corners.h"
#include "lib/race/stage.h"
#include "lib/render/overlay.h"

#include <math.h>
#include <stdlib.h>

/* The layout is in the HUD's pixels. */
enum {
    WIDTH = 1920,
    HEIGHT = 1200,
    BACKGROUND = 0x1B1E2E,
    PANELS_WIDTH = 344,
    PANELS_TOP = 20,
    PANELS_HEIGHT = 200
};
enum { CAPTION_HEIGHT = 13, MARGIN = 5, MAX_LINES = 12000 };

typedef struct {
    double x, z; /* in metres */
} map_point_t;

typedef struct {
    map_point_t *points; /* at each end of every segment */
    map_point_t low, high;
} stage_path_t;

typedef struct {
    overlay_t overlay;
    const track_t *track;
    int32_t first_stage, count, columns;
    int32_t panel_width, panel_height;
    double scale; /* pixels for each metre */
    stage_path_t paths[MAX_STAGES];
} map_t;

static stage_path_t trace_stage(const track_t *track, int32_t stage)
{
    const setup_t setup = {.event = {.mode = MODE_TRIAL, .stage = stage}, .track = *track};
    const size_t count = (size_t)track->stages[stage].segment_count + 1;
    stage_path_t path = {.points = memory_zeroed(count, sizeof *path.points)};
    track_cursor_t centreline = road_cursor_start(&setup);
    for (size_t i = 1; i < count; i++) {
        road_cursor_advance(&centreline, &setup, 0);
        const map_point_t point = {(double)centreline.position[0] / METRE,
                                   (double)centreline.position[2] / METRE};
        path.points[i] = point;
        path.low = (map_point_t){fmin(path.low.x, point.x), fmin(path.low.z, point.z)};
        path.high = (map_point_t){fmax(path.high.x, point.x), fmax(path.high.z, point.z)};
    }
    return path;
}

static int32_t panel_x(const map_t *map, int32_t panel)
{
    return (2 * (panel % map->columns) + 1 - map->columns) * map->panel_width / 2;
}

static int32_t panel_top(const map_t *map, int32_t panel)
{
    return PANELS_TOP + panel / map->columns * map->panel_height;
}

/* In HUD_PIXEL units. */
static void place(int32_t at[2], const map_t *map, int32_t panel, map_point_t point)
{
    const stage_path_t *path = &map->paths[panel];
    at[0] =
        (int32_t)lround(HUD_PIXEL * (panel_x(map, panel) +
                                     (point.x - (path->low.x + path->high.x) / 2) * map->scale));
    at[1] = (int32_t)lround(HUD_PIXEL *
                            (panel_top(map, panel) + (map->panel_height - CAPTION_HEIGHT) / 2.0 +
                             (point.z - (path->low.z + path->high.z) / 2) * map->scale));
}

static void add_corner_numbers(map_t *map)
{
    const map_point_t *points = map->paths[0].points;
    for (stage_corner_t corner = {0}; stage_corner_next(&corner, map->track, map->first_stage);) {
        const int32_t apex = (corner.entry / SEGMENT_LENGTH + corner.exit / SEGMENT_LENGTH) / 2;
        const double out = corner.side * 9 / map->scale / SEGMENT_METRES;
        int32_t at[2];
        place(at, map, 0,
              (map_point_t){points[apex].x + (points[apex + 1].z - points[apex].z) * out,
                            points[apex].z - (points[apex + 1].x - points[apex].x) * out});
        overlay_text(&map->overlay, HUD_MIDDLE, 0, at[0] / HUD_PIXEL, at[1] / HUD_PIXEL + 2, 4,
                     INK_CYAN, "T%d", (int)corner.number);
    }
}

static void add_caption(map_t *map, int32_t panel)
{
    const stage_t *stage = &map->track->stages[map->first_stage + panel];
    const int32_t x = panel_x(map, panel);
    const int32_t bottom = panel_top(map, panel) + map->panel_height - 3;
    const int32_t size = map->columns > 5 ? 2 : 3;
    char name[TRACK_NAME_WORDS];
    char next[32] = "GOAL";
    hud_string_t short_name = {0};
    track_name_text(name, stage->name);
    hud_string_add_name(&short_name, name, map->panel_width / size - 4);
    if (stage->next[0] != NO_STAGE)
        snprintf(next, sizeof next, stage_has_fork(stage) ? "< %d  %d >" : "THEN %d",
                 stage->next[0] + 1, stage->next[1] + 1);
    overlay_text(&map->overlay, HUD_MIDDLE, 0, x, bottom - size - 2, size, INK_WHITE, "%d %s",
                 (int)(map->first_stage + panel + 1), short_name.text);
    overlay_text(&map->overlay, HUD_MIDDLE, 0, x, bottom, size, INK_CYAN, "%.1f KM  %s",
                 stage->segment_count * SEGMENT_METRES / 1000.0, next);
}

/* From green, where it is straight, to red at the tightest. */
static hud_ink_t ink_for(int32_t curvature)
{
    const ratio_t tightness = fixed_share(abs32(curvature), CURVATURE_ONE / 200);
    const colour_t colour = tightness < ONE / 2
                                ? colour_mix(0x8CE08C, 0xFFE03C, 2 * tightness)
                                : colour_mix(0xFFE03C, 0xFF4632, 2 * tightness - ONE);
    return (hud_ink_t){colour, colour};
}

static void add_panel(map_t *map, int32_t panel)
{
    const stage_t *stage = &map->track->stages[map->first_stage + panel];
    const map_point_t *points = map->paths[panel].points;
    const int32_t stride = 1 + stage->segment_count * map->count / MAX_LINES;
    const int32_t width = map->count == 1 ? 20 : 10;
    int32_t ends[4];
    add_caption(map, panel);
    place(ends, map, panel, points[0]);
    hud_line(map->overlay.scene, HUD_MIDDLE,
             (int32_t[4]){ends[0] - width, ends[1], ends[0] + width, ends[1]}, width, INK_WHITE);
    for (int32_t i = 0; i < stage->segment_count; i += stride) {
        place(ends, map, panel, points[i]);
        place(ends + 2, map, panel, points[min32(i + stride, stage->segment_count)]);
        hud_line(map->overlay.scene, HUD_MIDDLE, ends, width,
                 ink_for(map->track->segments[stage->first_segment + i].curvature));
    }
}

static void lay_out(map_t *map)
{
    map->columns = min32((int32_t)ceil(sqrt(map->count * 1.6)), map->count);
    map->panel_width = PANELS_WIDTH / map->columns;
    map->panel_height = PANELS_HEIGHT / ((map->count + map->columns - 1) / map->columns);
    map->scale = INFINITY;
    for (int32_t panel = 0; panel < map->count; panel++) {
        const stage_path_t *path = &map->paths[panel];
        map->paths[panel] = trace_stage(map->track, map->first_stage + panel);
        map->scale = fmin(
            map->scale,
            fmin((map->panel_width - 4 * MARGIN) / (path->high.x - path->low.x + 1),
                 (map->panel_height - CAPTION_HEIGHT - MARGIN) / (path->high.z - path->low.z + 1)));
    }
}

static picture_t draw(map_t *map)
{
    char name[TRACK_NAME_WORDS];
    track_name_text(name, map->track->header->name);
    lay_out(map);
    map->overlay = overlay_open();
    hud_text(map->overlay.scene, HUD_LEFT, 8, 14, 7, INK_GOLD, name);
    if (map->count == 1)
        add_corner_numbers(map);
    for (int32_t panel = 0; panel < map->count; panel++) {
        add_panel(map, panel);
        memory_free(map->paths[panel].points);
    }
    const picture_t background = {memory_zeroed((size_t)WIDTH * HEIGHT, sizeof(colour_t)), WIDTH,
                                  HEIGHT};
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        background.pixels[i] = BACKGROUND;
    overlay_draw_onto(&map->overlay, &background);
    overlay_close(&map->overlay);
    return background;
}

picture_t map_draw_road(const track_t *track, int32_t first_stage, int32_t stage_count)
{
    return draw(&(map_t){.track = track, .first_stage = first_stage, .count = stage_count});
}

void map_write_road(value_t root, const char *stage, const char *path, unsigned flags)
{
    fault_t *fault = root.document->fault;
    track_t track = {0};
    int32_t first = 0;
    if (track_file_read(&track, root) &&
        (stage == NULL || stage_find(&first, &track, stage, fault))) {
        const picture_t picture =
            map_draw_road(&track, first, stage != NULL ? 1 : track.header->stage_count);
        png_file_write(path, flags, &picture, fault);
        memory_free(picture.pixels);
    }
    track_free(&track);
}
