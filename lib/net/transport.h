/* How the referee and a client send packets. Neither knows of sockets or clocks, so tests can run
 * them through any network, and faster than real time. */
#ifndef LIB_NET_TRANSPORT_H
#define LIB_NET_TRANSPORT_H

#include "formats/protocol/encrypted_channel.h"
#include "lib/race/session.h"

enum { MAX_PEERS = 128 };

typedef struct {
    void *context;
    void (*send)(void *context, int32_t peer, const bytes_t *bytes, bool is_reliable);
    void (*disconnect)(void *context, int32_t peer); /* nothing more is received from it */
    message_callback_t *say;
} transport_t;

/* `channel` is NULL for the few packets that come before there are keys. */
void transport_send(const transport_t *transport, int32_t peer, channel_t *channel,
                    const packet_t *packet);

#endif
