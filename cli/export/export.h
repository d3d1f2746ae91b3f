#ifndef CLI_EXPORT_EXPORT_H
#define CLI_EXPORT_EXPORT_H

#include "cli/common/clip.h"
#include "cli/common/easel.h"
#include "formats/media/video.h"
#include "formats/series/series.h"
#include "formats/telemetry/sheet.h"

/* Each writes to an open output, and leaves a fault if it fails or the input is cut short. */
void export_video(output_t *output, clip_t *clip, easel_t *easel, const video_options_t *options,
                  int32_t tune, fault_t *fault);
void export_wav(output_t *output, clip_t *clip, machine_t machine, int32_t tune, fault_t *fault);
void export_ghost(output_t *output, clip_t *clip, fault_t *fault);

/* Of a replay or a ghost. */
void export_scene(output_t *output, series_t *series, const range_t *range, fault_t *fault);

/* Against the ghost that --ghost names, or else against its own best lap. */
void export_report(const arguments_t *arguments, const range_t *range, fault_t *fault);

/* `only_followed` leaves out the other cars. */
void export_sheet(output_t *output, clip_t *clip, sheet_style_t style, bool all_fields,
                  bool only_followed, fault_t *fault);

void export_series_sheet(output_t *output, series_t *series, const range_t *range,
                         sheet_style_t style, bool only_followed, fault_t *fault);

#endif
