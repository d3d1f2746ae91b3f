/* A logger's text, read to its end and spelt out for a test to compare. */
#ifndef TESTS_SUPPORT_TEXT_LOGS_H
#define TESTS_SUPPORT_TEXT_LOGS_H

#include "formats/loggers/channel_log.h"
#include "tests/support/fixture.h"

typedef struct {
    char channels[1024]; /* "speed[km/h] lap[]" */
    char roles[1024];    /* "speed=speed lap=lap" */
    char rows[1 << 16];  /* "0:90,1 0.5:-,1", with - for no sample */
    char marks[1024];    /* "line@1.5 split@2" */
    size_t row_count, garbled_count, first_garbled_line;
    origin_t origin;
    lap_marks_t laps; /* but for its marks */
    fault_t fault, warning;
} transcript_t;

/* It lasts until the next call. `choices` may be NULL. Asserts that a second pass gives the same.
 */
const transcript_t *transcribe_bytes(const char *bytes, size_t size, const log_choices_t *choices);
const transcript_t *transcribe(const char *text);

/* A file of any kind, on its second pass. */
const transcript_t *transcribe_file(const char *path, const log_choices_t *choices);

/* As transcribe, and asserts that the file is whole. */
const transcript_t *transcribe_whole(const char *text);

void assert_log_refused(const char *text, verdict_t verdict, const char *message);

/* Cuts a log at each byte past `header_bytes`, and asserts that it is then whole or incomplete,
 * with the same rows as before but for its last. */
void assert_log_survives_cuts(const char *text, size_t header_bytes);

#endif
