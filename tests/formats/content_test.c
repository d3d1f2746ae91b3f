#include "formats/car/car_file.h"
#include "formats/track_loader/track_file.h"
#include "tests/support/fixture.h"

#define STAGE "name: T\nstages:\n  - name: A\n"

typedef struct {
    const char *yaml, *message;
} mistake_t;

static const mistake_t track_mistakes[] = {
    {"", ":1: the file is empty"},
    {"name: T\n", ":1: a track needs 'stages'"},
    {"name: T\nname: U\n", ":2: 'name' is given twice"},
    {"name: T\nstages:\n\t- name: A\n", "indent with spaces"},
    {"name: \xE9t\xE9\n", ":1: not UTF-8 text"},
    {"name: T\n---\nname: U\n", ":3: a second document"},
    {"[[[[[[[[[[[[[[[[[[", "nested deeper than the limit"},
    {STAGE "    <<: far\n", ":3: '<<' needs 'key: value' pairs"},
    {"&a {name: T, <<: *a}\n", ":1: '<<' merges something that it is part of"},
    {"&a {<<: {name: T}, stages: {<<: *a}}\n", ":1: '<<' merges something that it is part of"},
    {STAGE "    <<: {raod: []}\n", ":4: unknown key 'raod' in a stage"},
    {STAGE "    raod: []\n", ":4: unknown key 'raod' in a stage; the keys are name, theme"},
    {STAGE "    theme: bech\n    road: [{straight: 99}]\n",
     ":4: unknown theme 'bech'; choose from alpine"},
    {STAGE "    next: B\n    road: [{straight: 99}]\n", ":4: no stage is called 'B'"},
    {STAGE "    next: A\n    road: [{straight: 99}]\n", ":4: 'A' must come later"},
    {STAGE "    road:\n      - straight: 40\n", ":5: the stage is shorter than the limit of 96 m"},
    {STAGE "    road:\n      - straight: far\n", ":5: straight 'far' is not a number"},
    {STAGE "    road:\n      - straight: 1,200\n", ":5: straight '1,200' could be in thousands"},
    {STAGE "    road:\n      - {straight: 1,200}\n", ":5: '200' stands where a key should"},
    {STAGE "    road:\n      - {left: 200, right: 200}\n", ":5: a section needs exactly one of"},
    {STAGE "    road:\n      - {left: 200, radius: 10}\n", ":5: radius is 10, but must be from 64"},
    {STAGE "    road:\n      - {left: 200, climb: 90}\n", ":5: the hill is steeper than the limit"},
    {STAGE "    road: [{left: 40000}, {left: 40000}]\n",
     ":4: the stage is longer than the limit of 60 km"},
    {STAGE "    road: [{left: 200, scenery: [{object: plam}]}]\n",
     ":4: unknown object 'plam'; choose from palm"},
};

static const mistake_t car_mistakes[] = {
    {"name: C\n", ":1: a car needs 'gears'"},
    {"name: C\ngears: [{top_kmh: 90}]\n", ":2: a gear needs 'pull_mps2'"},
    {"name: C\ngears:\n- {top_kmh: 90, pull_mps2: 9}\n- {top_kmh: 80, pull_mps2: 9}\n",
     ":4: each gear's top_kmh must be above"},
    {"name: C\npaint: #ff0000\ngears: [{top_kmh: 90, pull_mps2: 9}]\n",
     ":2: paint has no value; one that starts with # needs quotes"},
    {"name: C\nmass: 900\n", ":2: unknown key 'mass'"},
};

START_TEST(a_mistake_in_a_track_names_its_line_and_cause)
{
    fault_t fault = {0};
    track_t track = {0};
    ck_assert(!track_file_load(&track, scratch_text(track_mistakes[_i].yaml), &fault));
    assert_contains(fault.text, track_mistakes[_i].message);
}
END_TEST

START_TEST(merge_keys_give_the_track_that_is_written_out)
{
    static const char *const texts[2] = {
        STAGE "    road: [{left: 200, radius: 300}, {left: 400, radius: 300},"
              " {left: 400, radius: 300, climb: 4}, {left: 200, radius: 900}]\n",
        STAGE "    road: [&a {left: 200, radius: 300}, &b {Left: 400, <<: *a},"
              " {<<: [*b, *a, {<<: {climb: 4}}]}, {<<: *a, radius: 900}]\n"};
    track_t tracks[2] = {{0}};
    fault_t fault = {0};
    for (size_t i = 0; i < 2; i++)
        ck_assert_msg(track_file_load(&tracks[i], scratch_text(texts[i]), &fault), "%s",
                      fault.text);
    ck_assert_uint_eq(tracks[0].word_count, tracks[1].word_count);
    ck_assert_mem_eq(tracks[0].words, tracks[1].words, tracks[0].word_count * sizeof(uint16_t));
    track_free(&tracks[0]);
    track_free(&tracks[1]);
}
END_TEST

START_TEST(a_mistake_in_a_car_names_its_line_and_cause)
{
    fault_t fault = {0};
    entrant_t car;
    ck_assert(!car_file_load(&car, scratch_text(car_mistakes[_i].yaml), &fault));
    assert_contains(fault.text, car_mistakes[_i].message);
}
END_TEST

START_TEST(an_untidy_track_compiles_to_the_same_words)
{
    fixture_t *tidy = fixture_start(
        STAGE "    theme: snow\n    road:\n      - {left: 1200, radius: 300, climb: 2.5}\n",
        (event_t){0});
    fixture_t *untidy = fixture_start(
        "\xEF\xBB\xBF# Mine\r\n---\r\n\r\nName: T\r\nSTAGES:\r\n- Name: 'A'\r\n  Theme: Snow  \r\n "
        " Road:\r\n  - Left: 1 200\r\n    Radius: 3e2\r\n    Climb: 2,5\r\n...\r\n",
        (event_t){0});
    ck_assert_uint_eq(untidy->setup.track.word_count, tidy->setup.track.word_count);
    ck_assert(memcmp(untidy->setup.track.words, tidy->setup.track.words,
                     2 * tidy->setup.track.word_count) == 0);
    fixture_free(tidy);
    fixture_free(untidy);
}
END_TEST

START_TEST(the_built_in_track_is_a_pyramid_of_five_levels)
{
    fixture_t *race = fixture_start(NULL, (event_t){0});
    const track_t *track = &race->setup.track;
    ck_assert_int_eq(track->header->stage_count, 15);
    for (int32_t level = 1, stage = 0; level <= 5; level++) {
        for (int32_t i = 0; i < level; i++, stage++) {
            ck_assert_int_eq(track->stages[stage].next[0], level < 5 ? stage + level : NO_STAGE);
            ck_assert_int_eq(track->stages[stage].next[1],
                             level < 5 ? stage + level + 1 : NO_STAGE);
        }
    }
    fixture_free(race);
}
END_TEST

void content_tests(TCase *tests)
{
    tcase_add_test(tests, merge_keys_give_the_track_that_is_written_out);
    tcase_add_loop_test(tests, a_mistake_in_a_track_names_its_line_and_cause, 0,
                        (int)COUNT_OF(track_mistakes));
    tcase_add_loop_test(tests, a_mistake_in_a_car_names_its_line_and_cause, 0,
                        (int)COUNT_OF(car_mistakes));
    tcase_add_test(tests, an_untidy_track_compiles_to_the_same_words);
    tcase_add_test(tests, the_built_in_track_is_a_pyramid_of_five_levels);
}
