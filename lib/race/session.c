#include "lib/race/session.h"

#include "engine/race/race.h"
#include "engine/race/tape_format.h"

static bool record_tick(race_session_t *session, const input_t inputs[], fault_t *fault)
{
    if (session->telemetry != NULL &&
        (session->state.race.tick == 0 || session->state.race.tick >= session->setup.resumed_tick))
        telemetry_stream_add(session->telemetry, &session->setup, &session->state);
    return recorder_add(&session->recorder, inputs, &session->state, fault);
}

/* The AI watches, so that it takes over as if it had driven. */
static bool catch_up(race_session_t *session, fault_t *fault)
{
    cursor_t tape = cursor_over(&session->tape);
    bool ok = true;
    while (ok && session->state.race.tick < session->setup.resumed_tick) {
        input_t inputs[MAX_CARS] = {{0}};
        for (int32_t car = 0; car < session->setup.event.cars; car++) {
            ai_drive(&session->ais[car], &session->setup, &session->state);
            inputs[car] = tape_unpack_input(cursor_take(&tape, TAPE_INPUT_BYTES));
        }
        race_step(&session->state, &session->setup, inputs);
        ok = record_tick(session, inputs, fault);
    }
    return ok;
}

bool race_session_begin(race_session_t *session, fault_t *fault)
{
    const char *path = session->settings.replay_path;
    const input_t none[MAX_CARS] = {{0}};
    if (path != NULL &&
        !output_open(&session->output, path, session->settings.replay_flags | OUTPUT_BINARY, fault))
        return false;
    if (session->seeks_records)
        session->tape.size = 0;
    session->record_result = (record_result_t){0};
    recorder_start(&session->recorder, path != NULL ? &session->output : NULL, &session->setup,
                   session->settings.is_lean, PACING_LIVE);
    race_start(&session->state, &session->setup);
    for (int32_t car = 0; car < session->setup.event.cars; car++)
        ai_start(&session->ais[car],
                 car < session->setup.event.players && session->settings.driver == DRIVER_CLASSIC_AI
                     ? AI_CLASSIC
                     : AI_PLANNER,
                 &session->setup, car);
    return (record_tick(session, none, fault) && catch_up(session, fault) &&
            (path == NULL || output_publish(&session->output, fault))) ||
           race_session_end(session, false, fault);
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
    for (int32_t car = 0; car < session->setup.event.cars; car++) {
        if (car >= first_car && car < first_car + given_count)
            inputs[car] = given[car - first_car];
        else if (session->setup.entrants[car].driver_kind == DRIVEN_BY_SCRIPT)
            inputs[car] = script_input(&session->script, car, session->state.race.tick);
        else
            inputs[car] = ai_drive(&session->ais[car], &session->setup, &session->state);
    }
    if (session->seeks_records)
        race_session_keep_inputs(session, inputs);
    race_step(&session->state, &session->setup, inputs);
    return record_tick(session, inputs, fault);
}

void race_session_keep_inputs(race_session_t *session, const input_t inputs[])
{
    for (int32_t car = 0; car < session->setup.event.cars; car++) {
        tape_pack_input(bytes_room(&session->tape, TAPE_INPUT_BYTES), &inputs[car]);
        session->tape.size += TAPE_INPUT_BYTES;
    }
}

bool race_session_end(race_session_t *session, bool is_intact, fault_t *fault)
{
    const timing_t *timing = &session->state.cars[0].timing;
    bool ok = is_intact && recorder_finish(&session->recorder, fault);
    if (session->settings.replay_path != NULL)
        ok = output_close(&session->output, ok, fault);
    if (ok && session->seeks_records && timing->status != STATUS_RACING)
        records_enter(&session->record_result, &session->setup, timing, &session->tape, fault);
    if (ok && session->settings.report_result != NULL)
        session->settings.report_result(session, fault);
    recorder_free(&session->recorder);
    return ok;
}
