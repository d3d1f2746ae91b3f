#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "lib/editor/inspection.h"
#include "lib/editor/track_ops.h"
#include "tests/support/fixture.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define TRACK(stages) "name: unsaved\nstages:\n" stages
#define STAGE(name, more) "  - {name: " name more ", road: [{straight: 240}]}\n"

static editor_t *editor;

/* It is never saved, so the file never exists. */
static void start_from(const char *track)
{
    fault_t fault = {0};
    editor = editor_open("unsaved.yaml",
                         &(editor_options_t){track, .kind = track == NULL ? "road" : NULL}, &fault);
    ck_assert_msg(editor != NULL, "%s", fault.text);
}

static void start(const char *text)
{
    start_from(NULL);
    ck_assert(editor_replace_text(
        editor, (bytes_t){(uint8_t *)memory_format("%s", text), strlen(text), strlen(text)}));
}

static void finish(void)
{
    editor_close(editor);
}

static void press(action_t action)
{
    editor_apply(editor, action_bit(action));
}

static const char *text_now(void)
{
    static char text[1 << 16];
    const bytes_t *bytes = &edited_file_current(&editor->file)->text;
    snprintf(text, sizeof text, "%.*s", (int)bytes->size, (const char *)bytes->data);
    return text;
}

static panel_row_t go_to(const char *label)
{
    for (int32_t i = 0; strcmp(editor_row(editor, editor->row).label, label) != 0; i++) {
        ck_assert_msg(i < editor_row_count(editor), "no row '%s'", label);
        press(ACTION_DOWN);
    }
    return editor_row(editor, editor->row);
}

static void choose(const char *label, const char *value)
{
    for (int32_t i = 0; strcmp(go_to(label).value, value) != 0; i++) {
        ck_assert_msg(i < 50, "'%s' is never '%s'", label, value);
        press(ACTION_RIGHT);
        ck_assert_str_eq(editor->error.text, "");
    }
}

static void act(const char *label, action_t action)
{
    go_to(label);
    press(action);
    ck_assert_str_eq(editor->error.text, "");
}

static void use(const char *label)
{
    act(label, ACTION_SELECT);
}

static void assert_refused(const char *label, action_t action, const char *cause)
{
    go_to(label);
    const size_t version = editor->file.current;
    const caret_t caret = editor->caret;
    press(action);
    assert_contains(editor->error.text, cause);
    ck_assert(editor->file.current == version && editor->caret.stage == caret.stage &&
              editor->caret.index == caret.index);
}

static void type(const char *label, const char *text)
{
    go_to(label);
    snprintf(editor->typed, sizeof editor->typed, "%s", text);
    editor_apply(editor, 0);
}

START_TEST(a_section_is_bent_raised_widened_and_moved)
{
    start_from(NULL);
    use("shape");
    assert_refused("radius", ACTION_RIGHT, "no radius");
    choose("shape", "right");
    choose("length", "320 m");
    choose("radius", "440 m");
    choose("climb", "6 m");
    choose("width", "16 m");
    choose("chevrons", "no");
    choose("theme", "snow");
    choose("track width", "15 m");
    assert_refused("move section", ACTION_RIGHT, "already the last");
    act("move section", ACTION_LEFT);
    ck_assert_str_eq(text_now(),
                     "name: unsaved\nwidth: 15\nstages:\n- name: Stage 1\n  theme: snow\n  road:\n"
                     "  - {right: 320, radius: 440, climb: 6, width: 16, chevrons: no}\n"
                     "  - {straight: 400}\n");
    go_to("hump");
    for (int i = 0; i < 60; i++)
        press(ACTION_RIGHT);
    assert_refused("hump", ACTION_RIGHT, "the hill is steeper");
    use("remove section");
    assert_refused("remove section", ACTION_SELECT, "the last section stays");
}
END_TEST

START_TEST(a_fork_is_added_between_two_stages_and_removed)
{
    start(TRACK(STAGE("A", "") STAGE("B", "")));
    use("add a fork");
    ck_assert_str_eq(text_now(), TRACK(STAGE("A", ", next: [Stage 3, Stage 4]") STAGE(
                                     "Stage 3", ", next: B") STAGE("Stage 4", "") STAGE("B", "")));
    assert_refused("add a fork", ACTION_SELECT, "A already ends in a fork");
    assert_refused("stage", ACTION_DELETE, "cannot start with a fork");
    fixture_t *race = fixture_start(text_now(), (event_t){.mode = MODE_ARCADE});
    ck_assert(stage_has_fork(&race->setup.track.stages[0]));
    fixture_free(race);
    use("this stage...");
    use("swap its sides");
    state_t state;
    editor_refresh(editor);
    editor_preview_state(editor, &state, 4);
    ck_assert(course_cross_section(&editor->preview, &state.road.cars[0].body).split > 0);
    double west_m = 0;
    double east_m = 0;
    for (size_t i = 0; i < COUNT_IN(editor->map_lines, editor_map_line_t); i++) {
        west_m = fmin(west_m, ITEMS_IN(editor->map_lines, editor_map_line_t)[i].to[0]);
        east_m = fmax(east_m, ITEMS_IN(editor->map_lines, editor_map_line_t)[i].to[0]);
    }
    ck_assert(west_m < -50 && east_m > 50);
    use("remove fork");
    ck_assert_str_eq(text_now(),
                     TRACK(STAGE("A", ", next: Stage 4") STAGE("Stage 4", "") STAGE("B", "")));
    choose("right to", "B");
    assert_contains(text_now(), "next: [Stage 4, B]");
    choose("stage", "2 Stage 4");
    use("remove stage");
    ck_assert_str_eq(text_now(), TRACK(STAGE("A", "") STAGE("B", "")));
    choose("leads to", "the goal");
    choose("stage", "2 B");
    editor_refresh(editor);
    assert_contains(editor->status, "no route from the start");
}
END_TEST

START_TEST(a_stage_keeps_its_place_among_the_forks)
{
    start_from("grand-tour");
    use("this stage...");
    choose("stage", "2 Windmill Downs");
    type("stage name", "Down: #1, \"low\"");
    assert_contains(text_now(), "next: [\"Down: #1, \\\"low\\\"\", Red Canyon]");
    type("stage name", "red canyon");
    assert_contains(editor->error.text, "is taken");
    use("add a stage");
    editor_refresh(editor);
    const stage_t *stages = editor->preview.track.stages;
    ck_assert(stages[1].next[0] == 2 && stages[1].next[1] == 2 && stage_has_fork(&stages[2]));
    act("stage", ACTION_DELETE);
    editor_refresh(editor);
    ck_assert(stage_has_fork(&editor->preview.track.stages[1]));
    assert_refused("stage", ACTION_DELETE, "which forks again");
    ck_assert_int_eq(editor->preview.event.mode, MODE_ARCADE);
    choose("stage", "1 Palm Parade");
    use("remove fork");
    editor_refresh(editor);
    ck_assert_int_eq(editor->preview.track.header->stage_count, 11);
}
END_TEST

START_TEST(every_field_of_every_row_of_scenery_is_edited)
{
    start(TRACK("  - name: A\n    road:\n      - straight: 240\n        scenery:\n"
                "          - {object: pine} # far\n          - {object: rail} # near\n"));
    use("scenery...");
    choose("row", "2 of 2");
    ck_assert_str_eq(go_to("every").value, "8 m");
    choose("side", "right");
    choose("every", "16 m");
    choose("first", "24 m");
    choose("offset", "5 m");
    choose("spread", "4 m");
    choose("size", "120%");
    act("move row", ACTION_LEFT);
    use("add a row");
    choose("side", "left");
    choose("object", "arch");
    assert_refused("side", ACTION_RIGHT, "no side");
    assert_contains(text_now(), "- {object: rail, side: right, every: 16, first: 24, offset: 5, "
                                "spread: 4, size: 120} # near\n          - {object: arch}\n"
                                "          - {object: pine} # far\n");
    for (int i = 0; i < 3; i++)
        use("remove row");
    assert_refused("object", ACTION_RIGHT, "no row of scenery");
    ck_assert_ptr_null(strstr(text_now(), "scenery"));
    use("back");
    ck_assert_str_eq(editor_row(editor, editor->row).label, "scenery...");
}
END_TEST

START_TEST(a_stage_changes_its_theme_and_can_go_back_to_it)
{
    static const char original[] = TRACK(STAGE("A", ", theme: meadow"));
    start(original);
    use("this stage...");
    choose("time", "21 s");
    act("time", ACTION_DELETE);
    use("scenery...");
    choose("row", "3 of 6");
    ck_assert_str_eq(go_to("object").value, "poplar");
    ck_assert_str_eq(text_now(), original);
    use("remove row");
    ck_assert_str_eq(go_to("row").value, "3 of 5");
    use("use the theme's");
    use("back");
    use("theme...");
    assert_refused("clouds", ACTION_RIGHT, "100% is the most");
    choose("far skyline", "city");
    choose("colour of", "sky");
    ck_assert_str_eq(go_to("colour").value, "#6db8f5");
    type("colour", "blue");
    assert_contains(editor->error.text, "six hex digits");
    type("colour", "#102030");
    assert_contains(text_now(), "theme: {base: meadow, far: city, colours: {sky: \"#102030\"}}");
    act("colour of", ACTION_DELETE);
    choose("far skyline", "hills");
    ck_assert_str_eq(text_now(), original);
}
END_TEST

START_TEST(a_track_gains_a_sign_and_an_obj_file_of_its_own)
{
    static const char in_centimetres[] = "v 0 0 0\nv 500 0 0\nv 0 900 0\nf 1 2 3\n";
    char folder[] = "/tmp/chicane-objects-XXXXXX";
    char *path = memory_format("%s/pine.obj", mkdtemp(folder));
    FILE *file = fopen(path, "w");
    ck_assert(file != NULL && fputs(in_centimetres, file) >= 0 && fclose(file) == 0);
    start(TRACK(STAGE("A", "")));
    use("own objects...");
    assert_refused("put it here", ACTION_SELECT, "no objects of its own");
    use("add a sign");
    type("words", "PIT LANE | 200 M");
    use("put it here");
    use("back");
    use("own objects...");
    type("name", "pits");
    assert_contains(text_now(), "objects:\n  - {name: pits, words: [PIT LANE, 200 M]}\nstages:");
    assert_contains(text_now(), "scenery: [{object: pits}]");
    assert_refused("remove object", ACTION_SELECT, "A has a row of it");
    type("add OBJ file", "none.obj");
    assert_contains(editor->error.text, "none.obj: No such file");
    type("add OBJ file", path);
    ck_assert_str_eq(go_to("name").value, "pine 2");
    ck_assert_str_eq(go_to("height").value, "6 m");
    type("scale", "0.01");
    type("collider size", "2, 1.5");
    assert_contains(text_now(), ".obj, scale: 0.01, collider_size: [2, 1.5]}");
    type("collider size", "2");
    assert_contains(editor->error.text, "should be [width, depth]");
    act("collider", ACTION_DELETE);
    act("height", ACTION_RIGHT);
    assert_contains(text_now(), ".obj, height: 6.5}");
    use("remove object");
    ck_assert(remove(path) == 0 && rmdir(folder) == 0);
    free(path);
}
END_TEST

START_TEST(passing_over_a_long_text_leaves_it_whole)
{
    static const char original[] = TRACK(
        STAGE("A", "")) "objects: {name: far, words: [TWENTY LETTERS HERE, AND AS MANY IN THIS, "
                        "AND A THIRD AS LONG, WITH ONE MORE BELOW]}\n";
    start(original);
    use("own objects...");
    go_to("remove object");
    ck_assert_str_eq(text_now(), original);
}
END_TEST

START_TEST(a_row_of_text_is_not_carried_to_the_stage_of_a_mishap)
{
    static const char original[] = TRACK(STAGE("A", ", theme: snow") STAGE("B", ""));
    start(original);
    use("this stage...");
    use("theme...");
    go_to("colour");
    inspection_start_lap(editor);
    while (!inspection_run_lap(editor, 1000))
        continue;
    bytes_add(&editor->lap->mishaps, &(mishap_t){.place = {.stage = 1}}, sizeof(mishap_t));
    inspection_go_to_next(editor);
    ck_assert_int_eq(editor->caret.stage, 1);
    press(ACTION_DOWN);
    ck_assert_str_eq(text_now(), original);
}
END_TEST

/* Presses on a random row, since walking to one would seldom reach the far ones. */
START_TEST(any_keys_on_any_page_keep_every_comment)
{
    static const action_t actions[] = {ACTION_LEFT,   ACTION_RIGHT,    ACTION_RIGHT,
                                       ACTION_SELECT, ACTION_SELECT,   ACTION_DELETE,
                                       ACTION_UNDO,   ACTION_STEP_BACK};
    uint32_t random = random_stream((uint32_t)_i, 0);
    start("name: T # ~1\nstages:\n  # ~2\n  - name: A\n    next: [B, C] # ~3\n"
          "    theme: &t {base: snow, scenery: {object: pine}}\n    road: &r\n"
          "      - {straight: 240} # ~4\n      - {left: 240, scenery: {object: rock}}\n"
          "  - {name: B, next: goal, theme: *t, road: *r} # ~5\n"
          "  - name: C\n    road:\n      right: 400 # ~6\n");
    uint32_t pages_seen = 0;
    for (int32_t i = 0; i < 600; i++) {
        for (int32_t left = random_below(&random, editor_row_count(editor)); left > 0; left--)
            press(ACTION_DOWN);
        const size_t version = editor->file.current;
        const action_t action = actions[random_below(&random, COUNT_OF(actions))];
        if (action != ACTION_UNDO || version > 1)
            press(action);
        ck_assert(editor->error.verdict == VERDICT_OK || editor->file.current == version);
        ck_assert_msg(strstr(editor->error.text, "without harm") == NULL &&
                          strstr(editor->error.text, "no stage is called") == NULL &&
                          strstr(editor->error.text, "must come later") == NULL,
                      "%s", editor->error.text);
        pages_seen |= 1U << editor->road_panel.page;
        if (i % 20 == 0)
            editor_refresh(editor);
    }
    ck_assert_int_ge(__builtin_popcount(pages_seen), 3);
    for (char comment[] = "# ~1"; comment[3] <= '6'; comment[3]++)
        ck_assert_ptr_nonnull(strstr(text_now(), comment));
}
END_TEST

void road_editor_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_test(tests, a_section_is_bent_raised_widened_and_moved);
    tcase_add_test(tests, a_fork_is_added_between_two_stages_and_removed);
    tcase_add_test(tests, a_stage_keeps_its_place_among_the_forks);
    tcase_add_test(tests, every_field_of_every_row_of_scenery_is_edited);
    tcase_add_test(tests, a_stage_changes_its_theme_and_can_go_back_to_it);
    tcase_add_test(tests, a_track_gains_a_sign_and_an_obj_file_of_its_own);
    tcase_add_test(tests, passing_over_a_long_text_leaves_it_whole);
    tcase_add_test(tests, a_row_of_text_is_not_carried_to_the_stage_of_a_mishap);
    tcase_add_loop_test(tests, any_keys_on_any_page_keep_every_comment, 0, 6);
}
