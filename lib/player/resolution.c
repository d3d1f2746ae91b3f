#include "lib/player/resolution.h"

#include "engine/math/fixed.h"
#include "ports/pc/model/pc.h"

#include <math.h>

enum {
    MOST_PIXELS = 2560 * 1440,
    FEWEST_PIXELS = 320 * 180,
    COLD_FRAMES = 3, /* a new size fills its caches first, which says nothing of its cost */
    SLOW_FRAMES_TO_LOWER = 4,
    QUICK_FRAMES_TO_RAISE = 120,
};

static const double pixels_per_step = 0.75;

/* A frame has 16.7 ms, and the browser needs some. A quick one is not slow even a step higher. */
static const double slow_ms = 12.5;
static const double quick_ms = 8;

picture_t resolution_size(int32_t step, int32_t width, int32_t height)
{
    const double pixels = fmax((double)width * height, 1);
    const double wanted = fmin(pixels, MOST_PIXELS) * pow(pixels_per_step, step);
    const double scale = fmin(sqrt(wanted / pixels), (double)PC_MAX_SIDE / fmax(width, height));
    return (picture_t){NULL, clamp32((int32_t)lround(width * scale), PC_MIN_SIDE, PC_MAX_SIDE),
                       clamp32((int32_t)lround(height * scale), PC_MIN_SIDE, PC_MAX_SIDE)};
}

static bool can_lower(int32_t step, int32_t width, int32_t height)
{
    const picture_t size = resolution_size(step + 1, width, height);
    return size.width * size.height >= FEWEST_PIXELS;
}

void resolution_note_frame(resolution_t *resolution, double cost_ms, int32_t width, int32_t height)
{
    if (resolution->frames < COLD_FRAMES) {
        resolution->frames++;
        return;
    }
    resolution->slow_frames = max32(resolution->slow_frames + (cost_ms > slow_ms ? 1 : -1), 0);
    resolution->quick_frames = max32(resolution->quick_frames + (cost_ms < quick_ms ? 1 : -10), 0);
    int32_t step = resolution->step;
    if (resolution->slow_frames >= SLOW_FRAMES_TO_LOWER) {
        /* Far too slow a machine goes down several steps at once. */
        for (; cost_ms > slow_ms && step < resolution->step + 3 && can_lower(step, width, height);
             step++)
            cost_ms *= pixels_per_step;
        *resolution = (resolution_t){.step = step};
    } else if (resolution->quick_frames >= QUICK_FRAMES_TO_RAISE) {
        *resolution = (resolution_t){.step = max32(step - 1, 0)};
    }
}
