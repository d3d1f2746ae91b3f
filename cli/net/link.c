#include "cli/net/link.h"

#include "cli/common/message.h"
#include "cli/common/progress.h"
#include "formats/io/memory.h"

#include <enet/enet.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PEERS_PER_HOST = MAX_PEERS / 2,
    OVERDUE_EVENTS = 512,
    /* ENet doubles its wait at each loss, so its own limits would end a sound but lossy link. */
    PATIENCE_MS = 120000,
    MAX_HOST_BYTES = 255,
};

struct link {
    ENetHost *host;
    char address[MAX_HOST_BYTES + sizeof ":65535"];
};

static bool is_number(const char *text)
{
    return *text != '\0' && text[strspn(text, "0123456789")] == '\0';
}

static bool parse_address(ENetAddress *address, const char *text, fault_t *fault)
{
    const char *colon = strchr(text, ':');
    const char *port = colon != NULL ? colon + 1 : text;
    size_t host_length = colon != NULL ? (size_t)(colon - text) : 0;
    if (colon == NULL && !is_number(text)) {
        port = strchr(DEFAULT_ADDRESS, ':') + 1;
        host_length = strlen(text);
    }
    if (strchr(port, ':') != NULL)
        return FAIL(fault, "%s: an address is HOST:PORT, and IPv6 is not supported", text);
    if (!is_number(port) || strtoul(port, NULL, 10) > UINT16_MAX)
        return FAIL(fault, "%s: the port must be a number up to %d", text, UINT16_MAX);
    char *host = memory_format("%.*s", (int)host_length, text);
    *address =
        (ENetAddress){ENET_HOST_TO_NET_32(INADDR_LOOPBACK), (uint16_t)strtoul(port, NULL, 10)};
    const bool ok = host_length == 0 || enet_address_set_host(address, host) == 0 ||
                    FAIL(fault, "%s: there is no host '%s'", text, host);
    free(host);
    return ok;
}

static void spell_address(char *text, size_t capacity, const ENetAddress *address)
{
    char host[sizeof "255.255.255.255"] = "";
    enet_address_get_host_ip(address, host, sizeof host);
    snprintf(text, capacity, "%s:%u", host, address->port);
}

static link_t *open_link(const ENetAddress *own, size_t peers, const char *name, fault_t *fault)
{
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(own, peers, 1, 0, 0) : NULL;
    if (host == NULL) {
        fault_set(fault, VERDICT_ERROR, "%s: %s", name, strerror(errno));
        return NULL;
    }
    host->maximumPacketSize = MAX_PACKET_BYTES;
    host->duplicatePeers = PEERS_PER_HOST;
    link_t *link = memory_zeroed(1, sizeof *link);
    link->host = host;
    return link;
}

link_t *link_listen(const char *address, fault_t *fault)
{
    ENetAddress own;
    char name[sizeof "255.255.255.255:65535"];
    if (!parse_address(&own, address, fault))
        return NULL;
    spell_address(name, sizeof name, &own);
    link_t *link = open_link(&own, MAX_PEERS, name, fault);
    if (link != NULL) {
        /* A client has no need to send much, so it cannot make us hold much. */
        link->host->maximumWaitingData = 2 * MAX_PACKET_BYTES;
        spell_address(link->address, sizeof link->address, &link->host->address);
    }
    return link;
}

link_t *link_call(const char *address, fault_t *fault)
{
    ENetAddress server;
    if (!parse_address(&server, address, fault) ||
        (server.port == 0 && !FAIL(fault, "%s: no server is on port 0", address)))
        return NULL;
    /* An answer from 127.0.0.1 would not be taken for one from "any address". */
    if (server.host == ENET_HOST_ANY)
        server.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK);
    link_t *link = open_link(NULL, 1, address, fault);
    if (link != NULL) {
        memory_require(enet_host_connect(link->host, &server, 1, 0));
        spell_address(link->address, sizeof link->address, &server);
    }
    return link;
}

static bool has_peers(const link_t *link)
{
    for (size_t i = 0; i < link->host->peerCount; i++) {
        if (link->host->peers[i].state == ENET_PEER_STATE_DISCONNECTING)
            return true;
    }
    return false;
}

void link_close(link_t *link)
{
    if (link == NULL)
        return;
    const double until_s = clock_seconds() + 1;
    for (size_t i = 0; i < link->host->peerCount; i++)
        enet_peer_disconnect(&link->host->peers[i], 0);
    for (ENetEvent event; has_peers(link) && clock_seconds() < until_s;) {
        if (enet_host_service(link->host, &event, 10) > 0 && event.packet != NULL)
            enet_packet_destroy(event.packet);
    }
    enet_host_destroy(link->host);
    free(link);
}

const char *link_address(const link_t *link)
{
    return link->address;
}

bool link_is_loopback(const link_t *link)
{
    return ENET_NET_TO_HOST_32(link->host->address.host) >> 24 == IN_LOOPBACKNET;
}

static void send_packet(void *context, int32_t peer, const bytes_t *bytes, bool is_reliable)
{
    const link_t *link = context;
    ENetPacket *copy = memory_require(
        enet_packet_create(bytes->data, bytes->size,
                           is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED));
    if (enet_peer_send(&link->host->peers[peer], 0, copy) != 0)
        enet_packet_destroy(copy);
}

static void hang_up(void *context, int32_t peer)
{
    const link_t *link = context;
    enet_peer_disconnect_now(&link->host->peers[peer], 0);
}

mail_t link_mail(link_t *link)
{
    return (mail_t){link, send_packet, hang_up, message_say};
}

static void pass_on(const link_t *link, const listener_t *listener, const ENetEvent *event)
{
    const int32_t peer = (int32_t)(event->peer - link->host->peers);
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        char address[sizeof link->address];
        spell_address(address, sizeof address, &event->peer->address);
        enet_peer_timeout(event->peer, 0, PATIENCE_MS, PATIENCE_MS);
        /* ENet would take jitter for congestion, and throw inputs away. */
        enet_peer_throttle_configure(event->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        listener->meet(listener->context, peer, address);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        listener->hear(listener->context, peer, event->packet->data, event->packet->dataLength);
        enet_packet_destroy(event->packet);
    } else {
        listener->part(listener->context, peer);
    }
}

void link_serve(link_t *link, const listener_t *listener, double until_s)
{
    for (int32_t overdue = 0; overdue < OVERDUE_EVENTS;) {
        const double left_ms = (until_s - clock_seconds()) * 1000;
        ENetEvent event;
        /* A failure is that of one datagram, such as one that is too long. */
        if (enet_host_service(link->host, &event, (enet_uint32)ceil(fmax(left_ms, 0))) > 0)
            pass_on(link, listener, &event);
        else if (left_ms <= 0)
            break;
        overdue += left_ms <= 0;
    }
}

void link_flush(link_t *link)
{
    enet_host_flush(link->host);
}
