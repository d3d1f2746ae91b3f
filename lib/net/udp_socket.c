#include "lib/net/udp_socket.h"

#include "formats/io/memory.h"
#include "lib/clock/pace.h"

#include <enet/enet.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PEERS_PER_HOST = MAX_PEERS / 2,
    OVERDUE_EVENTS = 512,
    FIRST_RETRY_MS = 60,
    CONNECTING_TIMEOUT_MS = 12000,
    /* ENet doubles its wait at each loss, so its own limits would end a working lossy link. */
    TIMEOUT_MS = 120000,
    MAX_HOST_BYTES = 255,
    LOOPBACK_HOST = 0x7F000001,
};

struct udp_socket {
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
    *address = (ENetAddress){ENET_HOST_TO_NET_32(LOOPBACK_HOST), (uint16_t)strtoul(port, NULL, 10)};
    const bool ok = host_length == 0 || enet_address_set_host(address, host) == 0 ||
                    FAIL(fault, "%s: there is no host '%s'", text, host);
    memory_free(host);
    return ok;
}

static void format_address(char *text, size_t capacity, const ENetAddress *address)
{
    char host[sizeof "255.255.255.255"] = "";
    enet_address_get_host_ip(address, host, sizeof host);
    snprintf(text, capacity, "%s:%u", host, address->port);
}

static udp_socket_t *open_socket(const ENetAddress *own, size_t peers, const char *name,
                                 fault_t *fault)
{
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(own, peers, 1, 0, 0) : NULL;
    if (host == NULL) {
        fault_set(fault, VERDICT_ERROR, "%s: %s", name, strerror(errno));
        return NULL;
    }
    host->maximumPacketSize = MAX_PACKET_BYTES;
    host->duplicatePeers = PEERS_PER_HOST;
    udp_socket_t *udp = memory_zeroed(1, sizeof *udp);
    udp->host = host;
    return udp;
}

/* Until it has timed a round trip, ENet waits 500 ms to send again, and doubles that each time. A
 * few losses would then outlast the 10 s that a handshake has. */
static void retry_early(ENetPeer *peer)
{
    peer->roundTripTime = FIRST_RETRY_MS;
    enet_peer_timeout(peer, 0, CONNECTING_TIMEOUT_MS, CONNECTING_TIMEOUT_MS);
}

udp_socket_t *udp_socket_listen(const char *address, fault_t *fault)
{
    ENetAddress own;
    char name[sizeof "255.255.255.255:65535"];
    if (!parse_address(&own, address, fault))
        return NULL;
    format_address(name, sizeof name, &own);
    udp_socket_t *udp = open_socket(&own, MAX_PEERS, name, fault);
    if (udp != NULL) {
        /* A client has no need to send much, so it cannot make us hold much. */
        udp->host->maximumWaitingData = 2 * MAX_PACKET_BYTES;
        format_address(udp->address, sizeof udp->address, &udp->host->address);
    }
    return udp;
}

udp_socket_t *udp_socket_connect(const char *address, fault_t *fault)
{
    ENetAddress server;
    if (!parse_address(&server, address, fault) ||
        (server.port == 0 && !FAIL(fault, "%s: no server is on port 0", address)))
        return NULL;
    /* An answer from 127.0.0.1 would not be taken for one from "any address". */
    if (server.host == ENET_HOST_ANY)
        server.host = ENET_HOST_TO_NET_32(LOOPBACK_HOST);
    udp_socket_t *udp = open_socket(NULL, 1, address, fault);
    if (udp != NULL) {
        retry_early(memory_require(enet_host_connect(udp->host, &server, 1, 0)));
        format_address(udp->address, sizeof udp->address, &server);
    }
    return udp;
}

static bool has_peers(const udp_socket_t *udp)
{
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        if (udp->host->peers[i].state == ENET_PEER_STATE_DISCONNECTING)
            return true;
    }
    return false;
}

void udp_socket_close(udp_socket_t *udp)
{
    if (udp == NULL)
        return;
    const double until_s = clock_seconds() + 1;
    for (size_t i = 0; i < udp->host->peerCount; i++)
        enet_peer_disconnect(&udp->host->peers[i], 0);
    for (ENetEvent event; has_peers(udp) && clock_seconds() < until_s;) {
        if (enet_host_service(udp->host, &event, 10) > 0 && event.packet != NULL)
            enet_packet_destroy(event.packet);
    }
    enet_host_destroy(udp->host);
    memory_free(udp);
}

const char *udp_socket_address(const udp_socket_t *udp)
{
    return udp->address;
}

bool udp_socket_is_loopback(const udp_socket_t *udp)
{
    return ENET_NET_TO_HOST_32(udp->host->address.host) >> 24 == LOOPBACK_HOST >> 24;
}

static void send_packet(void *context, int32_t peer, const bytes_t *bytes, bool is_reliable)
{
    const udp_socket_t *udp = context;
    ENetPacket *copy = memory_require(
        enet_packet_create(bytes->data, bytes->size,
                           is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED));
    if (enet_peer_send(&udp->host->peers[peer], 0, copy) != 0)
        enet_packet_destroy(copy);
}

static void disconnect(void *context, int32_t peer)
{
    const udp_socket_t *udp = context;
    enet_peer_disconnect_now(&udp->host->peers[peer], 0);
}

transport_t udp_socket_transport(udp_socket_t *udp, message_callback_t *say)
{
    return (transport_t){udp, send_packet, disconnect, say};
}

static void dispatch(const udp_socket_t *udp, const udp_handlers_t *handlers,
                     const ENetEvent *event)
{
    const int32_t peer = (int32_t)(event->peer - udp->host->peers);
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        char address[sizeof udp->address];
        format_address(address, sizeof address, &event->peer->address);
        enet_peer_timeout(event->peer, 0, TIMEOUT_MS, TIMEOUT_MS);
        /* ENet would take jitter for congestion, and throw inputs away. */
        enet_peer_throttle_configure(event->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        handlers->on_connect(handlers->context, peer, address);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        handlers->on_receive(handlers->context, peer, event->packet->data,
                             event->packet->dataLength);
        enet_packet_destroy(event->packet);
    } else {
        handlers->on_disconnect(handlers->context, peer);
    }
}

void udp_socket_poll(udp_socket_t *udp, const udp_handlers_t *handlers, double until_s)
{
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        if (udp->host->peers[i].state == ENET_PEER_STATE_DISCONNECTED)
            retry_early(&udp->host->peers[i]);
    }
    for (int32_t overdue = 0; overdue < OVERDUE_EVENTS;) {
        const double left_ms = (until_s - clock_seconds()) * 1000;
        ENetEvent event;
        /* A failure is that of one datagram, such as one that is too long. */
        if (enet_host_service(udp->host, &event, (enet_uint32)ceil(fmax(left_ms, 0))) > 0)
            dispatch(udp, handlers, &event);
        else if (left_ms <= 0)
            break;
        overdue += left_ms <= 0;
    }
}

void udp_socket_flush(udp_socket_t *udp)
{
    enet_host_flush(udp->host);
}
