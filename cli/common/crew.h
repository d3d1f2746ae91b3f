/* Threads that draw a clip's frames, ahead of whatever takes them, which gets them in order. */
#ifndef CLI_COMMON_CREW_H
#define CLI_COMMON_CREW_H

#include "cli/common/clip.h"
#include "cli/common/easel.h"

enum { MAX_TAKES = 20 };

/* A frame on its way. No two that are on their way have the same slot. */
typedef struct {
    size_t slot; /* less than MAX_TAKES */
    ticks_t tick;
    bool is_new; /* or else it is just like the one before */
} take_t;

typedef struct {
    const framing_t *framing;
    const pack_t *pack;
    size_t threads;
    void *context;
    void (*develop)(void *context, const take_t *take,
                    const picture_t *picture);                          /* on any thread */
    bool (*deliver)(void *context, const take_t *take, fault_t *fault); /* in order */
} brief_t;

typedef struct crew crew_t;

/* What the brief points to must outlive it. */
crew_t *crew_hire(const brief_t *brief);

/* Asks for the frame that is so far through the clip's present tick, and may first deliver an
 * earlier one. Returns its take, or NULL if delivery fails. */
const take_t *crew_shoot(crew_t *crew, const clip_t *clip, ratio_t share, fault_t *fault);

/* Delivers the rest, unless there is a fault that is not benign, and releases the crew. */
void crew_dismiss(crew_t *crew, fault_t *fault);

#endif
