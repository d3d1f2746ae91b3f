#include "formats/loggers/supertuxkart_laps.h"

#include <math.h>

/* The game times a kart's nose, and records its middle. */
#define LONGEST_NOSE_M 3.0
#define LINE_REACH_M 20.0

typedef struct {
    double x, z;
} ground_t;

static double time_of(const kart_row_t *row)
{
    return row->numbers[KART_TIME];
}

static double distance_of(const kart_row_t *row)
{
    return row->numbers[KART_DISTANCE];
}

static double gap_m(const kart_row_t *a, const kart_row_t *b)
{
    return hypot(
        hypot(a->numbers[KART_X] - b->numbers[KART_X], a->numbers[KART_Z] - b->numbers[KART_Z]),
        a->numbers[KART_Y] - b->numbers[KART_Y]);
}

/* On the grid a kart faces squarely across the line. */
static ground_t start_heading(const kart_drive_t *kart)
{
    const double *q = kart->rows[0].numbers;
    const double yaw = atan2(2 * (q[KART_QX] * q[KART_QZ] + q[KART_QW] * q[KART_QY]),
                             1 - 2 * (q[KART_QX] * q[KART_QX] + q[KART_QY] * q[KART_QY]));
    return (ground_t){sin(yaw), cos(yaw)};
}

static double metres_past(const kart_row_t *row, const kart_row_t *place, ground_t heading)
{
    return (row->numbers[KART_X] - place->numbers[KART_X]) * heading.x +
           (row->numbers[KART_Z] - place->numbers[KART_Z]) * heading.z;
}

static kart_row_t row_between(const kart_row_t *a, const kart_row_t *b, double share)
{
    kart_row_t row;
    for (size_t i = 0; i < KART_NUMBERS; i++)
        row.numbers[i] = a->numbers[i] + (b->numbers[i] - a->numbers[i]) * share;
    return row;
}

static kart_row_t row_at(const kart_drive_t *kart, double time_s)
{
    const kart_row_t *row = kart->rows;
    while (row + 1 < kart->rows + kart->count && time_of(row) < time_s)
        row++;
    if (row == kart->rows || time_of(row) <= time_s)
        return *row;
    return row_between(row - 1, row,
                       (time_s - time_of(row - 1)) / (time_of(row) - time_of(row - 1)));
}

/* How far a kart had come by a time. At the line, the distance is sometimes a lap short. */
static double distance_by(const kart_drive_t *kart, double time_s)
{
    const kart_row_t now = row_at(kart, time_s);
    const kart_row_t *furthest = &now;
    for (const kart_row_t *row = kart->rows; row < kart->rows + kart->count; row++) {
        if (time_of(row) > time_s - 1 && time_of(row) <= time_s &&
            distance_of(row) > distance_of(furthest))
            furthest = row;
    }
    return distance_of(furthest) +
           furthest->numbers[KART_SPEED] * (time_of(&now) - time_of(furthest));
}

static const kart_drive_t *find_winner(const kart_race_t *race)
{
    const kart_drive_t *winner = race->karts;
    double best = -INFINITY;
    for (const kart_drive_t *kart = race->karts; kart < race->karts + race->kart_count; kart++) {
        const kart_row_t end = row_at(kart, race->winning_time_s);
        const double score = race->has_distances ? distance_by(kart, race->winning_time_s)
                                                 : -gap_m(&end, race->karts[0].rows);
        if (score > best) {
            winner = kart;
            best = score;
        }
    }
    return winner;
}

/* The distance gained between passing one place at the start and at the finish. */
static double race_length_m(const kart_drive_t *winner, double finish_m)
{
    const kart_row_t *end = winner->rows + winner->count;
    const kart_row_t *first = winner->rows;
    while (first < end && distance_of(first) <= 0)
        first++;
    double length_m = finish_m;
    double nearest_m = LINE_REACH_M;
    for (const kart_row_t *row = first; row < end; row++) {
        if (fabs(distance_of(row) - finish_m) < LINE_REACH_M && gap_m(row, first) < nearest_m) {
            nearest_m = gap_m(row, first);
            length_m = distance_of(row) - distance_of(first) -
                       metres_past(row, first, start_heading(winner));
        }
    }
    return length_m;
}

/* The distance falls back where a kart leaves the track, and can be a lap out at the line. So only
 * a row that is the furthest yet, by less than most of a lap, counts. */
static void mark_by_distance(lap_marks_t *laps, const kart_race_t *race, const kart_drive_t *kart,
                             const kart_drive_t *winner)
{
    const double finish_m = distance_by(winner, race->winning_time_s);
    const double length_m = race_length_m(winner, finish_m);
    const double lap_m = length_m / race->lap_count;
    const double nose_m = fabs(length_m - finish_m) < LONGEST_NOSE_M ? length_m - finish_m : 0;
    kart_row_t furthest = {{0}};
    for (const kart_row_t *row = kart->rows; row < kart->rows + kart->count; row++) {
        const double gain_m = distance_of(row) - distance_of(&furthest);
        const double left_m = (double)laps->mark_count * lap_m - nose_m - distance_of(&furthest);
        if (gain_m <= 0 || gain_m > 0.75 * lap_m)
            continue;
        if (left_m > 0 && gain_m >= left_m)
            lap_marks_add(laps, MARK_LINE,
                          row_between(&furthest, row, left_m / gain_m).numbers[KART_TIME]);
        furthest = *row;
    }
}

/* The line is where the winner was at the finish. Passing it on leaving the grid ends no lap. */
static void mark_by_place(lap_marks_t *laps, const kart_race_t *race, const kart_drive_t *kart,
                          const kart_drive_t *winner)
{
    const kart_row_t line = row_at(winner, race->winning_time_s);
    const ground_t heading = start_heading(winner);
    bool has_left = false;
    for (const kart_row_t *row = kart->rows + 1; row < kart->rows + kart->count; row++) {
        const double before_m = metres_past(row - 1, &line, heading);
        const double after_m = metres_past(row, &line, heading);
        has_left |= gap_m(row, &line) > LINE_REACH_M && gap_m(row, kart->rows) > 2 * LINE_REACH_M;
        if (!has_left || before_m >= 0 || after_m < 0)
            continue;
        const kart_row_t crossing = row_between(row - 1, row, before_m / (before_m - after_m));
        if (gap_m(&crossing, &line) < LINE_REACH_M) {
            lap_marks_add(laps, MARK_LINE, time_of(&crossing));
            has_left = false;
        }
    }
}

/* Without the finish, a file that was cut short shows neither who won nor how long a lap is. */
static bool all_reach_finish(const kart_race_t *race)
{
    for (const kart_drive_t *kart = race->karts; kart < race->karts + race->kart_count; kart++) {
        if (kart->count == 0 || time_of(&kart->rows[kart->count - 1]) < race->winning_time_s - 1)
            return false;
    }
    return true;
}

void supertuxkart_mark_laps(lap_marks_t *laps, const kart_race_t *race, size_t kart)
{
    if (race->lap_count < 1 || !all_reach_finish(race))
        return;
    const kart_drive_t *own = &race->karts[kart];
    const kart_drive_t *winner = find_winner(race);
    lap_marks_add(laps, MARK_START, 0);
    (race->has_distances ? mark_by_distance : mark_by_place)(laps, race, own, winner);
    const size_t last = (size_t)race->lap_count;
    if (laps->mark_count > last) {
        laps->mark_count = last + 1;
        laps->marks[last].kind = MARK_FINISH;
    }
    if (own != winner)
        return;
    /* Laps that do not tally with the header are better found from the path. */
    const bool tallies =
        laps->mark_count >= last && laps->marks[last - 1].time_s < race->winning_time_s;
    laps->mark_count = tallies ? last : 0;
    if (tallies)
        lap_marks_add(laps, MARK_FINISH, race->winning_time_s);
}
