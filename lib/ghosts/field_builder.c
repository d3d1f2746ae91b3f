#include "lib/ghosts/field_builder.h"

#include "engine/hud/hud.h"
#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "lib/ghosts/standings.h"

enum { FADE_TICKS = 20, FADE_LENGTH = 20 * METRE, MOST_LEAD = 1000 * METRE };

struct field_builder {
    ghost_field_t field;
    size_t frame_capacity;
    uint16_t orders[2][MAX_GHOSTS];
    standing_t standings[MAX_GHOSTS + 1];
    followed_drive_t followed;
    state_t before, after; /* of one ghost after another */
};

field_builder_t *field_builder_create(int32_t width, int32_t height)
{
    field_builder_t *builder = memory_zeroed(1, sizeof *builder);
    builder->field = (ghost_field_t){.standings = {builder->orders[0], builder->orders[1]},
                                     .picture_width = width,
                                     .picture_height = height};
    return builder;
}

void field_builder_free(field_builder_t *builder)
{
    if (builder != NULL)
        memory_free(builder->field.frames);
    memory_free(builder);
}

static void take_poses(ghost_frame_t *frame, const state_t *before, const state_t *after,
                       int32_t car)
{
    frame->before = before->road.cars[car];
    frame->after = after->road.cars[car];
    frame->stunt_before = before->stunt.cars[car];
    frame->stunt_after = after->stunt.cars[car];
    frame->brake = before->cars[car].controls.brake;
}

static lap_shift_t shift_of(const ghost_t *ghost, const frame_spec_t *spec)
{
    return lap_shift_for(ghost, &spec->before->cars[spec->car].timing);
}

/* A ghost of one lap that is behind must have gone before it starts again. */
static ratio_t presence_before_restart(const frame_spec_t *spec)
{
    const setup_t *setup = spec->setup;
    const timing_t *timing = &spec->before->cars[spec->car].timing;
    if (timing->status != STATUS_RACING || timing->laps + 1 == setup->event.laps)
        return ONE;
    const length_t lap = race_lap_length(setup, race_lap_stage(spec->before, setup, spec->car));
    const length_t distance = clamp32(race_lap_distance(spec->before, setup, spec->car), 0, lap);
    return fixed_share(lap - distance, FADE_LENGTH);
}

static ratio_t presence_of(const ghost_t *ghost, const lap_shift_t *shift, const frame_spec_t *spec)
{
    const ticks_t tick = spec->before->race.tick + shift->ahead.tick;
    /* A lap from the grid has no wait there when it is not the race's first. */
    const ticks_t start =
        shift->laps > 0 ? max32(ghost->first_tick, GREEN_LIGHT_TICK) : ghost->first_tick;
    const ticks_t since = start > 0 ? tick - start + 1 : FADE_TICKS;
    const ratio_t presence =
        tick <= ghost->last_tick
            ? fixed_share(min32(since, ghost->last_tick - tick + 1), FADE_TICKS)
            : 0;
    return ghost->restarts ? min32(presence, presence_before_restart(spec)) : presence;
}

static standing_t place_ghost(field_builder_t *builder, const ghost_t *ghost, int32_t index,
                              const frame_spec_t *spec)
{
    const ticks_t tick = spec->before->race.tick;
    const lap_shift_t shift = shift_of(ghost, spec);
    ghost_frame_t *frame = &builder->field.frames[index];
    lap_shift_state(&shift, ghost, tick, &builder->before);
    if (spec->share != 0)
        lap_shift_state(&shift, ghost, spec->after->race.tick, &builder->after);
    take_poses(frame, &builder->before, spec->share != 0 ? &builder->after : &builder->before, 0);
    frame->name = ghost->name;
    frame->trim =
        (trim_t){.body = ghost->setup.entrants[0].trim.body, .paint = (number_t)ghost->paint};
    frame->presence = presence_of(ghost, &shift, spec);
    return standing_of_ghost(ghost, &shift, &spec->setup->event, tick,
                             course_position_of(&ghost->setup, &builder->before, 0));
}

static const char *driver_of(const frame_spec_t *spec)
{
    const entrant_t *entrant = &spec->setup->entrants[spec->car];
    return *entrant->driver != '\0' ? entrant->driver : "Driver";
}

static void place_car(ghost_frame_t *frame, const frame_spec_t *spec)
{
    take_poses(frame, spec->before, spec->after, spec->car);
    frame->name = driver_of(spec);
    frame->trim = spec->setup->entrants[spec->car].trim;
    frame->presence = ONE;
}

/* The car in the followed ghost's place is the replay's, which gives way to no ghost. */
static void order_by_second(field_builder_t *builder, const ghost_set_t *set,
                            const frame_spec_t *spec)
{
    const ticks_t tick = spec->before->race.tick;
    const ticks_t into = tick % TICKS_PER_SECOND;
    for (int32_t side = 0; side < 2; side++) {
        const ticks_t then = tick - into + SECONDS(side);
        for (int32_t i = 0; i < set->count; i++) {
            const ghost_t *ghost = &set->ghosts[i];
            const lap_shift_t shift = shift_of(ghost, spec);
            const course_position_t furthest = ghost_furthest_by(ghost, then + shift.ahead.tick) +
                                               shift.laps * COURSE_POSITION_LAP;
            builder->standings[i] =
                i == spec->followed_ghost - 1
                    ? (standing_t){.position = INT64_MAX}
                    : standing_of_ghost(ghost, &shift, &spec->setup->event, then, furthest);
        }
        standings_sort(builder->orders[side], builder->standings, set->count);
    }
    builder->field.standings_share = (into * ONE + spec->share) / TICKS_PER_SECOND;
}

static void measure_leads(field_builder_t *builder, const frame_spec_t *followed)
{
    const setup_t *setup = followed->setup;
    const length_t lap =
        race_lap_length(setup, race_lap_stage(followed->before, setup, followed->car));
    const course_position_t here = course_position_of(setup, followed->before, followed->car);
    const course_position_t most = COURSE_POSITION_LAP * min32(MOST_LEAD, lap) / lap;
    for (int32_t i = 0; i < builder->field.count; i++) {
        course_position_t lead = builder->standings[i].actual_position - here;
        lead = lead > most ? most : lead;
        lead = lead < -most ? -most : lead;
        builder->field.frames[i].lead = (length_t)(lead * lap / COURSE_POSITION_LAP);
    }
}

/* 0 for any other ghost. */
static millis_t time_of_best(const ghost_t *ghost)
{
    if (ghost == NULL || ghost->alias == NULL)
        return 0;
    const bool is_whole_race = ghost->first_lap == 0 && ghost->timing.status == STATUS_FINISHED;
    return is_whole_race ? timing_result(&ghost->timing)
                         : max32(ghost_lap_time(ghost, ghost->first_lap), 0);
}

static void fill_ranking(field_builder_t *builder, const frame_spec_t *followed)
{
    ghost_field_t *field = &builder->field;
    int32_t indices[RANKED_LEADERS + 1];
    const int32_t own_place =
        standings_find_leaders(indices, builder->standings, builder->orders[1], field->count);
    field->ranking_count = min32(field->count + 1, RANKED_LEADERS) + (own_place > RANKED_LEADERS);
    indices[RANKED_LEADERS] = field->count;
    for (int32_t row = 0; row < field->ranking_count; row++) {
        const int32_t index = indices[row];
        const bool is_followed = index == field->count;
        const trim_t *trim = is_followed ? &followed->setup->entrants[followed->car].trim
                                         : &field->frames[index].trim;
        const millis_t time = is_followed ? 0 : time_of_best(builder->standings[index].ghost);
        field->ranking[row] =
            (ranking_row_t){is_followed ? driver_of(followed) : field->frames[index].name,
                            (colour_t)trim->paint,
                            is_followed ? own_place : row + 1,
                            row > 0 && time == 0 ? standing_gap(&builder->standings[indices[0]],
                                                                &builder->standings[index],
                                                                followed->before->race.tick)
                                                 : NO_GAP,
                            time,
                            is_followed};
    }
}

/* The first; but in a crowd, the one that does best. The replay's car stands in for a followed one.
 * NULL if there is none. */
static const ghost_t *choose_rival(const ghost_set_t *set, const frame_spec_t *spec)
{
    const ghost_t *rival = NULL;
    standing_t best = {0};
    for (int32_t i = 0; i < set->count && (rival == NULL || set->count > SMALL_FIELD); i++) {
        const ghost_t *ghost =
            i == spec->followed_ghost - 1 ? ghost_set_car(set, spec->car) : &set->ghosts[i];
        if (ghost == NULL)
            continue;
        const standing_t last = standing_at_end(ghost, &spec->setup->event);
        if (rival == NULL || standing_compare(&last, &best) < 0) {
            rival = ghost;
            best = last;
        }
    }
    return rival;
}

/* A lap that has just become the ghost is compared with the one that it beat. A race's time has no
 * gap to a single lap. */
static millis_t last_lap_gap(const ghost_t *ghost, const timing_t *timing)
{
    const bool is_same_road =
        ghost->setup.event.mode == MODE_TRIAL || timing->laps - 1 == ghost->first_lap;
    if (timing->laps == 0 || !is_same_road ||
        (timing->status == STATUS_FINISHED && timing->laps > 1))
        return NO_GAP;
    const bool is_this_lap = ghost->beaten_time != 0 && ghost->last_tick == timing->line_tick;
    const millis_t theirs =
        is_this_lap ? ghost->beaten_time : ghost_lap_time(ghost, ghost->first_lap);
    return theirs != NO_TIME ? timing->last_lap - theirs : NO_GAP;
}

/* Exact, at the last line or split that the car has passed. */
static millis_t split_gap(const ghost_t *ghost, const lap_shift_t *shift, const timing_t *timing,
                          ticks_t tick)
{
    /* A short lap has a split while the time of the one before is still up. */
    const bool shows_lap = timing->laps > 0 && tick - timing->line_tick < HUD_MESSAGE_TICKS;
    if (ghost->restarts && (timing->sector <= 1 || shows_lap))
        return last_lap_gap(ghost, timing);
    const millis_t theirs =
        ghost_split(ghost, timing->laps - shift->laps, max32(timing->sector - 1, 0));
    return theirs != NO_TIME ? (millis_t)((uint32_t)timing->line_time + (uint32_t)timing->split -
                                          (uint32_t)lap_shift_clock(shift, theirs))
                             : NO_GAP;
}

static void fill_gaps(ghost_field_t *field, const ghost_t *rival, const frame_spec_t *driven,
                      const frame_spec_t *followed)
{
    const timing_t *timing = &followed->before->cars[followed->car].timing;
    const ticks_t tick = followed->before->race.tick;
    field->gap = field->split_gap = NO_GAP;
    if (rival == NULL)
        return;
    const lap_shift_t shift = shift_of(rival, driven);
    field->rival = rival->name;
    field->split_gap = split_gap(rival, &shift, timing, tick);
    if (timing->status == STATUS_FINISHED)
        field->gap = field->split_gap;
    else if (timing->status == STATUS_RACING)
        field->gap = gap_to_ghost(
            rival, &shift, course_position_of(followed->setup, followed->before, followed->car),
            tick, timing_own_clock(timing, (moment_t){.tick = tick}));
}

void field_builder_fill(field_builder_t *builder, const ghost_set_t *set, frame_spec_t *spec)
{
    /* A log's ghosts start with its laps, so it has none on its way to the line. */
    const bool is_out_lap = entrant_is_logged(&spec->setup->entrants[spec->car]) &&
                            spec->before->cars[spec->car].timing.sector == 0 &&
                            spec->followed_ghost == 0;
    if (set->count == 0 || is_out_lap)
        return;
    ghost_field_t *field = &builder->field;
    const frame_spec_t driven = *spec;
    field->count = set->count;
    field->frames = memory_grow(field->frames, &builder->frame_capacity, (size_t)set->count,
                                sizeof *field->frames);
    order_by_second(builder, set, spec);
    ghost_set_follow(set, spec, &builder->followed);
    const standing_t own = standing_of_car(&driven, ghost_set_car(set, driven.car));
    builder->standings[set->count] = own;
    for (int32_t i = 0; i < set->count; i++) {
        builder->standings[i] = place_ghost(builder, &set->ghosts[i], i, &driven);
        if (i == spec->followed_ghost - 1) {
            builder->standings[set->count] = builder->standings[i];
            builder->standings[i] = own;
            place_car(&field->frames[i], &driven);
        }
    }
    measure_leads(builder, spec);
    fill_ranking(builder, spec);
    fill_gaps(field, choose_rival(set, &driven), &driven, spec);
    spec->ghosts = field;
}
