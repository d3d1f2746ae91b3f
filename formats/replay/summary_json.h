/* A file's verdict and a race's summary as JSON. */
#ifndef FORMATS_REPLAY_SUMMARY_JSON_H
#define FORMATS_REPLAY_SUMMARY_JSON_H

#include "formats/io/fault.h"
#include "formats/io/json.h"
#include "formats/journal/journal.h"
#include "formats/replay/summary.h"

json_t *json_tick(int64_t tick); /* null for NO_TICK */

/* An object with `file`, `status` and, if there is a fault, `message`. */
json_t *json_verdict(const char *path, const fault_t *fault);

typedef struct {
    const char *key;
    json_t *value;
} json_member_t;

void json_add_members(json_t *object, const json_member_t members[], size_t count);

/* The setup, and the result of one car. */
void json_add_race(json_t *object, const setup_t *setup, const summary_t *summary, int32_t car);

#endif
