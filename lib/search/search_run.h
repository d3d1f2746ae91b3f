/* A race in which one car is driven anew. A copy of it is a snapshot to start again from. */
#ifndef LIB_SEARCH_SEARCH_RUN_H
#define LIB_SEARCH_SEARCH_RUN_H

#include "engine/drivers/ai.h"
#include "engine/race/race.h"
#include "lib/search/search_source.h"

typedef struct {
    state_t state;
    input_t inputs[MAX_CARS]; /* that led to it */
    ai_t rivals[MAX_CARS];    /* in the source's order */
} search_run_t;

/* One car's inputs from tick 0. Zero it to begin. */
typedef struct {
    input_t *inputs;
    size_t capacity;
    ticks_t ticks;
} search_drive_t;

void search_run_start(search_run_t *run, const search_source_t *source);

/* It leaves out the rivals that the race lacks, which are most of a run's bytes. */
void search_run_copy(search_run_t *copy, const search_run_t *run, const search_source_t *source);

/* The AI drives the source's rivals, and any other car keeps its recorded inputs. */
void search_run_drive_others(search_run_t *run, const search_source_t *source);

/* Inline, since a tick on a road is so cheap that a call shows beside it. */
static inline void search_run_step(search_run_t *run, const search_source_t *source, input_t input)
{
    if (source->setup.event.cars > 1)
        search_run_drive_others(run, source);
    run->inputs[source->car] = input;
    race_step(&run->state, &source->setup, run->inputs);
}

/* Makes this the drive's last input. `tick` is at most its length. */
void search_drive_put(search_drive_t *drive, ticks_t tick, input_t input);

/* Of the first `ticks` inputs. */
void search_drive_copy(search_drive_t *copy, const search_drive_t *drive, ticks_t ticks);

/* Writes the replay of a drive that reaches the source's goal. */
bool search_drive_write(const search_drive_t *drive, const search_source_t *source,
                        const char *path, unsigned output_flags, fault_t *fault);

#endif
