/* Whether a submitted replay may be ranked. */
#ifndef CLI_REPLAY_SCRUTINY_H
#define CLI_REPLAY_SCRUTINY_H

#include "formats/io/text.h"
#include "formats/replay/audit.h"

enum { MAX_STOCK = 16 };

/* What replays are held against. */
typedef struct {
    const setup_t *required;   /* the organiser's, or NULL */
    track_t tracks[MAX_STOCK]; /* the built-in ones */
    entrant_t cars[MAX_STOCK];
    size_t track_count, car_count;
} scrutineer_t;

void scrutineer_open(scrutineer_t *scrutineer, const setup_t *required);
void scrutineer_close(scrutineer_t *scrutineer);

typedef struct {
    const char *reason; /* a word for scripts; NULL if there is no objection */
    char why[1200];
} objection_t;

/* For one player of a replay that has been verified to its end. */
objection_t scrutineer_judge(const scrutineer_t *scrutineer, const replay_t *replay,
                             const audit_t *audit, int32_t car);

#endif
