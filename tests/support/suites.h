/* Each file of tests adds its own to one case. */
#ifndef TESTS_SUPPORT_SUITES_H
#define TESTS_SUPPORT_SUITES_H

#include <check.h>

/* clang-format off */
#define TEST_FILES(X) \
    X(fixed) X(handling) X(rules) X(traffic) X(drivers) X(pose) \
    X(stunt) X(progress) X(tiles) X(ultimate_track) X(stunt_scene) X(decor) \
    X(objects) X(own_art) \
    X(picture) X(mars) X(asic) X(vdp) X(megacd) X(console) X(sound) \
    X(settings_writer) X(rebinding) X(route_aids) \
    X(search) \
    X(ui) X(medals) X(records) \
    X(hot_lap) X(lap_timer) X(practice) \
    X(text) X(rewrite) X(content) X(script) X(journal) X(forgery) X(series) X(log) X(comparison) \
    X(channels) X(csv_logger) X(gps) X(motec) X(iracing) X(supertuxkart) X(log_import) \
    X(outing) X(ghost) X(field) X(playback) X(controls) X(settings) X(pads) X(yuv) X(net) X(editor) X(stunt_plan) X(saving) X(road_editor) X(api) \
    X(recorder) X(laps) X(free_camera) X(film) X(staging) X(player)
/* clang-format on */

#define TEST_FILE_DECLARATION(name) void name##_tests(TCase *tests);
TEST_FILES(TEST_FILE_DECLARATION)

/* Adds tests of the vector kernels, or counts them as skipped on a processor that has none. */
void add_vector_tests(TCase *tests, const TTest *test, int count);

#endif
