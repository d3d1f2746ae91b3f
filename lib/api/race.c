#include "engine/race/race.h"
#include "engine/drivers/ai.h"
#include "engine/math/fixed.h"
#include "formats/io/input.h"
#include "formats/replay/recorder.h"
#include "formats/replay/setup_codec.h"
#include "formats/replay/tape.h"
#include "lib/api/state.h"
#include "lib/race/request.h"

#include <string.h>

_Static_assert((int)CHICANE_DEFAULT == USUAL && (int)CHICANE_MAX_CARS == MAX_CARS &&
                   (int)CHICANE_CONTINUOUS == MODE_CONTINUOUS &&
                   (int)CHICANE_HARDEST == DIFFICULTY_HARDEST && (int)CHICANE_RESET == BUTTON_RESET,
               "the public constants are the engine's");

struct chicane_race {
    memory_scope_t scope;
    chicane_state_t view;
    setup_t setup;
    uint64_t fingerprint; /* equal for races that can take each other's snapshots */
    layout_t layout;
    table_t table;

    state_t state;
    ai_t ais[MAX_CARS];
    bytes_t inputs; /* of every tick so far, as on a tape */

    bool is_recording;
    output_t output;
    recorder_t recorder;
};

struct chicane_snapshot {
    memory_scope_t scope;
    uint64_t fingerprint;
    state_t state;
    bytes_t ais, inputs;
};

chicane_setup_t chicane_default_setup(void)
{
    return (chicane_setup_t){.mode = CHICANE_DEFAULT,
                             .laps = CHICANE_DEFAULT,
                             .difficulty = CHICANE_DEFAULT,
                             .traffic = CHICANE_DEFAULT,
                             .player_count = 1};
}

static race_request_t request_for(const chicane_setup_t *setup)
{
    race_request_t request = {.track = setup->track,
                              .stage = setup->stage,
                              .mode = setup->mode,
                              .laps = setup->laps,
                              .difficulty = setup->difficulty,
                              .traffic = setup->traffic,
                              .players = setup->player_count,
                              .rivals =
                                  setup->rival_count != CHICANE_DEFAULT ? setup->rival_count : 0,
                              .seed = setup->seed};
    for (size_t i = 0; i < MAX_CARS; i++) {
        const chicane_player_t *player = &setup->players[i];
        request.seats[i] = (player_request_t){player->car, player->name, player->has_manual_gears};
    }
    return request;
}

static bool check_member(const char *name, int32_t value, int32_t most, fault_t *fault)
{
    return (value >= CHICANE_DEFAULT && value <= most) ||
           FAIL(fault, "%s is %d, but must be from 0 to %d", name, (int)value, (int)most);
}

static bool create_race(void *handle, const void *argument, fault_t *fault)
{
    chicane_race_t *race = handle;
    const chicane_setup_t *asked = argument;
    const race_request_t request = request_for(asked);
    setup_t *setup = &race->setup;
    if (!api_check_reserved(asked->reserved, fault) ||
        !check_member("mode", asked->mode, CHICANE_CONTINUOUS, fault) ||
        !check_member("laps", asked->laps, MAX_LAPS, fault) ||
        !check_member("traffic", asked->traffic, MAX_TRAFFIC, fault) ||
        !race_request_resolve(setup, &request, fault))
        return false;
    race->fingerprint = row_hash(setup_hash(setup), &(int64_t){setup->event.seed}, 1);
    for (int32_t car = 0; car < setup->event.cars; car++) {
        entrant_t *entrant = &setup->entrants[car];
        const bool is_ai = car >= setup->event.players || asked->players[car].is_ai;
        entrant->driver_kind = is_ai ? DRIVEN_BY_AI : DRIVEN_BY_PIPE;
        race->fingerprint =
            row_hash(race->fingerprint, (int64_t[]){is_ai, entrant->trim.manual}, 2);
        ai_start(&race->ais[car], AI_PLANNER, setup, car);
    }
    race_start(&race->state, setup);
    state_layout(&race->layout, setup);
    table_add_layout(&race->table, &race->layout, COLUMN_STATE);
    race->view = (chicane_state_t){&race->scope, &race->table, .setup = setup, .race = &race->state,
                                   .layout = &race->layout};
    return true;
}

chicane_race_t *chicane_race_create(const chicane_setup_t *setup, chicane_error_t *error)
{
    return api_create(sizeof(chicane_race_t), create_race, setup, error);
}

void chicane_race_destroy(chicane_race_t *race)
{
    if (race != NULL)
        chicane_race_end_recording(race, NULL);
    api_destroy(race);
}

const chicane_state_t *chicane_race_state(const chicane_race_t *race)
{
    return &race->view;
}

static bool stop_recording(chicane_race_t *race, bool is_sound, fault_t *fault)
{
    const bool ok =
        output_close(&race->output, is_sound && recorder_finish(&race->recorder, fault), fault);
    recorder_free(&race->recorder);
    race->is_recording = false;
    return ok;
}

/* Only what an inputs file can say, so that any race can be driven again from one. */
static input_t input_for(const chicane_input_t *given)
{
    enum { BOTH_SHIFTS = BUTTON_SHIFT_UP | BUTTON_SHIFT_DOWN };
    const int32_t shift = (given->buttons & BOTH_SHIFTS) % BOTH_SHIFTS;
    return (input_t){clamp32(given->steer, -STEER_MAX, STEER_MAX),
                     clamp32(given->throttle, 0, PEDAL_MAX), clamp32(given->brake, 0, PEDAL_MAX),
                     shift | (given->buttons & BUTTON_RESET)};
}

static bool step_race(void *handle, const void *argument, fault_t *fault)
{
    chicane_race_t *race = handle;
    const chicane_input_t *given = argument;
    const setup_t *setup = &race->setup;
    for (int32_t car = 0; given == NULL && car < setup->event.players; car++) {
        if (setup->entrants[car].driver_kind != DRIVEN_BY_AI)
            return FAIL(fault, "there is no input for car %d", (int)car);
    }
    if (race_is_over(&race->state))
        return false;
    input_t inputs[MAX_CARS];
    for (int32_t car = 0; car < setup->event.cars; car++)
        inputs[car] = given == NULL || setup->entrants[car].driver_kind == DRIVEN_BY_AI
                          ? ai_drive(&race->ais[car], setup, &race->state)
                          : input_for(&given[car]);
    tape_add_tick(&race->inputs, inputs, setup->event.cars);
    race_step(&race->state, setup, inputs);
    race->view.tick = race->state.race.tick;
    return !race->is_recording || recorder_add(&race->recorder, inputs, &race->state, fault) ||
           stop_recording(race, false, fault);
}

chicane_status_t chicane_race_step(chicane_race_t *race, const chicane_input_t inputs[],
                                   chicane_error_t *error)
{
    return api_call(step_race, race, inputs, error);
}

typedef struct {
    const char *path;
    unsigned flags;
} destination_t;

static bool start_recording(void *handle, const void *argument, fault_t *fault)
{
    chicane_race_t *race = handle;
    const destination_t *to = argument;
    if (race->is_recording)
        return FAIL(fault, "%s: the race is being recorded already", to->path);
    if (!api_open_recording(&race->output, to->path, to->flags, fault))
        return false;
    recorder_start(&race->recorder, &race->output, &race->setup, to->flags & CHICANE_LEAN,
                   PACING_LIVE);
    race->is_recording = true;
    return (recorder_add_race(&race->recorder, &race->setup, &race->inputs, fault) &&
            output_publish(&race->output, fault)) ||
           stop_recording(race, false, fault);
}

chicane_status_t chicane_race_record(chicane_race_t *race, const char *path, unsigned flags,
                                     chicane_error_t *error)
{
    return api_call(start_recording, race, &(destination_t){path, flags}, error);
}

static bool end_recording(void *handle, const void *argument, fault_t *fault)
{
    chicane_race_t *race = handle;
    (void)argument;
    return !race->is_recording || stop_recording(race, true, fault);
}

chicane_status_t chicane_race_end_recording(chicane_race_t *race, chicane_error_t *error)
{
    return api_call(end_recording, race, NULL, error);
}

static bool take_snapshot(void *handle, const void *argument, fault_t *fault)
{
    chicane_snapshot_t *snapshot = handle;
    const chicane_race_t *race = argument;
    if (race->scope.has_failed)
        return FAIL(fault, "the race has run out of memory");
    snapshot->fingerprint = race->fingerprint;
    snapshot->state = race->state;
    bytes_add(&snapshot->ais, race->ais, (size_t)race->setup.event.cars * sizeof *race->ais);
    bytes_add(&snapshot->inputs, race->inputs.data, race->inputs.size);
    return true;
}

chicane_snapshot_t *chicane_snapshot_create(const chicane_race_t *race, chicane_error_t *error)
{
    return api_create(sizeof(chicane_snapshot_t), take_snapshot, race, error);
}

void chicane_snapshot_destroy(chicane_snapshot_t *snapshot)
{
    api_destroy(snapshot);
}

static bool restore_race(void *handle, const void *argument, fault_t *fault)
{
    chicane_race_t *race = handle;
    const chicane_snapshot_t *snapshot = argument;
    if (snapshot->fingerprint != race->fingerprint)
        return FAIL(fault, "the snapshot is of a race with another setup");
    if (race->is_recording)
        return FAIL(fault, "%s: a race cannot be restored while it is recorded", race->output.name);
    race->state = snapshot->state;
    race->view.tick = race->state.race.tick;
    memcpy(race->ais, snapshot->ais.data, snapshot->ais.size);
    race->inputs.size = 0;
    bytes_add(&race->inputs, snapshot->inputs.data, snapshot->inputs.size);
    return true;
}

chicane_status_t chicane_race_restore(chicane_race_t *race, const chicane_snapshot_t *snapshot,
                                      chicane_error_t *error)
{
    return api_call(restore_race, race, snapshot, error);
}
