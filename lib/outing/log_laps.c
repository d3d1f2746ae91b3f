#include "lib/outing/log_laps.h"

#include "formats/io/memory.h"
#include "lib/outing/gates.h"
#include "lib/outing/lap_vetting.h"

/* A source's own time for a lap stands if it is this near to the time between the crossings. */
#define REPORT_TOLERANCE_S 1.1
#define LEAST_PENALTY_S 0.05
#define SHORTEST_PART_S 0.25

static void add_lap_between(outing_t *outing, const boundary_t *from, const boundary_t *to)
{
    const bool has_start = from->kind == BOUNDARY_LINE || from->kind == BOUNDARY_START;
    const bool has_end = to->kind == BOUNDARY_LINE || to->kind == BOUNDARY_FINISH;
    const lap_kind_t kind = !has_start ? LAP_OUT : has_end ? LAP_WHOLE : LAP_CUT_OFF;
    if (from->kind == BOUNDARY_FINISH || from->kind == BOUNDARY_STOP ||
        to->kind == BOUNDARY_START || to->time_s - from->time_s < SHORTEST_PART_S)
        return;
    lap_t *lap = outing_add_lap(outing, kind, from->time_s, to->time_s);
    lap->number = from->number;
    if (kind == LAP_WHOLE && to->reported_s > 0 &&
        fabs(to->reported_s - lap->time_ms / 1000.0) < REPORT_TOLERANCE_S)
        lap->time_ms = (millis_t)lround(to->reported_s * 1000);
    outing->is_race |= from->kind == BOUNDARY_START;
    outing->has_finished |= kind == LAP_WHOLE && to->kind == BOUNDARY_FINISH;
}

/* The source's numbers stand if they rise, and call no whole lap 0. */
static void number_laps(outing_t *outing)
{
    lap_t *laps = outing->laps;
    bool has_own = true;
    if (outing->lap_count > 1 && laps[0].number == NO_LAP_NUMBER && laps[1].number > 0)
        laps[0].number = laps[1].number - 1;
    /* A source may give no number to what follows its last whole lap. */
    lap_t *last = outing->lap_count > 1 ? &laps[outing->lap_count - 1] : NULL;
    if (last != NULL && last->kind != LAP_WHOLE && last->number == last[-1].number &&
        last->number < INT32_MAX)
        last->number++;
    for (size_t i = 0; i < outing->lap_count; i++)
        has_own &= laps[i].number >= (laps[i].kind != LAP_OUT) &&
                   (i == 0 || laps[i].number > laps[i - 1].number);
    for (size_t i = 0; i < outing->lap_count && !has_own; i++)
        laps[i].number = (int32_t)i + (laps[0].kind != LAP_OUT);
}

/* With no boundaries there is one lap, which may be a drive along an open road. */
static void divide(outing_t *outing, const boundaries_t *boundaries)
{
    const boundary_t end = {outing->times_s[outing->sample_count - 1], NAN, BOUNDARY_BREAK, 0};
    boundary_t from = {outing->times_s[0], NAN,
                       boundaries->count != 0 ? BOUNDARY_BREAK : BOUNDARY_LINE, NO_LAP_NUMBER};
    number_list_t crossings = {0};
    outing->lap_count = 0;
    for (size_t i = 0; i < boundaries->count; i++) {
        add_lap_between(outing, &from, &boundaries->items[i]);
        from = boundaries->items[i];
        if (from.kind == BOUNDARY_LINE)
            number_list_add(&crossings, from.time_s);
    }
    add_lap_between(outing, &from, &end);
    number_laps(outing);
    if (outing->lap_origin == LAPS_FROM_MARKS && outing->is_on_earth && crossings.count != 0)
        outing->line = gate_at_times(outing, crossings.values, crossings.count);
    number_list_free(&crossings);
}

static bool divide_at_gate(outing_t *outing, gate_t gate, lap_origin_t origin)
{
    number_list_t times = {0};
    boundaries_t boundaries = {0};
    gate_crossings(&times, &gate, outing);
    for (size_t i = 0; i < times.count; i++)
        boundaries_add(&boundaries, BOUNDARY_LINE, times.values[i]);
    if (boundaries.count != 0) {
        outing->line = gate;
        outing->lap_origin = origin;
        divide(outing, &boundaries);
    }
    number_list_free(&times);
    memory_free(boundaries.items);
    return boundaries.count != 0;
}

static void add_split(lap_t *lap, millis_t time_ms)
{
    size_t sector = 0;
    while (sector < MAX_SECTORS - 1 && lap->splits_ms[sector] != NO_TIME)
        sector++;
    if (lap->kind != LAP_OUT && sector < MAX_SECTORS - 1 &&
        time_ms >= (sector != 0 ? lap->splits_ms[sector - 1] : 1) && time_ms < lap->time_ms)
        lap->splits_ms[sector] = time_ms;
}

static lap_t *lap_at(outing_t *outing, double time_s)
{
    const lap_t *lap = outing_lap_at(outing, time_s);
    return lap != NULL ? &outing->laps[lap - outing->laps] : NULL;
}

static void add_counted_splits(outing_t *outing, const counters_t *counters)
{
    const counter_t *sectors = &counters->of[ROLE_SECTOR];
    const counter_t *reports = &counters->of[ROLE_SPLIT_TIME];
    for (size_t i = 1; i < sectors->count; i++) {
        const counter_step_t *step = &sectors->steps[i];
        lap_t *lap = lap_at(outing, step->time_s);
        /* A race's grid is sector 0. */
        if (lap == NULL || step->value < step[-1].value || (outing->is_race && step->value <= 1))
            continue;
        const millis_t seen_ms = lap_stopwatch(lap, step->time_s);
        const double told_ms =
            reports->count != 0 ? counter_value_at(reports, step->time_s) * 1000 : NAN;
        const bool is_told = fabs(told_ms - seen_ms) < REPORT_TOLERANCE_S * 1000;
        /* A short cut can pass several at once. */
        for (int32_t passed = 0; passed < fmin(step->value - step[-1].value, MAX_SECTORS); passed++)
            add_split(lap, is_told ? (millis_t)lround(told_ms) : seen_ms);
    }
}

static void add_own_splits(outing_t *outing, const counters_t *counters)
{
    const lap_marks_t *marks = &outing->log->laps;
    number_list_t times = {0};
    for (size_t i = 0; i < marks->mark_count; i++) {
        if (marks->marks[i].kind == MARK_SPLIT)
            number_list_add(&times, marks->marks[i].time_s);
    }
    const bool has_lines = times.count == 0 && outing->is_on_earth;
    for (size_t i = 0; has_lines && i < marks->split_line_count; i++) {
        const gate_t gate = gate_of_line(outing, &marks->split_lines[i]);
        gate_crossings(&times, &gate, outing);
    }
    number_list_sort(&times);
    for (size_t i = 0; i < times.count; i++) {
        lap_t *lap = lap_at(outing, times.values[i]);
        if (lap != NULL)
            add_split(lap, lap_stopwatch(lap, times.values[i]));
    }
    if (times.count == 0)
        add_counted_splits(outing, counters);
    number_list_free(&times);
}

/* A race's clock jumps ahead by each. */
static void add_penalties(outing_t *outing, const counter_t *clock)
{
    float *penalties = memory_zeroed(outing->sample_count, sizeof *penalties);
    double penalty_s = 0;
    for (size_t i = 0, next = 1; i < outing->sample_count; i++) {
        for (; next < clock->count && clock->steps[next].time_s <= outing->times_s[i]; next++) {
            const counter_step_t *step = &clock->steps[next];
            const double jump_s = step->value - step[-1].value - (step->time_s - step->before_s);
            penalty_s += jump_s > LEAST_PENALTY_S ? jump_s : 0;
        }
        penalties[i] = (float)penalty_s;
    }
    if (penalty_s > 0 && penalty_s < MAX_OUTING_HOURS * 60)
        outing->traces[TRACE_PENALTY] = penalties;
    else
        memory_free(penalties);
}

/* A game knows how far round the track a car is, better than its path or its speed can show. */
static void keep_lap_distances(outing_t *outing, const counter_t *distances)
{
    enum { LEAST_RATE_HZ = 5 };
    size_t quick_steps = 0;
    for (size_t i = 1; i < distances->count; i++)
        quick_steps +=
            distances->steps[i].time_s - distances->steps[i].before_s < 1.0 / LEAST_RATE_HZ;
    if (quick_steps <= distances->count / 2)
        return;
    outing->lap_distances_m = memory_zeroed(outing->sample_count, sizeof(float));
    for (size_t i = 0; i < outing->sample_count; i++)
        outing->lap_distances_m[i] = (float)counter_value_at(distances, outing->times_s[i]);
}

static void note_stages_and_pits(outing_t *outing, const counters_t *counters)
{
    const counter_t *stages = &counters->of[ROLE_STAGE];
    const counter_t *in_pit = &counters->of[ROLE_IN_PIT];
    for (size_t i = 0; stages->count != 0 && i < outing->lap_count; i++) {
        lap_t *lap = &outing->laps[i];
        lap->stage = (int32_t)fmin(
            fmax(counter_value_at(stages, (lap->start_s + lap->end_s) / 2) - 1, 0), MAX_STAGES - 1);
    }
    for (size_t i = 0; i < in_pit->count; i++) {
        lap_t *lap = lap_at(outing, in_pit->steps[i].time_s);
        if (lap != NULL && (i > 0 || in_pit->steps[i].value != 0))
            lap->is_pit = true;
    }
}

static void note_pit_marks(outing_t *outing)
{
    const lap_marks_t *marks = &outing->log->laps;
    for (size_t i = 0; i < marks->mark_count; i++) {
        const lap_mark_t *mark = &marks->marks[i];
        lap_t *lap = lap_at(outing, mark->time_s);
        if (lap != NULL && (mark->kind == MARK_PIT_ENTRY || mark->kind == MARK_PIT_EXIT))
            lap->is_pit = true;
    }
}

static bool divide_as_logged(outing_t *outing, const counters_t *counters)
{
    const geo_line_t *line = &outing->log->laps.start_line;
    boundaries_t boundaries = {0};
    bool has_line = false;
    boundaries_from_log(&boundaries, outing, counters);
    for (size_t i = 0; i < boundaries.count; i++)
        has_line |= boundaries.items[i].kind < BOUNDARY_STOP;
    if (has_line) {
        outing->lap_origin = LAPS_FROM_MARKS;
        divide(outing, &boundaries);
        if (!outing->is_on_earth)
            keep_lap_distances(outing, &counters->of[ROLE_LAP_DISTANCE]);
    } else if (!outing->is_on_earth || line->point_count == 0 ||
               !divide_at_gate(outing, gate_of_line(outing, line), LAPS_FROM_START_LINE)) {
        memory_free(boundaries.items);
        return false;
    }
    memory_free(boundaries.items);
    add_own_splits(outing, counters);
    return true;
}

static bool divide_at_given_line(outing_t *outing, const geo_line_t *line, fault_t *fault)
{
    return divide_at_gate(outing, gate_of_line(outing, line), LAPS_FROM_GIVEN_LINE) ||
           FAIL(
               fault,
               "%s: never crosses the line given by --line, and comes no nearer to it than %.0f m; "
               "the log starts at %.5f,%.5f",
               outing->file, path_distance_from(outing, line->points[0]),
               outing->first_fix.latitude_deg, outing->first_fix.longitude_deg);
}

static void warn_of_unused_line(const outing_t *outing, const lap_settings_t *settings)
{
    fault_t warning = {0};
    fault_set(&warning, VERDICT_ERROR,
              "%s: its laps are from %s; for --line to count there, add --ignore-marks",
              outing->file, outing_lap_origin_text(outing));
    if (settings->line.point_count != 0)
        lap_settings_warn(settings, &warning);
}

bool log_laps_find(outing_t *outing, const counters_t *counters, const lap_settings_t *settings,
                   fault_t *fault)
{
    if (counters->of[ROLE_RACE_TIME].count != 0)
        add_penalties(outing, &counters->of[ROLE_RACE_TIME]);
    if (!settings->ignores_marks && divide_as_logged(outing, counters)) {
        warn_of_unused_line(outing, settings);
    } else if (settings->line.point_count != 0) {
        if (!divide_at_given_line(outing, &settings->line, fault))
            return false;
    } else if (!outing_has_positions(outing) ||
               !divide_at_gate(outing, gate_from_path(outing), LAPS_FROM_PATH)) {
        divide(outing, &(boundaries_t){0});
    }
    note_stages_and_pits(outing, counters);
    note_pit_marks(outing);
    laps_vet(outing);
    return true;
}

bool log_laps_move_line(outing_t *outing, const gate_t *line)
{
    if (!divide_at_gate(outing, *line, LAPS_FROM_OTHER_FILE))
        return false;
    note_pit_marks(outing);
    laps_vet(outing);
    return true;
}
