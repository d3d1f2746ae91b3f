#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "lib/editor/inspection.h"
#include "lib/editor/relief.h"
#include "lib/editor/stunt_plan.h"
#include "lib/editor/suggestions.h"
#include "lib/plan/plan_picture.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

#define HEAD "name: T\ntiles:\n"
#define START "- {at: [4, 12], model: start}\n"

/* Round a square from 4,7 to 9,13. */
#define RING                                                                                \
    START "- {model: straight, count: 4} # north\n- right\n- {Model: straight, Count: 4}\n" \
          "- right\n# south\n- {model: straight, count: 5}\n- right\n- {model: straight, "  \
          "count: 4}\n- right\n"

static editor_t *editor;

/* It is never saved, so the file never exists. */
static void open_copy(const char *from)
{
    fault_t fault = {0};
    editor = editor_open("unsaved.yaml", &(editor_options_t){.from = from}, &fault);
    ck_assert_msg(editor != NULL, "%s", fault.text);
}

static void start(const char *text)
{
    bytes_t bytes = {0};
    open_copy(NULL);
    bytes_add(&bytes, text, strlen(text));
    ck_assert_msg(editor_replace_text(editor, bytes), "%s", editor->error.text);
}

static const char *text_now(void)
{
    static char text[65536];
    const bytes_t *bytes = &edited_file_current(&editor->file)->text;
    snprintf(text, sizeof text, "%.*s", (int)bytes->size, (const char *)bytes->data);
    return text;
}

static grid_cell_t cell_at(int32_t x, int32_t z)
{
    return (grid_cell_t){x + LAYOUT_SHIFT_CELLS, z + LAYOUT_SHIFT_CELLS};
}

static void drag_through(const int32_t cells[][2], size_t count)
{
    stunt_plan_point(editor, cell_at(cells[0][0], cells[0][1]));
    stunt_plan_press(editor, false);
    for (size_t i = 1; i < count; i++)
        stunt_plan_point(editor, cell_at(cells[i][0], cells[i][1]));
    stunt_plan_release(editor);
}

#define DRAG(...)                                   \
    drag_through((const int32_t[][2]){__VA_ARGS__}, \
                 sizeof((const int32_t[][2]){__VA_ARGS__}) / sizeof(int32_t[2]))
#define TRY(tool, ...) (stunt_plan_choose_tool(editor, tool), DRAG(__VA_ARGS__))
#define USE(tool, ...)                            \
    do {                                          \
        TRY(tool, __VA_ARGS__);                   \
        ck_assert_str_eq(editor->error.text, ""); \
    } while (false)

static void take_piece(const char *name)
{
    const int32_t piece = piece_palette_find(editor->plan->palette, name);
    ck_assert_int_ge(piece, 0);
    stunt_plan_choose_piece(editor, piece);
}

/* What a cell holds, as "hill straight+1". */
static const char *holds(int32_t x, int32_t z)
{
    static char text[256];
    const tile_grid_t *grid = &editor->layout->grid;
    size_t count = 0;
    const cell_entry_t *all = tile_grid_cell(grid, cell_at(x, z).x, cell_at(x, z).z, &count);
    text[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        const int32_t height = tile_grid_tile(grid, all[i].tile)->height;
        const size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, height != 0 ? "%s%s+%g" : "%s%s",
                 i != 0 ? " " : "", tile_grid_model(grid, all[i].tile)->name,
                 (double)height / LEVEL_HEIGHT);
    }
    return text;
}

static const char *status(void)
{
    editor_refresh(editor);
    return editor->status;
}

static const char *drive_lap(void)
{
    inspection_start_lap(editor);
    while (!inspection_run_lap(editor, 1000))
        continue;
    return editor->finding;
}

static void press(action_t action)
{
    editor->plan->is_active = false;
    editor_apply(editor, action_bit(action));
}

START_TEST(a_circuit_is_drawn_with_a_hill_a_crossing_and_a_split)
{
    start(HEAD START);
    USE(PLAN_RAISE, {4, 8}, {4, 9});
    USE(PLAN_ROAD, {4, 12}, {4, 5}, {8, 5}, {8, 11}, {12, 11}, {12, 8}, {6, 8}, {6, 14}, {4, 14},
        {4, 12});
    ck_assert_str_eq(holds(4, 10), "slope-road slope");
    ck_assert_str_eq(holds(4, 9), "straight+1 hill");
    ck_assert_str_eq(holds(8, 8), "crossroads");
    USE(PLAN_ROAD, {6, 5}, {6, 3}, {10, 3}, {10, 6}, {8, 6});
    ck_assert_str_eq(holds(6, 5), "split-left");
    assert_contains(holds(8, 6), "split-");
    assert_contains(status(), "ready to race: a circuit");
    ck_assert_uint_eq(editor->layout->loose_ends.size, 0);
    assert_contains(drive_lap(), "the AI finished in ");
    editor_close(editor);
}
END_TEST

START_TEST(an_edit_changes_only_the_entries_that_it_touches)
{
    start(HEAD RING "- {to: [8, 9], at: [6, 10], model: Trees} # a wood\n");
    USE(PLAN_ERASE, {9, 7});
    USE(PLAN_ROAD, {8, 7}, {9, 7}, {9, 8});
    take_piece("tunnel");
    DRAG({6, 7});
    USE(PLAN_WATER, {0, 0}, {1, 2});
    assert_contains(text_now(), HEAD START "- {model: straight, count: 4} # north\n- right\n");
    assert_contains(text_now(), "\n- tunnel\n");
    assert_contains(text_now(), "- right\n- {model: straight, count: 4}\n- right\n"
                                "- {to: [8, 9], at: [6, 10], model: Trees} # a wood\n"
                                "- {at: [0, 0], to: [1, 2], model: water}\n");
    assert_contains(text_now(), "# south\n");
    assert_contains(status(), "ready to race");
    editor_close(editor);
}
END_TEST

START_TEST(the_guidance_counts_across_a_gap)
{
    start(HEAD RING);
    USE(PLAN_ERASE, {6, 7}, {7, 7});
    ck_assert_str_eq(holds(8, 7), "straight");
    ck_assert_str_eq(status(), "open; cells across the gap: 2 ahead, 0 right");
    inspection_go_to_next(editor);
    ck_assert(cells_are_same(editor->plan->cursor, cell_at(5, 7)));
    editor_close(editor);
    start(HEAD START "- straight\n");
    ck_assert_str_eq(status(), "open; cells to the start: 2 back, 0 right");
    editor_close(editor);
}
END_TEST

START_TEST(a_road_across_another_is_offered_the_crossing_and_gives_it_back)
{
    start(HEAD START "- {at: [3, 11], to: [5, 11], model: straight, facing: east}\n");
    press(ACTION_TO_START);
    ck_assert_str_eq(editor_row(editor, 0).value, "junction");
    ck_assert_str_eq(editor_row(editor, 1).value, "join");
    press(ACTION_SELECT);
    press(ACTION_SELECT);
    ck_assert_str_eq(holds(4, 11), "crossroads");
    ck_assert_str_eq(holds(4, 10), "straight");
    press(ACTION_DELETE);
    press(ACTION_DELETE);
    ck_assert_str_eq(holds(4, 11), "straight");
    ck_assert_int_eq(editor->layout->main_length, 1);
    editor_close(editor);
}
END_TEST

static void change_row(const char *label)
{
    while (strcmp(editor_row(editor, editor->row).label, label) != 0)
        press(ACTION_DOWN);
    press(ACTION_RIGHT);
}

START_TEST(hints_for_the_route_are_set_and_stay_with_their_tiles)
{
    start(HEAD START "- {model: straight, count: 2}\n"
                     "- {at: [8, 4], to: [8, 6], model: straight, route: no}\n");
    USE(PLAN_ERASE, {8, 5});
    ck_assert_str_eq(editor_row(editor, SUGGEST_KINDS + 1).value, "0 loose");
    press(ACTION_TO_END);
    change_row("jump");
    ck_assert_str_eq(editor->error.text, "'jump' is for a track with 'routing: loose'");
    change_row("routing");
    change_row("jump");
    assert_contains(text_now(), "- straight\n- {model: straight, jump: 1}\n");
    assert_contains(text_now(), "- {at: [8, 6], model: straight, route: no}\n");
    USE(PLAN_SELECT, {8, 6});
    stunt_plan_turn(editor);
    stunt_plan_move(editor, (grid_cell_t){1, 0});
    assert_contains(text_now(), "- {at: [9, 6], model: straight, facing: east, route: no}\n");
    USE(PLAN_SELECT, {4, 10}, {9, 6});
    stunt_plan_copy(editor);
    stunt_plan_delete(editor);
    stunt_plan_paste(editor);
    DRAG({8, 8});
    assert_contains(text_now(), "- {at: [6, 10], model: straight, jump: 1}\n");
    assert_contains(text_now(), "- {at: [11, 6], model: straight, facing: east, route: no}\n");
    editor_close(editor);
}
END_TEST

START_TEST(a_hill_has_slopes_all_round_and_is_lowered_to_nothing)
{
    start(HEAD START "- {at: [10, 10], model: barn}\n- {at: [10, 11], model: trees}\n");
    USE(PLAN_RAISE, {10, 10});
    ck_assert_str_eq(holds(10, 10), "barn+1 hill");
    ck_assert_str_eq(holds(10, 11), "slope");
    USE(PLAN_RAISE, {10, 10});
    ck_assert_str_eq(holds(11, 11), "hill hill-tip+1");
    ck_assert_str_eq(holds(10, 12), "slope");
    USE(PLAN_LOWER, {6, 6}, {14, 14});
    USE(PLAN_LOWER, {6, 6}, {14, 14});
    ck_assert_str_eq(text_now(), HEAD START "- {at: [10, 10], model: barn}\n");
    USE(PLAN_RAISE, {8, 4}, {10, 4});
    USE(PLAN_RAISE, {8, 5}, {8, 6});
    ck_assert_str_eq(holds(9, 5), "hill-hollow");
    editor_close(editor);
}
END_TEST

START_TEST(what_cannot_be_done_says_why)
{
    start(HEAD RING);
    TRY(PLAN_RAISE, {10, 6});
    ck_assert_str_eq(editor->error.text,
                     "the 'right' at 9,7 would be on a slope; it needs level ground");
    TRY(PLAN_RAISE, {10, 10});
    ck_assert_str_eq(editor->error.text,
                     "the 'straight' at 9,9 would lie across a slope; a road goes straight up one");
    TRY(PLAN_LOWER, {0, 0});
    ck_assert_str_eq(editor->error.text, "the ground is as low as it goes");
    TRY(PLAN_ROAD, {2, 12}, {6, 12});
    ck_assert_str_eq(editor->error.text, "the 'start' at 4,12 is in the way");
    TRY(PLAN_ERASE, {4, 12});
    ck_assert_str_eq(editor->error.text, "the start stays");
    editor_close(editor);
}
END_TEST

START_TEST(a_piece_turns_to_meet_the_road_until_it_is_turned_by_hand)
{
    start(HEAD START "- right\n");
    take_piece("wide-left");
    DRAG({5, 11});
    take_piece("ramp");
    DRAG({6, 9});
    ck_assert_str_eq(text_now(), HEAD START "- right\n- wide-left\n- ramp\n");
    take_piece("raised");
    stunt_plan_point(editor, cell_at(6, 8));
    stunt_plan_turn(editor);
    stunt_plan_lift(editor, LEVEL_HEIGHT / 2);
    stunt_plan_cycle_paving(editor);
    DRAG({6, 8});
    stunt_plan_point(editor, cell_at(5, 10));
    stunt_plan_toggle_omitted(editor);
    assert_contains(text_now(), "model: raised, facing: east, height: 0.5, surface: dirt}");
    assert_contains(text_now(), "omit:");
    editor_close(editor);
}
END_TEST

START_TEST(a_selection_is_moved_turned_copied_and_deleted)
{
    start(HEAD RING);
    stunt_plan_select_all(editor);
    stunt_plan_turn(editor);
    assert_contains(status(), "ready to race");
    for (int32_t i = 0; i < 3; i++)
        stunt_plan_turn(editor);
    DRAG({9, 9}, {11, 10});
    ck_assert_str_eq(holds(6, 13), "start");
    assert_contains(text_now(), "count: 4} # north\n- right\n- {Model: straight, Count: 4}\n");
    stunt_plan_copy(editor);
    stunt_plan_paste(editor);
    DRAG({22, 11});
    ck_assert_str_eq(holds(20, 13), "straight");
    ck_assert_uint_eq(stunt_layout_tile_count(editor->layout), 44);
    stunt_plan_delete(editor);
    ck_assert_uint_eq(stunt_layout_tile_count(editor->layout), 22);
    USE(PLAN_SELECT, {6, 10});
    stunt_plan_move(editor, (grid_cell_t){0, 1});
    ck_assert_str_eq(editor->error.text, "the 'straight' at 6,11 is in the way");
    editor_close(editor);
}
END_TEST

START_TEST(the_view_stays_on_its_tiles_when_the_grid_grows)
{
    start(HEAD START);
    const double middle = editor->view.middle.x;
    USE(PLAN_WATER, {-3, 12});
    ck_assert_str_eq(text_now(),
                     HEAD "- {at: [9, 12], model: start}\n- {at: [2, 12], model: water}\n");
    ck_assert(cells_are_same(editor->plan->cursor, cell_at(2, 12)));
    ck_assert_double_eq(editor->view.middle.x, middle + 5 * CELL_METRES);
    editor_apply(editor, action_bit(ACTION_UNDO));
    ck_assert_double_eq(editor->view.middle.x, middle);
    editor_close(editor);
}
END_TEST

START_TEST(the_cursor_goes_to_where_the_ai_fails)
{
    start(HEAD START "- {model: straight, count: 2}\n- wall\n- finish\nmodels:\n"
                     "- {name: wall, lanes: {section: road, path: {straight: 64}}, boxes: "
                     "{size: [64, 30, 2]}}\n");
    assert_contains(drive_lap(), "the AI failed: it could get no further at 4,9");
    ck_assert(cells_are_same(editor->plan->cursor, cell_at(4, 9)));
    inspection_go_to_next(editor);
    assert_contains(editor->finding, "the AI crashed at 4,9 (1 of ");
    USE(PLAN_ERASE, {4, 9});
    ck_assert_ptr_null(editor->lap);
    assert_contains(drive_lap(), "the AI reached the end of the road in ");
    const ai_place_t *first = ITEMS_IN(editor->lap->line, ai_place_t);
    ck_assert(cells_are_same(plan_point_cell(first->at), cell_at(4, 12)));
    editor_close(editor);
}
END_TEST

START_TEST(the_ai_drives_every_stage_of_a_road)
{
    start("name: T\nstages:\n- {name: A, road: [{straight: 400}, {left: 400}]}\n"
          "- {name: B, road: {straight: 400}}\n");
    assert_contains(drive_lap(), "the AI drove every stage in ");
    const ai_place_t *line = ITEMS_IN(editor->lap->line, ai_place_t);
    ck_assert_int_ne(line[0].stage, line[COUNT_IN(editor->lap->line, ai_place_t) - 1].stage);
    editor_refresh(editor);
    inspection_go_to_point(editor, (plan_point_t){0, -100});
    ck_assert_int_eq(editor->caret.index, 0);
    inspection_go_to_point(editor, (plan_point_t){-50, -700});
    ck_assert_int_eq(editor->caret.index, 1);
    editor_close(editor);
}
END_TEST

START_TEST(every_piece_has_a_group_and_a_picture_of_its_own)
{
    static const char *const names[PIECE_GROUP_COUNT] = {"wide-left", "overpass", "ramp", "banked",
                                                         "loop",      "shore",    "barn", "Mine"};
    open_copy(scratch_text(HEAD START "models: [{name: Mine, boxes: {size: [9, 9, 9]}}, "
                                      "{name: broken, cells: [9, 9]}]\n"));
    editor_refresh(editor);
    const piece_palette_t *palette = editor->plan->palette;
    uint64_t hashes[PIECE_GROUP_COUNT];
    ck_assert_int_eq(piece_palette_find(palette, "broken"), -1);
    for (size_t i = 0; i < PIECE_GROUP_COUNT; i++) {
        const int32_t piece = piece_palette_find(palette, names[i]);
        const picture_t picture =
            model_picture_portrait(palette->pieces[piece], &editor->preview.track.stages[0].theme,
                                   (picture_t){NULL, 24, 24});
        ck_assert_uint_eq(piece_palette_group(palette, piece), i);
        hashes[i] = picture_hash(&picture);
        for (size_t earlier = 0; earlier < i; earlier++)
            ck_assert_uint_ne(hashes[earlier], hashes[i]);
        memory_free(picture.pixels);
    }
    editor_close(editor);
}
END_TEST

START_TEST(the_plan_shows_a_tile_where_a_click_finds_it)
{
    enum { WIDTH = 120, HEIGHT = 80 };
    static colour_t pixels[WIDTH * HEIGHT];
    const plan_point_t shares = {0.25, -0.25};
    tile_painter_t painter = {0};
    start(HEAD START);
    inspection_fit_view(editor);
    plan_view_zoom(&editor->view, shares, _i);
    const grid_cell_t cell = plan_point_cell(plan_view_point(&editor->view, shares));
    plan_view_hold(&editor->view, plan_point_of(cell_middle(cell)), shares);
    USE(PLAN_WATER, {cell.x - LAYOUT_SHIFT_CELLS, cell.z - LAYOUT_SHIFT_CELLS});
    press(ACTION_TO_START);
    plan_view_hold(&editor->view, plan_point_of(cell_middle(cell)), shares);
    editor_refresh(editor);
    const plan_canvas_t canvas =
        plan_canvas_of((picture_t){pixels, WIDTH, HEIGHT}, &editor->view, 1);
    plan_picture_draw(&canvas, &painter, editor);
    ck_assert_uint_eq(pixels[HEIGHT / 4 * WIDTH + WIDTH / 2 + HEIGHT / 4],
                      theme_colour(&editor->preview.track.stages[0].theme, THEME_WATER));
    tile_painter_clear(&painter);
    editor_close(editor);
}
END_TEST

static int compare_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

enum { TILE_TEXT_BYTES = 128 };

/* The tiles that an edit leaves, in an order that does not depend on the file's. */
static bytes_t list_tiles(const tile_edit_t *edit)
{
    bytes_t texts = {0};
    for (size_t i = 0; i < tile_edit_count(edit); i++) {
        const tile_t *tile = &tile_edit_at(edit, i)->tile;
        const parsed_model_t *model = tile_edit_model(edit, tile);
        char text[TILE_TEXT_BYTES] = "";
        snprintf(text, sizeof text, "%s %d,%d %d %d %d %d", model->name, tile->x, tile->z,
                 tile->height, tile->turns, tile->paving, model->omitted);
        if (!tile_edit_at(edit, i)->is_removed)
            bytes_add(&texts, text, sizeof text);
    }
    qsort(memory_require(texts.data), texts.size / TILE_TEXT_BYTES, TILE_TEXT_BYTES, compare_texts);
    return texts;
}

/* The text must give just the tiles that were proposed, so those that were not touched stay. */
static void release_and_check(void)
{
    fault_t objection = {0};
    tile_edit_t proposal = tile_edit_open(editor->layout, &objection);
    const size_t version = editor->file.current;
    const bool can_be_made = stunt_plan_propose(editor->plan, &proposal);
    bytes_t wanted = list_tiles(&proposal);
    tile_edit_close(&proposal);
    stunt_plan_release(editor);
    if (!can_be_made)
        ck_assert_str_ne(editor->error.text, "");
    if (editor->file.current != version) {
        const grid_cell_t growth = edited_file_current(&editor->file)->growth;
        tile_edit_t result = tile_edit_open(editor->layout, &objection);
        for (size_t i = 0; i < tile_edit_count(&result); i++) {
            tile_t *tile = &tile_edit_at(&result, i)->tile;
            tile_edit_move_to(&result, tile, (grid_cell_t){tile->x - growth.x, tile->z - growth.z});
        }
        bytes_t found = list_tiles(&result);
        ck_assert_msg(found.size == wanted.size && found.data != NULL && wanted.data != NULL &&
                          memcmp(found.data, wanted.data, found.size) == 0,
                      "tool %d gave other tiles than it proposed", (int)editor->plan->tool);
        bytes_free(&found);
        tile_edit_close(&result);
    }
    bytes_free(&wanted);
}

static grid_cell_t random_step(grid_cell_t from, int32_t reach, uint32_t *random)
{
    const int32_t x = random_below(random, 2 * reach + 1) - reach;
    return (grid_cell_t){from.x + x, from.z + random_below(random, 2 * reach + 1) - reach};
}

static void use_any_tool(uint32_t *random)
{
    const stunt_layout_t *layout = editor->layout;
    const int32_t tool = random_below(random, PLAN_TOOL_COUNT + 4);
    const int32_t near = random_below(random, layout->road_length);
    if (tool > PLAN_TOOL_COUNT)
        stunt_plan_choose_piece(editor,
                                random_below(random, piece_palette_count(editor->plan->palette)));
    else if (tool == PLAN_PASTE)
        stunt_plan_paste(editor);
    else if (tool != PLAN_TOOL_COUNT)
        stunt_plan_choose_tool(editor, (plan_tool_t)tool);
    stunt_plan_point(editor, random_step(stunt_layout_last_cell(layout, near), 2, random));
    stunt_plan_press(editor, false);
    for (int32_t steps = random_below(random, 3); steps > 0; steps--)
        stunt_plan_point(editor, random_step(editor->plan->cursor, 3, random));
    editor_refresh(editor);
    release_and_check();
}

static void edit_at_random(uint32_t *random)
{
    static void (*const commands[])(editor_t *) = {stunt_plan_turn, stunt_plan_copy,
                                                   stunt_plan_delete, stunt_plan_toggle_omitted,
                                                   stunt_plan_cycle_paving};
    const int32_t choice = random_below(random, 20);
    if (choice < (int32_t)COUNT_OF(commands))
        commands[choice](editor);
    else if (choice == 5)
        stunt_plan_move(editor, random_step((grid_cell_t){0}, 1, random));
    else if (choice == 6)
        stunt_plan_lift(editor, (random_below(random, 3) - 1) * LEVEL_HEIGHT);
    else
        use_any_tool(random);
}

START_TEST(random_edits_are_whole_or_refused_and_are_undone_exactly)
{
    static const char *const tracks[] = {"funfair", "skyway", NULL};
    uint32_t random = random_stream((uint32_t)_i, 0);
    int32_t made = 0;
    int32_t refused = 0;
    open_copy(tracks[_i % 3] != NULL ? tracks[_i % 3] : scratch_text(HEAD RING));
    for (int32_t i = 0; i < 50; i++) {
        char *before = strdup(text_now());
        const size_t version = editor->file.current;
        edit_at_random(&random);
        refused += editor->error.verdict != VERDICT_OK;
        if (editor->error.verdict == VERDICT_OK && editor->file.current != version) {
            made++;
            editor_apply(editor, action_bit(ACTION_UNDO));
            ck_assert_str_eq(text_now(), before);
            editor_apply(editor, action_bit(ACTION_REDO));
        } else {
            ck_assert_str_eq(text_now(), before);
        }
        free(before);
    }
    ck_assert(made >= 8 && refused >= 3);
    editor_close(editor);
}
END_TEST

void stunt_plan_tests(TCase *tests)
{
    tcase_add_test(tests, a_circuit_is_drawn_with_a_hill_a_crossing_and_a_split);
    tcase_add_test(tests, an_edit_changes_only_the_entries_that_it_touches);
    tcase_add_test(tests, the_guidance_counts_across_a_gap);
    tcase_add_test(tests, a_road_across_another_is_offered_the_crossing_and_gives_it_back);
    tcase_add_test(tests, hints_for_the_route_are_set_and_stay_with_their_tiles);
    tcase_add_test(tests, a_hill_has_slopes_all_round_and_is_lowered_to_nothing);
    tcase_add_test(tests, what_cannot_be_done_says_why);
    tcase_add_test(tests, a_piece_turns_to_meet_the_road_until_it_is_turned_by_hand);
    tcase_add_test(tests, a_selection_is_moved_turned_copied_and_deleted);
    tcase_add_test(tests, the_view_stays_on_its_tiles_when_the_grid_grows);
    tcase_add_test(tests, the_cursor_goes_to_where_the_ai_fails);
    tcase_add_test(tests, the_ai_drives_every_stage_of_a_road);
    tcase_add_test(tests, every_piece_has_a_group_and_a_picture_of_its_own);
    tcase_add_loop_test(tests, the_plan_shows_a_tile_where_a_click_finds_it, 0, 3);
    tcase_add_loop_test(tests, random_edits_are_whole_or_refused_and_are_undone_exactly, 0, 3);
}
