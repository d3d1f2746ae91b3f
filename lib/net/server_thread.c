#include "lib/net/server_thread.h"

#include "formats/io/memory.h"
#include "formats/io/platform.h"

#include <stdlib.h>
#include <string.h>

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
        fault_set(fault, hosted->fault.verdict, "%s", hosted->fault.text);
}
