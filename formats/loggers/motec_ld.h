/* Reads MoTeC's .ld files, which most simulators write too: see chicane-telemetry(5). */
#ifndef FORMATS_LOGGERS_MOTEC_LD_H
#define FORMATS_LOGGERS_MOTEC_LD_H

#include "formats/loggers/binary_file.h"
#include "formats/loggers/channel_log.h"

#define MOTEC_LD_MAGIC "\x40\0\0\0"

/* Takes over the file, even when it returns NULL. Where `has_path` is set, the file's name is its
 * path, and the .ldx beside it is read too. */
channel_log_t *motec_ld_open(binary_file_t file, bool has_path, fault_t *fault);

#endif
