/* Reads iRacing's .ibt files: see chicane-telemetry(5). */
#ifndef FORMATS_LOGGERS_IRACING_IBT_H
#define FORMATS_LOGGERS_IRACING_IBT_H

#include "formats/loggers/binary_file.h"
#include "formats/loggers/channel_log.h"

enum { IRACING_IBT_START_BYTES = 12 };

/* It has no magic number: only a version, a status and a rate. */
bool iracing_ibt_recognises(const uint8_t start[IRACING_IBT_START_BYTES]);

/* Takes over the file, even when it returns NULL. */
channel_log_t *iracing_ibt_open(binary_file_t file, fault_t *fault);

#endif
