/* The part of the referee that lets clients in, and turns them away. */
#ifndef CLI_NET_DOOR_H
#define CLI_NET_DOOR_H

#include "cli/net/referee.h"

/* Once for each beat. */
void door_tend(referee_t *referee);

/* Counts a packet. Returns whether to read it. */
bool door_lets_through(referee_t *referee, int32_t peer);

void door_take_hello(referee_t *referee, int32_t peer, const hello_t *hello);

/* Tells a client why, and frees its seat. */
void door_refuse(referee_t *referee, int32_t peer, reason_t reason, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Whether a seat's driver has been heard within the last second. */
bool door_seat_is_alive(const referee_t *referee, const seat_t *seat);

/* Drivers who gave one name, or none, each get their own, by which they can rejoin. */
void door_number_namesakes(referee_t *referee);

#endif
