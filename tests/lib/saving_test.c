#include "formats/builtin/builtin.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "lib/editor/saving.h"
#include "tests/support/recording.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROAD "# Mine\r\nName: Old # for now\r\nStages: {name: A, road: {Straight: 400}}"
#define BENT_ROAD "# Mine\r\nName: Old # for now\r\nStages: {name: A, road: {right: 400}}"
#define SHAPED(obj)                                     \
    "name: T\ntiles: [{at: [1, 3], model: start}, m]\n" \
    "models: {name: m, lanes: {path: {straight: 64}}, obj: " obj "} # shaped\n"

static char folder[32];
static int old_folder;
static fault_t fault;

static void enter_empty_folder(void)
{
    snprintf(folder, sizeof folder, "/tmp/chicane-saving-XXXXXX");
    old_folder = open(".", O_RDONLY);
    ck_assert(mkdtemp(folder) != NULL && chdir(folder) == 0 && mkdir("a", 0700) == 0 &&
              mkdir("b", 0700) == 0 && setenv("XDG_DATA_HOME", folder, 1) == 0);
    fault = (fault_t){0};
}

static void remove_folder(void)
{
    ck_assert(fchdir(old_folder) == 0);
    remove_tree(folder);
    close(old_folder);
}

static void write_file(const char *path, const char *text)
{
    ck_assert(output_write(path, OUTPUT_REPLACE, &(bytes_t){(uint8_t *)text, .size = strlen(text)},
                           &fault));
}

static const char *read_file(const char *path)
{
    static char text[1 << 16];
    bytes_t bytes = {0};
    ck_assert_msg(input_load(&bytes, path, 1, &fault), "%s", fault.text);
    snprintf(text, sizeof text, "%s", (const char *)bytes.data);
    bytes_free(&bytes);
    return text;
}

static size_t count_backups(void)
{
    glob_t found = {0};
    glob("chicane/backups/*", 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static editor_t *open_editor(const char *path, const char *from)
{
    editor_t *editor = editor_open(path, &(editor_options_t){.from = from}, &fault);
    ck_assert_msg(editor != NULL, "%s", fault.text);
    return editor;
}

/* Opens ROAD, and makes it BENT_ROAD. */
static editor_t *open_and_bend(const char *path)
{
    editor_t *editor = open_editor(path, NULL);
    editor_apply(editor, action_bit(ACTION_RIGHT));
    ck_assert(edited_file_keep_unsaved(&editor->file, &fault));
    return editor;
}

START_TEST(saving_changes_only_what_was_edited)
{
    struct stat before;
    struct stat after;
    write_file("t.yaml", ROAD);
    editor_t *editor = open_editor("t.yaml", NULL);
    ck_assert(stat("t.yaml", &before) == 0 && edited_file_save(&editor->file, &fault) &&
              stat("t.yaml", &after) == 0 && before.st_ino == after.st_ino);
    ck_assert_uint_eq(count_backups(), 0);
    editor_close(editor);
    editor = open_and_bend("t.yaml");
    ck_assert(edited_file_save(&editor->file, &fault));
    ck_assert_str_eq(read_file("t.yaml"), BENT_ROAD);
    ck_assert(!draft_exists("t.yaml"));
    editor_close(editor);
}
END_TEST

static void copies_keep_all_but_the_name(const builtin_t *track)
{
    editor_t *editor = open_editor("mine.yaml", track->name);
    const bytes_t *text = &edited_file_current(&editor->file)->text;
    char *original = memory_format("%.*s", (int)track->size, (const char *)track->text);
    const char *name = strstr(original, "\nname: ") + strlen("\nname: ");
    char *wanted =
        memory_format("%.*smine%s", (int)(name - original), original, strchr(name, '\n'));
    ck_assert_msg(text->size == strlen(wanted) && memcmp(text->data, wanted, text->size) == 0, "%s",
                  track->name);
    free(wanted);
    free(original);
    editor_close(editor);
}

START_TEST(a_copy_has_a_name_of_its_own)
{
    static const char *const names[][2] = {{"grand-tour-2.yaml", "Grand Tour 2"},
                                           {"grand-tour.yaml", "Copy of Grand Tour"},
                                           {"grand-tourer.yaml", "grand-tourer"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        editor_t *editor = open_editor(names[i][0], "grand-tour");
        ck_assert_str_eq(json_string_value(json_object_get(editor->tree, "name")), names[i][1]);
        editor_close(editor);
    }
    for (const builtin_t *file = builtins; file->kind != NULL; file++) {
        if (strcmp(file->kind, "track") == 0)
            copies_keep_all_but_the_name(file);
    }
}
END_TEST

START_TEST(save_as_replaces_a_file_only_when_allowed_to)
{
    write_file("a/t.yaml", ROAD);
    write_file("a/other.yaml", "theirs");
    editor_t *editor = open_and_bend("a/t.yaml");
    char *path = editor_path_for_name(editor, " other ", &fault);
    ck_assert(!editor_save_as(editor, path, false, &fault));
    ck_assert_str_eq(read_file("a/other.yaml"), "theirs");
    ck_assert(strcmp(editor->file.path, "a/t.yaml") == 0 && draft_exists("a/t.yaml"));
    ck_assert(editor_save_as(editor, path, true, &fault));
    assert_contains(read_file("a/other.yaml"), "Name: other # for now\r\n");
    ck_assert_str_eq(read_file("a/t.yaml"), ROAD);
    ck_assert(!edited_file_has_changes(&editor->file) && !draft_exists("a/t.yaml"));
    ck_assert(count_backups() == 1 && editor->file.current == 2);
    ck_assert_ptr_null(editor_path_for_name(editor, "b/", &fault));
    free(path);
    editor_close(editor);
}
END_TEST

START_TEST(a_track_finds_its_obj_files_from_another_folder)
{
    write_file("a/m.obj", "v -9 0 30\nv 9 0 30\nv 9 5 0\nf 1 2 3\n");
    write_file("a/t.yaml", SHAPED("m.obj"));
    editor_t *editor = open_editor("b/t.yaml", "a/t.yaml");
    ck_assert(editor_save_as(editor, "b/t.yaml", false, &fault));
    assert_contains(read_file("b/t.yaml"), "obj: ../a/m.obj} # shaped");
    editor_close(editor);
    editor = open_editor("a/t.yaml", NULL);
    ck_assert(!editor_save_as(editor, "none/t.yaml", false, &fault));
    ck_assert(editor_save_as(editor, "top.yaml", false, &fault));
    assert_contains(read_file("top.yaml"), "obj: a/m.obj} # shaped");
    editor_apply(editor, action_bit(ACTION_UNDO));
    ck_assert_str_eq(editor->error.text, "there is nothing to undo");
    editor_close(editor);
}
END_TEST

/* Another program, which has unsaved work on a track until it is killed. */
static pid_t start_other_editor(const char *path)
{
    int ends[2];
    char ready = 0;
    ck_assert_int_eq(pipe(ends), 0);
    const pid_t other = fork();
    if (other == 0) {
        open_and_bend(path);
        while (write(ends[1], "!", 1) == 1)
            pause();
        _exit(1);
    }
    close(ends[1]);
    ck_assert(read(ends[0], &ready, 1) == 1);
    close(ends[0]);
    return other;
}

static void kill_editor(pid_t other)
{
    ck_assert(kill(other, SIGKILL) == 0 && waitpid(other, NULL, 0) == other);
}

START_TEST(work_is_offered_only_once_its_editor_is_gone)
{
    draft_t draft = {0};
    write_file("t.yaml", ROAD);
    const pid_t other = start_other_editor("t.yaml");
    const bool is_claimed = draft_claim(&draft, NULL);
    kill_editor(other);
    ck_assert(!is_claimed && !draft_claim(&draft, "a/t.yaml"));
    ck_assert(draft_claim(&draft, "a/../t.yaml"));
    draft_close(&draft, DRAFT_OFFER_AGAIN);
    ck_assert(draft_claim(&draft, NULL));
    editor_t *editor = editor_open_for_draft(&draft, NULL, &fault);
    ck_assert(editor_recover(editor, &draft, &fault));
    ck_assert_str_eq(read_file("t.yaml"), ROAD);
    ck_assert(edited_file_save(&editor->file, &fault));
    ck_assert_str_eq(read_file("t.yaml"), BENT_ROAD);
    editor_close(editor);
    ck_assert(!draft_exists(NULL));
}
END_TEST

START_TEST(a_track_that_was_never_saved_is_recovered_and_outlasts_being_declined)
{
    draft_t draft = {0};
    editor_t *editor = editor_open("new.yaml", &(editor_options_t){.kind = "road"}, &fault);
    editor_apply(editor, action_bit(ACTION_RIGHT));
    ck_assert(edited_file_leave_unsaved(&editor->file, &fault));
    editor_close(editor);
    ck_assert(draft_claim(&draft, NULL));
    editor = editor_open_for_draft(&draft, NULL, &fault);
    ck_assert(editor_recover(editor, &draft, &fault));
    ck_assert_str_eq(editor_row(editor, editor->row).value, "right");
    editor_close(editor);
    ck_assert(!draft_claim(&draft, NULL) && count_backups() == 1);
}
END_TEST

START_TEST(a_draft_that_is_damaged_or_no_longer_needed_does_no_harm)
{
    draft_t draft = {0};
    write_file("t.yaml", ROAD);
    kill_editor(start_other_editor("t.yaml"));
    ck_assert(draft_claim(&draft, NULL));
    write_file(draft.path, "name: [");
    editor_t *editor = open_editor("t.yaml", NULL);
    ck_assert(!editor_recover(editor, &draft, &fault) && !edited_file_has_changes(&editor->file));
    assert_contains(fault.text, "not valid YAML");
    write_file(draft.path, ROAD);
    draft_close(&draft, DRAFT_OFFER_AGAIN);
    ck_assert(!draft_claim(&draft, NULL) && count_backups() == 0);
    editor_close(editor);
}
END_TEST

void saving_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_empty_folder, remove_folder);
    tcase_add_test(tests, saving_changes_only_what_was_edited);
    tcase_add_test(tests, a_copy_has_a_name_of_its_own);
    tcase_add_test(tests, save_as_replaces_a_file_only_when_allowed_to);
    tcase_add_test(tests, a_track_finds_its_obj_files_from_another_folder);
    tcase_add_test(tests, work_is_offered_only_once_its_editor_is_gone);
    tcase_add_test(tests, a_track_that_was_never_saved_is_recovered_and_outlasts_being_declined);
    tcase_add_test(tests, a_draft_that_is_damaged_or_no_longer_needed_does_no_harm);
}
