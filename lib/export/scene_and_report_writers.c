/* The formats that can be made from a ghost as well as from a replay. */
#include "formats/gltf/film.h"
#include "lib/export/writers.h"
#include "lib/laps/lap_report.h"

static bool is_in_range(const clip_range_t *range, const state_t *state, int32_t car)
{
    const timing_t *timing = &state->cars[car].timing;
    return state->race.tick >= range->from && state->race.tick < range->to &&
           (range->lap == 0 || (timing->status == STATUS_RACING && timing->laps + 1 == range->lap));
}

static bool has_car(const char *ghost_name, int32_t ghost_car, int32_t followed, fault_t *fault)
{
    return followed == OWN_CAR || followed == ghost_car ||
           FAIL(fault, "%s: is a ghost of car %d, and holds no other", ghost_name, (int)ghost_car);
}

void export_scene(output_t *output, series_t *series, const clip_range_t *range, fault_t *fault)
{
    const replay_t *replay = series->replay;
    const setup_t *setup = replay != NULL ? &replay->setup : &series->ghost->setup;
    const state_t *state = replay != NULL ? &replay->state : &series->ghost->state;
    int32_t car = replay != NULL ? range->car : 0;
    if (replay != NULL ? !replay_resolve_car(replay, &car, fault)
                       : !has_car(series->name, series->ghost->car, range->car, fault))
        return;
    film_t *scene = NULL;
    do {
        if (!is_in_range(range, state, car))
            continue;
        scene = scene != NULL ? scene : film_begin(setup, car);
        if (!film_add(scene, state))
            fault_set(fault, VERDICT_ERROR,
                      "%s: is longer than the limit of an hour for glTF; choose a part with --lap, "
                      "--from or --to",
                      series->name);
    } while (fault_is_benign(fault) && series_next(series, fault));
    if (scene != NULL)
        film_finish(scene, output->file);
    else if (fault_is_benign(fault))
        fault_set(fault, VERDICT_ERROR, "%s: no tick is of that range and lap", series->name);
}

void export_report(const export_job_t *job, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    const clip_range_t *range = &settings->range;
    const int32_t lap = range->lap != 0 ? range->lap - 1 : EVERY_LAP;
    ghost_t own;
    ghost_set_t ghosts = {0};
    lap_comparison_t comparison = {0};
    output_t output;
    if (ghost_load(&own, job->input, range->car, fault) &&
        has_car(own.file, own.car, range->car, fault) &&
        settings->load_reference(settings->context, &ghosts, &own, fault) &&
        (ghosts.count > 0 ? lap_comparison_open(&comparison, &ghosts.ghosts[0], &own,
                                                (int32_t[2]){lap, lap}, fault)
                          : lap_comparison_open_single(&comparison, &own, lap, fault)) &&
        export_job_open_output(&output, job, fault)) {
        lap_report_write(output.file, &comparison);
        output_close(&output, true, fault);
    }
    lap_comparison_free(&comparison);
    ghost_set_free(&ghosts);
    ghost_free(&own);
}
