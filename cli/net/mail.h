/* How the referee and a client reach the world. Neither knows of sockets or clocks, so tests can
 * run them through any network, and faster than time. */
#ifndef CLI_NET_MAIL_H
#define CLI_NET_MAIL_H

#include "formats/protocol/packet.h"

enum { MAX_PEERS = 128 };

typedef struct {
    void *context;
    void (*send)(void *context, int32_t peer, const packet_t *packet);
    void (*hang_up)(void *context, int32_t peer); /* nothing more comes from it */
    void (*say)(const char *format, ...) __attribute__((format(printf, 1, 2)));
} mail_t;

#endif
