/* The game counts in frames, so its lengths vary a little with the car's speed. These are for one
 * position a frame, which is the scale of LayOut's preview. */
#include "formats/cannonball/height_pattern.h"

enum {
    COUNTS_PER_POSITION = 120,
    COUNTS_PER_STEP = 255,
    LOOK_AHEAD_ENTRIES = 6, /* are in view at once; a pattern ends when its last comes into view */
    LEAD_IN_STEP = 4,       /* of the changes before a held slope */
    SLOPE_ONE = 4096, /* a guess: the game's hills bend the picture, and have no true height */
};

static void add_positions(height_profile_t *profile, int32_t length, double from, double to)
{
    for (int32_t i = 0; i < length && profile->length < CANNONBALL_POSITIONS; i++)
        profile->slopes[profile->length++] = (from + (to - from) * (i + 0.5) / length) / SLOPE_ONE;
}

static void add_entry(height_profile_t *profile, int32_t step, double from, double to)
{
    add_positions(profile, (COUNTS_PER_STEP * step + COUNTS_PER_POSITION - 1) / COUNTS_PER_POSITION,
                  from, to);
}

static void add_hold(height_profile_t *profile, const height_pattern_t *pattern, double slope)
{
    const int32_t rate =
        pattern->step < COUNTS_PER_POSITION ? COUNTS_PER_POSITION / pattern->step : 1;
    add_positions(profile, (pattern->delay > 0 ? pattern->delay / rate : 0) + 1, slope, slope);
}

static bool add_slope_changes(height_profile_t *profile, const height_pattern_t *pattern)
{
    const int32_t *entries = pattern->entries;
    int32_t slope = 0;
    for (size_t i = 0; i + LOOK_AHEAD_ENTRIES < pattern->count; i++) {
        /* The game keeps an entry's multiplier for one zero after it. Other zeros have none. */
        const int32_t change = entries[i] == 0 && i > 0 ? entries[i - 1] : entries[i];
        const int32_t multiplier = change > 0   ? pattern->up_multiplier
                                   : change < 0 ? pattern->down_multiplier
                                                : 1;
        if (multiplier == 0)
            return false;
        add_entry(profile, pattern->step * multiplier, slope, slope + entries[i]);
        slope += entries[i];
    }
    return true;
}

/* The first entry is the slope that it takes on. The second is held, and then levels out. */
static void add_held_slope(height_profile_t *profile, const height_pattern_t *pattern)
{
    for (size_t i = 0; i < pattern->count; i++) {
        const int32_t slope = pattern->type == HEIGHT_HELD_SLOPE ? pattern->entries[i] : 0;
        if (i == 1)
            add_hold(profile, pattern, slope);
        add_entry(profile, pattern->step, i == 0 ? 0 : slope, i == 0 ? slope : 0);
    }
}

/* Six changes of slope, during which the seventh entry's slope comes into view. That is held, and
 * the thirteenth is the one that levels out. */
static void add_changes_then_held_slope(height_profile_t *profile, const height_pattern_t *pattern)
{
    const int32_t *entries = pattern->entries;
    double slope = 0;
    for (size_t i = 0; i < LOOK_AHEAD_ENTRIES && i + LOOK_AHEAD_ENTRIES < pattern->count; i++) {
        const double change = entries[i] + (double)entries[LOOK_AHEAD_ENTRIES] / LOOK_AHEAD_ENTRIES;
        add_entry(profile, LEAD_IN_STEP, slope, slope + change);
        slope += change;
    }
    for (size_t i = 2 * (size_t)LOOK_AHEAD_ENTRIES; i < pattern->count; i++) {
        if (i == 2 * (size_t)LOOK_AHEAD_ENTRIES)
            add_hold(profile, pattern, slope);
        add_entry(profile, pattern->step, slope - entries[LOOK_AHEAD_ENTRIES] + entries[i], 0);
    }
}

bool height_profile_make(height_profile_t *profile, const height_pattern_t *pattern)
{
    profile->length = 0;
    if (pattern->step == 0)
        return false;
    if (pattern->type == HEIGHT_SLOPE_CHANGES)
        return add_slope_changes(profile, pattern);
    if (pattern->type == HEIGHT_CHANGES_THEN_HELD_SLOPE)
        add_changes_then_held_slope(profile, pattern);
    else if (pattern->type == HEIGHT_NEW_HORIZON)
        add_entry(profile, pattern->step, 0, 0);
    else
        add_held_slope(profile, pattern);
    return true;
}
