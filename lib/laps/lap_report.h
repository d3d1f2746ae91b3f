/* An analysis as one HTML page, which needs nothing else. */
#ifndef LIB_LAPS_LAP_REPORT_H
#define LIB_LAPS_LAP_REPORT_H

#include "lib/laps/lap_analysis.h"

#include <stdio.h>

/* It reads each log's rows once more. */
void lap_report_write(FILE *file, const lap_analysis_t *analysis);

/* The files in page/, which the build joins and compiles in. */
extern const char report_page[];

#endif
