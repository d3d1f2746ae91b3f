/* Reads SuperTuxKart's replays: see chicane-telemetry(5). */
#ifndef FORMATS_LOGGERS_SUPERTUXKART_H
#define FORMATS_LOGGERS_SUPERTUXKART_H

#include "formats/io/line_reader.h"
#include "formats/loggers/channel_log.h"

/* The lines are left rewound. */
bool supertuxkart_recognises(line_reader_t *lines);

/* Reads the whole file. The lines stay the caller's. */
channel_log_t *supertuxkart_open(line_reader_t *lines, const log_choices_t *choices,
                                 fault_t *fault);

#endif
