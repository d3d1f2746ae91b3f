#include "formats/io/junit.h"

#include "formats/io/user_text.h"

static void write_attribute(FILE *file, const char *name, const char *text)
{
    fprintf(file, " %s=\"", name);
    text_show_in_markup(file, text);
    fputc('"', file);
}

void junit_write(FILE *file, const char *suite, const test_case_t cases[], size_t count)
{
    size_t failures = 0;
    size_t errors = 0;
    for (size_t i = 0; i < count; i++) {
        failures += cases[i].verdict == VERDICT_DIVERGED;
        errors += cases[i].verdict != VERDICT_DIVERGED && cases[i].verdict != VERDICT_OK;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite", file);
    write_attribute(file, "name", suite);
    fprintf(file, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", count, failures, errors);
    for (const test_case_t *test = cases; test < cases + count; test++) {
        fputs("    <testcase", file);
        write_attribute(file, "classname", suite);
        write_attribute(file, "name", test->name);
        if (test->verdict == VERDICT_OK) {
            fputs("/>\n", file);
            continue;
        }
        fprintf(file, "><%s", test->verdict == VERDICT_DIVERGED ? "failure" : "error");
        write_attribute(file, "type", verdict_name(test->verdict));
        write_attribute(file, "message", test->message);
        fputs("/></testcase>\n", file);
    }
    fputs("  </testsuite>\n</testsuites>\n", file);
}
