#include "cli/net/server.h"

#include "cli/common/interrupt.h"
#include "cli/common/message.h"
#include "cli/common/progress.h"
#include "cli/net/password.h"
#include "formats/io/memory.h"
#include "lib/clock/pace.h"

#include <stdlib.h>

enum { USUAL_CUT_OFF = SECONDS(120) };

const option_t server_options[] = {
    {"listen", 0, "ADDRESS:PORT", DEFAULT_ADDRESS " by default; 0.0.0.0 is every network"},
    {"players", 0, "N", "how many to wait for, up to 8; 2 by default"},
    {"password", 0, "TEXT", "let in only those who give it; or set CHICANE_PASSWORD"},
    {"cut-off", 0, "TIME", "end this long after the winner finishes; 2:00 by default"},
    {0},
};

server_t *server_open(const arguments_t *arguments, fault_t *fault)
{
    const char *address = option_text(arguments, "listen");
    const char *path = option_text(arguments, "output");
    server_t *server = memory_zeroed(1, sizeof *server);
    referee_t *referee = &server->referee;
    arguments_t completed = *arguments;
    if (!option_given(arguments, "players") && !option_given(arguments, "setup"))
        option_add(&completed, "players", "2");
    option_add(&completed, "driver", "ai");
    option_add(&completed, "realtime", "");
    *referee = (referee_t){.run = &server->run,
                           .path = path,
                           .flags = option_output_flags(arguments),
                           .password = password_from_options(arguments),
                           .cut_off = (ticks_t)option_time(arguments, "cut-off", USUAL_CUT_OFF),
                           .fault = fault};
    const ticks_t last_tick =
        (ticks_t)option_number(arguments, "ticks", 0, MAX_SERVED_TICKS, MAX_SERVED_TICKS);
    if ((path == NULL || output_is_free(path, referee->flags, fault)) &&
        run_plan(&server->run, &completed, fault))
        server->link = link_listen(address != NULL ? address : DEFAULT_ADDRESS, fault);
    if (server->link == NULL || !run_open_feed(&server->run, &completed, fault)) {
        server_close(server);
        return NULL;
    }
    server->run.last_tick = last_tick;
    referee->mail = link_mail(server->link);
    referee_start(referee);
    message_say("listening on %s for %d player%s%s", link_address(server->link),
                (int)server->run.setup.event.players,
                server->run.setup.event.players > 1 ? "s" : "",
                referee->password == NULL && !link_is_loopback(server->link)
                    ? "; with no password, anyone who can reach it may join"
                    : "");
    return server;
}

void server_close(server_t *server)
{
    if (server == NULL)
        return;
    link_close(server->link);
    referee_free(&server->referee);
    run_close_feed(&server->run, server->referee.fault);
    run_free(&server->run);
    free(server);
}

static void meet(void *referee, int32_t peer, const char *address)
{
    referee_meet(referee, peer, address);
}

static void hear(void *referee, int32_t peer, const uint8_t *data, size_t size)
{
    referee_hear(referee, peer, data, size);
}

static void part(void *referee, int32_t peer)
{
    referee_part(referee, peer);
}

void server_run(server_t *server)
{
    referee_t *referee = &server->referee;
    const listener_t listener = {referee, meet, hear, part};
    pace_t pace = {0};
    while (referee->phase != PHASE_CLOSED) {
        const double now_s = clock_seconds();
        pace_advance(&pace, now_s, 1);
        if (interrupt_has_come() || server->must_stop)
            referee_stop(referee);
        while ((double)referee->beat <= pace.position && referee->phase != PHASE_CLOSED)
            referee_beat(referee);
        link_serve(server->link, &listener,
                   now_s + ((double)referee->beat - pace.position) / TICKS_PER_SECOND);
    }
}
