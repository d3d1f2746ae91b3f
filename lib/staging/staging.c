#include "lib/staging/staging.h"

#include "engine/race/race.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/io/doubles.h"
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/media/video.h"
#include "formats/replay/recorder.h"
#include "formats/replay/setup_codec.h"
#include "formats/track/track_name.h"
#include "lib/playback/end_times.h"
#include "lib/race/request.h"
#include "lib/staging/lineup.h"
#include "lib/staging/own_track.h"
#include "lib/staging/route_matching.h"
#include "lib/staging/staged_car.h"

#include <math.h>
#include <string.h>

enum { PART_MARGIN_SECONDS = 30 };

/* The best lap, if every lap that is shown takes its way. Otherwise all that is shown. */
static route_source_t choose_route(const staged_drive_t *drive)
{
    const lap_t *best = drive->lap_count > 0 && drive->laps->course != NULL
                            ? outing_best_lap(drive->outing, drive->laps->course)
                            : NULL;
    for (size_t i = 0; best != NULL && i < drive->lap_count; i++)
        best = laps_share_road(&drive->laps[i], best) ? best : NULL;
    if (best == NULL && drive->laps_before == 0 && drive->lap_count == 1)
        best = drive->laps;
    if (best != NULL)
        return (route_source_t){drive->outing, best, best->start_s, best->end_s};
    return (route_source_t){drive->outing, NULL, drive->from_s, drive->to_s};
}

/* Some games name a track by its file. */
static track_name_t name_track(const outing_t *outing)
{
    const char *venue = outing->origin.track;
    if (*venue == '\0' || path_has_extension(venue, ".track"))
        return track_name_from_path(*venue != '\0' ? venue : outing->file);
    return track_name_from_text(venue, strlen(venue));
}

/* Before and after its whole laps, a car may well be somewhere else. */
static void keep_laps_on_route(staged_drive_t *drive, const staged_world_t *world)
{
    size_t count = drive->lap_count;
    while (count > 0 && drive->laps[count - 1].kind != LAP_WHOLE)
        count--;
    if (count > 0)
        driven_path_match_route(&drive->path, &world->plan, drive->outing, drive->laps->start_s,
                                drive->laps[count - 1].end_s);
}

/* The path's points are at the race's ticks. Returns the time of the first that is shown. */
static double trace_path(staged_drive_t *drive)
{
    const double from_s =
        drive->zero_s +
        floor((drive->from_s - drive->zero_s) * TICKS_PER_SECOND + 1e-6) / TICKS_PER_SECOND;
    driven_path_free(&drive->path);
    drive->path = driven_path_make(drive->outing, from_s, drive->to_s);
    return from_s;
}

static bool build_world(staged_world_t *world, lineup_t *lineup, fault_t *fault)
{
    const track_name_t name = name_track(lineup->members->drive.outing);
    const route_source_t route = choose_route(&lineup->members->drive);
    if (!staged_world_plan(world, &route, fault))
        return false;
    path_span_t *spans = memory_zeroed(lineup->count, sizeof *spans);
    size_t count = 0;
    for (size_t i = 0; i < lineup->count; i++) {
        staged_drive_t *drive = &lineup->members[i].drive;
        if (drive->outing == NULL)
            continue;
        const double from_s = trace_path(drive);
        driven_path_place(&drive->path, &world->placement);
        if (!drive->is_for_file)
            keep_laps_on_route(drive, world);
        spans[count++] = (path_span_t){&drive->path, driven_path_index(&drive->path, from_s),
                                       driven_path_index(&drive->path, drive->to_s)};
    }
    const bool ok = staged_world_build(world, spans, count, name.text, fault);
    memory_free(spans);
    return ok;
}

/* A drive that is too long for one world gets a road for only the part that is wanted. */
static bool build_world_for(staged_world_t *world, lineup_t *lineup, const clip_range_t *range,
                            fault_t *fault)
{
    staged_drive_t *drive = &lineup->members->drive;
    fault_t whole = {0};
    if (build_world(world, lineup, &whole))
        return true;
    if (range->lap != 0 || drive->laps_before == 0 || (!range->has_from && !range->has_to))
        return FAIL(fault, "%s", whole.text);
    staged_world_free(world);
    drive->to_s = clamp_double((double)range->to / TICKS_PER_SECOND + PART_MARGIN_SECONDS,
                               drive->from_s, drive->to_s);
    drive->from_s = clamp_double((double)range->from / TICKS_PER_SECOND - PART_MARGIN_SECONDS,
                                 drive->from_s, drive->to_s);
    return build_world(world, lineup, fault);
}

static void place_on_own_track(staged_drive_t *drive, const staged_world_t *world)
{
    if (drive->outing == NULL)
        return;
    trace_path(drive);
    own_track_place(&drive->path, world, drive->outing);
}

/* A track that was only found, and cannot be used, is passed over with a warning. */
static bool open_own_track(staged_world_t *world, const outing_t *outing,
                           const staging_request_t *request, fault_t *fault)
{
    if (request->track != NULL)
        return own_track_open(world, request->track, outing, fault);
    char *path = request->purpose == STAGING_FOR_FILM ? own_track_find(outing) : NULL;
    fault_t reason = {0};
    fault_t warning = {0};
    if (path != NULL && !own_track_open(world, path, outing, &reason)) {
        fault_set(&warning, VERDICT_INCOMPLETE, "%s; a road is laid along the drive instead",
                  reason.text);
        lap_settings_warn(request->laps, &warning);
    }
    memory_free(path);
    return true;
}

static bool choose_world(staged_world_t *world, lineup_t *lineup, const staging_request_t *request,
                         const clip_range_t *range, fault_t *fault)
{
    if (!open_own_track(world, lineup->members->drive.outing, request, fault))
        return false;
    if (!world->is_own_track)
        return build_world_for(world, lineup, range, fault);
    if (request->purpose != STAGING_FOR_GHOST)
        lineup_add_other_cars(lineup, request->laps);
    for (size_t i = 0; i < lineup->count; i++)
        place_on_own_track(&lineup->members[i].drive, world);
    for (size_t i = 0; i < lineup->other_count; i++)
        place_on_own_track(&lineup->others[i], world);
    return true;
}

static int32_t lap_total_of(const staged_drive_t *drive)
{
    return drive->finishes ? min32(drive->laps_before + (int32_t)drive->lap_count, MAX_LAPS) : 0;
}

/* The usual car, which can also race a ghost of the drive; with a gear for any that a state holds.
 */
static bool make_setup(setup_t *setup, const staged_drive_t *drive, const staged_world_t *world,
                       fault_t *fault)
{
    *setup = (setup_t){{SIMULATION_STUNT, STUNT_PHYSICS_VERSION, MODE_TRIAL,
                        .laps = staged_world_is_circuit(world) ? lap_total_of(drive) : 1,
                        .difficulty = DIFFICULTY_NORMAL, .cars = 1, .players = 1},
                       .track = world->track};
    entrant_t *entrant = setup->entrants;
    if (!car_file_load(entrant, DEFAULT_CAR, fault))
        return false;
    for (number_t *count = &entrant->chassis.gear_count; *count < MAX_GEARS; ++*count)
        entrant->gears[*count] = entrant->gears[*count - 1];
    entrant->driver_kind = DRIVEN_IN_LOG;
    memcpy(entrant->driver, drive->name, sizeof entrant->driver);
    const char *car = drive->outing->origin.car;
    snprintf(entrant->model, sizeof entrant->model, "%s",
             *car != '\0' ? track_name_from_text(car, strlen(car)).text : "unknown");
    const char *problem = setup_prepare(setup);
    return problem == NULL || FAIL(fault, "%s: %s", drive->outing->file, problem);
}

static void add_entrant(setup_t *setup, const staged_drive_t *drive)
{
    entrant_t *entrant = &setup->entrants[setup->event.cars];
    *entrant = setup->entrants[0];
    entrant->trim.paint = rival_paints[setup->event.cars++ - 1];
    memcpy(entrant->driver, drive->name, sizeof entrant->driver);
}

/* Each car is staged as if it were alone. */
static const state_t *gather_cars(staged_car_t cars[], size_t count)
{
    for (size_t i = 1; i < count; i++) {
        cars->state.cars[i] = cars[i].state.cars[0];
        cars->state.stunt.cars[i] = cars[i].state.stunt.cars[0];
    }
    return &cars->state;
}

static bool step_cars(staged_car_t cars[], size_t count)
{
    for (size_t i = 1; i < count; i++)
        staged_car_step(&cars[i]);
    return staged_car_step(cars);
}

/* It goes through a journal in a file with no name, so that it is checked and read as a replay is.
 */
static series_t *record(const staged_drive_t *drive, const staged_drive_t others[],
                        size_t other_count, const staged_world_t *world, const char *name,
                        fault_t *fault)
{
    setup_t setup;
    output_t output = {.name = drive->outing->file};
    if (!make_setup(&setup, drive, world, fault) ||
        (output.file = input_create_copy(name, fault)) == NULL)
        return NULL;
    recorder_t recorder;
    const size_t count = 1 + other_count;
    staged_car_t *cars = memory_zeroed(count, sizeof *cars);
    for (size_t i = 0; i < other_count; i++)
        add_entrant(&setup, &others[i]);
    recorder_start(&recorder, &output, &setup, false, PACING_QUICK);
    for (size_t i = 0; i < count; i++)
        staged_car_start(&cars[i], i == 0 ? drive : &others[i - 1], world, &setup.entrants[i]);
    bool ok = true;
    do {
        const state_t *state = gather_cars(cars, count);
        input_t inputs[MAX_CARS] = {0};
        for (size_t i = 0; i < count; i++)
            inputs[i] = state->cars[i].controls;
        ok = recorder_add(&recorder, inputs, state, fault);
    } while (ok && step_cars(cars, count));
    memory_free(cars);
    ok = ok && recorder_finish(&recorder, fault);
    recorder_free(&recorder);
    series_t *series =
        ok ? series_adopt(input_reopen_copy(output.file, name, fault), name, NULL, fault) : NULL;
    input_close(output.file);
    if (series != NULL) {
        series->replay->setup.entrants->log = staged_drive_facts(drive);
        series->replay->setup.event.laps = lap_total_of(drive);
    }
    return series;
}

static bool make_ghost(ghost_t *ghost, const lineup_member_t *member, const staged_world_t *world,
                       fault_t *fault)
{
    if (member->ghost_path != NULL)
        return ghost_load(ghost, member->ghost_path, OWN_CAR, fault) &&
               (course_hash(&ghost->setup) ==
                    course_hash(
                        &(setup_t){.event.simulation = SIMULATION_STUNT, .track = world->track}) ||
                FAIL(fault,
                     "%s: is on a road that was laid for another log than %s; give its own log "
                     "instead",
                     member->ghost_path, world->file));
    series_t *series = record(&member->drive, NULL, 0, world, member->drive.outing->file, fault);
    const bool ok = series != NULL && ghost_read(ghost, series, OWN_CAR, fault);
    series_close(series);
    return ok;
}

static bool add_ghosts(staging_t *staging, const lineup_t *lineup, const staged_world_t *world,
                       fault_t *fault)
{
    ghost_set_t *set = &staging->ghosts;
    const setup_t *setup = &staging->series->replay->setup;
    fault_t own = {0};
    bool ok = true;
    for (size_t i = 1; ok && i < lineup->count; i++) {
        ghost_t ghost = {0};
        ok = make_ghost(&ghost, &lineup->members[i], world, &own);
        /* A lap that is driven again with each of the car's has no number of its own. */
        ghost.setup.entrants->log.has_laps &=
            lineup->members[i].drive.laps_before == lineup->members->drive.laps_before;
        ok = ok && ghost_set_adopt(set, &ghost, setup, &own) != NULL;
        ghost_free(&ghost);
    }
    if (ok && set->count > 0) {
        set->cars = memory_zeroed(MAX_CARS, sizeof *set->cars);
        set->car_count = 1;
        ok = make_ghost(set->cars, lineup->members, world, &own);
        ghost_set_assign_paints(set, &setup->event);
    }
    return ok || FAIL_WITH(fault, &own);
}

/* Laps run from the green light. A film goes on for a moment, to show the time at the line. */
static void set_range_of_laps(clip_range_t *range, const staged_drive_t *drive,
                              staging_purpose_t purpose)
{
    const ticks_t last_tick = staged_drive_last_tick(drive);
    range->lap = purpose != STAGING_FOR_FILM && drive->lap_count == 1;
    range->from = GREEN_LIGHT_TICK;
    range->to = purpose == STAGING_FOR_FILM ? last_tick : CLIP_NO_END;
}

static bool check_range(clip_range_t *range, const lineup_t *lineup, staging_purpose_t purpose,
                        fault_t *fault)
{
    const staged_drive_t *drive = &lineup->members->drive;
    const char *file = drive->outing->file;
    if (drive->to_s - drive->zero_s > MAX_VIDEO_HOURS * 3600.0)
        return FAIL(fault, "%s: is longer than the limit of %d hours for a film; choose a --lap",
                    file, MAX_VIDEO_HOURS);
    if (purpose == STAGING_FOR_GHOST && (range->has_from || range->has_to))
        return FAIL(fault, "%s: a ghost of a log is of whole laps; choose one with --lap", file);
    if (purpose == STAGING_FOR_GHOST && choose_route(drive).lap == NULL)
        return FAIL(fault, "%s: its laps are of different roads; choose one with --lap", file);
    const double first_time_s = drive->outing->log->first_time_s;
    clip_range_count_from_first_row(range, first_time_s);
    if (range->has_to && range->to_s <= 0 && !range->is_to_before_end)
        return FAIL(fault, "%s: begins at %.3f s, and --to is not after that", file, first_time_s);
    clip_range_count_from_start(range, staged_drive_last_tick(drive));
    if (drive->laps_before != 0 && range->from > staged_drive_last_tick(drive))
        return FAIL(fault, "%s: there is nothing at %.3f s; it ends at %.3f s", file,
                    first_time_s + (double)range->from / TICKS_PER_SECOND,
                    first_time_s + drive->to_s);
    return !range->has_to || range->from < range->to ||
           FAIL(fault, "%s: ends at %.3f s, so --to is not after --from", file,
                first_time_s + drive->to_s);
}

static bool stage_log(staging_t *staging, log_source_t *source, const char *name,
                      const staging_request_t *request, clip_range_t *range, fault_t *fault)
{
    lineup_t lineup = {0};
    staged_world_t world = {0};
    fault_t own = {0};
    const bool ok = lineup_choose(&lineup, source, request, range->lap, fault) &&
                    check_range(range, &lineup, request->purpose, fault) &&
                    choose_world(&world, &lineup, request, range, fault) &&
                    ((staging->series = record(&lineup.members->drive, lineup.others,
                                               lineup.other_count, &world, name, &own)) != NULL ||
                     FAIL_WITH(fault, &own)) &&
                    add_ghosts(staging, &lineup, &world, fault);
    if (ok && lineup.members->drive.laps_before == 0)
        set_range_of_laps(range, &lineup.members->drive, request->purpose);
    range->car = OWN_CAR;
    staging->placement = world.placement;
    staged_world_free(&world);
    lineup_free(&lineup);
    return ok;
}

bool staging_open(staging_t *staging, const char *path, const staging_request_t *request,
                  clip_range_t *range, fault_t *fault)
{
    const lap_settings_t laps = lap_settings_for_car(request->laps, range->car);
    staging_request_t own = *request;
    log_source_t source = {0};
    own.laps = &laps;
    *staging = (staging_t){0};
    bool ok = log_source_open(&source, path, &laps.choices, fault);
    if (ok && source.log != NULL) {
        staging->is_of_log = true;
        ok = stage_log(staging, &source, input_name(path), &own, range, fault);
    } else if (ok) {
        staging->series = source.race;
        source.race = NULL;
        ok =
            lap_settings_suit_race(&laps, staging->series->name, fault) &&
            (!request->has_no_ghosts ||
             FAIL(fault, "%s: is one of our own races, and --no-ghosts is only for a log",
                  staging->series->name)) &&
            (request->track == NULL ||
             FAIL(fault, "%s: is one of our own races, which holds its track, so leave out --track",
                  staging->series->name)) &&
            clip_range_resolve(range, &path, 1, fault);
    }
    log_source_close(&source);
    return ok;
}

void staging_close(staging_t *staging)
{
    ghost_set_free(&staging->ghosts);
    series_close(staging->series);
    *staging = (staging_t){0};
}
