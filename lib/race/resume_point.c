#include "lib/race/resume_point.h"

#include "engine/race/race.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <inttypes.h>

enum { RUN_UP_KEYFRAMES = RESUME_RUN_UP_TICKS / KEY_INTERVAL_ROWS };

/* Another program may have put keyframes at other ticks, or packed them all into one frame. */
static bool has_usual_keyframe(const journal_reader_t *reader)
{
    return reader->key_offset != NO_OFFSET && reader->key_tick == reader->tick &&
           reader->key_count == reader->tick / KEY_INTERVAL_ROWS + 1;
}

/* Where the replay ends is not known beforehand, so its last few keyframes are all kept. */
static void read_ticks(resume_point_t *point, replay_t *replay, int64_t tick, fault_t *fault)
{
    enum { KEPT = RUN_UP_KEYFRAMES + 1 };
    checkpoint_t *recent = memory_zeroed(KEPT, sizeof *recent);
    bool is_usual = true;
    for (;;) {
        if (replay->tick % KEY_INTERVAL_ROWS == 0) {
            checkpoint_set(&recent[replay->tick / KEY_INTERVAL_ROWS % KEPT], &replay->state,
                           replay->inputs, &replay->summary);
            is_usual &= has_usual_keyframe(&replay->reader);
            if (is_usual)
                keyframe_index_add(&point->keyframes, replay->reader.key_offset);
        }
        if (replay->tick == tick || !replay_next(replay, fault))
            break;
        tape_add_tick(&point->tape, replay->inputs, replay->setup.event.cars);
    }
    point->tick = (ticks_t)replay->tick;
    const checkpoint_t *chosen =
        &recent[max32(point->tick / KEY_INTERVAL_ROWS - RUN_UP_KEYFRAMES, 0) % KEPT];
    checkpoint_set(&point->run_up, &chosen->state, chosen->inputs, &chosen->summary);
    for (size_t i = 0; i < KEPT; i++)
        summary_free(&recent[i].summary);
    memory_free(recent);
    if (!is_usual)
        keyframe_index_free(&point->keyframes);
}

bool resume_point_read(resume_point_t *point, replay_t *replay, int64_t tick, fault_t *fault)
{
    fault_t own = {0};
    point->is_lean = replay->is_lean;
    read_ticks(point, replay, tick, &own);
    /* A recording that was cut short can be resumed. */
    if (!fault_is_benign(&own))
        return FAIL_WITH(fault, &own);
    if (tick > replay->tick)
        return FAIL(fault, "%s: there is no tick %" PRId64 "; it ends at tick %" PRId64,
                    replay->name, tick, replay->tick);
    if (race_is_over(&replay->state))
        return FAIL(fault, "%s: its race is over at tick %" PRId64 "; give an earlier --at",
                    replay->name, replay->tick);
    FILE *file = replay->reader.records.file;
    return point->keyframes.count == 0 || file == stdin || !input_is_file(file) ||
           keyframe_index_share(&point->keyframes, fileno(file), fault);
}

void resume_point_free(resume_point_t *point)
{
    bytes_free(&point->tape);
    summary_free(&point->run_up.summary);
    keyframe_index_free(&point->keyframes);
}
