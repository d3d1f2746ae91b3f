#include "lib/practice/practice.h"

#include "formats/io/memory.h"
#include "lib/practice/branch_files.h"

#include <math.h>

/* In ticks of real time. */
enum {
    TAKE_OVER_READY_TICKS = SECONDS(2),
    LOAD_READY_TICKS = SECONDS(1),
    REWIND_READY_TICKS = SECONDS(1) / 2,
    REPEAT_DELAY_TICKS = SECONDS(1) / 3, /* before a key that moves a stopped clock goes on */
    REWIND_SPEED_UP_TICKS = SECONDS(1),  /* for each step of its rate */
};

enum { MOST_SLOWDOWN = 8, MOST_REWIND_RATE = 8 };

void practice_start(practice_t *practice, race_session_t *session)
{
    const ticks_t tick = session->state.race.tick;
    *practice = (practice_t){session,
                             .slowdown = 1,
                             .ready_ticks = tick != 0 ? TAKE_OVER_READY_TICKS : 0,
                             .pace.position = tick,
                             .before = session->state,
                             .kept_lap_ms = INT32_MAX};
}

void practice_free(practice_t *practice)
{
    past_view_free(&practice->past);
}

bool practice_has_gone_back(const practice_t *practice)
{
    return practice->past.history.count != 0;
}

bool practice_can_go_back(const practice_t *practice)
{
    return practice->pace.position > history_first_tick(&practice->past.history);
}

static ticks_t next_start_tick(const practice_t *practice)
{
    return practice_has_gone_back(practice) ? pace_tick(&practice->pace)
                                            : practice->session->state.race.tick;
}

const state_t *practice_state(practice_t *practice)
{
    return practice_has_gone_back(practice)
               ? past_view_states(&practice->past, &practice->session->setup,
                                  next_start_tick(practice))
               : &practice->session->state;
}

static bool is_racing(const practice_t *practice, const state_t *state)
{
    return state->cars[practice->session->setup.own_car].timing.status == STATUS_RACING;
}

/* Past the finish there is nothing to gain. */
static bool clock_helps(const practice_t *practice)
{
    return (practice->slowdown > 1 || practice->is_stopped) &&
           is_racing(practice, &practice->session->state);
}

bool practice_is_assisted(const practice_t *practice)
{
    return setup_is_assisted(&practice->session->setup) || practice_has_gone_back(practice) ||
           clock_helps(practice);
}

static void move_back(practice_t *practice, double ticks)
{
    practice->pace.position =
        fmax(practice->pace.position - ticks, history_first_tick(&practice->past.history));
    practice->ready_ticks = REWIND_READY_TICKS;
}

/* How many ticks of the race a held key is worth, for each one of real time. */
static double held_rate(const practice_t *practice)
{
    if (practice->is_stopped && practice->held_ticks < REPEAT_DELAY_TICKS)
        return 0;
    if (practice->hold == HOLDS_ADVANCE)
        return 1.0 / MOST_SLOWDOWN;
    return fmin(1 + practice->held_ticks / REWIND_SPEED_UP_TICKS, MOST_REWIND_RATE) /
           (practice->is_stopped ? MOST_SLOWDOWN : practice->slowdown);
}

void practice_run_clock(practice_t *practice, double now_s, bool is_paused)
{
    pace_t real = {.last_s = practice->pace.last_s};
    pace_advance(&real, now_s, is_paused ? 0 : 1);
    const double ticks = real.position;
    practice->pace.last_s = real.last_s;
    practice->held_ticks += ticks;
    if (practice->hold == HOLDS_REWIND) {
        move_back(practice, ticks * held_rate(practice));
        return;
    }
    if (practice->hold == HOLDS_ADVANCE)
        practice->asked_ticks += ticks * held_rate(practice);
    if (practice->is_stopped || practice->ready_ticks > 0 || practice_has_gone_back(practice)) {
        practice->pace.position = next_start_tick(practice);
        practice->ready_ticks = practice->is_stopped ? 0 : fmax(practice->ready_ticks - ticks, 0);
    } else {
        practice->pace.position += ticks / practice->slowdown;
    }
}

bool practice_tick_is_due(const practice_t *practice)
{
    if (practice->hold == HOLDS_REWIND || race_session_is_over(practice->session))
        return false;
    return practice->is_stopped
               ? practice->asked_ticks >= 1
               : practice->ready_ticks == 0 && next_start_tick(practice) <= practice->pace.position;
}

static bool look_back(practice_t *practice, fault_t *fault)
{
    return practice_has_gone_back(practice) ||
           race_session_copy_history(practice->session, &practice->past.history, fault);
}

static bool branch(practice_t *practice, ticks_t tick, fault_t *fault)
{
    race_session_t *session = practice->session;
    const race_history_t *history = &practice->past.history;
    const state_t *state = past_view_states(&practice->past, &session->setup, tick);
    const bool keeps = session->settings.replay_path != NULL &&
                       branch_is_worth_keeping(session, history, state, practice->kept_lap_ms);
    const millis_t lap_ms = branch_best_lap(&session->recorder.summary, session->setup.own_car);
    char *path = keeps ? branch_prepare_path(session->output.published_path, fault) : NULL;
    const bool ok =
        (!keeps || path != NULL) && race_session_branch(session, history, tick, path, fault);
    if (ok && keeps) {
        practice->kept_count++;
        practice->kept_lap_ms = min32(practice->kept_lap_ms, lap_ms);
        session->settings.say("the drive before that help is kept as %s", path);
    }
    memory_free(path);
    past_view_free(&practice->past);
    return ok;
}

bool practice_step(practice_t *practice, const input_t inputs[], fault_t *fault)
{
    race_session_t *session = practice->session;
    const ticks_t tick = next_start_tick(practice);
    /* A replay's header has the mark, so the first help of any kind needs a new one. */
    const bool branches = practice_has_gone_back(practice) ||
                          (clock_helps(practice) && !setup_is_assisted(&session->setup));
    if (branches && !(look_back(practice, fault) && branch(practice, tick, fault)))
        return false;
    practice->before = session->state;
    if (practice->is_stopped) {
        practice->asked_ticks--;
        practice->pace.position = tick + 1;
    }
    return race_session_step(session, inputs, session->setup.own_car, session->seats, fault);
}

void practice_fill_frame(practice_t *practice, frame_spec_t *spec)
{
    const state_t *state = practice_state(practice);
    spec->before = spec->after = state;
    spec->share = pace_share(&practice->pace);
    if (practice_has_gone_back(practice))
        spec->after = spec->share != 0 ? state + 1 : state;
    else if (practice->pace.position < state->race.tick)
        spec->before = &practice->before;
}

static void begin_hold(practice_t *practice, practice_hold_t hold)
{
    practice->hold = hold;
    practice->held_ticks = 0;
    practice->pace.position = next_start_tick(practice);
}

bool practice_rewind(practice_t *practice, fault_t *fault)
{
    const ticks_t tick = next_start_tick(practice);
    if (!look_back(practice, fault))
        return false;
    practice->pace.position = tick;
    practice->asked_ticks = 0;
    begin_hold(practice, HOLDS_REWIND);
    move_back(practice, 1);
    return true;
}

void practice_advance(practice_t *practice)
{
    practice->asked_ticks = practice->is_stopped ? floor(practice->asked_ticks) + 1 : 0;
    practice->is_stopped = true;
    begin_hold(practice, HOLDS_ADVANCE);
}

void practice_change_speed(practice_t *practice)
{
    practice->slowdown = practice->slowdown < MOST_SLOWDOWN ? 2 * practice->slowdown : 1;
}

void practice_restart_clock(practice_t *practice)
{
    practice->is_stopped = false;
    practice->hold = HOLDS_NOTHING;
}

bool practice_save_place(practice_t *practice, int32_t slot, fault_t *fault)
{
    race_history_t *place = &practice->session->places[slot];
    if (!is_racing(practice, practice_state(practice)))
        return false;
    return practice_has_gone_back(practice)
               ? history_copy(place, &practice->past.history, next_start_tick(practice), fault)
               : race_session_copy_history(practice->session, place, fault);
}

bool practice_load_place(practice_t *practice, int32_t slot, fault_t *fault)
{
    const race_history_t *place = &practice->session->places[slot];
    race_history_t history = {0};
    if (place->count == 0 || !history_copy(&history, place, place->last_tick, fault))
        return false;
    past_view_free(&practice->past);
    practice->past.history = history;
    practice->pace.position = place->last_tick;
    practice->hold = HOLDS_NOTHING;
    practice->asked_ticks = 0;
    practice->ready_ticks = LOAD_READY_TICKS;
    return true;
}
