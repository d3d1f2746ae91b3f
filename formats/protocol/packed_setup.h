/* A race's setup, track and all, as a server sends it. */
#ifndef FORMATS_PROTOCOL_PACKED_SETUP_H
#define FORMATS_PROTOCOL_PACKED_SETUP_H

#include "engine/state/setup.h"
#include "formats/io/bytes.h"
#include "formats/io/fault.h"

/* Compressed or not. Any setup that a replay can hold fits. */
enum { MAX_PACKED_SETUP_BYTES = 17 << 20 };

void packed_setup_write(bytes_t *packed, const setup_t *setup);

/* Gives a prepared setup. Release its track with track_free, whether or not this succeeds. */
bool packed_setup_read(setup_t *setup, const bytes_t *packed, const char *name, fault_t *fault);

#endif
