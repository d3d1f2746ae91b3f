#include "lib/dashboard/dashboard_clip.h"

#include "formats/io/memory.h"
#include "formats/media/video.h"
#include "lib/records/records.h"

#include <math.h>

static bool add_ghost(outing_set_t *set, const dashboard_request_t *request, fault_t *fault)
{
    const outing_t *own = set->outings[0];
    const char *alias = records_alias(request->ghost);
    char *best = alias != NULL && own->ghost != NULL
                     ? records_find_alias(alias, own->ghost->setup_hash, &own->ghost->setup).path
                     : NULL;
    if (alias != NULL && best == NULL)
        return FAIL(fault,
                    "%s: there is no personal best of this race; without --ghost, the delta is to "
                    "its own best lap",
                    own->file);
    const bool ok =
        outing_set_add(set, best != NULL ? best : request->ghost, &request->laps, fault);
    memory_free(best);
    return ok && (outing_best_lap(set->outings[1], NULL) != NULL ||
                  FAIL(fault, "%s: has no completed lap to compare with", set->outings[1]->file));
}

/* Of a bound that was given in seconds, or else in ticks. */
static double seconds_of(double seconds, int64_t ticks, bool is_before_end, double last_s)
{
    seconds = isnan(seconds) ? (double)ticks / TICKS_PER_SECOND : seconds;
    return is_before_end ? last_s - seconds : seconds;
}

static bool has_ticks(const clip_range_t *range)
{
    return (range->has_from && isnan(range->from_s) && range->from != 0) ||
           (range->has_to && isnan(range->to_s));
}

static bool choose_frames(dashboard_clip_t *clip, const clip_range_t *range, fault_t *fault)
{
    const outing_t *outing = clip->set.outings[0];
    const double first_s = outing->times_s[0];
    const double last_s = outing->times_s[outing->sample_count - 1];
    const lap_t *lap = range->lap != 0 ? outing_find_lap(outing, range->lap, fault) : NULL;
    if (range->lap != 0 && lap == NULL)
        return false;
    if (outing->ghost == NULL && has_ticks(range))
        return FAIL(fault, "%s: has no ticks; give --from and --to in its seconds", outing->file);
    double to_s = lap != NULL ? lap->end_s : last_s;
    clip->from_s = lap != NULL ? lap->start_s : first_s;
    if (range->has_from)
        clip->from_s = seconds_of(range->from_s, range->from, range->is_from_before_end, last_s);
    if (range->is_from_before_end)
        clip->from_s = fmax(clip->from_s, first_s);
    if (range->has_to)
        to_s = fmin(seconds_of(range->to_s, range->to, range->is_to_before_end, last_s), last_s);
    if (to_s <= fmax(clip->from_s, first_s))
        return FAIL(fault,
                    "%s: its times are from %.3f s to %.3f s, and that range is not among them",
                    outing->file, clip->first_time_s + first_s, clip->first_time_s + last_s);
    if (to_s - clip->from_s > MAX_VIDEO_HOURS * 3600)
        return FAIL(
            fault,
            "%s: is longer than the limit of %d hours; choose a part with --lap, --from or --to",
            outing->file, MAX_VIDEO_HOURS);
    /* The end is exclusive, whichever way its decimals round. */
    clip->frame_count =
        (int64_t)fmax(1, ceil((to_s - clip->from_s) * clip->frames / clip->seconds - 1e-4));
    return true;
}

bool dashboard_clip_open(dashboard_clip_t *clip, const dashboard_request_t *request, fault_t *fault)
{
    const video_options_t *video = &request->video;
    *clip = (dashboard_clip_t){.frames = video->frames, .seconds = video->seconds};
    outing_set_t *set = &clip->set;
    const lap_settings_t settings = lap_settings_for_car(&request->laps, request->range.car);
    if (!outing_set_add(set, request->path, &settings, fault) ||
        (request->ghost != NULL && !add_ghost(set, request, fault)))
        return false;
    outing_set_measure(set);
    const channel_log_t *log = set->outings[0]->log;
    clip_range_t range = request->range;
    clip->first_time_s = log != NULL ? log->first_time_s : 0;
    clip_range_count_from_first_row(&range, clip->first_time_s);
    if (!choose_frames(clip, &range, fault))
        return false;
    clip->dashboard = dashboard_create(set->outings[0], set->outings[set->count - 1], video->width,
                                       video->height, request->uses_mph);
    return true;
}

void dashboard_clip_close(dashboard_clip_t *clip)
{
    dashboard_free(clip->dashboard);
    outing_set_free(&clip->set);
}

bool dashboard_clip_write_pngs(dashboard_clip_t *clip, const png_pattern_t *pattern, unsigned flags,
                               progress_listener_t progress, fault_t *fault)
{
    const int64_t count = pattern->number != NULL ? clip->frame_count : 1;
    bool ok = true;
    for (int64_t frame = 0; ok && frame < count; frame++) {
        char *path = png_pattern_path(pattern, frame);
        progress_notify(progress, frame, count);
        ok = png_file_write_with_alpha(path, flags, dashboard_clip_draw(clip, frame), fault);
        memory_free(path);
    }
    progress_notify(progress, PROGRESS_ENDED, 0);
    return ok;
}
