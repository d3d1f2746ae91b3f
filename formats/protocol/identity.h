/* A user's secret, by which a client that has been restarted takes its car back. */
#ifndef FORMATS_PROTOCOL_IDENTITY_H
#define FORMATS_PROTOCOL_IDENTITY_H

#include "formats/io/fault.h"
#include "formats/protocol/encrypted_channel.h"

/* Makes and stores one if there is none. On a fault it still gives one, for this run alone. */
bool identity_load(secret_t *identity, fault_t *fault);

#endif
