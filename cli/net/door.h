/* The part of the referee that lets clients in, and turns them away. */
#ifndef CLI_NET_DOOR_H
#define CLI_NET_DOOR_H

#include "cli/net/referee.h"

/* Once for each beat. */
void door_tend(referee_t *referee);

/* Sees to a packet of the handshake, and drops one that is forged. Returns true, with its contents,
 * for any other. */
bool door_open_packet(referee_t *referee, int32_t peer, bytes_t *plain, const uint8_t *data,
                      size_t size);

/* Tells a client why, and frees its seat. */
void door_refuse(referee_t *referee, int32_t peer, reason_t reason, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Whether a seat's driver has been heard within the last second. */
bool door_seat_is_alive(const referee_t *referee, const seat_t *seat);

/* Drivers who gave one name, or none, each get their own, by which they can rejoin. */
void door_number_namesakes(referee_t *referee);

#endif
