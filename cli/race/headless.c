#include "cli/race/headless.h"

#include "cli/common/ghost_options.h"
#include "cli/common/interrupt.h"
#include "cli/common/message.h"
#include "cli/common/progress.h"
#include "cli/net/connection.h"
#include "cli/race/proxy.h"
#include "engine/race/race.h"
#include "formats/telemetry/bot.h"
#include "lib/clock/pace.h"

#include <signal.h>

typedef struct {
    run_t *run;
    int32_t car;
    fault_t *fault;
    int64_t line;   /* of a program's answers */
    proxy_t *proxy; /* of a program on a network */
    /* The furthest that the car has got, and when. */
    number_t laps;
    length_t distance;
    ticks_t tick;
} cockpit_t;

/* A trial has no countdown, so an AI that cannot pass some stunt would try for days. */
static bool ai_gives_up(cockpit_t *cockpit)
{
    enum { PATIENCE_MINUTES = 5 };
    const run_t *run = cockpit->run;
    const timing_t *timing = &run->state.cars[cockpit->car].timing;
    if ((run->driver != DRIVER_AI && run->driver != DRIVER_CLASSIC_AI) ||
        run->last_tick != MAX_TICKS)
        return false;
    const length_t distance = race_lap_distance(&run->state, &run->setup, cockpit->car);
    if (timing->laps != cockpit->laps || distance > cockpit->distance) {
        cockpit->laps = timing->laps;
        cockpit->distance = distance;
        cockpit->tick = run->state.race.tick;
    }
    if (run->state.race.tick - cockpit->tick < SECONDS(60) * PATIENCE_MINUTES)
        return false;
    if (timing->status == STATUS_RACING)
        message_say("the AI gives up: it has not got past %d m of lap %d in %d minutes",
                    (int)(cockpit->distance / METRE), (int)timing->laps + 1, PATIENCE_MINUTES);
    return true;
}

/* A program that leaves, or answers badly, only ends the race. */
static bool ask_program(cockpit_t *cockpit, input_t *input)
{
    return bot_tell(stdout, &cockpit->run->setup, &cockpit->run->state, cockpit->car) &&
           bot_listen(input, stdin, &cockpit->line, cockpit->fault);
}

/* What a program that has left did not read is no fault. */
static bool forget_program(void)
{
    return freopen("/dev/null", "w", stdout) != NULL;
}

/* Returns false if a step failed. */
static bool drive_here(cockpit_t *cockpit, bool is_realtime)
{
    run_t *run = cockpit->run;
    const bool is_piped = run->driver == DRIVER_PIPE;
    const ticks_t first_tick = run->state.race.tick;
    progress_t progress = progress_start("ticks", run->last_tick < MAX_TICKS ? run->last_tick : 0);
    bool ok = true;
    while (ok && !run_is_over(run) && !ai_gives_up(cockpit)) {
        input_t input;
        if (is_piped && !ask_program(cockpit, &input))
            break;
        if (is_realtime)
            pace_wait_until(progress.start_s +
                            (double)(run->state.race.tick - first_tick + 1) / TICKS_PER_SECOND);
        ok = run_step(run, &input, cockpit->car, is_piped, cockpit->fault);
        progress_show(&progress, run->state.race.tick);
    }
    progress_clear(&progress);
    return (!is_piped || !ferror(stdout) || forget_program()) && ok;
}

/* The race does not wait for a slow program, so that is asked only about the last tick due. */
static bool choose_input(cockpit_t *cockpit, const client_t *client, input_t *input)
{
    run_t *run = cockpit->run;
    const state_t *state = &client->forecast.state;
    if (run->driver == DRIVER_PIPE)
        return client->forecast.end_tick + 1 <= client->position || race_is_over(state) ||
               proxy_ask(cockpit->proxy, state, cockpit->car, input, cockpit->fault);
    *input = run->driver == DRIVER_FILE ? script_input(&run->script, 0, state->race.tick)
                                        : ai_drive(&run->ais[cockpit->car], &run->setup, state);
    return !ai_gives_up(cockpit);
}

static void drive_there(cockpit_t *cockpit, connection_t *connection)
{
    client_t *client = &connection->client;
    input_t input = {0};
    if (cockpit->run->driver == DRIVER_PIPE)
        cockpit->proxy = proxy_open(&cockpit->run->setup);
    while (!client->is_done) {
        connection_listen(connection, true);
        cockpit->car = client->forecast.car;
        while (cockpit->car != SPECTATOR && client_is_due(client)) {
            client->is_done = !choose_input(cockpit, client, &input);
            forecast_step(&client->forecast, &input);
        }
        connection_report(connection);
    }
    if (cockpit->proxy != NULL && !proxy_close(cockpit->proxy))
        forget_program();
}

void headless_race(const arguments_t *arguments, run_t *run, fault_t *fault)
{
    const char *path = option_text(arguments, "output");
    const unsigned flags = option_output_flags(arguments);
    const bool is_remote = option_given(arguments, "connect");
    cockpit_t cockpit = {run, .fault = fault, .laps = -1};
    pack_t pack = {0};
    /* Nobody sees the ghosts, but one that would not do is still an error. */
    const bool is_ready = run_plan(run, arguments, fault) &&
                          (is_remote || pack_from_options(&pack, arguments, &run->setup, fault));
    pack_free(&pack);
    if (!is_ready || !run_open_feed(run, arguments, fault))
        return;
    interrupt_catch(run->driver == DRIVER_PIPE);
    if (run->driver == DRIVER_PIPE)
        signal(SIGPIPE, SIG_IGN);
    if (is_remote) {
        connection_t *connection = connection_open(arguments, run, path, flags, fault);
        if (connection != NULL)
            drive_there(&cockpit, connection);
        connection_close(connection);
    } else if (run_begin(run, path, flags, fault)) {
        cockpit.car = run->setup.own_car;
        run_end(run, path, drive_here(&cockpit, option_given(arguments, "realtime")), fault);
    }
}
