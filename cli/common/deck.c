#include "cli/common/deck.h"

#include "cli/common/progress.h"
#include "engine/math/fixed.h"

#include <math.h>

enum { SLOWEST_STEP = -3, FASTEST_STEP = 4 };

bool deck_open(deck_t *deck, const char *path, fault_t *fault)
{
    replay_t *replay = replay_open(path, REPLAY_TRUSTING, fault);
    *deck = (deck_t){.replay = replay};
    if (replay == NULL)
        return false;
    progress_t progress = progress_start("ticks", reader_peek_last_tick(&replay->reader));
    deck->reel = reel_create(&replay->shape.state);
    do {
        reel_add(deck->reel, &replay->state);
        progress_show(&progress, replay->tick);
    } while (replay_next(replay, fault));
    progress_clear(&progress);
    deck->last_tick = reel_count(deck->reel) - 1;
    return fault_is_benign(fault);
}

void deck_close(deck_t *deck)
{
    reel_free(deck->reel);
    replay_close(deck->replay);
}

double deck_speed(const deck_t *deck)
{
    return deck->speed_step == SLOWEST_STEP ? 0.1 : ldexp(1, deck->speed_step);
}

void deck_change_speed(deck_t *deck, int32_t steps)
{
    deck->speed_step = clamp32(deck->speed_step + steps, SLOWEST_STEP, FASTEST_STEP);
}

void deck_seek(deck_t *deck, double tick)
{
    deck->pace.position = fmin(fmax(tick, 0), deck->last_tick);
}

void deck_step(deck_t *deck, int32_t direction)
{
    deck->is_paused = true;
    deck_seek(deck,
              (direction < 0 ? ceil(deck->pace.position) : floor(deck->pace.position)) + direction);
}

static bool is_at_end(const deck_t *deck)
{
    return deck->pace.position == (deck->is_reversed ? 0 : deck->last_tick);
}

void deck_toggle_pause(deck_t *deck)
{
    deck->is_paused = !deck->is_paused;
    if (deck->is_paused) {
        deck_seek(deck, floor(deck->pace.position));
    } else if (is_at_end(deck)) {
        deck->is_reversed = false;
        deck_seek(deck, 0);
    }
}

void deck_advance(deck_t *deck, double now_s, double trim)
{
    const double rate = deck_speed(deck) * (deck->is_reversed ? -trim : trim);
    pace_advance(&deck->pace, now_s, deck->is_paused ? 0 : rate);
    deck_seek(deck, deck->pace.position);
    deck->is_paused |= is_at_end(deck);
}

void deck_states(const deck_t *deck, ticks_t tick, state_t states[2])
{
    reel_get(deck->reel, tick, &states[0]);
    reel_get(deck->reel, min32(tick + 1, deck->last_tick), &states[1]);
}
