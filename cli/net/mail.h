/* How the referee and a client reach the world. Neither knows of sockets or clocks, so tests can
 * run them through any network, and faster than time. */
#ifndef CLI_NET_MAIL_H
#define CLI_NET_MAIL_H

#include "formats/protocol/channel.h"

enum { MAX_PEERS = 128 };

typedef struct {
    void *context;
    void (*send)(void *context, int32_t peer, const bytes_t *bytes, bool is_reliable);
    void (*hang_up)(void *context, int32_t peer); /* nothing more comes from it */
    void (*say)(const char *format, ...) __attribute__((format(printf, 1, 2)));
} mail_t;

/* `channel` is NULL for the few packets that come before there are keys. */
void mail_send(const mail_t *mail, int32_t peer, channel_t *channel, const packet_t *packet);

#endif
