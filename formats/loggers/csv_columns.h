/* The columns of a logger's CSV: which are channels, which steer the reading, and how their numbers
 * are spelt. */
#ifndef FORMATS_LOGGERS_CSV_COLUMNS_H
#define FORMATS_LOGGERS_CSV_COLUMNS_H

#include "formats/io/number.h"
#include "formats/loggers/csv_layout.h"

typedef enum {
    KEY_TIME,
    KEY_CAR,
    KEY_GPS_UPDATE, /* 0 in a row that only repeats the last fix */
    KEY_OBD_UPDATE,
    KEY_GPS_DELAY, /* by which the fix is older than its row */
    KEY_LAP,
    KEY_FRAGMENT,
    KEY_TICK,
    KEY_COUNT,
} csv_key_t;

typedef struct {
    log_channel_t heading;
    size_t number_count, word_count; /* among the first rows */
    number_marks_t marks;
    bool is_from_gps, is_from_obd;
    bool is_gear; /* which may be N or R */
} csv_column_t;

typedef struct {
    csv_column_t *list;
    size_t count;
    size_t usual_cell_count; /* of a row, which may end with separators to spare */
    size_t *of_channels;     /* the column of each of the log's channels */
    size_t keys[KEY_COUNT];  /* each a column, or NO_COLUMN */
    double time_scale;       /* to seconds */
} csv_columns_t;

/* Gives the log its channels. With a rate, there need be no time. Free them even if it fails. */
bool csv_columns_read(csv_columns_t *columns, channel_log_t *log, line_reader_t *lines,
                      const csv_layout_t *layout, double rate_hz, const log_choices_t *choices,
                      fault_t *fault);
void csv_columns_free(csv_columns_t *columns);

/* Returns NULL, or why it cannot: "is not a number". An empty cell is NaN. */
const char *csv_column_parse(const csv_column_t *column, const char *cell, double *value);

#endif
