#include "formats/loggers/lap_columns.h"

#include <stdio.h>

const char *const lap_column_names[LAP_COLUMN_COUNT] = {"lap", "lap_time_s", "last_lap_s",
                                                        "race_time_s"};

static int32_t find_lap_column(const channel_log_t *log, lap_column_t column)
{
    char name[32];
    snprintf(name, sizeof name, LAP_COLUMN_PREFIX "%s", lap_column_names[column]);
    const int32_t channel = channel_log_find(log, name);
    return channel != NO_CHANNEL ? channel : channel_log_find(log, lap_column_names[column]);
}

int32_t lap_columns_find(const channel_log_t *log, lap_column_t column)
{
    const bool is_exported = find_lap_column(log, LAP_COLUMN_TIME) != NO_CHANNEL &&
                             find_lap_column(log, LAP_COLUMN_LAST_TIME) != NO_CHANNEL;
    return is_exported ? find_lap_column(log, column) : NO_CHANNEL;
}

void lap_columns_assign_roles(channel_log_t *log)
{
    static const channel_role_t roles[LAP_COLUMN_COUNT] = {ROLE_LAP, ROLE_LAP_TIME,
                                                           ROLE_LAST_LAP_TIME, ROLE_RACE_TIME};
    for (lap_column_t column = 0; column < LAP_COLUMN_COUNT; column++) {
        if (log->roles[roles[column]].channel == NO_CHANNEL)
            log->roles[roles[column]] = (role_source_t){lap_columns_find(log, column), .scale = 1};
    }
}
