#include "lib/render/budget_summary.h"

#include "engine/math/fixed.h"

static void update_worst(budget_summary_t *summary, frame_budget_t entry)
{
    size_t at = 0;
    while (at + 1 < BUDGET_WORST_FRAMES &&
           (summary->worst[at].budget.load == 0 ||
            summary->worst[at].tick / TICKS_PER_SECOND != entry.tick / TICKS_PER_SECOND))
        at++;
    if (entry.budget.load <= summary->worst[at].budget.load)
        return;
    for (; at > 0 && summary->worst[at - 1].budget.load < entry.budget.load; at--)
        summary->worst[at] = summary->worst[at - 1];
    summary->worst[at] = entry;
}

void budget_summary_add(budget_summary_t *summary, const machine_renderer_t *model)
{
    summary->frames++;
    summary->frames_lasting[min32(model->budget.video_frames, BUDGET_SLOWEST_COUNTED)]++;
    update_worst(summary, (frame_budget_t){model->tick, model->budget});
}

int64_t budget_summary_per_mille(const budget_summary_t *summary, int32_t video_frames)
{
    int64_t frames = 0;
    for (int32_t lasting = 1; lasting <= video_frames; lasting++)
        frames += summary->frames_lasting[lasting];
    return frames * 1000 / (summary->frames > 0 ? summary->frames : 1);
}

double television_frames_per_second(const television_t *television, int32_t video_frames)
{
    return television->master_hertz / ((double)LINE_CLOCKS * television->lines * video_frames);
}
