/* A duel as JSON, and as a page. chicane-diff(1) gives the keys. */
#ifndef FORMATS_ANALYSIS_REPORT_H
#define FORMATS_ANALYSIS_REPORT_H

#include "formats/analysis/duel.h"
#include "formats/io/json.h"

json_t *duel_json(const duel_t *duel);

/* `flags` are those of output_open. */
bool report_write(const char *path, unsigned flags, const duel_t *duel, fault_t *fault);

/* report.html, which the build compiles in. */
extern const char report_page[];

#endif
