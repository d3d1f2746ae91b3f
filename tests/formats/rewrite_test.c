#include "engine/math/random.h"
#include "formats/builtin/builtin.h"
#include "formats/yaml/rewrite.h"
#include "formats/yaml/text_writer.h"
#include "formats/yaml/tree_comparison.h"
#include "tests/support/fixture.h"
#include "tests/support/random_edits.h"

static bytes_t bytes_of(const char *text)
{
    bytes_t bytes = {0};
    yaml_add_text(&bytes, "%s", text);
    return bytes;
}

static const char *text_of(bytes_t *bytes)
{
    *bytes_room(bytes, 1) = '\0';
    return (const char *)bytes->data;
}

static json_t *tree_of(bytes_t *text)
{
    fault_t fault = {0};
    json_t *tree = yaml_tree_parse("t", text, &fault);
    ck_assert_msg(tree != NULL, "%s in\n%.2000s", fault.text, text_of(text));
    return tree;
}

static bytes_t rewritten(bytes_t *text, json_t *wanted)
{
    fault_t fault = {0};
    bytes_t result;
    if (!yaml_rewrite(&result, "t", text, wanted, &fault))
        ck_abort_msg("%s: from\n%.1500s\nto %.1500s", fault.text, text_of(text),
                     json_dumps(wanted, 0));
    return result;
}

/* The wanted tree is that of `after`. */
static const struct {
    const char *before, *after;
} edits[] = {
    /* Scalars, and what is around them. */
    {"Name:   Old   # why\nn: 0x1.0\n", "Name:   New   # why\nn: 0x1.0\n"},
    {"a: 'x'\nb: \"y\"\nc: z\n", "a: 'it''s'\nb: \"w\"\nc: \"#1\"\n"},
    {"é: ü # ⛰\nb: {ß: 1, c: 2}", "é: ü # ⛰\nb: {ß: 1, c: 3}"},
    {"a: # none\nb: 1\n", "a: 2 # none\nb: 1\n"},
    {"a: | # why\n  # text\nb: 1\n", "a: x # why\nb: 1\n"},
    {"a: x\n", "a: \"null\"\n"},
    /* Files as people save them. */
    {"\xEF\xBB\xBF"
     "a: 1\r\nb: 2\r\n",
     "\xEF\xBB\xBF"
     "z: 0\r\na: 1\r\nb: 3\r\nc: 4\r\n"},
    {"a: 1\r\nb: 2", "a: 1\r\nb: 2\r\nc: 3"},
    {"a: 1\nb: 2", "a: 1"},
    {"", "a: 1\nb: [x, y]\n"},
    {"# only", "# only\na: 1"},
    {"# only\na: 1\n", "# only\n"},
    {"---\na: 1\n...\n", "---\na: 1\nb: 2\n...\n"},
    {"{\n  \"a\": \"x\"\n}\n", "{\n  \"a\": \"x\",\n  \"b\": \"y\"\n}\n"},
    /* New text follows its neighbours. */
    {"t:\n- { a: [1,2], b: 'x' }\n", "t:\n- { a: [1,2], b: 'x' }\n- { a: [3,4], b: 'y' }\n"},
    {"t:\n    -   a: 1\n        b:\n            - x\n",
     "t:\n    -   a: 1\n        b:\n            - x\n    -   a: 2\n        b:\n            - y\n"},
    {"t:\n  - a\n\n  # b\n  - b\n", "t:\n  - a\n\n  - c\n\n  # b\n  - b\n"},
    {"t:\n  - a\n\n  - b\n\n  - c\n", "t:\n  - b\n"},
    {"t:\n  - b: 1\n    c: 2\n", "t:\n  - a: 0\n    b: 1\n    c: 2\n"},
    {"t:\n  - a: 0\n    b: 1\n", "t:\n  - b: 1\n"},
    {"t: [\n  a, # 1\n  b # 2\n]\n", "t: [\n  a, # 1\n  b, # 2\n  c\n]\n"},
    {"t: [a, b, c, d]\n", "t: [x, a, c]\n"},
    {"t: {Straight:  40, hump: 1} # c\n", "t: {left:  40, hump: 1} # c\n"},
    {"t: [] # none\n", "t: # none\n  - {a: 1}\n"},
    {"t: {A: 1} # one\n", "t: [{A: 1}, {a: 2}] # one\n"},
    {"t:\n  A: 1 # one\n  b: 2\n", "t:\n  - A: 1 # one\n    b: 2\n  - a: 3\n"},
    /* Comments stay, or move with their item. */
    {"t:\n  # 1\n  - a # 2\n  - b\n", "t:\n  # 1\n  # 2\n  - b\n"},
    {"t: # 0\n  - a # 1\nu: 1\n", "t: [] # 0\n# 1\nu: 1\n"},
    {"t:\n  - a\n  - b\n  # 1\n  - 'c' # 2\n", "t:\n  # 1\n  - 'c' # 2\n  - a\n  - b\n"},
    {"t: [a, # 1\n    b]\n", "t: [ # 1\n  b]\n"},
    {"t:\n  - {A: 1, B: 1} # 1\n  - {A: 2, B: 2} # 2\n",
     "t:\n  - {a: 0, b: 0}\n  - {A: 1, B: 9} # 1\n  - {A: 2, B: 2} # 2\n"},
    /* Only the place that was edited changes. */
    {"a: &x {p: 1}\nb: *x\nc: *x\n", "a: &x {p: 1}\nb: {p: 2}\nc: *x\n"},
    {"a: &x {p: 1}\nb: &y [*x]\nc: *y\n", "a: &x {p: 2}\nb: &y [{p: 1}]\nc: *y\n"},
    {"a: &x 1\nb: *x\n", "a: &x 2\nb: *x\n"},
    {"a: &x {p: 1, q: 1}\nb: {<<: *x}\n", "a: &x {p: 1, q: 1}\nb: {<<: *x, p: 2}\n"},
    {"a: &x {p: 1, q: 1}\nb:\n  <<: *x\n", "a: &x {p: 2, q: 1}\nb:\n  <<: *x\n  p: 1\n"},
    {"a: &x {p: 1, q: 1}\nb: {<<: *x, r: 1}\n", "a: &x {p: 1, q: 1}\nb: {r: 1, q: 1}\n"},
    {"a: &x {p: 1}\nb: *x\nc: {r: 1, <<: *x}\n", "b: {p: 1}\nc: {r: 1, p: 1}\n"},
};

START_TEST(an_edit_changes_only_its_own_text)
{
    bytes_t before = bytes_of(edits[_i].before);
    bytes_t after = bytes_of(edits[_i].after);
    json_t *wanted = tree_of(&after);
    bytes_t result = rewritten(&before, wanted);
    ck_assert_str_eq(text_of(&result), edits[_i].after);
    bytes_free(&result);
    bytes_free(&before);
    bytes_free(&after);
    json_decref(wanted);
}
END_TEST

START_TEST(utf16_stays_utf16)
{
    uint8_t before[] = "\xFF\xFE"
                       "a\0:\0 \0x\0 \0#\0\xE9\0";
    json_t *wanted = json_pack("{s:s}", "a", "y");
    bytes_t result = rewritten(&(bytes_t){before, .size = sizeof before - 1}, wanted);
    before[8] = 'y';
    ck_assert_uint_eq(result.size, sizeof before - 1);
    ck_assert_mem_eq(result.data, before, result.size);
    bytes_free(&result);
    json_decref(wanted);
}
END_TEST

static const struct {
    const char *text, *wanted, *cause;
} refusals[] = {
    {"a: [", "{}", "not valid YAML"},
    {"a: 1\nA: 2\n", "{\"a\": \"3\"}", "t:2: 'a' is given twice"},
    {"- a\n", "{}", "t:1: only plain 'key: value' pairs"},
    {"a: 1\n", "{\"a\": 2}", "only text, lists and mappings"},
    {"a: 1\n", "{\"Not Snake\": \"2\"}", "cannot be made"},
};

START_TEST(what_cannot_be_written_is_refused_with_a_reason)
{
    bytes_t text = bytes_of(refusals[_i].text);
    json_t *wanted = json_loads(refusals[_i].wanted, 0, NULL);
    fault_t fault = {0};
    bytes_t result;
    ck_assert(!yaml_rewrite(&result, "t", &text, wanted, &fault));
    assert_contains(fault.text, refusals[_i].cause);
    ck_assert_ptr_null(result.data);
    bytes_free(&text);
    json_decref(wanted);
}
END_TEST

/* Every comment starts with "# ~", so that they can be found without reading the YAML. */
static const char *const styles[] = {
    "# ~top\n\nName: 'Ring' # ~name\nstages:\n  # ~first\n  - name: A # ~a\n    road:\n"
    "      - {straight: 4e2} # ~s\n      # ~between\n      - {left: 1, scenery: [{object: x}]}\n"
    "\n  - name: B\n    Sun-Height: 010\n    road:\n    - left: 5 # ~l\n      hump: 2\n"
    "        # ~deep\n    - right: 5\n# ~end",
    "\xEF\xBB\xBFname: \"Größe\"\r\ntiles:\r\n- { at: [1,2], model: é } # ~⛰\r\n- - a\r\n  - b\r\n"
    "-\r\n  k: v\r\nempty:\r\nnone: []\r\nmap:\r\n    deep:\r\n        er: 1 # ~er\r\n",
    "{ # ~open\n  \"a\": [\n    1, # ~one\n    {\"b\":2,\"c\":[3, # ~three\n 4]},\n    5, # "
    "~five\n  ],\n"
    "  \"d\": {}, \"e\": [x, y] # ~e\n} # ~close\n",
    "---\ntext: | # ~header\n  one\n  # two\n\nfolded: >-\n  a\n  b\nplain: a\n  b\nlist:\n"
    "  - |\n    x\n  - !!str 5\n  - 'a\n    b'\n  - [p: q, {r}]\n  - ? k\n    : v\n  -\n...\n",
    "base: &b {p: 1, q: &n 2} # ~base\nrows: &r\n  - &i {<<: *b, r: *n} # ~i\n  - *i\n  - *b # ~b\n"
    "  - <<: [*i, {s: 3}] # ~merge\n    p: 4\nblock: &k # ~anchor\n  u: *r\n  v: [&w w, *w, *n]\n"
    "last:\n  <<: *k\n  *w : 1\n",
};

enum { FIRST_ODD_STYLE = 3 };

static void assert_comments_kept(const char *before, const char *after, const char *mark)
{
    for (const char *at = before; (at = strstr(at, mark)) != NULL; at++) {
        char comment[256];
        snprintf(comment, sizeof comment, "%.*s", (int)strcspn(at, "\r\n"), at);
        if (strstr(after, comment) == NULL)
            ck_abort_msg("'%s' is lost from\n%.3000s", comment, after);
    }
}

/* Edits pile up, a few at a time, so that later ones meet text that earlier ones wrote. */
static void edit_at_random(const char *original, const char *mark, int rounds, uint32_t *random)
{
    bytes_t text = bytes_of(original);
    while (rounds-- > 0) {
        json_t *wanted = tree_of(&text);
        for (int32_t left = 1 + random_below(random, 3); left > 0; left--)
            random_edit(wanted, random);
        bytes_t result = rewritten(&text, wanted);
        json_t *found = tree_of(&result);
        ck_assert(yaml_tree_reads_as(found, wanted));
        assert_comments_kept(original, text_of(&result), mark);
        bytes_free(&text);
        text = result;
        json_decref(found);
        json_decref(wanted);
    }
    bytes_free(&text);
}

/* An entry that is added and then removed, which shows that neither touches anything else. */
static void add_and_remove(const char *original, uint32_t *random)
{
    bytes_t text = bytes_of(original);
    json_t *tree = tree_of(&text);
    json_t *wanted = json_deep_copy(tree);
    json_t *collection = random_collection(wanted, random);
    const int32_t count = (int32_t)json_array_size(collection);
    if (count > 0)
        json_array_insert_new(collection, (size_t)random_below(random, count + 1),
                              json_pack("{s:o}", "added", random_value(random)));
    else if (json_object_size(collection) > 0)
        json_object_set_new(collection, "added", random_value(random));
    bytes_t longer = rewritten(&text, wanted);
    bytes_t restored = rewritten(&longer, tree);
    ck_assert_msg(strcmp(text_of(&restored), original) == 0, "%.1800s\nbecame\n%.1800s",
                  text_of(&longer), text_of(&restored));
    bytes_free(&restored);
    bytes_free(&longer);
    bytes_free(&text);
    json_decref(wanted);
    json_decref(tree);
}

START_TEST(random_edits_read_back_and_keep_every_comment)
{
    uint32_t random = random_stream(1, (uint32_t)_i);
    for (int i = 0; i < 100; i++) {
        edit_at_random(styles[_i], "# ~", 4, &random);
        if (_i < FIRST_ODD_STYLE)
            add_and_remove(styles[_i], &random);
    }
}
END_TEST

START_TEST(random_edits_of_the_built_in_files_do_too)
{
    uint32_t random = random_stream(2, 0);
    for (const builtin_t *file = builtins; file->kind != NULL; file++) {
        bytes_t text = {0};
        bytes_add(&text, file->text, file->size);
        edit_at_random(text_of(&text), "# ", 3, &random);
        if (strstr(text_of(&text), ": &") == NULL)
            add_and_remove(text_of(&text), &random);
        bytes_free(&text);
    }
}
END_TEST

/* With many equal items, and edits at both ends, so that nothing can be set aside as common. */
START_TEST(scattered_edits_to_a_long_list_touch_only_their_lines)
{
    enum { COUNT = 60000, STRIDE = 1000 };
    bytes_t before = bytes_of("t:\n");
    bytes_t after = bytes_of("t:\n");
    for (int i = 0; i < COUNT; i++) {
        const int value = i % 3 == 0 ? 0 : i;
        yaml_add_text(&before, "- {At: %d}\n", value);
        if (i % STRIDE == 1)
            yaml_add_text(&after, "- {at: new}\n");
        if (i % STRIDE != STRIDE - 2)
            yaml_add_text(&after, "- {At: %d}\n", i % STRIDE == STRIDE / 2 ? -i : value);
    }
    json_t *wanted = tree_of(&after);
    bytes_t result = rewritten(&before, wanted);
    size_t same = 0;
    for (text_of(&result); same < after.size && result.data[same] == after.data[same];)
        same++;
    ck_assert_msg(same == after.size && same == result.size, "it differs at\n%.80s",
                  (const char *)result.data + same);
    bytes_free(&result);
    bytes_free(&before);
    bytes_free(&after);
    json_decref(wanted);
}
END_TEST

void rewrite_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_edit_changes_only_its_own_text, 0, COUNT_OF(edits));
    tcase_add_test(tests, utf16_stays_utf16);
    tcase_add_loop_test(tests, what_cannot_be_written_is_refused_with_a_reason, 0,
                        COUNT_OF(refusals));
    tcase_add_loop_test(tests, random_edits_read_back_and_keep_every_comment, 0, COUNT_OF(styles));
    tcase_add_test(tests, random_edits_of_the_built_in_files_do_too);
    tcase_add_test(tests, scattered_edits_to_a_long_list_touch_only_their_lines);
}
