/* The writer of each format. Those that take an output need it open. */
#ifndef LIB_EXPORT_WRITERS_H
#define LIB_EXPORT_WRITERS_H

#include "formats/telemetry/row_writer.h"
#include "lib/export/job.h"

/* One tick's sound. Returns how many samples that is. */
size_t export_tick_sound(stereo_t samples[MAX_TICK_SAMPLES], const clip_t *clip,
                         const export_settings_t *settings, const ghost_set_t *ghosts);

void export_wav(const export_job_t *job, replay_t *replay, const ghost_set_t *ghosts,
                fault_t *fault);
void export_ghost(output_t *output, clip_t *clip, fault_t *fault);

/* Fails unless a ghost is of the car that is followed. */
bool export_has_car(const char *ghost_name, int32_t ghost_car, int32_t followed, fault_t *fault);

/* Of a replay or a ghost. The placement may be NULL. */
void export_scene(output_t *output, series_t *series, const clip_range_t *range,
                  const placement_t *placement, fault_t *fault);

/* Against the reference ghost, or else against its own best lap. */
void export_report(const export_job_t *job, fault_t *fault);

/* One page that plays a replay or a ghost in a browser. */
void export_player(const export_job_t *job, fault_t *fault);

/* For CSV or JSON Lines. Exports a log; but returns any other file as a series, for the caller to
 * export, and resolves the job's range for it. Otherwise NULL. */
series_t *export_log_rows(const export_job_t *job, clip_range_t *range, fault_t *fault);

/* For CSV or JSON Lines. */
row_format_t export_row_format(const export_settings_t *settings);
void export_telemetry(output_t *output, clip_t *clip, const export_settings_t *settings,
                      fault_t *fault);
void export_series_rows(output_t *output, series_t *series, const export_settings_t *settings,
                        fault_t *fault);

#endif
