#include "lib/race/headless.h"

#include "engine/race/race.h"
#include "formats/telemetry/bot_protocol.h"
#include "lib/clock/pace.h"

bool headless_ai_gives_up(headless_driver_t *headless)
{
    enum { STUCK_MINUTES = 5 };
    const race_session_t *session = headless->session;
    const timing_t *timing = &session->state.cars[headless->car].timing;
    if (driver_kind_of(session->settings.driver) != DRIVEN_BY_AI || session->last_tick != MAX_TICKS)
        return false;
    const length_t distance = race_lap_distance(&session->state, &session->setup, headless->car);
    if (timing->laps + 1 != headless->lap || distance > headless->distance) {
        headless->lap = timing->laps + 1;
        headless->distance = distance;
        headless->tick = session->state.race.tick;
    }
    if (session->state.race.tick - headless->tick < SECONDS(60) * STUCK_MINUTES)
        return false;
    if (timing->status == STATUS_RACING)
        session->settings.say("the AI gives up: it has not got past %d m of lap %d in %d minutes",
                              (int)(headless->distance / METRE), (int)headless->lap, STUCK_MINUTES);
    return true;
}

bool headless_drive(headless_driver_t *headless, progress_listener_t progress)
{
    race_session_t *session = headless->session;
    const bool is_piped = session->settings.driver == DRIVER_PIPE;
    const ticks_t first_tick = session->state.race.tick;
    const ticks_t total_ticks = session->last_tick < MAX_TICKS ? session->last_tick : 0;
    const double start_s = clock_seconds();
    int64_t line = 0;
    bool ok = true;
    headless->car = session->setup.own_car;
    while (ok && !race_session_is_over(session) && !headless_ai_gives_up(headless)) {
        input_t input;
        /* A bot that leaves, or answers badly, only ends the race. */
        if (is_piped && !(bot_write_observation(headless->bot.questions, &session->setup,
                                                &session->state, headless->car) &&
                          bot_read_input(&input, headless->bot.answers, &line, headless->fault)))
            break;
        if (session->settings.is_realtime)
            pace_wait_until(start_s +
                            (double)(session->state.race.tick - first_tick + 1) / TICKS_PER_SECOND);
        ok = race_session_step(session, &input, headless->car, is_piped, headless->fault);
        progress_notify(progress, session->state.race.tick, total_ticks);
    }
    progress_notify(progress, PROGRESS_ENDED, 0);
    return ok;
}
