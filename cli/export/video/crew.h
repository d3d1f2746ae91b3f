/* Threads that draw a video's frames, ahead of the encoder, which gets them in order. */
#ifndef CLI_EXPORT_VIDEO_CREW_H
#define CLI_EXPORT_VIDEO_CREW_H

#include "cli/export/export.h"

typedef struct crew crew_t;

/* The job, the ghosts and the video must outlive it. */
crew_t *crew_hire(const job_t *job, const pack_t *pack, video_t *video);

/* Asks for the frame that is so far through the clip's present tick. If `chapter` is not NULL, one
 * of that title begins with it. Meanwhile it encodes an earlier frame. */
bool crew_shoot(crew_t *crew, const clip_t *clip, ratio_t share, const char *chapter,
                fault_t *fault);

/* Encodes the rest, unless there is a fault that is not benign, and releases the crew. */
void crew_dismiss(crew_t *crew, fault_t *fault);

#endif
