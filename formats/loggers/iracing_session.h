/* What an .ibt file's text says of its track, car, driver and sectors. */
#ifndef FORMATS_LOGGERS_IRACING_SESSION_H
#define FORMATS_LOGGERS_IRACING_SESSION_H

#include "formats/loggers/channel_log.h"

/* It changes the text, and passes over whatever it does not understand. */
void iracing_session_read(channel_log_t *log, char *text);

#endif
