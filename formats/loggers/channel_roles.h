/* Tells what each channel measures, by a table of the names and units that loggers use. */
#ifndef FORMATS_LOGGERS_CHANNEL_ROLES_H
#define FORMATS_LOGGERS_CHANNEL_ROLES_H

#include "formats/loggers/channel_log.h"

/* As --column spells them. The list ends with NULL. */
extern const char *const channel_role_names[ROLE_COUNT + 1];

static inline bool log_choices_name_columns(const log_choices_t *choices)
{
    bool names_any = choices->time_column != NULL;
    for (size_t role = 0; role < ROLE_COUNT; role++)
        names_any |= choices->role_columns[role] != NULL;
    return names_any;
}

/* Fills in the roles that the reader has left empty, and those that the user has chosen. Fails for
 * a choice that the log lacks, or a unit that is unknown. */
bool channel_roles_assign(channel_log_t *log, const log_choices_t *choices, fault_t *fault);

/* Which channel of a table is its time, and the scale to seconds. Fails if there is none. */
bool channel_roles_find_time(const channel_log_t *log, const log_choices_t *choices,
                             role_source_t *time, fault_t *fault);

/* Whether a column's heading is one of the usual ones for the time. */
bool channel_roles_names_time(const char *heading);

/* The scale to use once the greatest size of a channel's values is known. A pedal with no unit runs
 * to 1, 100 or 255, whichever is the first to hold them; anything else that is unbounded, to that
 * size. */
double channel_role_scale(const role_source_t *source, double peak);

#endif
