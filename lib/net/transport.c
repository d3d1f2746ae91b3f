#include "lib/net/transport.h"

void transport_send(const transport_t *transport, int32_t peer, channel_t *channel,
                    const packet_t *packet)
{
    const bool is_reliable = packet_is_reliable(packet->kind);
    bytes_t plain = {0};
    bytes_t encrypted = {0};
    packet_write(&plain, packet);
    if (channel != NULL)
        channel_encrypt(channel, &encrypted, &plain, is_reliable);
    transport->send(transport->context, peer, channel != NULL ? &encrypted : &plain, is_reliable);
    bytes_free(&plain);
    bytes_free(&encrypted);
}
