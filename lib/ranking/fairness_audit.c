#include "lib/ranking/fairness_audit.h"

#include "engine/drivers/ai.h"
#include "engine/race/race.h"
#include "formats/io/memory.h"

#include <string.h>

typedef struct {
    audit_t audit;
    ai_t ais[MAX_CARS];
    input_t expected[MAX_CARS];
    setup_t newest_setup; /* borrows the replay's track */
    state_t newest_state;
} auditor_t;

static void predict_rivals(auditor_t *auditor, const replay_t *replay)
{
    const event_t *event = &replay->setup.event;
    for (int32_t car = event->players; car < event->cars; car++)
        auditor->expected[car] = ai_drive(&auditor->ais[car], &replay->setup, &replay->state);
}

static void check_rivals(auditor_t *auditor, const replay_t *replay)
{
    const event_t *event = &replay->setup.event;
    for (int32_t car = event->cars; car-- > event->players;) {
        if (memcmp(&auditor->expected[car], &replay->inputs[car], sizeof(input_t)) != 0) {
            auditor->audit.rival_tick = replay->tick - 1;
            auditor->audit.rival_car = car;
        }
    }
}

static void check_physics(auditor_t *auditor, const replay_t *replay)
{
    race_step(&auditor->newest_state, &auditor->newest_setup, replay->inputs);
    if (memcmp(&auditor->newest_state, &replay->state, sizeof replay->state) != 0)
        auditor->audit.physics_tick = replay->tick;
}

static void hash_drives(audit_t *audit, const replay_t *replay)
{
    for (int32_t car = 0; car < replay->setup.event.players; car++) {
        const motion_t motion = race_motion(&replay->state, &replay->setup, car);
        const int64_t values[] = {race_lap_distance(&replay->state, &replay->setup, car),
                                  motion.offset, motion.speed};
        if (replay->state.cars[car].timing.status == STATUS_RACING)
            audit->drive_hashes[car] = row_hash(audit->drive_hashes[car], values, COUNT_OF(values));
    }
}

audit_t audit_replay(replay_t *replay, const state_observer_t *observer, fault_t *fault)
{
    const event_t *event = &replay->setup.event;
    auditor_t *auditor = memory_zeroed(1, sizeof *auditor);
    audit_t *audit = &auditor->audit;
    audit->rival_tick = audit->physics_tick = NO_TICK;
    for (int32_t car = event->players; car < event->cars; car++)
        ai_start(&auditor->ais[car], AI_PLANNER, &replay->setup, car);
    const bool has_older_physics = event->cars == 1 && event->physics < physics_for(event);
    auditor->newest_setup = replay->setup;
    auditor->newest_setup.event.physics = physics_for(event);
    setup_resolve_rules(&auditor->newest_setup);
    race_start(&auditor->newest_state, &auditor->newest_setup);
    for (;;) {
        if (observer != NULL)
            observer->see(observer->context, &replay->state);
        const bool is_racing = replay->state.race.end_tick == 0;
        if (is_racing && audit->rival_tick == NO_TICK)
            predict_rivals(auditor, replay);
        if (!replay_next(replay, fault))
            break;
        if (is_racing && audit->rival_tick == NO_TICK)
            check_rivals(auditor, replay);
        if (is_racing && has_older_physics && audit->physics_tick == NO_TICK)
            check_physics(auditor, replay);
        hash_drives(audit, replay);
    }
    const audit_t result = *audit;
    memory_free(auditor);
    return result;
}
