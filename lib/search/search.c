#include "lib/search/search.h"

#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "lib/search/generation.h"

#include <inttypes.h>

enum {
    USUAL_GENERATION = 16,
    LEAST_GENERATION = 4,
    USUAL_STRIDE = SECONDS(1), /* from one generation to the next */
    LEAST_STRIDE = SECONDS(1) / 4,
    SETTLING_POINTS = SECONDS(1), /* from the end of a try's tweaks to where it is judged */
    /* What a try may lose before it is dropped. */
    USUAL_LOSS_TICKS = 20,
    REPAIR_LOSS_TICKS = SECONDS(2),
    WRECK_LOSS_TICKS = SECONDS(20),
    /* Generations in a row, before a setback is put up with, and before the sweep gives up. */
    SETBACK_FAILURES = 5,
    MOST_FAILURES = 16,
    SETBACK_US = 100000,
    SNAPSHOTS = MOST_FAILURES / 2,
    FINISHING_SHARE = 128, /* driving on to the goal in mid-sweep takes one tick in this many */
};

struct search {
    search_settings_t settings;
    search_result_t result;
    attempt_rules_t rules;
    generation_runner_t *runner;
    generation_t generation;
    uint32_t random;
    search_run_t start;      /* at --from */
    int64_t last_progress;   /* at --to */
    size_t generation_size;  /* where tries are plenty */
    int64_t finishing_share; /* it starts low, so that there is soon something to save */

    /* The sweep under way. */
    bool is_sweeping;
    int32_t last_point;   /* that may be tweaked */
    int64_t last_try;     /* by which it should get there */
    int64_t finish_ticks; /* the result's ticks when it last drove to the goal */
    attempt_t head;
    int64_t loss_us;      /* of the try that the head last took */
    search_drive_t drive; /* up to the head */
    attempt_t snapshots[SNAPSHOTS];
    size_t snapshot_end, snapshot_count;
    int32_t failures, failed_point; /* since the head last got on */
    attempt_t repeater;             /* on the guide's own drive, and never past the head */
    attempt_t spare;
};

static attempt_result_t drive(search_t *search, attempt_t *attempt, attempt_limits_t limits)
{
    const attempt_result_t result = attempt_drive(attempt, &search->rules, limits, &search->drive);
    search->result.ticks += result.ticks;
    const timing_t *timing = &attempt->run.state.cars[search->rules.source->car].timing;
    if (result.end == ATTEMPT_AT_GOAL && timing->line_time < search->result.timing.line_time) {
        search->result.timing = *timing;
        search_drive_copy(&search->result.drive, &search->drive, search->drive.ticks);
    }
    return result;
}

static void clear_failures(search_t *search)
{
    search->failures = search->failed_point = 0;
}

/* Gives up what the sweep has done, and goes on from the guide's own drive at a point. */
static void rejoin_guide(search_t *search, int32_t point)
{
    const attempt_limits_t limits = {.point = point, .tick = MAX_TICKS};
    const attempt_result_t result = attempt_drive(&search->repeater, &search->rules, limits, NULL);
    search->result.ticks += result.ticks;
    attempt_copy(&search->head, &search->repeater, search->rules.source);
    search_drive_copy(&search->drive, &search->rules.drive, search->head.run.state.race.tick);
    search->snapshot_count = 0;
    search->loss_us = 0;
    search->is_sweeping = result.point < search->last_point;
    clear_failures(search);
}

static void begin_sweep(search_t *search)
{
    attempt_rules_t *rules = &search->rules;
    const search_result_t *best = &search->result;
    if (rules->time != best->timing.line_time) {
        rules->time = best->timing.line_time;
        search_drive_copy(&rules->drive, &best->drive, best->drive.ticks);
        search_run_copy(&search->spare.run, &search->start, rules->source);
        guide_make(&rules->guide, &search->spare.run, rules->source, &rules->drive);
        search->result.ticks += rules->drive.ticks - search->start.state.race.tick;
    } else if (search->generation_size < MAX_GENERATION_TRIES) {
        search->generation_size *= 2;
    }
    search->last_point = max32(guide_find(&rules->guide, search->last_progress), 1);
    /* The tries that are left are shared evenly among whole sweeps. */
    const int64_t left = search->settings.tries - best->tries;
    const int64_t usual =
        (int64_t)search->generation_size * (search->last_point / USUAL_STRIDE + 4);
    const int64_t share = left / (left > usual ? left / usual : 1);
    /* The last keeps some back for repairs, and more if it has far to go after --to. */
    const int64_t kept = share / (search->last_point < rules->guide.last ? 4 : 16);
    search->last_try = best->tries + share - (share == left ? kept : 0);
    search->finish_ticks = best->ticks;
    search->repeater.follower = (follower_t){0};
    search->repeater.is_repeating = true;
    search_run_copy(&search->repeater.run, &search->start, rules->source);
    rejoin_guide(search, 0);
}

static void advance(search_t *search, int32_t point, ticks_t tick)
{
    attempt_t *head = &search->head;
    attempt_copy(&search->snapshots[search->snapshot_end++ % SNAPSHOTS], head,
                 search->rules.source);
    search->snapshot_count += search->snapshot_count < SNAPSHOTS;
    const attempt_limits_t limits = {point, tick, WRECK_LOSS_TICKS};
    search->is_sweeping = drive(search, head, limits).end == ATTEMPT_UNDER_WAY;
    tweak_list_drop_passed(&head->follower.tweaks, head->follower.point);
}

static int32_t tweak_points(const search_t *search)
{
    return follower_ops(search->rules.source)->tweak_points;
}

/* The next generations look for a way past it, from further and further back. */
static void note_failure(search_t *search, int32_t point)
{
    const int32_t approach = point - tweak_points(search);
    search->failed_point = max32(search->failed_point, point);
    if (++search->failures > MOST_FAILURES) {
        rejoin_guide(search, search->head.follower.point + USUAL_STRIDE);
    } else if (search->failures == 1 && approach > search->head.follower.point) {
        advance(search, approach, MAX_TICKS);
    } else if (search->failures % 2 == 0 && search->snapshot_count > 0) {
        search->snapshot_count--;
        attempt_copy(&search->head, &search->snapshots[--search->snapshot_end % SNAPSHOTS],
                     search->rules.source);
        tweak_list_drop_ahead(&search->head.follower.tweaks, search->head.follower.point);
    }
}

/* One try, with no further tweak. The head stays where it is. */
static attempt_result_t try_finishing(search_t *search)
{
    const bool is_last = search->result.tries + 1 == search->settings.tries;
    const attempt_limits_t limits = {INT32_MAX, MAX_TICKS,
                                     is_last ? WRECK_LOSS_TICKS : REPAIR_LOSS_TICKS};
    attempt_copy(&search->spare, &search->head, search->rules.source);
    const attempt_result_t result = drive(search, &search->spare, limits);
    search->result.tries++;
    search->finish_ticks = search->result.ticks;
    return result;
}

static int64_t limit64(int64_t value, int64_t low, int64_t high)
{
    const int64_t raised = value > low ? value : low;
    return raised < high ? raised : high;
}

/* Where tries are few, small generations cover the course better. One try is kept for finishing. */
static size_t choose_size(const search_t *search)
{
    const int64_t places =
        max32(search->last_point - search->head.follower.point, 0) / (2 * USUAL_STRIDE) + 1;
    const int64_t left = search->settings.tries - search->result.tries - 1;
    const int64_t size = limit64(left / places, LEAST_GENERATION, (int64_t)search->generation_size);
    return (size_t)limit64(size, 1, left);
}

/* How far to drive on after a generation, so that the sweep ends when its tries do. */
static int32_t choose_stride(const search_t *search)
{
    const int64_t generations =
        (search->last_try - search->result.tries) / (int64_t)search->generation.count;
    const int32_t points = search->last_point - search->head.follower.point;
    if (search->failures > 0)
        return USUAL_STRIDE;
    return max32((int32_t)(points / (generations > 1 ? generations : 1)), LEAST_STRIDE);
}

static void plan_generation(search_t *search, int32_t stride)
{
    const attempt_rules_t *rules = &search->rules;
    const int32_t here = search->head.follower.point;
    const bool is_repair = search->failures > 0;
    const int32_t reach = max32(here + stride + tweak_points(search), search->failed_point);
    const int32_t last = is_repair ? rules->guide.last : search->last_point;
    const tweak_scope_t scope = {
        .first = here,
        .last_start =
            min32(is_repair ? search->failed_point : here + stride + USUAL_STRIDE / 2, last),
        .last = min32(reach, last),
        .last_cut = last,
        .is_repair = is_repair,
        .may_cut = follower_ops(rules->source)->has_short_cuts,
        .may_reset = rules->allows_resets};
    const bool may_crash = rules->allows_resets || search->failures > MOST_FAILURES / 2;
    generation_t *generation = &search->generation;
    generation->limits = (attempt_limits_t){scope.last + SETTLING_POINTS, MAX_TICKS,
                                            may_crash   ? WRECK_LOSS_TICKS
                                            : is_repair ? REPAIR_LOSS_TICKS
                                                        : USUAL_LOSS_TICKS};
    generation->tweaks[0] = (tweak_t){.kind = TWEAK_NONE};
    for (size_t i = 1; i < generation->count; i++)
        generation->tweaks[i] = tweak_at_random(&search->random, &rules->guide, &scope);
}

static void try_generation(search_t *search)
{
    generation_t *generation = &search->generation;
    attempt_t *head = &search->head;
    generation->count = choose_size(search);
    const int32_t stride = choose_stride(search);
    plan_generation(search, stride);
    generation_run(generation, search->runner);
    search->result.tries += (int64_t)generation->count;
    for (size_t i = 0; i < generation->count; i++)
        search->result.ticks += generation->results[i].ticks;

    const size_t winner = generation_winner(generation);
    const attempt_result_t *result = &generation->results[winner];
    if (result->end == ATTEMPT_FAILED) {
        note_failure(search, result->point);
    } else if (result->loss_us > search->loss_us + SETBACK_US &&
               search->failures < SETBACK_FAILURES) {
        note_failure(search, min32(result->point, generation->limits.point) - SETTLING_POINTS);
    } else if (result->loss_us > 0) {
        rejoin_guide(search, head->follower.point + 1);
    } else {
        clear_failures(search);
        search->loss_us = result->loss_us;
        tweak_list_add(&head->follower.tweaks, generation->tweaks[winner]);
        advance(search, generation->limits.point, head->run.state.race.tick + stride);
    }
}

bool search_step(search_t *search)
{
    const search_result_t *result = &search->result;
    if (result->tries >= search->settings.tries)
        return false;
    if (!search->is_sweeping)
        begin_sweep(search);
    const int32_t here = search->head.follower.point;
    const int64_t finishing_cost = max32(search->rules.guide.last - here, SECONDS(10));
    if (here >= search->last_point && search->failures == 0) {
        const attempt_result_t finish = try_finishing(search);
        if (finish.end == ATTEMPT_FAILED)
            note_failure(search, finish.point);
        else
            search->is_sweeping = false;
    } else if (result->tries + 1 == search->settings.tries ||
               result->ticks - search->finish_ticks > finishing_cost * search->finishing_share) {
        search->finishing_share *= search->finishing_share < FINISHING_SHARE ? 8 : 1;
        try_finishing(search);
    } else {
        try_generation(search);
    }
    return true;
}

void search_cut_short(search_t *search)
{
    if (search->settings.tries > search->result.tries)
        search->settings.tries = search->result.tries + 1;
}

/* Takes the source's drive as the best, and notes how things stand at --from and at --to. */
static void run_source(search_t *search, const search_source_t *source, ticks_t from)
{
    search_run_t *run = &search->spare.run;
    search_run_start(run, source);
    search->result.timing = source->timing;
    search->last_progress = INT64_MAX;
    for (ticks_t tick = 0; tick < source->timing.line_tick; tick++) {
        const input_t input = source->inputs[tick * source->setup.event.cars + source->car];
        if (tick == from)
            search_run_copy(&search->start, run, source);
        if (tick == search->settings.to)
            search->last_progress = follower_ops(source)->progress(&run->state, source->car);
        search_drive_put(&search->result.drive, tick, input);
        search_run_step(run, source, input);
    }
    search->result.ticks = source->timing.line_tick;
}

search_t *search_create(const search_source_t *source, const search_settings_t *settings,
                        fault_t *fault)
{
    const int64_t from = settings->from > GREEN_LIGHT_TICK ? settings->from : GREEN_LIGHT_TICK;
    if (from >= source->timing.line_tick || from >= settings->to) {
        fault_set(fault, VERDICT_ERROR,
                  "%s: there is nothing to search in that range; its car is timed from tick %d to "
                  "tick %" PRId32,
                  source->name, GREEN_LIGHT_TICK, source->timing.line_tick);
        return NULL;
    }
    search_t *search = memory_zeroed(1, sizeof *search);
    search->settings = *settings;
    search->rules =
        (attempt_rules_t){source, .time = -1, .allows_penalties = settings->allows_penalties,
                          .allows_resets = settings->allows_resets};
    search->runner = generation_runner_create(settings->thread_count);
    search->generation.start = &search->head;
    search->generation.rules = &search->rules;
    search->generation_size = USUAL_GENERATION;
    search->finishing_share = 2;
    search->random = random_stream(settings->seed, 0);
    run_source(search, source, (ticks_t)from);
    return search;
}

void search_free(search_t *search)
{
    if (search == NULL)
        return;
    generation_runner_free(search->runner);
    memory_free(search->rules.guide.points);
    memory_free(search->rules.drive.inputs);
    memory_free(search->result.drive.inputs);
    memory_free(search->drive.inputs);
    memory_free(search);
}

const search_result_t *search_result(const search_t *search)
{
    return &search->result;
}
