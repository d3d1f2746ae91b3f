/* What has to be done in Word RAM for a picture. The drawing code lists it in Program RAM, so that
 * it waits neither for the ASIC nor for its turn with Word RAM. */
#ifndef PORTS_MEGACD_MODEL_DISPLAY_LIST_H
#define PORTS_MEGACD_MODEL_DISPLAY_LIST_H

#include "ports/megacd/model/art.h"

enum {
    MOST_COMMANDS = 208,
    TRACE_NOWHERE = 2 * MAP_SIDE * TRACE_START_ONE, /* a trace down here meets nothing */
};

typedef enum { COMMAND_GROUND, COMMAND_BITMAP, COMMAND_FADE, COMMAND_COPY } mcd_command_kind_t;

/* The traces across part of a bitmap. Positions have a trace's own unit in their high word. */
typedef struct {
    uint32_t u, v, u_down, v_down;
    uint16_t u_across, v_across;
    uint16_t lines;  /* the job's others are cleared */
    int16_t detour;  /* for a trace that would start on the diagonal; 0 if none would */
    uint16_t *blank; /* a column of tiles to clear first, or NULL */
} bitmap_traces_t;

typedef struct {
    uint16_t kind;
    asic_job_t job; /* of the first two kinds, which get room for their traces when they run */
    union {
        const uint16_t *traces;
        bitmap_traces_t bitmap;
        struct {
            uint16_t *words;
            const void *source; /* what to copy, or a pair of fade tables */
            uint16_t count;
        } tiles;
    };
} mcd_command_t;

typedef struct {
    uint16_t *word_ram;
    mcd_command_t *next, *volatile end; /* those that are still to run */
    bool has_traces;                    /* the next one's are in place */
    uint16_t slot; /* for traces: two take turns, since the ASIC is reading one */
    mcd_command_t commands[MOST_COMMANDS];
} display_list_t;

static inline void display_list_clear(display_list_t *list)
{
    list->next = list->end = list->commands;
}

/* Runs commands until there are none, and returns true; or until one has to wait for the ASIC. */
bool display_list_run(display_list_t *list);

/* Adds the commands that have been written from `list->end` up to `end`. The machine supplies this,
 * and runs them when it can. */
void display_list_submit(display_list_t *list, mcd_command_t *end);

#endif
