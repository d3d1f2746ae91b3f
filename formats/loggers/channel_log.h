/* What a data logger or another game has recorded: named channels against time, and what it says
 * of laps. Any source is read as rows, and only the channels that are asked for cost anything. */
#ifndef FORMATS_LOGGERS_CHANNEL_LOG_H
#define FORMATS_LOGGERS_CHANNEL_LOG_H

#include "formats/io/fault.h"
#include "formats/io/hash_index.h"
#include "formats/journal/table.h"

/* What a channel measures, and the unit that its role's scale converts it to. */
typedef enum {
    ROLE_LATITUDE,  /* degrees north */
    ROLE_LONGITUDE, /* degrees east */
    ROLE_ALTITUDE,  /* m */
    ROLE_X,         /* m, right-handed with Y up */
    ROLE_Y,
    ROLE_Z,
    ROLE_SPEED,         /* m/s */
    ROLE_THROTTLE,      /* from 0 to 1 */
    ROLE_BRAKE,         /* the same */
    ROLE_STEER,         /* from -1 to 1, which is to the right */
    ROLE_GEAR,          /* from 1; 0 is neutral and -1 reverse */
    ROLE_RPM,           /* of the engine */
    ROLE_LATERAL_ACCEL, /* m/s^2, with either sign to the right */
    ROLE_LAP,           /* its number */
    ROLE_LAP_TIME,      /* s: of the lap under way; or, if it only steps, of the last */
    ROLE_LAST_LAP_TIME, /* s */
    ROLE_LAP_DISTANCE,  /* m since the line */
    ROLE_SECTOR,        /* its number */
    ROLE_SPLIT_TIME,    /* s: the lap time at which this sector began */
    ROLE_RACE_TIME,     /* s since the green light, with any penalties */
    ROLE_STAGE,         /* its number, where laps are of different roads */
    ROLE_IN_PIT,        /* anything but 0 */
    ROLE_COUNT,
} channel_role_t;

enum { NO_CHANNEL = -1, MAX_CHANNELS = 4096, MAX_SECTORS = 32, MAX_LOG_DAYS = 20 };

typedef struct {
    int32_t channel; /* or NO_CHANNEL */
    double scale;    /* times which its values are in the role's unit */
    /* A pedal or the steering is in a unit with no full scale, such as bar or degrees. */
    bool is_unbounded;
    bool is_unitless; /* it is unbounded for want of a unit: see channel_role_scale */
} role_source_t;

typedef struct {
    char name[MAX_COLUMN_NAME_BYTES + 1]; /* UTF-8, and like no other in its log */
    char unit[MAX_UNIT_BYTES + 1];
    double rate_hz; /* 0 if the file states none */
} log_channel_t;

/* Imports store these numbers. */
typedef enum {
    MARK_LINE,   /* a lap ends and the next begins */
    MARK_START,  /* the first lap of a race begins, from a standstill */
    MARK_FINISH, /* its last lap ends */
    MARK_SPLIT,  /* a sector ends, other than a lap's last */
    MARK_PIT_ENTRY,
    MARK_PIT_EXIT,
} mark_kind_t;

typedef struct {
    mark_kind_t kind;
    double time_s;
} lap_mark_t;

typedef struct {
    double latitude_deg, longitude_deg;
} geo_point_t;

/* A line across the track. One point is a place on it. Two are its ends, or else a place on it and
 * another along the track: writers differ, and only the path can tell. */
typedef struct {
    int32_t point_count; /* 0 if there is no such line */
    geo_point_t points[2];
} geo_line_t;

enum { ORIGIN_BYTES = 256 };

/* What another program's file says of its race. Each is empty where it says nothing. */
typedef struct {
    char source[ORIGIN_BYTES], track[ORIGIN_BYTES], car[ORIGIN_BYTES], driver[ORIGIN_BYTES];
} origin_t;

/* What a file says of its laps, apart from its channels. */
typedef struct {
    lap_mark_t *marks; /* in order of time; some may lie beyond the rows */
    size_t mark_count, mark_capacity;
    geo_line_t start_line;
    geo_line_t split_lines[MAX_SECTORS - 1];
    size_t split_line_count;
    double split_shares[MAX_SECTORS - 1]; /* of a lap's length, rising */
    size_t split_share_count;
} lap_marks_t;

/* What the user says of a file. The texts stay the caller's. */
typedef struct {
    /* Each is NULL, or a channel's name, perhaps with its unit in brackets: "v (mph)". */
    const char *time_column;
    const char *role_columns[ROLE_COUNT];
    bool has_car;
    int32_t car; /* from 0, in a file of several */
} log_choices_t;

typedef struct channel_log channel_log_t;

struct channel_log {
    const char *name;
    origin_t origin;
    log_channel_t *channels;
    size_t channel_count, channel_capacity;
    role_source_t roles[ROLE_COUNT];
    fault_t warning; /* of something that was left out in opening it, if its verdict is set */

    /* These are complete only once the rows have been read to their end. */
    lap_marks_t laps;
    size_t garbled_count;      /* sentences, or rows out of order, that were passed over */
    size_t first_garbled_line; /* from 1 */
    /* What --from and --to call the first row: 0, or its time_s if that is beside ticks. */
    double first_time_s;

    /* The current row. Times count from the log's own start, and never go back. */
    double time_s;
    double *values; /* by channel, in its own unit; NaN where it has no sample at this time */
    /* The caller may set this as it goes: of the rows before this time, it needs only the last. */
    double needed_from_s;

    /* For the reader of its kind. */
    int32_t *wanted; /* the channels to fill in, in rising order */
    size_t wanted_count;
    void (*rewind)(channel_log_t *log);
    bool (*advance)(channel_log_t *log, fault_t *fault);
    void (*release)(channel_log_t *log); /* or NULL */
    void *reader;

    hash_index_t name_counts; /* how often each name has been asked for */
};

void channel_log_close(channel_log_t *log);

/* Goes to before the first row. `is_wanted` has a flag for each channel, or is NULL for all. The
 * values of the others mean nothing, and a row that has only those is passed over. If none is
 * wanted, every row comes, for its time. */
void channel_log_rewind(channel_log_t *log, const bool is_wanted[]);

/* At the end it returns false, with a fault unless the file is whole. It refuses a time that goes
 * back, or is past MAX_LOG_DAYS. */
bool channel_log_next(channel_log_t *log, fault_t *fault);

bool channel_log_has_role(const channel_log_t *log, int32_t channel);

/* The channel of exactly that name, or NO_CHANNEL. */
int32_t channel_log_find(const channel_log_t *log, const char *name);

/* For a reader: a log with no channels and no roles. */
channel_log_t *channel_log_create(const char *name, const char *source);

/* Text that is not UTF-8 is taken as Latin-1, and a name that is taken gets a number: "speed 2".
 * Fails past MAX_CHANNELS. */
bool channel_log_add_channel(channel_log_t *log, const char *name, const char *unit, double rate_hz,
                             fault_t *fault);

/* For a file of one car: fails if another has been chosen. */
bool channel_log_check_car(const channel_log_t *log, const log_choices_t *choices, fault_t *fault);

/* Counts something on a line, from 1, as passed over. Rewinding starts the count again. */
void channel_log_count_garbled(channel_log_t *log, size_t line);

/* Says how many there were, with its verdict set; or nothing, if there were none. */
fault_t channel_log_garbled_warning(const channel_log_t *log);

/* Fills in one field of an origin, with text that is taken as a channel's name is. */
void origin_set(char field[ORIGIN_BYTES], const char *text);

/* They are put in order when the rows end. */
void lap_marks_add(lap_marks_t *laps, mark_kind_t kind, double time_s);

#endif
