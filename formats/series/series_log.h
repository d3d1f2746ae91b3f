/* Another engine's series as a channel log: an import, JSON Lines or Ultimate Stunts. */
#ifndef FORMATS_SERIES_SERIES_LOG_H
#define FORMATS_SERIES_SERIES_LOG_H

#include "formats/series/series.h"

/* Takes over a series that can be rewound, even when it returns NULL. It assigns the roles. */
channel_log_t *series_log_adopt(series_t *series, const log_choices_t *choices, fault_t *fault);

/* Reads the rows of an Ultimate Stunts car, to mark its start and any finish. */
void ultimate_stunts_mark_race(channel_log_t *log, double green_s);

/* Refuses to choose the time or the car of a file that has one of each. */
bool log_choices_suit_one_drive(const log_choices_t *choices, const char *name, fault_t *fault);

#endif
