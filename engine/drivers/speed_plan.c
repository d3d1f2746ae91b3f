/* How fast to pass each point of a racing line. It tries every speed at every point, from the last
 * back to the first, with the car as a point that grips, flies and lands; so one search finds both
 * the most that a bend or a crest allows, and the least that a loop or a jump needs. */
#include "engine/drivers/stunt_ai.h"
#include "engine/stunt/wheels.h"

/* Speeds are tried in even steps of their square, which is what a push over a distance changes. */
enum {
    LEVELS = 320,
    LEVEL_SQUARE = 24, /* m2/s2 */
    SPEED_PER_MPS = METRE / TICKS_PER_SECOND,
    ACCEL_PER_MPS2 = MPS2(1),
    ACCEL_PER_LEVEL = LEVEL_SQUARE * ACCEL_PER_MPS2 / (2 * LINE_POINT_METRES),
    /* Costs are in tenths of a millisecond. */
    SECOND = 10000,
    CRASH_COST = 400 * SECOND,
    MOST_COST = 1 << 30,
    COST_PER_EXCESS = 40, /* of an accel_t more than the tyres should give */
    SAFE_LANDING = 22 * SPEED_PER_MPS,
    MOST_DRIFT = CENTIMETRES(200),
    MOST_ROLL = PERCENT(15), /* of the road, under a flight */
    SETTLING_POINTS = 3,
    LAST_POINT = RACING_LINE_POINTS - 1,
    MARGIN_PERCENT = 9, /* in the square of a take-off speed */
};

typedef struct {
    const line_point_t *points;
    const driving_limits_t *limits;
    int32_t levels;
    speed_t speeds[LEVELS];
    accel_t pulls[LEVELS];
    int32_t costs[RACING_LINE_POINTS][LEVELS]; /* from there to the last point */
} cost_table_t;

/* Where a level at one point leads. */
typedef struct {
    int32_t point, level, cost;
} move_t;

accel_t speed_plan_pull(const entrant_t *entrant, speed_t speed)
{
    int32_t gear = 0;
    while (gear + 1 < entrant->chassis.gear_count &&
           speed > fixed_mul(entrant->gears[gear].top_speed, PERCENT(96)))
        gear++;
    return fixed_mul(entrant->gears[gear].pull, PERCENT(85));
}

static int32_t level_of(const cost_table_t *table, speed_t speed)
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

static accel_t load_at(const cost_table_t *table, const line_point_t *point, int32_t level)
{
    return to_follow(level, point->dip) + fixed_scale(GRAVITY, point->up.y) +
           wheels_downforce(table->speeds[level]);
}

static bool takes_off(const cost_table_t *table, int32_t index, int32_t level)
{
    const line_point_t *point = &table->points[index];
    return point->is_gap || point[1].is_gap ||
           (point->up.y > ONE * 3 / 4 && load_at(table, point, level) < 0);
}

static move_t land(const cost_table_t *table, int32_t index, vector_t velocity)
{
    const line_point_t *point = &table->points[index];
    const int32_t level = level_of(table, max32(vector_dot(velocity, point->along), 0));
    const speed_t impact =
        -min32(vector_dot(velocity, point->up),
               vector_dot(velocity, table->points[min32(index + 2, LAST_POINT)].up));
    /* After a real drop it cannot brake or turn at once. */
    const int32_t settled =
        min32(index + (impact > SAFE_LANDING / 4) * SETTLING_POINTS, LAST_POINT);
    const int32_t coasting = table->costs[settled][level] +
                             time_over((settled - index) * POINT_SPACING, table->speeds[level]);
    return (move_t){index, level,
                    max32(table->costs[index][level], coasting) +
                        max32(impact - SAFE_LANDING, 0) * 8};
}

static move_t fly(const cost_table_t *table, int32_t from, int32_t level)
{
    const line_point_t *start = &table->points[from];
    const int32_t behind = max32(from - 2, 0);
    const vector_t launch =
        vector_unit(vector_sub(table->points[behind + 1].at, table->points[behind].at));
    const vector_t ahead = vector_unit(vector_level(launch));
    const vector_t velocity = vector_scale(launch, table->speeds[level]);
    const speed_t across = max32(vector_dot(velocity, ahead), SPEED_PER_MPS);
    ratio_t roll = start->right.y;
    for (int32_t index = from + 1; index < RACING_LINE_POINTS; index++) {
        const line_point_t *point = &table->points[index];
        /* A gap has to be flown, however the road beyond it is banked. */
        if (point[-1].is_gap)
            roll = point->right.y;
        const vector_t gap = vector_sub(point->at, start->at);
        const length_t distance = clamp32(vector_dot(gap, ahead), 0, 1000 * METRE);
        const speed_t lost =
            min32(scale_by(GRAVITY, distance, (int64_t)across * ACCELS_PER_SPEED), 4 * MAX_SPEED);
        const int64_t height = (int64_t)(velocity.y - lost / 2) * distance / across - gap.y;
        if (abs32(vector_dot(gap, vector_cross(ahead, VECTOR_UP))) > MOST_DRIFT ||
            point->up.y < ONE * 3 / 4 || height > point->headroom ||
            abs32(point->right.y - roll) > MOST_ROLL)
            return (move_t){index, level, CRASH_COST + level * (SECOND / 4)};
        if (point->is_gap || height > 0)
            continue;
        if (point[-1].is_gap)
            return (move_t){index, level, CRASH_COST + (LEVELS - level) * (SECOND / 2)};
        move_t move = land(table, index, (vector_t){velocity.x, velocity.y - lost, velocity.z});
        move.cost += time_over(distance, across);
        return move;
    }
    return (move_t){LAST_POINT, level,
                    time_over((RACING_LINE_POINTS - from) * POINT_SPACING, across)};
}

static int32_t levels_gained(accel_t push)
{
    return (push + (LEVELS * ACCEL_PER_LEVEL) + ACCEL_PER_LEVEL / 4) / ACCEL_PER_LEVEL - LEVELS;
}

static move_t drive(const cost_table_t *table, int32_t index, int32_t level)
{
    const line_point_t *point = &table->points[index];
    const chassis_t *chassis = &table->limits->entrant->chassis;
    const accel_t load = load_at(table, point, level);
    const ratio_t friction = wheels_friction(chassis, point->paving);
    const accel_t grip = 2 * fixed_scale(clamp32(load, GRAVITY / 8, 2 * GRAVITY), friction / 2);
    const accel_t hold = fixed_scale(grip, table->limits->aggression);
    const accel_t aside =
        abs32(to_follow(level, point->bend) + fixed_scale(GRAVITY, point->right.y));
    const accel_t excess =
        max32(aside - hold, 0) + (point->up.y < ONE * 3 / 4 ? max32(GRAVITY * 3 / 4 - load, 0) : 0);
    /* A sharp dip takes speed away. */
    const ratio_t kink = clamp32(point->dip * LINE_POINT_METRES - ONE / 8, 0, ONE);
    const accel_t drift =
        -fixed_scale(GRAVITY, point->along.y) - wheels_drag(table->speeds[level]) -
        fixed_scale(level * ACCEL_PER_LEVEL, min32(2 * fixed_mul(kink, kink), ONE));
    const int32_t most = clamp32(level + levels_gained(drift + min32(table->pulls[level], hold)), 1,
                                 table->levels - 1);
    const accel_t braking = min32(fixed_mul(chassis->brakes, table->limits->aggression), hold);
    const int32_t least = clamp32(level + 1 + levels_gained(drift - braking), 1, most);
    const int32_t *costs = table->costs[index + 1];
    int32_t best = most;
    for (int32_t next = most; next >= least; next--)
        best = costs[next] < costs[best] ? next : best;
    const int32_t time = time_over(POINT_SPACING, table->speeds[level]);
    return (move_t){index + 1, best, costs[best] + time + excess * COST_PER_EXCESS};
}

static move_t best_move(const cost_table_t *table, int32_t index, int32_t level)
{
    return takes_off(table, index, level) ? fly(table, index, level) : drive(table, index, level);
}

/* A flight must also end well if it begins a little slower or faster than was meant. */
static void fill_row(cost_table_t *table, int32_t index)
{
    int32_t exact[LEVELS];
    for (int32_t level = 0; level < table->levels; level++)
        exact[level] = table->points[index].is_gap
                           ? CRASH_COST
                           : min32(best_move(table, index, level).cost, MOST_COST);
    for (int32_t level = 0; level < table->levels; level++) {
        const int32_t margin =
            takes_off(table, index, level) ? 1 + level * MARGIN_PERCENT / 100 : 0;
        table->costs[index][level] =
            max32(exact[level], max32(exact[max32(level - margin, 0)],
                                      exact[min32(level + margin, table->levels - 1)]));
    }
}

void speed_plan_make(speed_t speeds[RACING_LINE_POINTS], const racing_line_t *line,
                     const driving_limits_t *limits, int32_t first, speed_t speed)
{
    cost_table_t table;
    table.points = line->points;
    table.limits = limits;
    table.levels = LEVELS;
    table.levels = max32(level_of(&table, limits->top_speed), 1) + 1;
    for (int32_t level = 0; level < table.levels; level++) {
        table.speeds[level] =
            (speed_t)fixed_root((uint64_t)level * LEVEL_SQUARE * SPEED_PER_MPS * SPEED_PER_MPS);
        table.pulls[level] = speed_plan_pull(limits->entrant, table.speeds[level]);
        table.costs[LAST_POINT][level] = 0;
    }
    for (int32_t index = LAST_POINT - 1; index > first; index--)
        fill_row(&table, index);
    speeds[first] = speed;
    for (move_t move = {first, level_of(&table, speed), 0}; move.point < LAST_POINT;) {
        const move_t next = best_move(&table, move.point, move.level);
        for (int32_t index = move.point + 1; index <= next.point; index++)
            speeds[index] = table.speeds[index < next.point ? move.level : next.level];
        move = next;
    }
}
