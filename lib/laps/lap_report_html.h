/* A lap comparison as JSON, and as an HTML page. chicane-diff(1) gives the keys. */
#ifndef LIB_LAPS_LAP_REPORT_HTML_H
#define LIB_LAPS_LAP_REPORT_HTML_H

#include "formats/io/json.h"
#include "lib/laps/lap_comparison.h"

json_t *lap_comparison_json(const lap_comparison_t *comparison);

void lap_report_write(FILE *file, const lap_comparison_t *comparison);

/* lap_report.html, which the build compiles in. */
extern const char report_page[];

#endif
