/* The part of the referee that authenticates clients, and seats or refuses them. */
#ifndef LIB_NET_ADMISSION_H
#define LIB_NET_ADMISSION_H

#include "lib/net/referee.h"

/* Once for each referee_tick. */
void admission_tick(referee_t *referee);

/* Handles the handshake and drops forgeries. For any other packet it gives true and `plain`. */
bool admission_filter_packet(referee_t *referee, int32_t peer, bytes_t *plain, const uint8_t *data,
                             size_t size);

/* Tells a client why, and frees its seat. */
void refuse_client(referee_t *referee, int32_t peer, refusal_reason_t reason, const char *format,
                   ...) PRINTF_LIKE(4, 5);

/* Whether a seat's driver has sent anything within the last second. */
bool admission_seat_is_alive(const referee_t *referee, const referee_seat_t *seat);

/* Drivers who gave one name, or none, each get their own, by which they can rejoin. */
void admission_number_duplicate_names(referee_t *referee);

#endif
