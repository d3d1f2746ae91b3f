/* The writer of each format. Those that take an output need it open. */
#ifndef LIB_EXPORT_WRITERS_H
#define LIB_EXPORT_WRITERS_H

#include "lib/export/job.h"

/* One tick's sound. Returns how many samples that is. */
size_t export_tick_sound(stereo_t samples[MAX_TICK_SAMPLES], const clip_t *clip,
                         const export_settings_t *settings);

void export_wav(output_t *output, clip_t *clip, const export_settings_t *settings, fault_t *fault);
void export_ghost(output_t *output, clip_t *clip, fault_t *fault);

/* Of a replay or a ghost. */
void export_scene(output_t *output, series_t *series, const clip_range_t *range, fault_t *fault);

/* Against the reference ghost, or else against its own best lap. */
void export_report(const export_job_t *job, fault_t *fault);

void export_telemetry(output_t *output, clip_t *clip, const export_settings_t *settings,
                      fault_t *fault);
void export_series_rows(output_t *output, series_t *series, const export_settings_t *settings,
                        fault_t *fault);

#endif
