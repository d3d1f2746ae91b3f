/* Finds the courses that a set's laps share, and measures each lap along its own. */
#include "formats/io/memory.h"
#include "lib/outing/alignment.h"
#include "lib/outing/corner_finder.h"
#include "lib/outing/outing_set.h"
#include "lib/outing/race_outing.h"

enum { USUAL_SECTORS = 3 };

/* Another file's splits stand if they are within this share of a lap of the course's. */
#define SPLIT_TOLERANCE 0.02

typedef struct {
    lap_t **laps;
    size_t count, capacity;
} lap_list_t;

static course_t *course_of_stage(outing_set_t *set, int32_t stage)
{
    for (size_t i = 0; i < set->course_count; i++) {
        if (set->courses[i]->stage == stage)
            return set->courses[i];
    }
    set->courses =
        memory_grow(set->courses, &set->course_capacity, set->course_count + 1, sizeof(course_t *));
    course_t *course = set->courses[set->course_count++] = memory_zeroed(1, sizeof *course);
    course->stage = stage;
    return course;
}

/* Whole laps go before parts, then those with positions, then the quicker or the longer. */
static bool is_better_reference(const lap_t *lap, const lap_t *other)
{
    if (lap->kind != other->kind)
        return lap->kind == LAP_WHOLE;
    if (outing_has_positions(lap->outing) != outing_has_positions(other->outing))
        return outing_has_positions(lap->outing);
    return lap->kind == LAP_WHOLE ? lap->time_ms < other->time_ms
                                  : lap_travelled_m(lap) > lap_travelled_m(other);
}

static void consider_lap(outing_set_t *set, lap_t *lap)
{
    course_t *course = course_of_stage(set, lap->stage);
    if (lap->kind == LAP_WHOLE && (course->best == NULL || lap->time_ms < course->best->time_ms))
        course->best = lap;
    if (course->reference == NULL || is_better_reference(lap, course->reference))
        course->reference = lap;
}

static size_t own_split_count(const lap_t *lap)
{
    size_t count = 0;
    while (lap->splits_ms[count] != NO_TIME)
        count++;
    return count;
}

static double distance_at_split_m(const lap_t *lap, size_t split)
{
    double early_s = lap->start_s;
    double late_s = lap->end_s;
    while (late_s - early_s > 1e-4) {
        const double middle_s = (early_s + late_s) / 2;
        *(lap_stopwatch(lap, middle_s) < lap->splits_ms[split] ? &early_s : &late_s) = middle_s;
    }
    return lap_distance_at(lap, late_s);
}

/* The quickest whole lap that has splits of its own, or NULL. */
static const lap_t *lap_with_splits(const lap_list_t *list)
{
    const lap_t *found = NULL;
    for (size_t i = 0; i < list->count; i++) {
        const lap_t *lap = list->laps[i];
        if (lap->kind == LAP_WHOLE && own_split_count(lap) != 0 &&
            (found == NULL || lap->time_ms < found->time_ms))
            found = lap;
    }
    return found;
}

static void place_sectors(course_t *course, const lap_list_t *list, bool is_ours)
{
    const channel_log_t *log = course->reference->outing->log;
    const lap_t *timed = is_ours ? NULL : lap_with_splits(list);
    const size_t share_count = !is_ours && log != NULL ? log->laps.split_share_count : 0;
    size_t count = is_ours ? SECTORS_PER_LAP : USUAL_SECTORS;
    if (timed != NULL || share_count != 0)
        count = (timed != NULL ? own_split_count(timed) : share_count) + 1;
    for (size_t i = 0; i + 1 < count; i++) {
        const double share =
            i < share_count ? log->laps.split_shares[i] : (double)(i + 1) / (double)count;
        course->sector_ends_m[i] =
            timed != NULL ? distance_at_split_m(timed, i) : share * course->length_m;
    }
    course->sector_ends_m[count - 1] = course->length_m;
    course->sector_count = count;
}

static void time_sectors(lap_t *lap)
{
    const course_t *course = lap->course;
    const size_t last = course->sector_count - 1;
    const size_t own_count = own_split_count(lap);
    bool are_own = own_count == last || (own_count < last && lap->kind != LAP_WHOLE);
    for (size_t i = 0; i < own_count && are_own && lap->outing->traces[TRACE_PENALTY] == NULL; i++)
        are_own = fabs(distance_at_split_m(lap, i) - course->sector_ends_m[i]) <
                  SPLIT_TOLERANCE * course->length_m;
    are_own = lap->outing->ghost != NULL || (are_own && own_count != 0);
    for (size_t i = 0; i < MAX_SECTORS && !are_own; i++)
        lap->splits_ms[i] = i < last && course->sector_ends_m[i] <= lap->reached_m
                                ? lap_time_at(lap, course->sector_ends_m[i])
                                : NO_TIME;
    lap->splits_ms[last] = lap->kind == LAP_WHOLE ? lap->time_ms : NO_TIME;
}

/* The telemetry of our roads carries on from lap to lap, so a lap is turned and moved to where it
 * best fits the reference. */
static void lay_on_reference(const lap_t *lap)
{
    enum { POINTS = 64 };
    const lap_t *reference = lap->course->reference;
    const double reach_m = fmin(lap->reached_m, reference->reached_m);
    planar_t places[2][POINTS];
    planar_t middles[2] = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < POINTS; i++) {
        for (size_t side = 0; side < 2; side++) {
            const lap_t *of = side == 0 ? lap : reference;
            places[side][i] = outing_place_at(
                of->outing, lap_arrival_s(of, reach_m * (double)(i + 1) / (POINTS + 1)));
            middles[side] = planar_mix(middles[side], places[side][i], 1.0 / (double)(i + 1));
        }
    }
    if (planar_distance(places[0][0], places[1][0]) < lap->course->length_m / 20)
        return;
    planar_t turn = {0, 0};
    for (size_t i = 0; i < POINTS; i++) {
        const planar_t from = planar_sub(places[0][i], middles[0]);
        const planar_t to = planar_sub(places[1][i], middles[1]);
        turn = (planar_t){turn.x + planar_dot(from, to), turn.z + planar_cross(from, to)};
    }
    turn = planar_direction((planar_t){0, 0}, turn);
    float *const *traces = lap->outing->traces;
    const double rise_m =
        outing_value_at(reference->outing, TRACE_Y, lap_arrival_s(reference, reach_m / 2)) -
        outing_value_at(lap->outing, TRACE_Y, lap_arrival_s(lap, reach_m / 2));
    for (size_t i = lap->first_sample; i < lap->first_sample + lap->sample_count; i++) {
        const planar_t from = planar_sub(outing_place(lap->outing, i), middles[0]);
        traces[TRACE_X][i] = (float)(middles[1].x + from.x * turn.x - from.z * turn.z);
        traces[TRACE_Y][i] += (float)rise_m;
        traces[TRACE_Z][i] = (float)(middles[1].z + from.x * turn.z + from.z * turn.x);
    }
}

/* Those that can be measured. Out laps join the course too. */
static lap_list_t gather_laps(const outing_set_t *set, const course_t *course)
{
    lap_list_t list = {0};
    for (size_t i = 0; i < set->count; i++) {
        for (size_t j = 0; j < set->outings[i]->lap_count; j++) {
            lap_t *lap = &set->outings[i]->laps[j];
            if (lap->stage == course->stage)
                lap->course = course;
            if (lap->stage != course->stage || lap->kind == LAP_OUT)
                continue;
            list.laps = memory_grow(list.laps, &list.capacity, list.count + 1, sizeof(lap_t *));
            list.laps[list.count++] = lap;
        }
    }
    return list;
}

static void measure_course(const outing_set_t *set, course_t *course)
{
    const lap_list_t list = gather_laps(set, course);
    const ghost_t *ghost = NULL;
    for (size_t i = list.count; i-- > 0;) {
        const outing_t *outing = list.laps[i]->outing;
        ghost = outing->ghost != NULL ? outing->ghost : ghost;
        if (*outing->origin.track != '\0')
            snprintf(course->name, sizeof course->name, "%s", outing->origin.track);
    }
    if (ghost != NULL)
        race_course_fill(course, &ghost->setup);
    aligner_t aligner = aligner_make(course);
    for (size_t i = 0; i < list.count; i++)
        aligner_measure(&aligner, list.laps[i]);
    aligner_free(&aligner);
    if (ghost == NULL)
        corners_find(course);
    place_sectors(course, &list, ghost != NULL);
    for (size_t i = 0; i < list.count; i++) {
        const outing_t *outing = list.laps[i]->outing;
        time_sectors(list.laps[i]);
        if (outing->lap_distances_m != NULL &&
            outings_share_places(outing, course->reference->outing))
            lay_on_reference(list.laps[i]);
    }
    memory_free(list.laps);
}

void outing_set_measure(outing_set_t *set)
{
    bool has_line = false;
    for (size_t i = 0; i < set->count; i++)
        has_line |= set->outings[i]->lap_origin != LAPS_NOT_FOUND;
    for (size_t i = 0; i < set->count; i++) {
        const outing_t *outing = set->outings[i];
        for (size_t j = 0; j < outing->lap_count; j++) {
            lap_t *lap = &outing->laps[j];
            /* Drives that never reach a line can be compared only with each other. */
            if (outing->lap_origin == LAPS_NOT_FOUND && has_line)
                lap->kind = LAP_OUT;
            if (lap->kind != LAP_OUT)
                consider_lap(set, lap);
        }
    }
    for (size_t i = 0; i < set->course_count; i++)
        measure_course(set, set->courses[i]);
}
