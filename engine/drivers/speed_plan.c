#include "engine/drivers/speed_plan.h"

#include "engine/stunt/wheels.h"

/* Speeds are tried in even steps of their square, which is what a push over a distance changes. */
enum {
    LEVELS = 320,
    LEVEL_SQUARE = 24, /* m2/s2 */
    SPEED_PER_MPS = METRE / TICKS_PER_SECOND,
    ACCEL_PER_MPS2 = MPS2(1),
    ACCEL_PER_LEVEL = LEVEL_SQUARE * ACCEL_PER_MPS2 / (2 * POST_METRES),
    /* Costs are in tenths of a millisecond. */
    SECOND = 10000,
    CRASH_COST = 400 * SECOND,
    MOST_COST = 1 << 30,
    COST_PER_EXCESS = 40, /* of an accel_t more than the tyres should give */
    SAFE_LANDING = 22 * SPEED_PER_MPS,
    MOST_DRIFT = CENTIMETRES(200),
    MOST_ROLL = PERCENT(15), /* of the road, under a flight */
    SETTLING_POSTS = 3,
    DOUBT_PERCENT = 9, /* in the square of a take-off speed */
};

typedef struct {
    const post_t *posts;
    const temper_t *temper;
    int32_t levels;
    speed_t speeds[LEVELS];
    accel_t pulls[LEVELS];
    int32_t costs[OUTLOOK_POSTS][LEVELS]; /* from there to the last post */
} table_t;

/* Where a level at one post leads. */
typedef struct {
    int32_t post, level, cost;
} move_t;

accel_t speed_plan_pull(const entrant_t *entrant, speed_t speed)
{
    int32_t gear = 0;
    while (gear + 1 < entrant->chassis.gear_count &&
           speed > fixed_mul(entrant->gears[gear].top_speed, PERCENT(96)))
        gear++;
    return fixed_mul(entrant->gears[gear].pull, PERCENT(85));
}

static int32_t level_of(const table_t *table, speed_t speed)
{
    return min32(scale_by(speed, speed, (int64_t)SPEED_PER_MPS * SPEED_PER_MPS * LEVEL_SQUARE),
                 table->levels - 1);
}

static int32_t time_over(length_t length, speed_t speed)
{
    return scale_by(length, SECOND, (int64_t)max32(speed, SPEED_PER_MPS) * TICKS_PER_SECOND);
}

static accel_t to_follow(int32_t level, ratio_t curvature)
{
    return scale_by(level * LEVEL_SQUARE * ACCEL_PER_MPS2, clamp32(curvature, -ONE, ONE), ONE);
}

static accel_t load_at(const table_t *table, const post_t *post, int32_t level)
{
    return to_follow(level, post->dip) + fixed_scale(GRAVITY, post->up.y) +
           wheels_downforce(table->speeds[level]);
}

static bool takes_off(const table_t *table, int32_t index, int32_t level)
{
    const post_t *post = &table->posts[index];
    return post->is_gap || post[1].is_gap ||
           (post->up.y > ONE * 3 / 4 && load_at(table, post, level) < 0);
}

static move_t land(const table_t *table, int32_t index, vector_t velocity)
{
    const post_t *post = &table->posts[index];
    const int32_t level = level_of(table, max32(vector_dot(velocity, post->along), 0));
    const speed_t impact =
        -min32(vector_dot(velocity, post->up),
               vector_dot(velocity, table->posts[min32(index + 2, OUTLOOK_POSTS - 1)].up));
    /* After a real drop it cannot brake or turn at once. */
    const int32_t settled =
        min32(index + (impact > SAFE_LANDING / 4) * SETTLING_POSTS, OUTLOOK_POSTS - 1);
    const int32_t coasting =
        table->costs[settled][level] +
        time_over((settled - index) * POST_METRES * METRE, table->speeds[level]);
    return (move_t){index, level,
                    max32(table->costs[index][level], coasting) +
                        max32(impact - SAFE_LANDING, 0) * 8};
}

static move_t fly(const table_t *table, int32_t from, int32_t level)
{
    const post_t *start = &table->posts[from];
    const int32_t behind = max32(from - 2, 0);
    const vector_t launch =
        vector_unit(vector_sub(table->posts[behind + 1].at, table->posts[behind].at));
    const vector_t ahead = vector_unit((vector_t){launch.x, 0, launch.z});
    const vector_t velocity = vector_scale(launch, table->speeds[level]);
    const speed_t across = max32(vector_dot(velocity, ahead), SPEED_PER_MPS);
    ratio_t roll = start->right.y;
    for (int32_t index = from + 1; index < OUTLOOK_POSTS; index++) {
        const post_t *post = &table->posts[index];
        /* A gap has to be flown, however the road beyond it is banked. */
        if (post[-1].is_gap)
            roll = post->right.y;
        const vector_t gap = vector_sub(post->at, start->at);
        const length_t distance = clamp32(vector_dot(gap, ahead), 0, 1000 * METRE);
        const speed_t lost =
            min32(scale_by(GRAVITY, distance, (int64_t)across * ACCELS_PER_SPEED), 4 * MAX_SPEED);
        const int64_t height = (int64_t)(velocity.y - lost / 2) * distance / across - gap.y;
        if (abs32(vector_dot(gap, vector_cross(ahead, VECTOR_UP))) > MOST_DRIFT ||
            post->up.y < ONE * 3 / 4 || height > post->headroom ||
            abs32(post->right.y - roll) > MOST_ROLL)
            return (move_t){index, level, CRASH_COST + level * (SECOND / 4)};
        if (post->is_gap || height > 0)
            continue;
        if (post[-1].is_gap)
            return (move_t){index, level, CRASH_COST + (LEVELS - level) * (SECOND / 2)};
        move_t move = land(table, index, (vector_t){velocity.x, velocity.y - lost, velocity.z});
        move.cost += time_over(distance, across);
        return move;
    }
    return (move_t){OUTLOOK_POSTS - 1, level,
                    time_over((OUTLOOK_POSTS - from) * POST_METRES * METRE, across)};
}

static int32_t levels_gained(accel_t push)
{
    return (push + (LEVELS * ACCEL_PER_LEVEL) + ACCEL_PER_LEVEL / 4) / ACCEL_PER_LEVEL - LEVELS;
}

static move_t drive(const table_t *table, int32_t index, int32_t level)
{
    const post_t *post = &table->posts[index];
    const chassis_t *chassis = &table->temper->entrant->chassis;
    const accel_t load = load_at(table, post, level);
    const accel_t hold = fixed_scale(fixed_scale(clamp32(load, GRAVITY / 8, 2 * GRAVITY),
                                                 wheels_friction(chassis, post->paving) / 2) *
                                         2,
                                     table->temper->daring);
    const accel_t aside = abs32(to_follow(level, post->bend) + fixed_scale(GRAVITY, post->right.y));
    const accel_t excess =
        max32(aside - hold, 0) + (post->up.y < ONE * 3 / 4 ? max32(GRAVITY * 3 / 4 - load, 0) : 0);
    /* A sharp dip takes speed away. */
    const ratio_t kink = clamp32(post->dip * POST_METRES - ONE / 8, 0, ONE);
    const accel_t drift =
        -fixed_scale(GRAVITY, post->along.y) - wheels_drag(table->speeds[level]) -
        fixed_scale(level * ACCEL_PER_LEVEL, min32(2 * fixed_mul(kink, kink), ONE));
    const int32_t most = clamp32(level + levels_gained(drift + min32(table->pulls[level], hold)), 1,
                                 table->levels - 1);
    const int32_t least = clamp32(
        level + 1 +
            levels_gained(drift - min32(fixed_mul(chassis->brakes, table->temper->daring), hold)),
        1, most);
    move_t move = {index + 1, most, 0};
    for (int32_t next = most; next >= least; next--)
        move.level =
            table->costs[index + 1][next] < table->costs[index + 1][move.level] ? next : move.level;
    move.cost = table->costs[index + 1][move.level] +
                time_over(POST_METRES * METRE, table->speeds[level]) + excess * COST_PER_EXCESS;
    return move;
}

static move_t best_move(const table_t *table, int32_t index, int32_t level)
{
    return takes_off(table, index, level) ? fly(table, index, level) : drive(table, index, level);
}

/* A flight must also end well if it begins a little slower or faster than was meant. */
static void fill_row(table_t *table, int32_t index)
{
    int32_t exact[LEVELS];
    for (int32_t level = 0; level < table->levels; level++)
        exact[level] = table->posts[index].is_gap
                           ? CRASH_COST
                           : min32(best_move(table, index, level).cost, MOST_COST);
    for (int32_t level = 0; level < table->levels; level++) {
        const int32_t doubt = takes_off(table, index, level) ? 1 + level * DOUBT_PERCENT / 100 : 0;
        table->costs[index][level] =
            max32(exact[level], max32(exact[max32(level - doubt, 0)],
                                      exact[min32(level + doubt, table->levels - 1)]));
    }
}

void speed_plan_make(speed_t speeds[OUTLOOK_POSTS], const outlook_t *outlook,
                     const temper_t *temper, int32_t first, speed_t speed)
{
    table_t table;
    table.posts = outlook->posts;
    table.temper = temper;
    table.levels = LEVELS;
    table.levels = max32(level_of(&table, temper->top_speed), 1) + 1;
    for (int32_t level = 0; level < table.levels; level++) {
        table.speeds[level] =
            (speed_t)fixed_root((uint64_t)level * LEVEL_SQUARE * SPEED_PER_MPS * SPEED_PER_MPS);
        table.pulls[level] = speed_plan_pull(temper->entrant, table.speeds[level]);
        table.costs[OUTLOOK_POSTS - 1][level] = 0;
    }
    for (int32_t index = OUTLOOK_POSTS - 2; index > first; index--)
        fill_row(&table, index);
    speeds[first] = speed;
    for (move_t move = {first, level_of(&table, speed), 0}; move.post < OUTLOOK_POSTS - 1;) {
        const move_t next = best_move(&table, move.post, move.level);
        for (int32_t index = move.post + 1; index <= next.post; index++)
            speeds[index] = table.speeds[index < next.post ? move.level : next.level];
        move = next;
    }
}
