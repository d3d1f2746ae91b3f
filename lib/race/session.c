#include "lib/race/session.h"

#include "engine/race/race.h"
#include "engine/race/tape_format.h"
#include "formats/io/memory.h"
#include "formats/io/platform.h"
#include "formats/replay/setup_codec.h"

#include <errno.h>
#include <string.h>

static bool keeps_laps(const race_session_t *session)
{
    return session->seeks_records && session->setup.event.mode == MODE_TRIAL;
}

static void watch_laps(race_session_t *session)
{
    const ghost_list_t *list = &session->settings.ghosts;
    if (!lap_keeper_add(&session->best_laps, &session->setup, &session->state, &session->tape))
        return;
    for (size_t i = 0; session->ghosts != NULL && i < list->count; i++) {
        const char *alias = records_alias(list->names[i]);
        if (alias != NULL)
            lap_keeper_renew_ghost(&session->best_laps, &session->setup, session->ghosts, alias);
    }
}

static void send_telemetry(race_session_t *session)
{
    if (session->telemetry != NULL)
        telemetry_stream_add(session->telemetry, &session->setup, &session->state);
}

static bool record_tick(race_session_t *session, fault_t *fault)
{
    if (keeps_laps(session))
        watch_laps(session);
    return recorder_add(&session->recorder, session->inputs, &session->state, fault);
}

static bool keeps_history(const race_session_t *session)
{
    const race_settings_t *settings = &session->settings;
    return settings->driver == DRIVER_LIVE && session->seats == 1 &&
           settings->join.address == NULL &&
           (session->setup.event.players == 1 || settings->resumes);
}

/* Call it before anybody chooses the tick's inputs. */
static void add_checkpoint_if_due(race_session_t *session)
{
    race_history_t *history = &session->history;
    const ticks_t tick = session->state.race.tick;
    const int32_t cars = session->setup.event.cars;
    if (!keeps_history(session) || !history_lacks_checkpoint(history, tick))
        return;
    history_section_t *section = history_add_section(history, cars);
    checkpoint_set(&section->start, &session->state, session->inputs, &session->recorder.summary);
    memcpy(section->ais, session->ais, (size_t)cars * sizeof *session->ais);
    history->last_tick = tick;
}

static bool run_tick(race_session_t *session, fault_t *fault)
{
    const int32_t cars = session->setup.event.cars;
    if (keeps_history(session))
        history_add_tick(&session->history, session->inputs, cars);
    if (session->seeks_records)
        tape_add_tick(&session->tape, session->inputs, cars);
    race_step(&session->state, &session->setup, session->inputs);
    return record_tick(session, fault);
}

/* Runs the race on recorded inputs, up to a tick. An AI that watches takes over as if it had
 * driven. */
static bool follow_tape(race_session_t *session, cursor_t *tape, ticks_t tick, bool ais_watch,
                        fault_t *fault)
{
    const setup_t *setup = &session->setup;
    bool ok = true;
    while (ok && session->state.race.tick < tick) {
        add_checkpoint_if_due(session);
        for (int32_t car = 0; ais_watch && car < setup->event.cars; car++) {
            if (setup->entrants[car].driver_kind == DRIVEN_BY_AI)
                ai_drive(&session->ais[car], setup, &session->state);
        }
        tape_take_tick(tape, session->inputs, setup->event.cars);
        ok = run_tick(session, fault);
    }
    return ok;
}

static bool restore(race_session_t *session, const checkpoint_t *checkpoint,
                    const keyframe_index_t *keyframes, fault_t *fault)
{
    session->state = checkpoint->state;
    memcpy(session->inputs, checkpoint->inputs, sizeof session->inputs);
    return recorder_begin_at(&session->recorder, keyframes, session->inputs, &session->state,
                             &checkpoint->summary, fault);
}

/* Records the race from its grid to where it is resumed, if it is. */
static bool record_past(race_session_t *session, fault_t *fault)
{
    const resume_point_t *resume = &session->resume;
    const ticks_t run_up_tick = resume->run_up.state.race.tick;
    const bool can_skip =
        session->settings.replay_path == NULL ||
        (resume->keyframes.is_open && resume->is_lean == session->settings.is_lean);
    cursor_t tape = cursor_over(&resume->tape);
    bool ok = false;
    if (run_up_tick != 0 && can_skip) {
        cursor_take(&tape,
                    (size_t)run_up_tick * (size_t)session->setup.event.cars * TAPE_INPUT_BYTES);
        ok = restore(session, &resume->run_up, &resume->keyframes, fault);
    } else {
        ok = record_tick(session, fault) && follow_tape(session, &tape, run_up_tick, false, fault);
    }
    return ok && follow_tape(session, &tape, resume->tick, true, fault);
}

static bool open_replay(race_session_t *session, unsigned flags, fault_t *fault)
{
    const char *path = session->settings.replay_path;
    if (path != NULL && !output_open(&session->output, path, flags | OUTPUT_BINARY, fault))
        return false;
    recorder_start(&session->recorder, path != NULL ? &session->output : NULL, &session->setup,
                   session->settings.is_lean, PACING_LIVE);
    return true;
}

/* The history reads the file by a descriptor of its own, which does not share the writer's lock. */
static bool publish_replay(race_session_t *session, fault_t *fault)
{
    output_t *output = &session->output;
    if (session->settings.replay_path == NULL)
        return true;
    return output_publish(output, fault) &&
           (!keeps_history(session) || output->published_path == NULL ||
            keyframe_index_open(&session->history.keyframes, output->published_path, fault));
}

static bool close_replay(race_session_t *session, bool is_intact, fault_t *fault)
{
    const bool ok = is_intact && recorder_finish(&session->recorder, fault);
    return session->output.file != NULL ? output_close(&session->output, ok, fault) : ok;
}

static void enter_records(race_session_t *session, fault_t *fault)
{
    const timing_t *timing = &session->state.cars[0].timing;
    if (session->seeks_records && timing->status != STATUS_RACING)
        records_enter(&session->record_result, &session->setup, timing, &session->tape, fault);
}

/* A new best is the ghost from here on. A race can do without one that cannot be read. */
static void clear_record_result(race_session_t *session)
{
    const ghost_list_t *list = &session->settings.ghosts;
    const bool renews = session->record_result.is_best && session->ghosts != NULL;
    for (size_t i = 0; renews && i < list->count; i++) {
        const char *alias = records_alias(list->names[i]);
        if (alias != NULL)
            records_add_best_ghost(session->ghosts, alias, setup_hash(&session->setup),
                                   &session->setup, &(fault_t){0});
    }
    session->record_result = (record_result_t){0};
}

static ai_kind_t ai_kind_of(driver_t driver)
{
    if (driver == DRIVER_CLASSIC_AI)
        return AI_CLASSIC;
    return driver == DRIVER_AMATEUR_AI ? AI_AMATEUR : AI_PLANNER;
}

bool race_session_begin(race_session_t *session, fault_t *fault)
{
    setup_t *setup = &session->setup;
    setup_clear_assistance(setup);
    setup->resumed_tick = session->resume.tick;
    if (!open_replay(session, session->settings.replay_flags, fault))
        return false;
    session->seeks_records = session->may_set_records;
    session->tape.size = 0;
    session->best_before_help = 0;
    clear_record_result(session);
    if (keeps_laps(session))
        lap_keeper_start(&session->best_laps, setup);
    memset(session->inputs, 0, sizeof session->inputs);
    race_start(&session->state, setup);
    for (int32_t car = 0; car < setup->event.cars; car++)
        ai_start(&session->ais[car],
                 car < setup->event.players ? ai_kind_of(session->settings.driver) : AI_PLANNER,
                 setup, car);
    send_telemetry(session);
    if (!record_past(session, fault) || !publish_replay(session, fault))
        return race_session_end(session, false, fault);
    if (session->resume.tick != 0)
        send_telemetry(session);
    return true;
}

bool race_session_is_interrupted(const race_session_t *session)
{
    return session->settings.must_stop != NULL && session->settings.must_stop();
}

bool race_session_is_over(const race_session_t *session)
{
    return race_session_is_interrupted(session) || session->state.race.tick >= session->last_tick ||
           race_is_over(&session->state);
}

bool race_session_step(race_session_t *session, const input_t given[], int32_t first_car,
                       int32_t given_count, fault_t *fault)
{
    input_t *inputs = session->inputs;
    add_checkpoint_if_due(session);
    for (int32_t car = 0; car < session->setup.event.cars; car++) {
        if (car >= first_car && car < first_car + given_count)
            inputs[car] = given[car - first_car];
        else if (session->setup.entrants[car].driver_kind == DRIVEN_BY_SCRIPT)
            inputs[car] = script_input(&session->script, car, session->state.race.tick);
        else
            inputs[car] = ai_drive(&session->ais[car], &session->setup, &session->state);
    }
    const bool ok = run_tick(session, fault);
    send_telemetry(session);
    return ok;
}

bool race_session_can_branch(const race_session_t *session)
{
    return keeps_history(session) &&
           (session->settings.replay_path == NULL || session->history.keyframes.is_open);
}

bool race_session_copy_history(race_session_t *session, race_history_t *copy, fault_t *fault)
{
    race_history_t *history = &session->history;
    add_checkpoint_if_due(session);
    history->resumed_tick = session->setup.resumed_tick;
    if (history->keyframes.is_open)
        writer_list_keyframes(session->recorder.writer, &history->keyframes);
    return history_copy(copy, history, history->last_tick, fault);
}

/* A race that was finished before any help keeps what it earned. */
static void give_up_records(race_session_t *session, fault_t *fault)
{
    enter_records(session, fault);
    if (session->record_result.is_best)
        session->best_before_help = timing_result(&session->state.cars[0].timing);
    clear_record_result(session);
    session->seeks_records = false;
    bytes_free(&session->tape);
}

/* Tick 0 would mean no mark, and nothing can be gained on the grid. */
static void mark_assisted(race_session_t *session, const race_history_t *history, ticks_t tick)
{
    const ticks_t first_tick = history->resumed_tick != 0 ? history->resumed_tick : tick;
    session->setup.resumed_tick = max32(min32(first_tick, tick), 1);
    session->setup.is_practice = session->resume.tick == 0;
}

static bool leave_replay(race_session_t *session, const char *kept_path, fault_t *fault)
{
    char *path = kept_path != NULL ? memory_format("%s", session->output.published_path) : NULL;
    const bool ok = close_replay(session, true, fault) &&
                    (kept_path == NULL || platform_rename_if_free(path, kept_path) ||
                     FAIL(fault, "%s: %s", kept_path, strerror(errno)));
    memory_free(path);
    recorder_free(&session->recorder);
    return ok;
}

bool race_session_branch(race_session_t *session, const race_history_t *history, ticks_t tick,
                         const char *kept_path, fault_t *fault)
{
    const history_section_t *section = history_section_at(history, tick);
    cursor_t tape = cursor_over(&section->tape);
    give_up_records(session, fault);
    if (!leave_replay(session, kept_path, fault))
        return false;
    mark_assisted(session, history, tick);
    history_free(&session->history);
    history_share_sections(&session->history, history, section->start.state.race.tick);
    memcpy(session->ais, section->ais, (size_t)session->setup.event.cars * sizeof *section->ais);
    if (session->telemetry != NULL)
        telemetry_stream_jump(session->telemetry, &session->setup);
    return open_replay(session, OUTPUT_REPLACE, fault) &&
           restore(session, &section->start, &history->keyframes, fault) &&
           follow_tape(session, &tape, tick, true, fault) && publish_replay(session, fault);
}

bool race_session_end(race_session_t *session, bool is_intact, fault_t *fault)
{
    const bool ok = close_replay(session, is_intact, fault);
    history_free(&session->history);
    if (ok)
        enter_records(session, fault);
    const fault_t *lap_fault = &session->best_laps.fault;
    if (lap_fault->verdict != VERDICT_OK && fault->verdict == VERDICT_OK)
        fault_set(fault, VERDICT_ERROR, "%s", lap_fault->text);
    lap_keeper_free(&session->best_laps);
    if (ok && session->settings.report_result != NULL)
        session->settings.report_result(session, fault);
    recorder_free(&session->recorder);
    return ok;
}
