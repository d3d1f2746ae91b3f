#include "lib/net/server.h"

#include "engine/math/fixed.h"
#include "formats/io/memory.h"
#include "formats/io/platform.h"
#include "lib/clock/pace.h"

#include <string.h>

void server_adapt_race(race_settings_t *race)
{
    if (race->request.players == USUAL && race->setup_path == NULL)
        race->request.players = 2;
    race->driver = DRIVER_AI;
    race->is_realtime = true;
}

server_t *server_open(race_session_t *session, const server_settings_t *settings, fault_t *fault)
{
    udp_socket_t *udp =
        udp_socket_listen(settings->address != NULL ? settings->address : DEFAULT_ADDRESS, fault);
    if (udp == NULL || !race_session_open_telemetry(session, fault)) {
        udp_socket_close(udp);
        return NULL;
    }
    server_t *server = memory_zeroed(1, sizeof *server);
    referee_t *referee = &server->referee;
    server->udp = udp;
    session->last_tick = min32(session->last_tick, MAX_SERVED_TICKS);
    *referee = (referee_t){udp_socket_transport(udp, session->settings.say), session,
                           settings->password, settings->cut_off, .fault = fault};
    referee_start(referee);
    session->settings.say("listening on %s for %d player%s%s", udp_socket_address(udp),
                          (int)session->setup.event.players,
                          session->setup.event.players > 1 ? "s" : "",
                          referee->password == NULL && !udp_socket_is_loopback(server->udp)
                              ? "; with no password, anyone who can reach it may join"
                              : "");
    return server;
}

void server_close(server_t *server)
{
    if (server == NULL)
        return;
    udp_socket_close(server->udp);
    referee_free(&server->referee);
    memory_free(server);
}

static void on_connect(void *referee, int32_t peer, const char *address)
{
    referee_on_connect(referee, peer, address);
}

static void on_receive(void *referee, int32_t peer, const uint8_t *data, size_t size)
{
    referee_on_receive(referee, peer, data, size);
}

static void on_disconnect(void *referee, int32_t peer)
{
    referee_on_disconnect(referee, peer);
}

void server_run(server_t *server)
{
    referee_t *referee = &server->referee;
    const udp_handlers_t handlers = {referee, on_connect, on_receive, on_disconnect};
    pace_t pace = {0};
    while (referee->phase != PHASE_CLOSED) {
        const double now_s = clock_seconds();
        pace_advance(&pace, now_s, 1);
        if (race_session_is_interrupted(referee->session) || server->must_stop)
            referee_stop(referee);
        while ((double)referee->clock_tick <= pace.position && referee->phase != PHASE_CLOSED)
            referee_tick(referee);
        udp_socket_poll(server->udp, &handlers,
                        now_s + ((double)referee->clock_tick - pace.position) / TICKS_PER_SECOND);
    }
}

static void release(server_thread_t *hosted)
{
    server_close(hosted->server);
    race_session_free(hosted->session);
    memory_free(hosted->session);
}

static void *serve(void *server)
{
    server_run(server);
    return NULL;
}

bool server_thread_start(server_thread_t *hosted, race_settings_t race,
                         const server_settings_t *settings, fault_t *fault)
{
    *hosted = (server_thread_t){.session = memory_zeroed(1, sizeof *hosted->session)};
    server_adapt_race(&race);
    if (race_session_plan(hosted->session, &race, &hosted->fault))
        hosted->server = server_open(hosted->session, settings, &hosted->fault);
    if (hosted->server == NULL) {
        release(hosted);
        return FAIL(fault, "%s", hosted->fault.text);
    }
    const char *port = strchr(udp_socket_address(hosted->server->udp), ':');
    char address[sizeof "255.255.255.255"] = "127.0.0.1";
    snprintf(hosted->own_address, sizeof hosted->own_address, "%s%s", address, port);
    if (!udp_socket_is_loopback(hosted->server->udp))
        platform_find_own_address(address, sizeof address);
    snprintf(hosted->public_address, sizeof hosted->public_address, "%s%s", address, port);
    const int error = pthread_create(&hosted->thread, NULL, serve, hosted->server);
    if (error != 0)
        release(hosted);
    return error == 0 || FAIL(fault, "cannot start a server: %s", strerror(error));
}

void server_thread_stop(server_thread_t *hosted, fault_t *fault)
{
    hosted->server->must_stop = true;
    pthread_join(hosted->thread, NULL);
    release(hosted);
    if (hosted->fault.verdict != VERDICT_OK)
        fault_pass_on(fault, &hosted->fault);
}
