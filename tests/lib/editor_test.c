#include "engine/math/random.h"
#include "engine/race/race.h"
#include "lib/editor/editor.h"
#include "lib/editor/suggestions.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

static editor_t *editor;

/* It is never saved, so the file never exists. */
static void start(const char *option, const char *value)
{
    fault_t fault = {0};
    editor_options_t options = {0};
    *(strcmp(option, "from") == 0 ? &options.from : &options.kind) = value;
    editor = editor_open("unsaved.yaml", &options, &fault);
    ck_assert_msg(editor != NULL, "%s", fault.text);
}

static void press(action_t action)
{
    editor_apply(editor, action_bit(action));
}

static const char *text_now(void)
{
    static char text[32768];
    const bytes_t *bytes = &edited_file_current(&editor->file)->text;
    snprintf(text, sizeof text, "%.*s", (int)bytes->size, (const char *)bytes->data);
    return text;
}

static panel_row_t go_to(const char *label)
{
    for (int32_t i = 0; strcmp(editor_row(editor, editor->row).label, label) != 0; i++) {
        ck_assert_int_lt(i, MAX_EDITOR_ROWS);
        press(ACTION_DOWN);
    }
    return editor_row(editor, editor->row);
}

/* Returns false if the row never shows the value. */
static bool choose(const char *label, const char *value)
{
    for (int32_t i = 0; i < 20 && strcmp(go_to(label).value, value) != 0; i++)
        press(ACTION_RIGHT);
    return strcmp(go_to(label).value, value) == 0;
}

static void build(const char *label, const char *value, int32_t count)
{
    while (count-- > 0) {
        ck_assert_msg(choose(label, value), "no %s %s after\n%s", label, value, text_now());
        press(ACTION_SELECT);
        ck_assert_str_eq(editor->error.text, "");
    }
}

static void assert_ai_finishes(void)
{
    fixture_t *race = fixture_start_stunt(text_now(), 1);
    fixture_autopilot(race, AI_PLANNER);
    ck_assert_msg(race->timing->status == STATUS_FINISHED && race->timing->resets == 0, "%s",
                  text_now());
    fixture_free(race);
}

static const char *const pieces[][2][2] = {
    {{"left", "wide"}},
    {{"left", "tight"}},
    {{"right", "chicane"}},
    {{"left", "banked"}, {"straight", "level out"}},
    {{"right", "banked"}, {"straight", "level out"}},
    {{"up", "ramp"}, {"down", "spiral left"}},
    {{"up", "spiral right"}, {"down", "embankment"}},
    {{"up", "bridge"}, {"stunt", "jump down"}},
    {{"stunt", "loop"}},
    {{"stunt", "jump"}},
    {{"stunt", "corkscrew"}},
    {{"stunt", "pipe"}, {"straight", "end of pipe"}},
    {{"stunt", "highway"}, {"straight", "end of highway"}},
    {{"stunt", "slalom"}},
    {{"stunt", "tunnel"}},
};

START_TEST(the_ai_drives_what_is_suggested)
{
    start("kind", "stunt");
    build("straight", "road", 3);
    for (size_t i = 0; i < 2 && pieces[_i][i][0] != NULL; i++)
        build(pieces[_i][i][0], pieces[_i][i][1], 1);
    build("straight", "road", 2);
    build("finish", "end of a run", 1);
    assert_ai_finishes();
    editor_close(editor);
}
END_TEST

START_TEST(what_would_not_fit_is_not_suggested)
{
    start("kind", "stunt");
    ck_assert(go_to("down").is_dim);
    build("right", "tight", 1);
    ck_assert(!choose("stunt", "jump")); /* no run-up */
    build("right", "tight", 1);
    ck_assert(choose("right", "tight") && choose("left", "wide"));
    build("straight", "road", 1);
    build("right", "tight", 1);
    ck_assert(!choose("right", "wide")); /* it would cover the start */
    press(ACTION_UNDO);
    build("up", "ramp", 1);
    ck_assert(go_to("up").is_dim && go_to("finish").is_dim && !choose("stunt", "loop"));
    editor_close(editor);
}
END_TEST

START_TEST(only_a_span_crosses_a_road)
{
    start("from", scratch_text(STUNT_TRACK("ramp, {at: [4, 18], model: straight, facing: east}")));
    ck_assert_str_eq(go_to("straight").value, "span");
    ck_assert(go_to("down").is_dim && !choose("straight", "on a pier"));
    editor_close(editor);
}
END_TEST

START_TEST(a_road_climbs_a_slope_and_needs_a_bridge_to_leave_the_hill)
{
    start("from",
          scratch_text("name: T\ntiles: [{at: [4, 20], model: start}, {at: [4, 19], model: slope},"
                       " {at: [4, 18], model: hill}]"));
    ck_assert(go_to("straight").is_dim && !choose("up", "ramp"));
    build("up", "the slope", 1);
    build("straight", "road", 1);
    ck_assert(!choose("straight", "road"));
    build("straight", "off the hill", 1);
    build("down", "ramp", 1);
    editor_close(editor);
}
END_TEST

START_TEST(the_grid_grows_to_the_north_and_the_west)
{
    start("from", scratch_text("name: T\ncells: [3, 3]\ntiles: [{at: [0, 0], model: start}, {at: "
                               "[2, 2], model: barn}]"));
    build("left", "wide", 1);
    ck_assert_str_eq(text_now(),
                     "name: unsaved\ncells: [6, 7]\ntiles: [{at: [3, 4], model: start}, "
                     "wide-left, {at: [5, 6], model: barn}]");
    editor_close(editor);
}
END_TEST

START_TEST(a_piece_taken_from_a_circuit_leaves_a_gap_to_fill)
{
    start("from", "funfair");
    press(ACTION_TO_START);
    for (int32_t i = 0; i < 2; i++)
        press(ACTION_STEP_FORWARD);
    ck_assert(go_to("straight").is_dim);
    press(ACTION_DELETE);
    ck_assert_str_eq(go_to("clear").value, "26 loose");
    build("stunt", "corkscrew", 1);
    editor_refresh(editor);
    assert_contains(editor->status, "ready to race: a circuit");
    assert_contains(text_now(), "# A first stunt circuit");
    assert_contains(text_now(),
                    "- straight\n  - corkscrew\n  - {at: [3, 8], model: straight}\n  - straight\n");
    assert_contains(text_now(), "- {at: [6, 8], to: [8, 10], model: hill}\n");
    editor_close(editor);
}
END_TEST

START_TEST(a_tracks_own_models_are_suggested_and_kept)
{
    start("from", scratch_text("name: T\ntiles: {at: [4, 20], model: start}\nmodels:\n"
                               "  - {name: Bump, lanes: {section: road, path: &p {straight: 64}}, "
                               "sweeps: {section: tunnel, path: *p}}\n"
                               "  - {name: broken, lanes: {path: {straight: 640}}}\n"));
    ck_assert(!choose("stunt", "broken"));
    build("stunt", "Bump", 2);
    assert_contains(text_now(), "start}, {model: Bump, count: 2}]\n");
    assert_contains(text_now(), "name: broken");
    editor_close(editor);
}
END_TEST

static const char *const seeds[][2] = {{"kind", "stunt"},     {"kind", "stunt"},
                                       {"kind", "road"},      {"from", "funfair"},
                                       {"from", "ridge-run"}, {"from", "grand-tour"}};

static void assert_suggestion_is_placed(void)
{
    const panel_row_t line = editor_row(editor, editor->row);
    const size_t version = editor->file.current;
    press(ACTION_SELECT);
    if (editor->layout != NULL && editor->row < SUGGEST_SCENERY)
        ck_assert_msg(editor->file.current == version + !line.is_dim, "%s %s: %s\n%s", line.label,
                      line.value, editor->error.text, text_now());
}

START_TEST(any_keys_leave_a_track_and_undo_gives_back_the_first)
{
    static const action_t actions[] = {ACTION_UP,        ACTION_DOWN,         ACTION_DOWN,
                                       ACTION_LEFT,      ACTION_RIGHT,        ACTION_DELETE,
                                       ACTION_STEP_BACK, ACTION_STEP_FORWARD, ACTION_UNDO,
                                       ACTION_REDO,      ACTION_TO_END};
    uint32_t random = random_stream((uint32_t)_i, 0);
    start(seeds[_i][0], seeds[_i][1]);
    char *first = strdup(text_now());
    for (int32_t i = 0; i < 300; i++) {
        if (random_below(&random, 4) == 0)
            assert_suggestion_is_placed();
        else
            press(actions[random_below(&random, COUNT_OF(actions))]);
        if (i % 10 != 0)
            continue;
        state_t state;
        editor_refresh(editor);
        editor_preview_state(editor, &state, i);
        layout_t layout;
        state_layout(&layout, &editor->preview);
        ck_assert(state_is_sound(&state, &editor->preview, &layout));
    }
    ck_assert_uint_gt(editor->file.current, 5);
    while (editor->file.current > 0)
        press(ACTION_UNDO);
    ck_assert_str_eq(text_now(), first);
    ck_assert(!edited_file_has_changes(&editor->file));
    free(first);
    editor_close(editor);
}
END_TEST

static fixture_t *drive(const char *text, bool is_stunt)
{
    fixture_t *race = is_stunt ? fixture_start_stunt(text, 1) : fixture_start(text, (event_t){0});
    fixture_autopilot(race, AI_PLANNER);
    return race;
}

START_TEST(a_built_in_track_drives_the_same_when_written_again)
{
    static const char *const names[] = {"grand-tour", "funfair", "skyway", "ridge-run"};
    bytes_t text = {0};
    start("from", names[_i]);
    fixture_t *before = drive(text_now(), editor->layout != NULL);
    yaml_tree_write(&text, editor->tree);
    bytes_add(&text, "", 1);
    fixture_t *after = drive((const char *)text.data, editor->layout != NULL);
    ck_assert_int_eq(before->timing->status, STATUS_FINISHED);
    ck_assert_mem_eq(&before->state, &after->state, sizeof after->state);
    if (editor->layout != NULL)
        ck_assert_uint_eq(before->setup.track.world.header->counts.occupants,
                          after->setup.track.world.header->counts.occupants);
    fixture_free(before);
    fixture_free(after);
    bytes_free(&text);
    editor_close(editor);
}
END_TEST

void editor_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_ai_drives_what_is_suggested, 0, COUNT_OF(pieces));
    tcase_add_test(tests, what_would_not_fit_is_not_suggested);
    tcase_add_test(tests, only_a_span_crosses_a_road);
    tcase_add_test(tests, a_road_climbs_a_slope_and_needs_a_bridge_to_leave_the_hill);
    tcase_add_test(tests, the_grid_grows_to_the_north_and_the_west);
    tcase_add_test(tests, a_piece_taken_from_a_circuit_leaves_a_gap_to_fill);
    tcase_add_test(tests, a_tracks_own_models_are_suggested_and_kept);
    tcase_add_loop_test(tests, any_keys_leave_a_track_and_undo_gives_back_the_first, 0,
                        COUNT_OF(seeds));
    tcase_add_loop_test(tests, a_built_in_track_drives_the_same_when_written_again, 0, 4);
}
