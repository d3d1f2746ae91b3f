#include "formats/io/file_paths.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

START_TEST(numbers_are_read_as_people_spell_them)
{
    static const struct {
        const char *text;
        double number;
    } spellings[] = {
        {"12", 12},          {" +12.5 ", 12.5},      {"12,5", 12.5},      {"1e3", 1000},
        {"1 200", 1200},     {"1\u202F200", 1200},   {"1'200.5", 1200.5}, {"1,200.5", 1200.5},
        {"1.200,5", 1200.5}, {"1,200,000", 1200000}, {"\u22127", -7},     {"007", 7},
        {"(2.5)", -2.5},     {"2.5-", -2.5},         {"0,125", 0.125},    {".5", 0.5}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        double number = 0;
        ck_assert_pstr_eq(text_to_number(spellings[i].text, POINT_MAY_GROUP, &number), NULL);
        ck_assert_double_eq(number, spellings[i].number);
    }
}
END_TEST

START_TEST(doubtful_numbers_are_refused)
{
    static const char *const texts[] = {"",    "-",   "1,200", "1.200", "12 5", "1,2,3", "0x10",
                                        "12m", "nan", "1e999", "1..2",  "(-2)", "-2-",   "(2"};
    double number = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_msg(text_to_number(texts[i], POINT_MAY_GROUP, &number) != NULL, "'%s' was read",
                      texts[i]);
    ck_assert_pstr_eq(text_to_number("1.200", POINT_IS_DECIMAL, &number), NULL);
    ck_assert_double_eq(number, 1.2);
}
END_TEST

START_TEST(shown_text_cannot_drive_a_terminal)
{
    char *shown = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&shown, &size);
    text_show(file, "Zo\u00EB\x1b[2J\n\xff\xc2\x9b");
    fclose(file);
    ck_assert_str_eq(shown, "Zo\u00EB\\x1b[2J\\x0a\\xff\\xc2\\x9b");
    free(shown);
}
END_TEST

START_TEST(text_is_cut_between_characters)
{
    static const size_t lengths[] = {0, 1, 1, 3, 3, 3, 6, 6};
    for (size_t most = 0; most < COUNT_OF(lengths); most++)
        ck_assert_uint_eq(text_fitting_length("a\u00EB\u20AC", most), lengths[most]);
    ck_assert_uint_eq(text_fitting_length("\x80\x80\x80", 2), 0);
}
END_TEST

START_TEST(paths_split_into_folder_stem_and_extension)
{
    static const struct {
        const char *path;
        size_t folder_length, stem_length;
    } paths[] = {{"", 0, 0},         {"lap.csv", 0, 3},   {"/lap.csv.gz", 1, 7},
                 {"v1.2/lap", 5, 3}, {"a/.hidden", 2, 7}, {"a/b/", 4, 0}};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ck_assert_uint_eq(path_folder_length(paths[i].path), paths[i].folder_length);
        ck_assert_uint_eq(path_stem_length(paths[i].path), paths[i].stem_length);
    }
}
END_TEST

void text_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_are_read_as_people_spell_them);
    tcase_add_test(tests, doubtful_numbers_are_refused);
    tcase_add_test(tests, shown_text_cannot_drive_a_terminal);
    tcase_add_test(tests, text_is_cut_between_characters);
    tcase_add_test(tests, paths_split_into_folder_stem_and_extension);
}
