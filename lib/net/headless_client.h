#ifndef LIB_NET_HEADLESS_CLIENT_H
#define LIB_NET_HEADLESS_CLIENT_H

#include "lib/net/connection.h"
#include "lib/race/headless.h"

/* Drives or watches a server's race, with no window. Returns false if a bot has stopped reading. */
bool headless_client_drive(headless_driver_t *headless, connection_t *connection);

#endif
