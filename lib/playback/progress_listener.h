/* How long work tells a front end how far it has come. */
#ifndef LIB_PLAYBACK_PROGRESS_LISTENER_H
#define LIB_PLAYBACK_PROGRESS_LISTENER_H

#include <stddef.h>
#include <stdint.h>

/* The last value of `done`. */
enum { PROGRESS_ENDED = -1 };

/* Zero it for none. `total` is 0 or less if it is not known. */
typedef struct {
    void (*update)(void *context, int64_t done, int64_t total);
    void *context;
} progress_listener_t;

static inline void progress_notify(progress_listener_t listener, int64_t done, int64_t total)
{
    if (listener.update != NULL)
        listener.update(listener.context, done, total);
}

#endif
