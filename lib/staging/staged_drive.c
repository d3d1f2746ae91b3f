#include "lib/staging/staged_drive.h"

#include "formats/io/doubles.h"

#include <math.h>

static const double countdown_s = (double)GREEN_LIGHT_TICK / TICKS_PER_SECOND;
static const double finish_s = (FINISH_TICKS + 1.0) / TICKS_PER_SECOND;

bool laps_share_road(const lap_t *a, const lap_t *b)
{
    /* There is room for a grid before the line. Positions may jump at the line itself. */
    static const double near_m = 150;
    static const double after_s = 0.1;
    const planar_t apart = planar_sub(outing_place_at(a->outing, a->start_s + after_s),
                                      outing_place_at(b->outing, b->start_s + after_s));
    return a->course == b->course && planar_dot(apart, apart) < near_m * near_m;
}

staged_drive_t staged_drive_of_laps(const lap_t *first, size_t count)
{
    const outing_t *outing = first->outing;
    return (staged_drive_t){outing,
                            first,
                            count,
                            .finishes = true,
                            .zero_s = first->start_s - countdown_s,
                            .start_s = first->start_s,
                            .from_s = first->start_s,
                            .to_s = first[count - 1].end_s + finish_s,
                            .shows_total = count > 1};
}

staged_drive_t staged_drive_of_outing(const outing_t *outing)
{
    staged_drive_t drive = {outing, .laps_before = 1, .from_s = outing->times_s[0],
                            .to_s = outing->times_s[outing->sample_count - 1], .shows_total = true};
    size_t first = 0;
    while (first < outing->lap_count && outing->laps[first].kind == LAP_OUT)
        first++;
    if (outing->lap_origin == LAPS_NOT_FOUND || first == outing->lap_count)
        return drive;
    drive.laps = outing->laps + first;
    drive.lap_count = outing->lap_count - first;
    if (!outing->is_race)
        return drive;
    drive.start_s = clamp_double(drive.laps->start_s, 0, countdown_s);
    drive.shows_total = fabs(drive.start_s - drive.laps->start_s) < 0.0005;
    while (outing->has_finished && drive.lap_count > 1 &&
           drive.laps[drive.lap_count - 1].kind != LAP_WHOLE)
        drive.lap_count--;
    drive.finishes = outing->has_finished;
    if (drive.finishes)
        drive.to_s = fmax(drive.to_s, drive.laps[drive.lap_count - 1].end_s + finish_s);
    return drive;
}

void staged_drive_start_with(staged_drive_t *race, const staged_drive_t *other)
{
    race->zero_s = race->laps->start_s - other->laps->start_s;
    race->start_s = race->zero_s + other->start_s;
    race->shows_total = other->shows_total;
    race->from_s = fmax(race->from_s, race->zero_s);
}

ticks_t staged_drive_last_tick(const staged_drive_t *drive)
{
    /* A log's times may be rounded to the millisecond. */
    return (ticks_t)clamp_double((drive->to_s + 0.0005 - drive->zero_s) * TICKS_PER_SECOND, 1,
                                 MAX_TICKS);
}

log_facts_t staged_drive_facts(const staged_drive_t *drive)
{
    float *const *traces = drive->outing->traces;
    return (log_facts_t){drive->lap_count > 0 ? drive->laps->number - drive->laps_before : 0,
                         .has_laps = drive->lap_count > 0, .has_total = drive->shows_total,
                         .has_revs = traces[TRACE_RPM] != NULL,
                         .has_inputs = {traces[TRACE_STEER] != NULL, traces[TRACE_THROTTLE] != NULL,
                                        traces[TRACE_BRAKE] != NULL}};
}

static double penalty_s(const staged_drive_t *drive, double time_s)
{
    const outing_t *outing = drive->outing;
    if (outing->traces[TRACE_PENALTY] == NULL)
        return 0;
    return clamp_double(outing_value_at(outing, TRACE_PENALTY, time_s) -
                            outing_value_at(outing, TRACE_PENALTY, drive->start_s),
                        0, MAX_TICKS / 2000.0);
}

/* The engine's clock starts at the green light. What a drive has run before that counts as its
 * penalty, so that its own clock is right. */
static millis_t penalty_at(const staged_drive_t *drive, ticks_t tick)
{
    const double time_s = drive->zero_s + (double)tick / TICKS_PER_SECOND;
    const double head_start_s = fmax(fmin(time_s, drive->zero_s + countdown_s) - drive->start_s, 0);
    return (millis_t)lround((head_start_s + penalty_s(drive, time_s)) * 1000);
}

static millis_t clock_at(const staged_drive_t *drive, double time_s)
{
    return (millis_t)lround(fmax(time_s - drive->start_s + penalty_s(drive, time_s), 0) * 1000);
}

static void begin_lap(timing_t *timing, millis_t time, ticks_t tick)
{
    timing->line_time = time;
    timing->line_tick = tick;
    timing->sector = 1;
    timing->split = 0;
}

/* A lap takes exactly its own time, unless the log has a gap before the next. */
static void end_lap(const staged_drive_t *drive, timing_t *timing, const lap_t *lap, ticks_t tick)
{
    timing->last_lap = lap->kind == LAP_WHOLE ? lap->time_ms : 0;
    if (timing->last_lap != 0 && (timing->best_lap == 0 || timing->last_lap < timing->best_lap))
        timing->best_lap = timing->last_lap;
    timing->laps++;
    begin_lap(timing, timing->line_time + lap->time_ms, tick);
    if (lap + 1 == drive->laps + drive->lap_count && drive->finishes) {
        timing->status = STATUS_FINISHED;
        timing->done_tick = tick;
    } else if (lap + 1 == drive->laps + drive->lap_count || lap[1].start_s > lap->end_s + 0.1) {
        timing->sector = 0;
    }
}

/* A race's splits are at each quarter of the lap. */
static void pass_splits(timing_t *timing, const lap_t *lap, millis_t now, ticks_t tick)
{
    while (lap->distances_m != NULL && timing->sector < SECTORS_PER_LAP) {
        const double distance_m = lap->course->length_m * timing->sector / SECTORS_PER_LAP;
        const millis_t split = lap_time_at(lap, distance_m);
        if (distance_m > lap->reached_m || now < timing->line_time + split)
            return;
        timing->sector++;
        timing->split = split;
        timing->split_tick = tick;
    }
}

const lap_t *staged_drive_keep_time(const staged_drive_t *drive, timing_t *timing, ticks_t tick)
{
    const size_t index = (size_t)max32(timing->laps - drive->laps_before, 0);
    if (timing->status == STATUS_FINISHED)
        return NULL;
    timing->penalty = max32(timing->penalty, penalty_at(drive, tick));
    if (index >= drive->lap_count)
        return NULL;
    const millis_t now = timing_own_clock(timing, (moment_t){.tick = tick});
    const lap_t *lap = &drive->laps[index];
    if (timing->sector == 0) {
        if (drive->zero_s + (double)tick / TICKS_PER_SECOND < lap->start_s - 1e-6)
            return NULL;
        timing->laps = max32(timing->laps, drive->laps_before);
        begin_lap(timing, clamp32(clock_at(drive, lap->start_s), timing->line_time, now), tick);
    }
    const bool is_last = index + 1 == drive->lap_count;
    if (now >= timing->line_time + lap->time_ms && (lap->kind == LAP_WHOLE || !is_last)) {
        end_lap(drive, timing, lap, tick);
        return timing->status == STATUS_RACING && timing->sector != 0 ? lap + 1 : NULL;
    }
    pass_splits(timing, lap, now, tick);
    return lap;
}
