/* CK_RUN_CASE=handling runs one file's tests, and CK_VERBOSITY=verbose names each. */
#include "tests/support/suites.h"

#include "ports/pc/vector/vector.h"

#include <stdio.h>

static int skipped;

void add_vector_tests(TCase *tests, const TTest *test, int count)
{
    if (vector_kernels() != &scalar_kernels)
        tcase_add_loop_test(tests, test, 0, count);
    else
        skipped += count;
}

static void add_case(Suite *suite, const char *name, void (*add_tests)(TCase *))
{
    TCase *tests = tcase_create(name);
    /* Only to end a hang: a slow machine must not fail a test. */
    tcase_set_timeout(tests, 600);
    add_tests(tests);
    suite_add_tcase(suite, tests);
}

int main(void)
{
    Suite *suite = suite_create("chicane");
#define ADD_CASE(name) add_case(suite, #name, name##_tests);
    TEST_FILES(ADD_CASE)
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    const int passed = srunner_ntests_run(runner) - failed;
    printf("unit tests: %d passed, %d failed, %d skipped\n", passed, failed, skipped);
    srunner_free(runner);
    return failed != 0 || passed == 0;
}
