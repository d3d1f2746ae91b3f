#include "lib/outing/lap_boundaries.h"

#include "formats/io/memory.h"
#include "lib/outing/gates.h"

/* A logger updates some channels this long after the line. */
#define LATEST_UPDATE_S 3.5
#define LONGEST_GAP_S 5.0
/* Times that agree so well are one time. */
#define TOLERANCE_S 0.02

void boundaries_add(boundaries_t *boundaries, boundary_kind_t kind, double time_s)
{
    if (boundaries->count != 0 && time_s <= boundaries->items[boundaries->count - 1].time_s)
        return;
    boundaries->items = memory_grow(boundaries->items, &boundaries->capacity, boundaries->count + 1,
                                    sizeof *boundaries->items);
    boundaries->items[boundaries->count++] = (boundary_t){time_s, NAN, kind, NO_LAP_NUMBER};
}

static bool is_recorded(const outing_t *outing, double time_s)
{
    /* A log of one lap ends with the last sample before the line. */
    const double *times = outing->times_s;
    const size_t last = outing->sample_count - 1;
    const double step_s = last != 0 ? (times[last] - times[0]) / (double)last : 0;
    const double slack_s = fmax(2 * step_s, 0.1);
    return time_s >= times[0] - slack_s && time_s <= times[last] + slack_s;
}

static void add_marks(boundaries_t *boundaries, const outing_t *outing)
{
    static const boundary_kind_t kinds[] = {[MARK_LINE] = BOUNDARY_LINE,
                                            [MARK_START] = BOUNDARY_START,
                                            [MARK_FINISH] = BOUNDARY_FINISH};
    const lap_marks_t *laps = &outing->log->laps;
    for (size_t i = 0; i < laps->mark_count; i++) {
        const lap_mark_t *mark = &laps->marks[i];
        if (mark->kind < COUNT_OF(kinds) && is_recorded(outing, mark->time_s))
            boundaries_add(boundaries, kinds[mark->kind], mark->time_s);
    }
}

/* What the channels are good for. A lap time either runs, or steps once a lap. */
typedef struct {
    const outing_t *outing;
    const counter_t *numbers, *running, *reported, *distances;
} lap_channels_t;

static lap_channels_t sort_channels(const outing_t *outing, const counters_t *counters)
{
    static const counter_t none = {0};
    const counter_t *times = &counters->of[ROLE_LAP_TIME];
    const counter_t *last_times = &counters->of[ROLE_LAST_LAP_TIME];
    size_t ticking = 0;
    for (size_t i = 1; i < times->count; i++)
        ticking += times->steps[i].time_s - times->steps[i - 1].time_s < LATEST_UPDATE_S;
    const bool runs = ticking > times->count / 2;
    return (lap_channels_t){outing, &counters->of[ROLE_LAP], runs ? times : &none,
                            runs || last_times->count > 1 ? last_times : times,
                            &counters->of[ROLE_LAP_DISTANCE]};
}

static bool restarts(const counter_t *counter, size_t step)
{
    const double before = counter->steps[step - 1].value;
    return before > 1 && counter->steps[step].value < before / 2;
}

/* The step nearest to a time that is a restart, or that is any; or NULL. */
static const counter_step_t *step_near(const counter_t *counter, double time_s, bool is_restart)
{
    const counter_step_t *nearest = NULL;
    for (size_t i = counter->count != 0 ? counter_step_at(counter, time_s - LATEST_UPDATE_S) + 1
                                        : 0;
         i < counter->count && counter->steps[i].time_s <= time_s + LATEST_UPDATE_S; i++) {
        const counter_step_t *step = &counter->steps[i];
        if ((is_restart ? restarts(counter, i) : step->value > 0) &&
            (nearest == NULL || fabs(step->time_s - time_s) < fabs(nearest->time_s - time_s)))
            nearest = step;
    }
    return nearest;
}

/* When the line was crossed, going by how far the next lap had got at a sample; or NaN. */
static double crossing_before(const lap_channels_t *channels, const counter_step_t *change)
{
    const outing_t *outing = channels->outing;
    const counter_step_t *clock = step_near(channels->running, change->time_s, true);
    const counter_step_t *odometer = step_near(channels->distances, change->time_s, true);
    if (clock != NULL && fabs(clock->value) < LATEST_UPDATE_S)
        return clock->time_s - clock->value;
    if (odometer == NULL || outing->traces[TRACE_SPEED] == NULL)
        return NAN;
    const double since_s = odometer->value / outing_value_at(outing, TRACE_SPEED, odometer->time_s);
    return fabs(since_s) < LATEST_UPDATE_S ? odometer->time_s - since_s : NAN;
}

/* The channel that best shows where laps change. */
static const counter_t *choose_signal(const lap_channels_t *channels)
{
    if (channels->numbers->count > 1)
        return channels->numbers;
    if (channels->running->count > 1)
        return channels->running;
    return channels->reported->count > 1 ? channels->reported : channels->distances;
}

/* Returns the longest step in which a crossing is known no better than that. */
static double add_changes(boundaries_t *boundaries, const lap_channels_t *channels)
{
    const counter_t *signal = choose_signal(channels);
    const bool is_ramp = signal == channels->running || signal == channels->distances;
    double doubt_s = 0;
    for (size_t i = 1; i < signal->count; i++) {
        const counter_step_t *change = &signal->steps[i];
        const double step_s = change->time_s - change->before_s;
        if (is_ramp ? !restarts(signal, i) : signal == channels->reported && change->value <= 0)
            continue;
        const bool is_break = step_s > LONGEST_GAP_S || (signal == channels->numbers &&
                                                         change->value != change[-1].value + 1);
        const double crossing_s = is_break ? NAN : crossing_before(channels, change);
        boundaries_add(boundaries, is_break ? BOUNDARY_BREAK : BOUNDARY_LINE,
                       isnan(crossing_s) ? change->time_s : crossing_s);
        if (isnan(crossing_s) && !is_break)
            doubt_s = fmax(doubt_s, step_s);
    }
    return doubt_s;
}

/* A lap number changes at a sample. The path shows where between two samples the line was, unless
 * the logger has put a sample on it. */
static void interpolate_on_path(boundaries_t *boundaries, const outing_t *outing, double doubt_s)
{
    number_list_t marked = {0};
    number_list_t crossed = {0};
    for (size_t i = 0; i < boundaries->count; i++) {
        if (boundaries->items[i].kind == BOUNDARY_LINE)
            number_list_add(&marked, boundaries->items[i].time_s);
    }
    const gate_t gate = gate_at_times(outing, marked.values, marked.count);
    gate_crossings(&crossed, &gate, outing);
    double worst_s = 0;
    for (size_t i = 0; i < marked.count; i++) {
        const size_t at = numbers_below(crossed.values, crossed.count, marked.values[i] - doubt_s);
        const double shift_s =
            at < crossed.count ? crossed.values[at] - marked.values[i] : INFINITY;
        marked.values[i] = shift_s <= doubt_s ? shift_s : 0;
        worst_s = fmax(worst_s, fabs(marked.values[i]));
    }
    for (size_t i = 0, line = 0; i < boundaries->count && worst_s > TOLERANCE_S / 2; i++) {
        if (boundaries->items[i].kind == BOUNDARY_LINE)
            boundaries->items[i].time_s += marked.values[line++];
    }
    number_list_free(&marked);
    number_list_free(&crossed);
}

/* The sample at this time, if it is the first after a gap in the rows; otherwise 0. */
static size_t sample_after_gap(const outing_t *outing, double time_s)
{
    const double *times = outing->times_s;
    const size_t i = numbers_below(times, outing->sample_count, time_s - TOLERANCE_S);
    return i >= 2 && i < outing->sample_count && times[i] < time_s + TOLERANCE_S &&
                   times[i] - times[i - 1] > fmax(LONGEST_GAP_S, 5 * (times[i - 1] - times[i - 2]))
               ? i
               : 0;
}

/* Whether a moving car goes on from where it left off, as it does if whole laps were taken out. */
static bool path_carries_on(const outing_t *outing, size_t sample)
{
    const double least_mps = 3;
    const double drift_m = 5;
    if (!outing_has_positions(outing) || outing->traces[TRACE_SPEED] == NULL)
        return false;
    const float *speeds = outing->traces[TRACE_SPEED];
    const double step_s = outing->times_s[sample - 1] - outing->times_s[sample - 2];
    const double speed = speeds[sample - 2];
    return speed > least_mps &&
           planar_distance(outing_place(outing, sample - 1), outing_place(outing, sample)) <
               2 * speed * fmax(step_s, outing->position_interval_s) + drift_m;
}

/* A lap number that changes across a gap in the rows is no crossing, unless the laps on both sides
 * are there in full. The gap itself is then no lap. */
static void divide_at_gaps(boundaries_t *boundaries, const outing_t *outing)
{
    const double *times = outing->times_s;
    boundaries_t divided = {0};
    for (size_t i = 0; i < boundaries->count; i++) {
        boundary_t boundary = boundaries->items[i];
        const bool is_change = boundary.kind == BOUNDARY_LINE || boundary.kind == BOUNDARY_BREAK;
        const size_t after = is_change ? sample_after_gap(outing, boundary.time_s) : 0;
        if (after != 0) {
            const double end_s = 2 * times[after - 1] - times[after - 2];
            const double start_s = i != 0 ? boundaries->items[i - 1].time_s : times[0];
            const bool is_at_line =
                end_s - start_s > LONGEST_GAP_S && path_carries_on(outing, after);
            if (is_at_line)
                boundaries_add(&divided, BOUNDARY_LINE, end_s);
            boundaries_add(&divided, BOUNDARY_STOP, end_s + TOLERANCE_S);
            boundary.kind = is_at_line ? BOUNDARY_LINE : BOUNDARY_BREAK;
        }
        boundaries_add(&divided, boundary.kind, boundary.time_s);
    }
    memory_free(boundaries->items);
    *boundaries = divided;
}

/* Where a log leaves its lap number blank from one line to the next, as between two runs, it has
 * timed no lap. */
static void leave_out_unnumbered(boundaries_t *boundaries, const counter_t *numbers)
{
    boundaries_t kept = {0};
    for (size_t i = 0; i < boundaries->count; i++) {
        const boundary_t *boundary = &boundaries->items[i];
        boundaries_add(&kept, boundary->kind, boundary->time_s);
        if (numbers->count == 0 || i + 1 == boundaries->count ||
            boundary[1].time_s - boundary->time_s < LONGEST_GAP_S)
            continue;
        const counter_step_t *next =
            &numbers->steps[counter_step_at(numbers, boundary[1].time_s + TOLERANCE_S)];
        if (next != numbers->steps && next->before_s < boundary->time_s &&
            next->time_s > boundary[1].time_s - TOLERANCE_S)
            boundaries_add(&kept, BOUNDARY_STOP, boundary->time_s + TOLERANCE_S);
    }
    memory_free(boundaries->items);
    *boundaries = kept;
}

static void prepend(boundaries_t *boundaries, const outing_t *outing, boundary_kind_t kind,
                    double time_s)
{
    boundaries_t joined = {0};
    if (!is_recorded(outing, time_s) ||
        (boundaries->count != 0 && time_s > boundaries->items[0].time_s - 1))
        return;
    boundaries_add(&joined, kind, time_s);
    for (size_t i = 0; i < boundaries->count; i++)
        boundaries_add(&joined, boundaries->items[i].kind, boundaries->items[i].time_s);
    memory_free(boundaries->items);
    *boundaries = joined;
}

/* A race's clock waits for the green light, and stops when the car's race does. */
static void add_race_ends(boundaries_t *boundaries, const outing_t *outing, const counter_t *clock)
{
    const counter_step_t *first = &clock->steps[clock->steps[0].value > 0 ? 0 : 1];
    const counter_step_t *last = &clock->steps[clock->count - 1];
    prepend(boundaries, outing, BOUNDARY_START, first->time_s - first->value);
    if (clock->last_sample_s == last->time_s || boundaries->count == 0)
        return;
    boundary_t *latest = &boundaries->items[boundaries->count - 1];
    if (latest->kind == BOUNDARY_LINE && latest->time_s >= last[-1].before_s - TOLERANCE_S)
        latest->kind = BOUNDARY_FINISH;
    else
        boundaries_add(boundaries, BOUNDARY_STOP, last->time_s);
}

/* A lap number may not count the first crossing, or a log may begin on the line. */
static void add_first_crossing(boundaries_t *boundaries, const lap_channels_t *channels)
{
    const counter_t *running = channels->running;
    if (boundaries->count == 0 || boundaries->items[0].kind != BOUNDARY_LINE)
        return;
    const double end_s = boundaries->items[0].time_s;
    const counter_step_t *report = step_near(channels->reported, end_s, false);
    const counter_step_t *restart = step_near(running, end_s, true);
    double start_s = report != NULL ? end_s - report->value : NAN;
    if (report == NULL && restart != NULL)
        start_s = restart[-1].time_s - restart[-1].value;
    /* A clock that began with the recording, on a standing car, timed an out lap. */
    const outing_t *outing = channels->outing;
    if (!isnan(start_s) && (outing->traces[TRACE_SPEED] == NULL ||
                            outing_value_at(outing, TRACE_SPEED, start_s) >=
                                outing_value_at(outing, TRACE_SPEED, end_s) / 2))
        prepend(boundaries, outing, BOUNDARY_LINE, start_s);
}

static void add_reports(boundaries_t *boundaries, const lap_channels_t *channels)
{
    const counter_t *numbers = channels->numbers;
    const counter_t *reported = channels->reported;
    for (size_t i = 0; i < boundaries->count; i++) {
        boundary_t *boundary = &boundaries->items[i];
        const double next_s =
            i + 1 < boundaries->count
                ? boundary[1].time_s
                : channels->outing->times_s[channels->outing->sample_count - 1] + LATEST_UPDATE_S;
        const double settled_s =
            fmin(boundary->time_s + LATEST_UPDATE_S, (boundary->time_s + next_s) / 2);
        if (numbers->count != 0)
            boundary->number = (int32_t)counter_value_at(numbers, settled_s);
        if (reported->count != 0)
            boundary->reported_s = counter_value_at(reported, settled_s);
    }
}

void boundaries_from_log(boundaries_t *boundaries, const outing_t *outing,
                         const counters_t *counters)
{
    const lap_channels_t channels = sort_channels(outing, counters);
    add_marks(boundaries, outing);
    if (boundaries->count == 0) {
        const double doubt_s = add_changes(boundaries, &channels);
        if (doubt_s > TOLERANCE_S && outing_has_positions(outing))
            interpolate_on_path(boundaries, outing, doubt_s);
        if (counters->of[ROLE_RACE_TIME].count > 2)
            add_race_ends(boundaries, outing, &counters->of[ROLE_RACE_TIME]);
        add_first_crossing(boundaries, &channels);
    }
    divide_at_gaps(boundaries, outing);
    leave_out_unnumbered(boundaries, channels.numbers);
    add_reports(boundaries, &channels);
}
