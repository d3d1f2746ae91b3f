/* What the frames of a clip cost a console: how fast they are drawn, and the worst of them. */
#ifndef LIB_RENDER_BUDGET_SUMMARY_H
#define LIB_RENDER_BUDGET_SUMMARY_H

#include "lib/render/machine_renderer.h"

enum { BUDGET_WORST_FRAMES = 5, BUDGET_SLOWEST_COUNTED = 16 };

typedef struct {
    ticks_t tick;
    budget_t budget;
} frame_budget_t;

/* Zero it to begin. */
typedef struct {
    int64_t frames;
    int64_t frames_lasting[BUDGET_SLOWEST_COUNTED + 1]; /* by video frames for each picture */
    frame_budget_t worst[BUDGET_WORST_FRAMES]; /* the worst first; at most one from any second */
} budget_summary_t;

/* Adds a frame that shows the renderer's last picture. */
void budget_summary_add(budget_summary_t *summary, const machine_renderer_t *model);

/* The share of frames drawn within so many video frames. Rounded down, so 1000 means all. */
int64_t budget_summary_per_mille(const budget_summary_t *summary, int32_t video_frames);

double television_frames_per_second(const television_t *television, int32_t video_frames);

#endif
