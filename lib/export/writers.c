#include "lib/export/writers.h"

#include "formats/gltf/race_animation.h"
#include "formats/journal/cell.h"
#include "formats/media/wav.h"
#include "formats/telemetry/row_writer.h"
#include "formats/telemetry/telemetry.h"
#include "lib/film/film_sound.h"
#include "lib/render/frame_sound.h"

#include <inttypes.h>

size_t export_tick_sound(stereo_t samples[MAX_TICK_SAMPLES], const clip_t *clip,
                         const export_settings_t *settings, const ghost_set_t *ghosts)
{
    const fidelity_t fidelity = machine_fidelity(settings->render.machines[0]);
    frame_spec_t spec = render_settings_frame_spec(&settings->render, &clip->replay->setup,
                                                   &clip->state, clip->range.car);
    spec.after = &clip->replay->state;
    frame_sound_render(samples, fidelity, spec, ghosts, settings->tune);
    return (size_t)fidelity.tick_samples;
}

static void add_film_sound(output_t *output, const export_job_t *job, const film_t *film,
                           fault_t *fault)
{
    stereo_t samples[MAX_TICK_SAMPLES];
    film_sound_t sound;
    film_sound_start(&sound, film, job->settings->tune);
    for (int64_t frame = 0; frame < film->timeline.frame_count && fault_is_benign(fault); frame++) {
        film_notify_progress(film, frame, job->progress);
        wav_add(output, samples, film_sound_read(&sound, samples, frame + 1), fault);
    }
    progress_notify(job->progress, PROGRESS_ENDED, 0);
}

void export_wav(const export_job_t *job, replay_t *replay, const ghost_set_t *ghosts,
                fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    const bool is_film = settings->shots.count != 0;
    const film_source_t source = {&settings->shots, NULL, ghosts, &settings->render};
    stereo_t samples[MAX_TICK_SAMPLES];
    film_t film = {0};
    clip_t clip;
    output_t output;
    if ((is_film
             ? film_read(&film, source, replay, TICKS_PER_SECOND, 1, fault)
             : clip_open(&clip, replay, &settings->range, CLIP_OF_FRAMES, job->progress, fault)) &&
        export_job_open_output(&output, job, fault)) {
        wav_begin(&output);
        if (is_film)
            add_film_sound(&output, job, &film, fault);
        while (!is_film && clip_next(&clip, fault))
            wav_add(&output, samples, export_tick_sound(samples, &clip, settings, ghosts), fault);
        wav_finish(&output,
                   (uint32_t)machine_fidelity(settings->render.machines[0]).tick_samples *
                       TICKS_PER_SECOND,
                   fault);
        output_close(&output, fault_is_benign(fault), fault);
    }
    film_close(&film);
}

static void add_ghost_row(journal_writer_t *writer, const layout_t *layout, const state_t *state,
                          int32_t car, fault_t *fault)
{
    int64_t row[GHOST_ROW_FIELDS];
    ghost_row_pack(row, layout, state, car);
    writer_add_row(writer, row, fault);
}

void export_ghost(output_t *output, clip_t *clip, fault_t *fault)
{
    const int32_t car = clip->range.car;
    journal_writer_t *writer = ghost_file_begin(output, &clip->replay->setup, car);
    layout_t layout;
    ghost_row_layout(&layout, &clip->replay->setup);
    while (clip_next(clip, fault))
        add_ghost_row(writer, &layout, &clip->state, car, fault);
    /* A lap's time is in the state that follows it. */
    if (fault_is_benign(fault) && clip->range.lap != 0 && !clip->is_at_end)
        add_ghost_row(writer, &layout, &clip->replay->state, car, fault);
    if (fault_is_benign(fault))
        writer_finish(writer, &(bytes_t){0}, fault);
    writer_free(writer);
}

row_format_t export_row_format(const export_settings_t *settings)
{
    return settings->format == EXPORT_CSV ? ROW_FORMAT_CSV : ROW_FORMAT_JSON_LINES;
}

void export_telemetry(output_t *output, clip_t *clip, const export_settings_t *settings,
                      fault_t *fault)
{
    const replay_t *replay = clip->replay;
    telemetry_t telemetry = {.setup = &replay->setup,
                             .raw = settings->has_all_fields ? &replay->shape.state : NULL};
    table_t table = {0};
    telemetry_add_columns(&table, &telemetry);
    row_writer_t writer = row_writer_begin(output->file, export_row_format(settings), &table);
    while (clip_next(clip, fault)) {
        for (int32_t car = 0; car < replay->setup.event.cars; car++) {
            if (settings->range.car == OWN_CAR || car == clip->range.car)
                row_writer_add(&writer, telemetry_fill_row(&telemetry, &clip->state, car));
        }
        output_check(output, fault);
    }
    row_writer_free(&writer);
    table_free(&table);
}

/* Whether the row has a value in a column. With no such column, none has. */
static bool row_has(const series_t *series, int column, int32_t value)
{
    return column >= 0 && cell_value(&series->table.columns[column], series->row) == value;
}

void export_series_rows(output_t *output, series_t *series, const export_settings_t *settings,
                        fault_t *fault)
{
    clip_range_t in_ticks = settings->range;
    const clip_range_t *range = &in_ticks;
    if (!clip_range_apply_seconds(&in_ticks, series, fault))
        return;
    if (series->kind == SERIES_TRACE)
        series_turn_into_telemetry(series, false);
    const int lap_column = table_find(&series->table, "lap");
    const int car_column = table_find(&series->table, "car");
    const int64_t first_tick = series->tick;
    row_writer_t writer =
        row_writer_begin(output->file, export_row_format(settings), &series->table);
    bool has_rows = false;
    if (series_states_units(series))
        row_writer_add_units(&writer);
    do {
        if (clip_range_holds(range, series->tick) &&
            (range->lap == 0 || row_has(series, lap_column, range->lap)) &&
            (range->car == OWN_CAR || row_has(series, car_column, range->car))) {
            row_writer_add(&writer, series->row);
            has_rows = true;
        }
    } while (output_check(output, fault) && series_next(series, fault));
    row_writer_free(&writer);
    if (!has_rows && fault->verdict == VERDICT_OK)
        fault_set(fault, VERDICT_ERROR,
                  "%s: no row is of that range, lap and car; it has ticks %" PRId64 " to %" PRId64,
                  series->name, first_tick, series->tick);
}

static bool is_in_range(const clip_range_t *range, const state_t *state, int32_t car)
{
    const timing_t *timing = &state->cars[car].timing;
    return state->race.tick >= range->from && state->race.tick < range->to &&
           (range->lap == 0 || (timing->status == STATUS_RACING && timing->laps + 1 == range->lap));
}

bool export_has_car(const char *ghost_name, int32_t ghost_car, int32_t followed, fault_t *fault)
{
    return followed == OWN_CAR || followed == ghost_car ||
           FAIL(fault, "%s: is a ghost of car %d, and holds no other", ghost_name, (int)ghost_car);
}

void export_scene(output_t *output, series_t *series, const clip_range_t *range,
                  const placement_t *placement, fault_t *fault)
{
    const replay_t *replay = series->replay;
    const setup_t *setup = replay != NULL ? &replay->setup : &series->ghost->setup;
    const state_t *state = replay != NULL ? &replay->state : &series->ghost->state;
    int32_t car = replay != NULL ? range->car : 0;
    if (replay != NULL ? !replay_resolve_car(replay, &car, fault)
                       : !export_has_car(series->name, series->ghost->car, range->car, fault))
        return;
    race_animation_t *scene = NULL;
    do {
        if (!is_in_range(range, state, car))
            continue;
        scene = scene != NULL ? scene : race_animation_begin(setup, car, placement);
        if (!race_animation_add(scene, state))
            fault_set(fault, VERDICT_ERROR,
                      "%s: is longer than the limit of an hour for glTF; choose a part with --lap, "
                      "--from or --to",
                      series->name);
    } while (fault_is_benign(fault) && series_next(series, fault));
    if (scene != NULL)
        race_animation_finish(scene, output->file);
    else if (fault_is_benign(fault))
        fault_set(fault, VERDICT_ERROR, "%s: no tick is of that range and lap", series->name);
}
