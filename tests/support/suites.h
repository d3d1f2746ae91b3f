/* Each file of tests adds its own to one case. */
#ifndef TESTS_SUPPORT_SUITES_H
#define TESTS_SUPPORT_SUITES_H

#include <check.h>

/* clang-format off */
#define TEST_FILES(X) \
    X(fixed) X(handling) X(rules) X(traffic) X(drivers) X(pose) \
    X(stunt) X(progress) X(tiles) X(stunt_scene) \
    X(picture) X(mars) X(asic) X(vdp) X(megacd) X(console) X(sound) \
    X(text) X(content) X(script) X(journal) X(forgery) X(series) X(log) X(comparison) \
    X(ghost) X(playback) X(controls) X(settings) X(pads) X(yuv) X(net) X(editor) X(api) \
    X(recorder)
/* clang-format on */

#define TEST_FILE_DECLARATION(name) void name##_tests(TCase *tests);
TEST_FILES(TEST_FILE_DECLARATION)

/* Adds tests of the vector kernels, or counts them as skipped on a processor that has none. */
void add_vector_tests(TCase *tests, const TTest *test, int count);

#endif
