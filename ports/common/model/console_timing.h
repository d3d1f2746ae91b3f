/* Video timing and frame budgets. Both consoles take their timing from the Mega Drive. */
#ifndef PORTS_COMMON_MODEL_CONSOLE_TIMING_H
#define PORTS_COMMON_MODEL_CONSOLE_TIMING_H

#include "engine/math/units.h"

enum { CONSOLE_WIDTH = 320, CONSOLE_HEIGHT = 224 };

/* A pixel's width over its height, on the NTSC television that pictures are composed for. */
enum { PIXEL_ASPECT = ONE * 32 / 35 };

typedef struct {
    int32_t master_hertz;
    int32_t lines;                     /* in a video frame, of LINE_CLOCKS each */
    int32_t frames_per_second;         /* to the nearest whole number */
    int32_t pixel_width, pixel_height; /* in proportion */
} television_t;

enum { LINE_CLOCKS = 3420 };

#define TELEVISION_NTSC ((television_t){53693175, 262, 60, 32, 35})
#define TELEVISION_PAL ((television_t){53203424, 313, 50, 11, 10})

typedef enum { LIMIT_CPU, LIMIT_BUS, LIMIT_ASIC, LIMIT_DMA, LIMIT_COUNT } budget_limit_t;

/* What one picture costs. A machine leaves at zero what it does not have. */
typedef struct {
    int32_t cycles; /* of the processors that draw, with the race and the sound in that time */
    int32_t bus_cycles;
    int32_t framebuffer_writes; /* words or bytes, filled ones included */
    int32_t asic_cycles;
    int32_t dma_bytes;
    int32_t sprites, sprites_dropped;
    budget_limit_t limit; /* what needs the most time */
    int32_t load;         /* how much that is, in hundredths of a video frame */
    int32_t video_frames; /* for which it is shown, since the next takes as long */
} budget_t;

/* Makes a picture last long enough for `need`, of which a video frame gives `supply`. */
static inline void budget_allow(budget_t *budget, budget_limit_t limit, int32_t need,
                                int32_t supply)
{
    const int32_t load = need / supply * 100 + (need % supply * 100 + supply - 1) / supply;
    if (load > budget->load) {
        budget->limit = limit;
        budget->load = load;
        budget->video_frames = (load + 99) / 100;
    }
}

#endif
