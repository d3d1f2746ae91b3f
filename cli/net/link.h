/* A UDP socket and its peers, through ENet. */
#ifndef CLI_NET_LINK_H
#define CLI_NET_LINK_H

#include "cli/net/mail.h"
#include "formats/io/fault.h"

#define DEFAULT_ADDRESS "127.0.0.1:24422"

typedef struct link link_t;

/* An address is HOST:PORT, with the default's for a part that is left out. Each returns NULL on a
 * fault. A call has the one peer 0. */
link_t *link_listen(const char *address, fault_t *fault);
link_t *link_call(const char *address, fault_t *fault);

/* Takes leave of any peers, which is given a second at most. */
void link_close(link_t *link);

/* With the port that was chosen, if it was 0. */
const char *link_address(const link_t *link);
bool link_is_loopback(const link_t *link);

mail_t link_mail(link_t *link);

typedef struct {
    void *context;
    void (*meet)(void *context, int32_t peer, const char *address);
    void (*hear)(void *context, int32_t peer, const uint8_t *data, size_t size);
    void (*part)(void *context, int32_t peer);
} listener_t;

/* Sends what has been posted, and passes on what has come and comes until clock_seconds reaches a
 * time. However much comes, it is not kept much longer. */
void link_serve(link_t *link, const listener_t *listener, double until_s);

/* Sends what has been posted. */
void link_flush(link_t *link);

#endif
