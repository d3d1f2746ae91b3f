#include "lib/outing/lap_vetting.h"

#include "formats/io/doubles.h"
#include "lib/outing/numbers.h"
#include "lib/outing/trace_cleaning.h"

#define LEAST_LENGTH_SHARE 0.8
#define LEAST_JUMP_M 100.0
#define STANDING_MPS 1.0
#define LEAST_STOP_S 3.0

/* As when a game puts the car back in its garage. */
static bool has_jump(const lap_t *lap)
{
    const outing_t *outing = lap->outing;
    for (size_t i = lap->first_sample + 1;
         outing_has_positions(outing) && i < lap->first_sample + lap->sample_count; i++) {
        const double step_s = outing->times_s[i] - outing->times_s[i - 1];
        if (planar_distance(outing_place(outing, i - 1), outing_place(outing, i)) >
            fmax(LEAST_JUMP_M, FASTEST_MPS * step_s))
            return true;
    }
    return false;
}

static bool has_stop(const lap_t *lap)
{
    const outing_t *outing = lap->outing;
    const float *speeds = outing->traces[TRACE_SPEED];
    double moving_s = lap->start_s;
    for (size_t i = lap->first_sample; speeds != NULL && i < lap->first_sample + lap->sample_count;
         i++) {
        if (speeds[i] > STANDING_MPS)
            moving_s = outing->times_s[i];
        if (outing->times_s[i] - moving_s > LEAST_STOP_S)
            return true;
    }
    return false;
}

static bool is_whole_on_stage(const lap_t *lap, int32_t stage)
{
    return lap->kind == LAP_WHOLE && lap->stage == stage;
}

static void cut_off_short_laps(outing_t *outing, int32_t stage)
{
    number_list_t lengths = {0};
    for (size_t i = 0; i < outing->lap_count; i++) {
        if (is_whole_on_stage(&outing->laps[i], stage))
            number_list_add(&lengths, lap_travelled_m(&outing->laps[i]));
    }
    const double least_m = number_list_quantile(&lengths, 0.5) * LEAST_LENGTH_SHARE;
    for (size_t i = 0; i < outing->lap_count; i++) {
        lap_t *lap = &outing->laps[i];
        if (is_whole_on_stage(lap, stage) && (lap_travelled_m(lap) < least_m || has_jump(lap)))
            lap->kind = LAP_CUT_OFF;
    }
    number_list_free(&lengths);
}

static void mark_pit_laps(outing_t *outing, int32_t stage)
{
    number_list_t times = {0};
    for (size_t i = 0; i < outing->lap_count; i++) {
        if (is_whole_on_stage(&outing->laps[i], stage))
            number_list_add(&times, outing->laps[i].time_ms);
    }
    const double best_ms = number_list_quantile(&times, 0);
    const double median_ms = number_list_quantile(&times, 0.5);
    for (size_t i = 0; i < times.count; i++)
        times.values[i] = fabs(times.values[i] - median_ms);
    /* Well outside the driver's own spread, which fewer than four laps do not show. */
    const double spread_ms = times.count >= 4 ? number_list_quantile(&times, 0.5) : median_ms;
    const double slowest_ms =
        clamp_double(median_ms + 6 * spread_ms, 1.2 * median_ms, 1.5 * median_ms);
    for (size_t i = 0; i < outing->lap_count; i++) {
        lap_t *lap = &outing->laps[i];
        const bool is_from_grid = outing->is_race && i == 0;
        if (is_whole_on_stage(lap, stage))
            lap->is_pit = !is_from_grid &&
                          (lap->time_ms > slowest_ms ||
                           (lap->time_ms > 1.05 * best_ms && (lap->is_pit || has_stop(lap))));
    }
    number_list_free(&times);
}

void laps_vet(outing_t *outing)
{
    int32_t last_stage = 0;
    for (size_t i = 0; i < outing->lap_count; i++)
        last_stage = max32(last_stage, outing->laps[i].stage);
    for (int32_t stage = 0; stage <= last_stage; stage++) {
        /* A game counts only laps that were driven. */
        if (outing->log != NULL && !outing->is_race)
            cut_off_short_laps(outing, stage);
        mark_pit_laps(outing, stage);
    }
    for (size_t i = 0; i < outing->lap_count; i++)
        outing->laps[i].is_pit &= outing->laps[i].kind == LAP_WHOLE;
}
