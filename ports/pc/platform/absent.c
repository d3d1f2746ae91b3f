/* Stands in for window.c and speaker.c in a build without SDL2. */
#include "ports/pc/platform/speaker.h"
#include "ports/pc/platform/window.h"

static const char absence[] = "this build has no SDL2; install libsdl2-dev, then build again";

const char *window_open(window_t **opened)
{
    *opened = NULL;
    return absence;
}

void window_close(window_t *window)
{
    (void)window;
}

window_requests_t window_poll(window_t *window)
{
    (void)window;
    return (window_requests_t){.quit = true};
}

keys_t window_take_keys(window_t *window)
{
    (void)window;
    return (keys_t){0};
}

picture_t window_canvas(window_t *window)
{
    (void)window;
    return (picture_t){0};
}

const char *window_show(window_t *window, const picture_t *picture)
{
    (void)window;
    (void)picture;
    return absence;
}

const char *speaker_open(speaker_t *speaker, fidelity_t fidelity)
{
    *speaker = (speaker_t){.fidelity = fidelity};
    return absence;
}

void speaker_close(speaker_t *speaker)
{
    (void)speaker;
}

void speaker_play(speaker_t *speaker, const hearing_t *hearing)
{
    (void)speaker;
    (void)hearing;
}

void speaker_hush(speaker_t *speaker)
{
    (void)speaker;
}
