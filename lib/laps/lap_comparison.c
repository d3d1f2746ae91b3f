#include "lib/laps/lap_comparison.h"

#include "formats/io/memory.h"

#include <inttypes.h>
#include <math.h>

static bool is_measured(const lap_t *lap)
{
    return lap->course != NULL && lap->distances_m != NULL;
}

static bool is_comparable(const lap_t *lap)
{
    return lap->kind == LAP_WHOLE && is_measured(lap);
}

/* In whole metres and short of its end, where the car may have stood for any time. */
static double share_driven(const lap_t *lap)
{
    return lap->kind == LAP_WHOLE ? 1 : (ceil(lap->reached_m) - 1) / lap->course->length_m;
}

/* Returns whether both laps are whole. */
static bool add_pair(lap_comparison_t *comparison, const lap_t *a, const lap_t *b)
{
    if (!is_measured(a) || !is_measured(b))
        return false;
    lap_pair_t pair = {.laps = {a, b}, .is_whole = a->kind == LAP_WHOLE && b->kind == LAP_WHOLE};
    const double share = fmin(share_driven(a), share_driven(b));
    if (!(share > 0))
        return false;
    for (size_t side = 0; side < 2; side++) {
        pair.driven_m[side] = share * pair.laps[side]->course->length_m;
        pair.times_ms[side] = lap_time_at(pair.laps[side], pair.driven_m[side]);
        if ((int64_t)comparison->times_ms[side] + pair.times_ms[side] > INT32_MAX ||
            pair.times_ms[side] < 0)
            return false;
    }
    for (size_t side = 0; side < 2; side++) {
        comparison->outings[side] = pair.laps[side]->outing;
        comparison->times_ms[side] += pair.times_ms[side];
    }
    comparison->pairs = memory_grow(comparison->pairs, &comparison->pair_capacity,
                                    comparison->pair_count + 1, sizeof pair);
    comparison->pairs[comparison->pair_count++] = pair;
    return pair.is_whole;
}

static bool compare_laps(lap_comparison_t *comparison, const lap_t *a, const lap_t *b,
                         fault_t *fault)
{
    comparison->is_whole = a->course == b->course && add_pair(comparison, a, b);
    return comparison->is_whole ||
           FAIL(fault, "lap %" PRId32 " of %s and lap %" PRId32 " of %s are of different stages",
                a->number, a->outing->file, b->number, b->outing->file);
}

/* The index of the first lap that has distances and at least this number; or the lap count. */
static size_t first_lap_from(const outing_t *outing, int32_t number)
{
    size_t i = 0;
    while (i < outing->lap_count &&
           (!is_measured(&outing->laps[i]) || outing->laps[i].number < number))
        i++;
    return i;
}

static bool has_whole_lap_at(const outing_t *outing, size_t index)
{
    return index < outing->lap_count && is_comparable(&outing->laps[index]);
}

/* Like laps are paired, except for ghosts of different laps of one course. */
static void find_first_laps(size_t first[2], const outing_t *const outings[2])
{
    for (size_t side = 0; side < 2; side++)
        first[side] = first_lap_from(outings[side], INT32_MIN);
    if (first[0] == outings[0]->lap_count || first[1] == outings[1]->lap_count)
        return;
    const lap_t *a = &outings[0]->laps[first[0]];
    const lap_t *b = &outings[1]->laps[first[1]];
    const int32_t later = max32(a->number, b->number);
    const size_t alike[2] = {first_lap_from(outings[0], later), first_lap_from(outings[1], later)};
    if (a->course != b->course ||
        (has_whole_lap_at(outings[0], alike[0]) && has_whole_lap_at(outings[1], alike[1]))) {
        first[0] = alike[0];
        first[1] = alike[1];
    }
}

static bool is_all_of(const lap_comparison_t *comparison, const outing_t *outing)
{
    size_t whole_laps = 0;
    for (size_t i = 0; i < outing->lap_count; i++)
        whole_laps += outing->laps[i].kind == LAP_WHOLE;
    return whole_laps == comparison->pair_count &&
           (outing->has_finished || whole_laps == outing->lap_count);
}

static bool compare_races(lap_comparison_t *comparison, const outing_t *const outings[2],
                          fault_t *fault)
{
    size_t next[2];
    find_first_laps(next, outings);
    while (next[0] < outings[0]->lap_count && next[1] < outings[1]->lap_count &&
           add_pair(comparison, &outings[0]->laps[next[0]], &outings[1]->laps[next[1]])) {
        next[0]++;
        next[1]++;
    }
    comparison->is_of_races = true;
    comparison->is_whole = is_all_of(comparison, outings[0]) && is_all_of(comparison, outings[1]);
    return comparison->pair_count > 0 ||
           FAIL(fault, "%s and %s have no stretch of road in common from a line on",
                outings[0]->file, outings[1]->file);
}

/* The quickest whole lap but one, on a course or on any; or NULL. */
static const lap_t *best_lap_but(const outing_t *outing, const course_t *course,
                                 const lap_t *except)
{
    const lap_t *best = NULL;
    for (size_t i = 0; i < outing->lap_count; i++) {
        const lap_t *lap = &outing->laps[i];
        if (lap != except && is_comparable(lap) && (course == NULL || lap->course == course) &&
            (best == NULL || lap->time_ms < best->time_ms))
            best = lap;
    }
    return best;
}

static bool is_number(int32_t choice)
{
    return choice != NO_LAP_CHOSEN && choice != BEST_LAP;
}

/* Where a lap is not numbered, the best on the course is preferred to the best of all. */
static const lap_t *choose_lap(const outing_t *outing, int32_t choice, const course_t *course,
                               fault_t *fault)
{
    const lap_t *lap = is_number(choice) ? NULL : best_lap_but(outing, course, NULL);
    return lap != NULL ? lap
                       : outing_find_lap(outing, is_number(choice) ? choice : BEST_LAP, fault);
}

/* A ghost is of a race even if it lacks the start. */
static bool is_of_race(const outing_t *outing)
{
    return outing->is_race || outing->ghost != NULL;
}

bool lap_comparison_of_two(lap_comparison_t *comparison, const outing_t *const outings[2],
                           const int32_t numbers[2], fault_t *fault)
{
    if (numbers[0] == NO_LAP_CHOSEN && numbers[1] == NO_LAP_CHOSEN && is_of_race(outings[0]) &&
        is_of_race(outings[1]))
        return compare_races(comparison, outings, fault);
    const size_t first = is_number(numbers[1]) && !is_number(numbers[0]);
    const lap_t *laps[2];
    laps[first] = choose_lap(outings[first], numbers[first], NULL, fault);
    if (laps[first] == NULL)
        return false;
    laps[!first] = choose_lap(outings[!first], numbers[!first], laps[first]->course, fault);
    return laps[!first] != NULL && compare_laps(comparison, laps[0], laps[1], fault);
}

bool lap_comparison_of_one(lap_comparison_t *comparison, const outing_t *outing,
                           const int32_t numbers[2], fault_t *fault)
{
    if (numbers[0] != NO_LAP_CHOSEN && numbers[1] != NO_LAP_CHOSEN)
        return lap_comparison_of_two(comparison, (const outing_t *[]){outing, outing}, numbers,
                                     fault);
    const size_t first = numbers[1] != NO_LAP_CHOSEN;
    const lap_t *laps[2];
    laps[first] = choose_lap(outing, numbers[first], NULL, fault);
    if (laps[first] == NULL)
        return false;
    laps[!first] = best_lap_but(outing, laps[first]->course, laps[first]);
    if (laps[!first] == NULL)
        return FAIL(fault,
                    "%s: has no two completed laps of one stage to compare; name a second file",
                    outing->file);
    return compare_laps(comparison, laps[0], laps[1], fault);
}

/* Keeps the two quickest laps of a course, or the quickest of any. An outing with no lap there is
 * passed over, unless one was asked for by number. */
static bool find_quickest(const lap_t *quickest[2], const outing_set_t *set,
                          const int32_t numbers[], const course_t *course, fault_t *fault)
{
    quickest[0] = quickest[1] = NULL;
    for (size_t i = 0; i < set->count; i++) {
        const lap_t *lap = is_number(numbers[i])
                               ? outing_find_lap(set->outings[i], numbers[i], fault)
                               : best_lap_but(set->outings[i], course, NULL);
        if (lap == NULL && is_number(numbers[i]))
            return false;
        if (lap == NULL || (course != NULL && lap->course != course))
            continue;
        if (quickest[0] == NULL || lap->time_ms < quickest[0]->time_ms) {
            quickest[1] = quickest[0];
            quickest[0] = lap;
        } else if (quickest[1] == NULL || lap->time_ms < quickest[1]->time_ms) {
            quickest[1] = lap;
        }
    }
    return true;
}

bool lap_comparison_of_many(lap_comparison_t *comparison, const outing_set_t *set,
                            const int32_t numbers[], fault_t *fault)
{
    const lap_t *laps[2];
    if (!find_quickest(laps, set, numbers, NULL, fault))
        return false;
    const lap_t *quickest = laps[0];
    if (quickest == NULL)
        return FAIL(fault, "none of the %zu files has a completed lap", set->count);
    if (!find_quickest(laps, set, numbers, quickest->course, fault))
        return false;
    if (laps[1] == NULL)
        laps[1] = best_lap_but(quickest->outing, quickest->course, quickest);
    if (laps[1] == NULL)
        return FAIL(fault, "the files have no second completed lap to compare with that of %s",
                    quickest->outing->file);
    return compare_laps(comparison, quickest, laps[1], fault);
}

void lap_comparison_free(lap_comparison_t *comparison)
{
    memory_free(comparison->pairs);
}

bool lap_pair_split(const lap_pair_t *pair, size_t sector, millis_t times_ms[2])
{
    for (size_t side = 0; side < 2; side++) {
        if (sector >= pair->laps[side]->course->sector_count)
            return false;
        times_ms[side] = lap_sector_time(pair->laps[side], sector);
    }
    return times_ms[0] != NO_TIME && times_ms[1] != NO_TIME;
}

size_t lap_pair_section_count(const lap_pair_t *pair)
{
    const course_t *course = pair->laps[1]->course;
    size_t count = lap_pair_shares_course(pair) ? course_section_count(course) : 1;
    while (count > 1 && course->corners[count - 1].entry_m >= pair->driven_m[1])
        count--;
    return count;
}

pair_section_t lap_pair_section(const lap_pair_t *pair, size_t index)
{
    pair_section_t both = {0};
    if (lap_pair_shares_course(pair))
        both.section = course_section(pair->laps[1]->course, index);
    const bool is_last = index + 1 == lap_pair_section_count(pair);
    for (size_t side = 0; side < 2; side++) {
        if (is_last)
            both.section.to_m = pair->driven_m[side];
        both.times_ms[side] = lap_section_time(pair->laps[side], both.section);
        both.cornering[side] = lap_cornering(pair->laps[side], both.section);
    }
    return both;
}
