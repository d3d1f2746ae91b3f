/* What the fuzz targets share. Each *_target.c is a libFuzzer program: see `run`. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "engine/state/state.h"
#include "formats/io/bytes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A path that reads as these bytes until the next call. */
const char *harness_file(const void *data, size_t size);

/* The same, through a link in the working folder. */
const char *harness_named_file(const char *name, const void *data, size_t size);

/* What the probe's platform_read reads. */
extern cursor_t harness_tape;

/* Aborts unless a promise holds. */
void harness_insist(bool holds, const char *promise);

/* Draws a state, sounds it and takes its telemetry. `choice` picks the view and the car. */
void harness_look(const setup_t *setup, const state_t *before, const state_t *after,
                  uint32_t choice);

/* Drives on from a state, partly by the AI and partly at random, and looks now and then. */
void harness_drive(const setup_t *setup, state_t *state, ticks_t ticks, uint32_t seed);

/* Races on a setup that has its track and its first car, with the rest chosen by the seed. */
void harness_race(setup_t *setup, uint32_t seed);

/* Loads a track, and races on it if it is accepted. */
void harness_track(const char *path, uint32_t seed);

/* Returns the path of the import of a series that opens, with or without its first row. */
const char *harness_import(const char *path, bool is_shifted);

/* Reads a file of any kind of series, writes it as a sheet, and compares it with itself. */
void harness_series(const void *data, size_t size);

#endif
