/* Copies a replay from standard input to standard output, with a false score from one tick on. */
#include "formats/replay/recorder.h"
#include "formats/replay/replay.h"

enum { FORGED_TICK = 500 };

int main(void)
{
    fault_t fault = {0};
    output_t output;
    recorder_t recorder;
    replay_t *replay = replay_open("-", REPLAY_TRUSTING, &fault);
    if (replay == NULL || !output_open(&output, "-", 0, &fault))
        return 1;
    recorder_start(&recorder, &output, &replay->setup, false, PACING_QUICK);
    do {
        state_t state = replay->state;
        state.cars[0].timing.score += replay->tick >= FORGED_TICK;
        recorder_add(&recorder, replay->inputs, &state, &fault);
    } while (replay_next(replay, &fault));
    output_close(&output, recorder_finish(&recorder, &fault), &fault);
    recorder_free(&recorder);
    replay_close(replay);
    return fault.verdict != VERDICT_OK;
}
