/* A UDP socket and its peers, through ENet. */
#ifndef LIB_NET_UDP_SOCKET_H
#define LIB_NET_UDP_SOCKET_H

#include "formats/io/fault.h"
#include "lib/net/transport.h"

#define DEFAULT_ADDRESS "127.0.0.1:24422"

typedef struct udp_socket udp_socket_t;

/* An address is HOST:PORT, with the default's for a part that is left out. Each returns NULL on a
 * fault. A client has the one peer 0. */
udp_socket_t *udp_socket_listen(const char *address, fault_t *fault);
udp_socket_t *udp_socket_connect(const char *address, fault_t *fault);

/* Disconnects any peers, waiting a second at most. */
void udp_socket_close(udp_socket_t *udp);

/* With the port that was chosen, if it was 0. */
const char *udp_socket_address(const udp_socket_t *udp);
bool udp_socket_is_loopback(const udp_socket_t *udp);

transport_t udp_socket_transport(udp_socket_t *udp, message_callback_t *say);

typedef struct {
    void *context;
    void (*on_connect)(void *context, int32_t peer, const char *address);
    void (*on_receive)(void *context, int32_t peer, const uint8_t *data, size_t size);
    void (*on_disconnect)(void *context, int32_t peer);
} udp_handlers_t;

/* Sends what is queued, and dispatches what arrives until clock_seconds reaches a time. A flood
 * cannot delay its return by much. */
void udp_socket_poll(udp_socket_t *udp, const udp_handlers_t *handlers, double until_s);

/* Sends what is queued. */
void udp_socket_flush(udp_socket_t *udp);

#endif
