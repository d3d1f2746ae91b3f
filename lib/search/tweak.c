#include "lib/search/tweak.h"

#include "engine/math/random.h"

enum {
    LEAST_POINTS = 40,
    LEAST_CHANGE = KMH(2),
    LEAST_SWERVE = CENTIMETRES(15), /* for each second of its ramp */
    CUT_SAMPLES = 4,
};

/* From `least` to `least << doublings`, with each doubling as likely as the next. */
static int32_t random_size(uint32_t *random, int32_t least, int32_t doublings)
{
    const int32_t size = least << random_below(random, doublings);
    return size + fixed_scale(size, random_below(random, ONE));
}

static int32_t random_between(uint32_t *random, int32_t low, int32_t high)
{
    return low + fixed_scale(max32(high - low, 0), random_below(random, ONE));
}

static bool random_chance(uint32_t *random, int32_t percent)
{
    return random_below(random, 100) < percent;
}

static bool lifts_between(const guide_t *guide, int32_t first, int32_t last)
{
    for (int32_t i = first; i < last; i += 4) {
        if (guide->points[i].most_speed == guide->points[i].speed)
            return true;
    }
    return false;
}

static void change_speed(tweak_t *tweak, uint32_t *random, int32_t faster_percent)
{
    tweak->kind = TWEAK_SPEED;
    tweak->ramp = random_between(random, 1, (tweak->last - tweak->first) / 2);
    tweak->amount = random_size(random, LEAST_CHANGE, 5);
    if (!random_chance(random, faster_percent))
        tweak->amount /= -2;
}

static void change_line(tweak_t *tweak, uint32_t *random, const guide_t *guide, bool is_repair)
{
    const int32_t points = tweak->last - tweak->first;
    const guide_point_t *middle = &guide->points[tweak->first + points / 2];
    const int32_t inside = side_of(middle->input.steer + middle[-points / 8].input.steer +
                                   middle[points / 8].input.steer);
    tweak->kind = TWEAK_LINE;
    tweak->ramp = max32(random_chance(random, 30) ? points / 4 : points / 2, 1);
    /* A car can move further aside in a longer time. */
    tweak->amount = random_size(random, LEAST_SWERVE * min32(tweak->ramp, 90) / SECONDS(1) + 1, 5);
    /* Perhaps there is a car to pass. */
    if (is_repair && random_chance(random, 60))
        tweak->amount = random_size(random, METRE, 3);
    tweak->amount *= random_chance(random, 65) ? inside : -inside;
}

/* Of a few ends, takes the one that the guide goes furthest round to. */
static void cut_across(tweak_t *tweak, uint32_t *random, const guide_t *guide, int32_t last)
{
    const guide_point_t *from = &guide->points[tweak->first];
    int32_t least = INT32_MAX;
    tweak->kind = TWEAK_SHORT_CUT;
    for (int32_t i = 0; i < CUT_SAMPLES; i++) {
        const int32_t end = min32(tweak->first + random_size(random, SECONDS(1), 4), last);
        const length_t straight =
            vector_length(vector_sub(guide->points[end].stunt.at, from->stunt.at));
        if (straight / max32(end - tweak->first, 1) < least) {
            least = straight / max32(end - tweak->first, 1);
            tweak->last = end;
        }
    }
}

tweak_t tweak_at_random(uint32_t *random, const guide_t *guide, const tweak_scope_t *scope)
{
    tweak_t tweak = {.first = random_between(random, scope->first, scope->last_start)};
    tweak.last =
        random_between(random, min32(tweak.first + LEAST_POINTS, scope->last), scope->last);
    if (scope->may_reset && random_chance(random, 3))
        tweak.kind = TWEAK_RESET;
    else if (scope->may_cut && random_chance(random, 8))
        cut_across(&tweak, random, guide, scope->last_cut);
    else if (scope->is_repair && random_chance(random, 35))
        change_speed(&tweak, random, 25);
    else if (random_chance(random, lifts_between(guide, tweak.first, tweak.last) ? 55 : 5))
        change_speed(&tweak, random, 85);
    else
        change_line(&tweak, random, guide, scope->is_repair);
    return tweak;
}

void tweak_list_add(tweak_list_t *list, tweak_t tweak)
{
    if (tweak.kind != TWEAK_NONE && list->count < MAX_TWEAKS)
        list->tweaks[list->count++] = tweak;
}

static void keep_overlapping(tweak_list_t *list, int32_t first, int32_t last)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->tweaks[i].last > first && list->tweaks[i].first < last)
            list->tweaks[kept++] = list->tweaks[i];
    }
    list->count = kept;
}

void tweak_list_drop_passed(tweak_list_t *list, int32_t point)
{
    keep_overlapping(list, point, INT32_MAX);
}

void tweak_list_drop_ahead(tweak_list_t *list, int32_t point)
{
    keep_overlapping(list, 0, point);
}
