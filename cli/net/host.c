#include "cli/net/host.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>

/* Leaves the text alone if the machine is on no network. */
static void find_outer_address(char text[INET_ADDRSTRLEN])
{
    struct ifaddrs *all = NULL;
    const struct ifaddrs *each = getifaddrs(&all) == 0 ? all : NULL;
    while (each != NULL && (each->ifa_addr == NULL || each->ifa_addr->sa_family != AF_INET ||
                            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING))
        each = each->ifa_next;
    if (each != NULL)
        inet_ntop(AF_INET, &((const struct sockaddr_in *)(void *)each->ifa_addr)->sin_addr, text,
                  INET_ADDRSTRLEN);
    freeifaddrs(all);
}

static void *serve(void *server)
{
    server_run(server);
    return NULL;
}

bool host_open(host_t *host, const arguments_t *arguments, fault_t *fault)
{
    *host = (host_t){0};
    host->server = server_open(arguments, &host->fault);
    if (host->server == NULL)
        return FAIL(fault, "%s", host->fault.text);
    const char *port = strchr(link_address(host->server->link), ':');
    char address[INET_ADDRSTRLEN] = "127.0.0.1";
    snprintf(host->own_address, sizeof host->own_address, "%s%s", address, port);
    if (!link_is_loopback(host->server->link))
        find_outer_address(address);
    snprintf(host->invitation, sizeof host->invitation, "%s%s", address, port);
    host->server->run.is_quiet = true;
    const int error = pthread_create(&host->thread, NULL, serve, host->server);
    if (error != 0)
        server_close(host->server);
    return error == 0 || FAIL(fault, "cannot start a server: %s", strerror(error));
}

void host_close(host_t *host, fault_t *fault)
{
    host->server->must_stop = true;
    pthread_join(host->thread, NULL);
    server_close(host->server);
    if (host->fault.verdict != VERDICT_OK)
        fault_set(fault, host->fault.verdict, "%s", host->fault.text);
}
