/* Stands in for the rest of this folder in a build without FFmpeg's libraries. */
#include "cli/export/export.h"

bool export_can_film(const order_t *order, fault_t *fault)
{
    (void)order;
    return FAIL(fault, "this build cannot write video: install libavcodec-dev, libavformat-dev, "
                       "libavfilter-dev and libswresample-dev, then build again");
}

void export_video(const job_t *job, replay_t *replay, fault_t *fault)
{
    (void)replay;
    export_can_film(job->order, fault);
}
