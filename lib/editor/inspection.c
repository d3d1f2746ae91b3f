#include "lib/editor/inspection.h"

#include "engine/stunt/route.h"
#include "formats/io/time_text.h"
#include "lib/editor/road_rows.h"
#include "lib/editor/stunt_plan.h"

#include <math.h>

void inspection_start_lap(editor_t *editor)
{
    setup_t setup;
    plan_point_t offset = {0};
    editor_set_up(editor, &setup);
    /* A compiled track that is unfinished has been moved, to make room for the run-out. */
    if (editor->layout != NULL)
        offset = plan_point_of(vector_sub(stunt_layout_entry(editor->layout, 0).at,
                                          route_point(&setup.track.world, (route_mark_t){0}).at));
    ai_lap_free(editor->lap);
    editor->lap = ai_lap_start(&setup, offset);
    editor->error = (fault_t){0};
    editor->next_finding = 0;
    snprintf(editor->finding, sizeof editor->finding, "the AI is driving...");
}

static void go_to_section(editor_t *editor, int32_t stage, double metres)
{
    const json_t *road = yaml_tree_list(
        json_array_get(yaml_tree_list(editor->tree, "stages"), (size_t)stage), "road");
    size_t index = 0;
    while (index + 1 < json_array_size(road) &&
           metres >= section_metres(json_array_get(road, index)))
        metres -= section_metres(json_array_get(road, index++));
    editor_move_caret(editor, (caret_t){stage, (int32_t)index});
}

static void go_to_cell(editor_t *editor, grid_cell_t cell)
{
    stunt_plan_choose_tool(editor, PLAN_SELECT);
    stunt_plan_point(editor, cell);
    plan_view_reveal(&editor->view, plan_point_of(cell_middle(cell)));
}

typedef struct {
    char text[64];
} mishap_text_t;

static mishap_text_t go_to_mishap(editor_t *editor, const mishap_t *mishap)
{
    const ai_place_t *place = &mishap->place;
    const grid_cell_t cell = plan_point_cell(place->at);
    mishap_text_t said;
    if (editor->layout != NULL) {
        go_to_cell(editor, cell);
        snprintf(said.text, sizeof said.text, "%s at %d,%d", mishap_verb(mishap->kind),
                 (int)cell.x - LAYOUT_SHIFT_CELLS, (int)cell.z - LAYOUT_SHIFT_CELLS);
    } else {
        go_to_section(editor, place->stage, (double)place->distance / METRE);
        snprintf(said.text, sizeof said.text, "%s at %d m of stage %d", mishap_verb(mishap->kind),
                 (int)max32(place->distance / METRE, 0), (int)place->stage + 1);
    }
    return said;
}

static const char *achievement(const editor_t *editor)
{
    if (editor->layout == NULL)
        return editor->lap->setup.track.header->stage_count > 1 ? "drove every stage" : "finished";
    return editor->layout->problem.verdict == VERDICT_OK ? "finished"
                                                         : "reached the end of the road";
}

bool inspection_run_lap(editor_t *editor, ticks_t ticks)
{
    ai_lap_t *lap = editor->lap;
    if (lap == NULL || !lap->is_running)
        return false;
    ai_lap_run(lap, ticks);
    if (lap->is_running)
        return false;
    const mishap_t *mishaps = ITEMS_IN(lap->mishaps, mishap_t);
    const size_t count = COUNT_IN(lap->mishaps, mishap_t);
    if (count == 0)
        snprintf(editor->finding, sizeof editor->finding, "the AI %s in %s, with no mishap",
                 achievement(editor), time_text(lap->time_ms).text);
    else if (lap->is_stuck)
        snprintf(editor->finding, sizeof editor->finding, "the AI failed: it %s",
                 go_to_mishap(editor, &mishaps[count - 1]).text);
    else
        snprintf(editor->finding, sizeof editor->finding, "the AI %s in %s, but %s (1 of %zu)",
                 achievement(editor), time_text(lap->time_ms).text,
                 go_to_mishap(editor, &mishaps[editor->next_finding++]).text, count);
    return true;
}

static void go_to_loose_end(editor_t *editor, size_t index)
{
    const stunt_layout_t *layout = editor->layout;
    const loose_end_t *end = &ITEMS_IN(layout->loose_ends, loose_end_t)[index];
    go_to_cell(editor,
               cell_of_point(vector_move(end->lane_end.at, end->lane_end.heading, -2 * METRE)));
    editor->caret.index = end->piece;
    snprintf(editor->finding, sizeof editor->finding, "loose end %zu of %zu", index + 1,
             COUNT_IN(layout->loose_ends, loose_end_t));
}

void inspection_go_to_next(editor_t *editor)
{
    const ai_lap_t *lap = editor->lap;
    const size_t mishap_count =
        lap != NULL && !lap->is_running ? COUNT_IN(lap->mishaps, mishap_t) : 0;
    const size_t count =
        mishap_count +
        (editor->layout != NULL ? COUNT_IN(editor->layout->loose_ends, loose_end_t) : 0);
    editor->error = (fault_t){0};
    if (count == 0) {
        fault_set(&editor->error, VERDICT_ERROR, "there is no loose end or mishap to go to");
        return;
    }
    const size_t index = editor->next_finding++ % count;
    if (index < mishap_count)
        snprintf(editor->finding, sizeof editor->finding, "the AI %s (%zu of %zu)",
                 go_to_mishap(editor, &ITEMS_IN(lap->mishaps, mishap_t)[index]).text, index + 1,
                 mishap_count);
    else if (editor->layout != NULL)
        go_to_loose_end(editor, index - mishap_count);
}

void inspection_go_to_point(editor_t *editor, plan_point_t point)
{
    const editor_map_line_t *lines = ITEMS_IN(editor->map_lines, editor_map_line_t);
    size_t count = COUNT_IN(editor->map_lines, editor_map_line_t);
    while (count > 0 && lines[count - 1].is_of_fork)
        count--;
    double least = INFINITY;
    double share = 0;
    for (size_t i = 0; i < count; i++) {
        const double distance = hypot(lines[i].to[0] - point.x, lines[i].to[1] - point.z);
        share = distance < least ? ((double)i + 0.5) / (double)count : share;
        least = fmin(least, distance);
    }
    const int32_t stage = editor->caret.stage;
    go_to_section(editor, stage,
                  share * editor->preview.track.stages[stage].segment_count * SEGMENT_METRES);
}

void inspection_fit_view(editor_t *editor)
{
    plan_point_t low = {0};
    plan_point_t high = {0};
    if (editor->layout != NULL) {
        const cell_box_t box = stunt_layout_bounds(editor->layout);
        low = (plan_point_t){box.west * CELL_METRES, box.north * CELL_METRES};
        high = (plan_point_t){(box.east + 1) * CELL_METRES, (box.south + 1) * CELL_METRES};
    }
    for (size_t i = 0; i < COUNT_IN(editor->map_lines, editor_map_line_t); i++) {
        const double *to = ITEMS_IN(editor->map_lines, editor_map_line_t)[i].to;
        low = (plan_point_t){fmin(low.x, to[0]), fmin(low.z, to[1])};
        high = (plan_point_t){fmax(high.x, to[0]), fmax(high.z, to[1])};
    }
    plan_view_fit(&editor->view, low, high);
}
