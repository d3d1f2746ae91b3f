/* `render --budget`: a row for each frame, and a summary. */
#ifndef CLI_RENDER_LEDGER_H
#define CLI_RENDER_LEDGER_H

#include "cli/common/booth.h"

enum { WORST_PICTURES = 5, SLOWEST_TALLIED = 16 };

typedef struct {
    ticks_t tick;
    budget_t budget;
} entry_t;

/* Start it at zero. */
typedef struct {
    int64_t frames;
    int64_t frames_lasting[SLOWEST_TALLIED + 1]; /* by how many video frames their picture takes */
    entry_t worst[WORST_PICTURES];               /* the worst first, and one from any second */
} ledger_t;

/* Prints the row of the frame at a tick, which shows the booth's picture. */
void ledger_add(ledger_t *ledger, const booth_t *booth, ticks_t tick);

void ledger_summarise(const ledger_t *ledger, const booth_t *booth);

#endif
