/* `track map`. Stages that are reached by several routes have no one place in the world, so each
 * has a panel of its own, and all are to one scale. */
#include "cli/common/message.h"
#include "cli/common/overlay.h"
#include "cli/track/commands.h"
#include "cli/track/stunt_map.h"
#include "engine/race/pose.h"
#include "formats/analysis/corners.h"
#include "formats/content/builtin.h"
#include "formats/content/track_file.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/media/png_file.h"
#include "formats/tiles/stunt_file.h"
#include "lib/race/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The layout is in the HUD's pixels. */
enum {
    WIDTH = 1920,
    HEIGHT = 1200,
    PAPER = 0x1B1E2E,
    SHEET_WIDTH = 344,
    SHEET_TOP = 20,
    SHEET_HEIGHT = 200
};
enum { CAPTION_HEIGHT = 13, MARGIN = 5, MOST_LINES = 12000 };

typedef struct {
    double x, z; /* in metres */
} spot_on_plan_t;

typedef struct {
    spot_on_plan_t *spots; /* at each end of every segment */
    spot_on_plan_t low, high;
} plan_t;

typedef struct {
    overlay_t overlay;
    const track_t *track;
    int32_t first_stage, count, columns;
    int32_t panel_width, panel_height;
    double scale; /* pixels for each metre */
    plan_t plans[MAX_STAGES];
} map_t;

static plan_t survey_stage(const track_t *track, int32_t stage)
{
    const setup_t setup = {.event = {.mode = MODE_TRIAL, .stage = stage}, .track = *track};
    const size_t count = (size_t)track->stages[stage].segment_count + 1;
    plan_t plan = {.spots = memory_zeroed(count, sizeof *plan.spots)};
    survey_t survey = survey_start(&setup);
    for (size_t i = 1; i < count; i++) {
        survey_extend(&survey, &setup, 0);
        const spot_on_plan_t spot = {(double)survey.position[0] / METRE,
                                     (double)survey.position[2] / METRE};
        plan.spots[i] = spot;
        plan.low = (spot_on_plan_t){fmin(plan.low.x, spot.x), fmin(plan.low.z, spot.z)};
        plan.high = (spot_on_plan_t){fmax(plan.high.x, spot.x), fmax(plan.high.z, spot.z)};
    }
    return plan;
}

static int32_t panel_x(const map_t *map, int32_t panel)
{
    return (2 * (panel % map->columns) + 1 - map->columns) * map->panel_width / 2;
}

static int32_t panel_top(const map_t *map, int32_t panel)
{
    return SHEET_TOP + panel / map->columns * map->panel_height;
}

/* In HUD_PIXEL units. */
static void place(int32_t at[2], const map_t *map, int32_t panel, spot_on_plan_t spot)
{
    const plan_t *plan = &map->plans[panel];
    at[0] = (int32_t)lround(HUD_PIXEL * (panel_x(map, panel) +
                                         (spot.x - (plan->low.x + plan->high.x) / 2) * map->scale));
    at[1] = (int32_t)lround(HUD_PIXEL *
                            (panel_top(map, panel) + (map->panel_height - CAPTION_HEIGHT) / 2.0 +
                             (spot.z - (plan->low.z + plan->high.z) / 2) * map->scale));
}

static void add_corner_numbers(map_t *map)
{
    const spot_on_plan_t *spots = map->plans[0].spots;
    for (corner_t corner = {0}; corner_next(&corner, map->track, map->first_stage);) {
        const int32_t apex = (corner.entry / SEGMENT_LENGTH + corner.exit / SEGMENT_LENGTH) / 2;
        const double out = corner.side * 9 / map->scale / SEGMENT_METRES;
        int32_t at[2];
        place(at, map, 0,
              (spot_on_plan_t){spots[apex].x + (spots[apex + 1].z - spots[apex].z) * out,
                               spots[apex].z - (spots[apex + 1].x - spots[apex].x) * out});
        overlay_text(&map->overlay, HUD_MIDDLE, 0, at[0] / HUD_PIXEL, at[1] / HUD_PIXEL + 2, 4,
                     INK_CYAN, "T%d", (int)corner.number);
    }
}

static void add_caption(map_t *map, int32_t panel)
{
    const stage_t *stage = &map->track->stages[map->first_stage + panel];
    const int32_t x = panel_x(map, panel);
    const int32_t foot = panel_top(map, panel) + map->panel_height - 3;
    const int32_t size = map->columns > 5 ? 2 : 3;
    char name[TRACK_NAME_WORDS];
    char next[32] = "GOAL";
    phrase_t short_name = {0};
    track_name_text(name, stage->name);
    phrase_add_name(&short_name, name, map->panel_width / size - 4);
    if (stage->next[0] != NO_STAGE)
        snprintf(next, sizeof next, stage_has_fork(stage) ? "< %d  %d >" : "THEN %d",
                 stage->next[0] + 1, stage->next[1] + 1);
    overlay_text(&map->overlay, HUD_MIDDLE, 0, x, foot - size - 2, size, INK_WHITE, "%d %s",
                 (int)(map->first_stage + panel + 1), short_name.text);
    overlay_text(&map->overlay, HUD_MIDDLE, 0, x, foot, size, INK_CYAN, "%.1f KM  %s",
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
    const spot_on_plan_t *spots = map->plans[panel].spots;
    const int32_t stride = 1 + stage->segment_count * map->count / MOST_LINES;
    const int32_t width = map->count == 1 ? 20 : 10;
    int32_t ends[4];
    add_caption(map, panel);
    place(ends, map, panel, spots[0]);
    hud_line(map->overlay.scene, HUD_MIDDLE,
             (int32_t[4]){ends[0] - width, ends[1], ends[0] + width, ends[1]}, width, INK_WHITE);
    for (int32_t i = 0; i < stage->segment_count; i += stride) {
        place(ends, map, panel, spots[i]);
        place(ends + 2, map, panel, spots[min32(i + stride, stage->segment_count)]);
        hud_line(map->overlay.scene, HUD_MIDDLE, ends, width,
                 ink_for(map->track->segments[stage->first_segment + i].curvature));
    }
}

static void lay_out(map_t *map)
{
    map->columns = min32((int32_t)ceil(sqrt(map->count * 1.6)), map->count);
    map->panel_width = SHEET_WIDTH / map->columns;
    map->panel_height = SHEET_HEIGHT / ((map->count + map->columns - 1) / map->columns);
    map->scale = INFINITY;
    for (int32_t panel = 0; panel < map->count; panel++) {
        const plan_t *plan = &map->plans[panel];
        map->plans[panel] = survey_stage(map->track, map->first_stage + panel);
        map->scale = fmin(
            map->scale,
            fmin((map->panel_width - 4 * MARGIN) / (plan->high.x - plan->low.x + 1),
                 (map->panel_height - CAPTION_HEIGHT - MARGIN) / (plan->high.z - plan->low.z + 1)));
    }
}

static void draw(map_t *map, const char *path, unsigned flags, fault_t *fault)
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
        free(map->plans[panel].spots);
    }
    const picture_t paper = {memory_zeroed((size_t)WIDTH * HEIGHT, sizeof(colour_t)), WIDTH,
                             HEIGHT};
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        paper.pixels[i] = PAPER;
    png_file_write(path, flags, overlay_draw(&map->overlay, &paper), fault);
    free(paper.pixels);
    overlay_close(&map->overlay);
}

static void road_map(value_t root, const char *stage, const char *path, unsigned flags)
{
    fault_t *fault = root.document->fault;
    track_t track = {0};
    map_t map = {.track = &track};
    if (track_file_read(&track, root) &&
        (stage == NULL || stage_find(&map.first_stage, &track, stage, fault))) {
        map.count = stage != NULL ? 1 : track.header->stage_count;
        draw(&map, path, flags, fault);
    }
    track_free(&track);
}

verdict_t track_map(const arguments_t *arguments)
{
    const char *path = option_text(arguments, "output");
    const char *stage = option_text(arguments, "stage");
    arguments_expect_files(arguments, 1, 1);
    option_limit_repeats(arguments, "stage", 1, NULL);
    option_protect_input(arguments, "output", arguments->operands[0]);
    if (path == NULL || (strcmp(path, "-") != 0 && !path_has_extension(path, ".png")))
        message_wrong_usage("-o is needed, with a name that ends in .png");
    fault_t fault = {0};
    document_t document;
    if (content_open(&document, "track", arguments->operands[0], &fault)) {
        const value_t root = document_root(&document, "a track");
        if (is_stunt_file(root) && stage != NULL)
            fault_set(&fault, VERDICT_ERROR,
                      "%s: a stunt track has no stages, so leave out --stage", document.name);
        else if (is_stunt_file(root))
            stunt_map(root, path, option_output_flags(arguments));
        else
            road_map(root, stage, path, option_output_flags(arguments));
        document_close(&document);
    }
    return message_report(&fault, VERDICT_OK);
}
