/* Verdicts as JUnit XML, which most CI systems display. */
#ifndef FORMATS_IO_JUNIT_H
#define FORMATS_IO_JUNIT_H

#include "formats/io/fault.h"

#include <stdio.h>

typedef struct {
    const char *name;
    verdict_t verdict;
    char *message; /* unless the verdict is VERDICT_OK */
} test_case_t;

/* A divergence is a failure; a file that could not be judged in full is an error. */
void junit_write(FILE *file, const char *suite, const test_case_t cases[], size_t count);

#endif
