/* A duel as JSON, and as a page. chicane-diff(1) gives the keys. */
#ifndef FORMATS_ANALYSIS_REPORT_H
#define FORMATS_ANALYSIS_REPORT_H

#include "formats/analysis/duel.h"
#include "formats/io/json.h"

json_t *duel_json(const duel_t *duel);

void report_write(FILE *file, const duel_t *duel);

/* report.html, which the build compiles in. */
extern const char report_page[];

#endif
