/* Knows a logger's text by its contents, and opens it: see chicane-telemetry(5). */
#ifndef FORMATS_LOGGERS_TEXT_LOGGER_H
#define FORMATS_LOGGERS_TEXT_LOGGER_H

#include "formats/io/line_reader.h"
#include "formats/loggers/channel_log.h"

/* Whether it is a .vbo, NMEA, GPX, or the CSV of a logger that is known by name. For a plain CSV,
 * ours included, it is false. The lines are left rewound. */
bool text_logger_recognises(line_reader_t *lines);

/* Opens any of those, and takes other text for a plain CSV with a column of time. It takes over
 * the lines, even when it fails and returns NULL, and leaves `*lines` zeroed and safe to close.
 * The caller assigns the roles. */
channel_log_t *text_logger_open(line_reader_t *lines, const log_choices_t *choices, fault_t *fault);

#endif
