/* All that a channel log says apart from its rows and its origin, as an import stores it: see CHNL
 * in chicane-replay(5). */
#ifndef FORMATS_SERIES_CHANNEL_NOTES_H
#define FORMATS_SERIES_CHANNEL_NOTES_H

#include "formats/loggers/channel_log.h"

/* The log must have been read to its end. Fails for more marks than a record holds. */
bool channel_notes_write(bytes_t *notes, const channel_log_t *log, fault_t *fault);

/* Whether they can be those of a table that has a time and then the channels. */
bool channel_notes_are_valid(const bytes_t *notes, const table_t *table);

/* Fills in a log that has its channels, from notes that are valid. */
void channel_notes_read(channel_log_t *log, const bytes_t *notes);

#endif
