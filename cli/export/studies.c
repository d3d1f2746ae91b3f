/* The exports that take a ghost as readily as a replay. */
#include "cli/common/ghost_options.h"
#include "cli/export/export.h"
#include "formats/analysis/report.h"
#include "formats/gltf/film.h"

static bool is_in_range(const range_t *range, const state_t *state, int32_t car)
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

void export_scene(output_t *output, series_t *series, const range_t *range, fault_t *fault)
{
    const replay_t *replay = series->replay;
    const setup_t *setup = replay != NULL ? &replay->setup : &series->ghost->setup;
    const state_t *state = replay != NULL ? &replay->state : &series->ghost->state;
    int32_t car = replay != NULL ? range->car : 0;
    if (replay != NULL ? !replay_resolve_car(replay, &car, fault)
                       : !has_car(series->name, series->ghost->car, range->car, fault))
        return;
    film_t *film = NULL;
    do {
        if (!is_in_range(range, state, car))
            continue;
        film = film != NULL ? film : film_begin(setup, car);
        if (!film_add(film, state))
            fault_set(fault, VERDICT_ERROR,
                      "%s: is longer than the limit of an hour for glTF; choose a part with --lap, "
                      "--from or --to",
                      series->name);
    } while (fault_is_benign(fault) && series_next(series, fault));
    if (film != NULL)
        film_finish(film, output->file);
    else if (fault_is_benign(fault))
        fault_set(fault, VERDICT_ERROR, "%s: no tick is of that range and lap", series->name);
}

void export_report(const job_t *job, fault_t *fault)
{
    const arguments_t *arguments = job->order->arguments;
    const range_t *range = &job->order->range;
    const int32_t lap = range->lap != 0 ? range->lap - 1 : EVERY_LAP;
    ghost_t own;
    pack_t pack = {0};
    duel_t duel = {0};
    output_t output;
    if (ghost_load(&own, job->input, range->car, fault) &&
        has_car(own.file, own.car, range->car, fault) &&
        pack_for_ghost(&pack, arguments, &own, fault) &&
        (pack.count > 0 ? duel_open(&duel, &pack.ghosts[0], &own, (int32_t[2]){lap, lap}, fault)
                        : duel_open_alone(&duel, &own, lap, fault)) &&
        job_open_output(&output, job, fault)) {
        report_write(output.file, &duel);
        output_close(&output, true, fault);
    }
    duel_free(&duel);
    pack_free(&pack);
    ghost_free(&own);
}
