/* The text looks like YAML, but names go into it unquoted, so a parser would often refuse it. It
 * is read a line at a time instead. */
#include "formats/loggers/iracing_session.h"

#include "formats/io/number.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *section, *track, *layout;
    const char *own_car, *listed_car; /* their numbers */
} session_t;

static char *trim_value(char *value)
{
    value += strspn(value, " ");
    size_t size = strlen(value);
    while (size > 0 && value[size - 1] == ' ')
        size--;
    const bool is_quoted = size >= 2 && value[0] == '"' && value[size - 1] == '"';
    value[size - is_quoted] = '\0';
    return value + is_quoted;
}

static void add_sector(lap_marks_t *laps, const char *start)
{
    const size_t count = laps->split_share_count;
    double share = 0;
    if (text_to_number(start, POINT_IS_DECIMAL, &share) == NULL && share < 1 &&
        share > (count != 0 ? laps->split_shares[count - 1] : 0) && count < MAX_SECTORS - 1)
        laps->split_shares[laps->split_share_count++] = share;
}

static void take_driver(origin_t *origin, session_t *session, const char *key, const char *value)
{
    const bool is_own = strcmp(session->listed_car, session->own_car) == 0;
    if (strcmp(key, "DriverCarIdx") == 0)
        session->own_car = value;
    else if (strcmp(key, "CarIdx") == 0)
        session->listed_car = value;
    else if (is_own && strcmp(key, "UserName") == 0)
        origin_set(origin->driver, value);
    else if (is_own && strcmp(key, "CarScreenName") == 0)
        origin_set(origin->car, value);
}

static void take_line(channel_log_t *log, session_t *session, char *line)
{
    const char *key = line + strspn(line, " -");
    char *colon = strchr(line, ':');
    if (colon == NULL)
        return;
    *colon = '\0';
    const char *value = trim_value(colon + 1);
    if (key == line)
        session->section = key;
    else if (strcmp(session->section, "DriverInfo") == 0)
        take_driver(&log->origin, session, key, value);
    else if (strcmp(key, "SectorStartPct") == 0)
        add_sector(&log->laps, value);
    else if (strcmp(key, "TrackDisplayName") == 0 ||
             (strcmp(key, "TrackName") == 0 && session->track[0] == '\0'))
        session->track = value;
    else if (strcmp(key, "TrackConfigName") == 0)
        session->layout = value;
}

void iracing_session_read(channel_log_t *log, char *text)
{
    session_t session = {"", "", "", "0", ""};
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line != NULL;
         line = strtok_r(NULL, "\r\n", &rest))
        take_line(log, &session, line);
    char track[sizeof log->origin.track];
    snprintf(track, sizeof track, "%.150s (%.100s)", session.track, session.layout);
    origin_set(log->origin.track, session.layout[0] != '\0' ? track : session.track);
}
