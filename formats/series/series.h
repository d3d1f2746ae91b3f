/* Any file that holds rows of named values, tick by tick, behind one interface. */
#ifndef FORMATS_SERIES_SERIES_H
#define FORMATS_SERIES_SERIES_H

#include "formats/ghost/ghost_file.h"
#include "formats/io/line_reader.h"
#include "formats/journal/cell.h"
#include "formats/loggers/channel_log.h"
#include "formats/replay/replay.h"

typedef enum {
    SERIES_REPLAY,
    SERIES_TRACE,
    SERIES_GHOST,
    SERIES_IMPORT, /* a replay made from one of the rest, or by libchicane's recorder */
    SERIES_CSV,
    SERIES_JSON_LINES,
    SERIES_ULTIMATE_STUNTS,
    SERIES_LOGGER, /* any format of formats/loggers: its time, and then its channels */
} series_kind_t;

/* Another engine's ticks are nearer to 0 than this, and so are exact in any JSON reader. */
#define MAX_FOREIGN_TICK (INT64_C(1) << 53)

#define SOURCE_CSV "CSV"
#define SOURCE_JSON_LINES "JSON Lines"
#define SOURCE_ULTIMATE_STUNTS "Ultimate Stunts"
#define SOURCE_RECORDER "libchicane"

/* Which column is the time, if any is: a row is at (its value - zero) * scale seconds. */
typedef struct {
    int column;
    double zero, scale;
    bool is_of_day;
} series_clock_t;

typedef struct {
    bool is_set;
    series_clock_t clock;
    double from_s, to_s;
    int64_t first_row;
} time_window_t;

/* How to open a file. Zero it for the defaults. */
typedef struct {
    const pipe_listener_t *listener; /* or NULL */
    /* Or NULL. With any column named, a table of another engine's is taken for a logger's. */
    const log_choices_t *choices;
    bool will_rewind;    /* so that a pipe is kept */
    bool refuses_tables; /* takes nothing but replays, ghosts and loggers' files */
} series_request_t;

typedef struct series series_t;

struct series {
    const char *name;
    series_kind_t kind;
    origin_t origin;
    table_t table;
    int tick_column;     /* -1 if there is none, and then rows count from 0 */
    replay_t *replay;    /* only for SERIES_REPLAY */
    ghost_file_t *ghost; /* only for SERIES_GHOST */
    const int64_t *row;  /* lasts until the next call */
    int64_t tick;        /* several rows may share one; only another engine's can go back */
    int64_t row_count;   /* so far */
    size_t line;         /* of the current row, in a text file; otherwise 0 */
    /* A text file that has no last line end may have been cut in its last cell. */
    const column_t *unended_column; /* that cell's; otherwise NULL */
    bool lacks_line_end;            /* of the current row */

    /* Of a logger's file or an import of one: all else that it says, as in channel_notes.h. */
    bytes_t notes;
    channel_log_t *log;   /* only for SERIES_LOGGER */
    time_window_t window; /* see series_keep_times */

    /* For the reader of its kind. */
    bool (*advance)(series_t *series, fault_t *fault);
    bool (*rewind)(series_t *series, fault_t *fault); /* to the first row; or NULL */
    const char *(*spell)(const series_t *series, const column_t *column); /* or NULL */
    void (*release)(series_t *series);                                    /* or NULL */
    void *reader;
    FILE *file; /* NULL once a journal has taken it over */
    bool has_ended;
};

/* Knows the kind by the contents. Returns the series at its first row, or NULL. */
series_t *series_open(const char *path, fault_t *fault);

/* The same for an open file, which it takes over. `request` may be NULL. */
series_t *series_adopt(FILE *file, const char *name, const series_request_t *request,
                       fault_t *fault);

/* The same for a file that must be a replay: one of ours, or an imported one. */
series_t *series_open_replay(const char *path, fault_t *fault);

/* The same for one that may be a logger's file too. */
series_t *series_open_replay_or_log(const char *path, fault_t *fault);

/* The same for a replay or a ghost. */
series_t *series_open_race(const char *path, fault_t *fault);

void series_close(series_t *series);

/* At the end it returns false, with a fault unless the file is whole. */
bool series_next(series_t *series, fault_t *fault);

/* Goes back to the first row of another engine's series that was opened for that. */
bool series_rewind(series_t *series, fault_t *fault);

/* Moves a replay, as it is stored, forward to a tick by its keyframes. Returns as series_next does.
 */
bool series_seek_replay(series_t *series, int64_t tick, fault_t *fault);

typedef struct {
    char text[1024];
} series_place_t;

/* For a message about the current row: "log.csv:12", or "run.replay: row 11". */
series_place_t series_place(const series_t *series);

/* A cell of the current row, as the file has it if that is text. */
cell_text_t series_spelling(const series_t *series, const column_t *column);

/* The column that tells the rows of one tick apart, going by how it was recorded or else by its
 * name; or NULL. */
const column_t *series_entities(const series_t *series);

/* What such a column is usually called, the likeliest first. The list ends with NULL. */
extern const char *const entity_names[];

static inline const column_t *series_ticks(const series_t *series)
{
    return series->tick_column >= 0 ? &series->table.columns[series->tick_column] : NULL;
}

/* Whether its units are given apart from its columns' names, as ours are not. */
bool series_states_units(const series_t *series);

/* For a message: "a ghost". */
const char *series_kind_name(const series_t *series);

static inline bool series_is_foreign(const series_t *series)
{
    return series->kind >= SERIES_IMPORT;
}

static inline bool series_is_of_logger(const series_t *series)
{
    return series->notes.size != 0;
}

/* Whether its columns are the engine's own fields. */
static inline bool series_holds_states(const series_t *series)
{
    return series->kind <= SERIES_TRACE;
}

/* Gives a replay or a trace, still at its first row, the columns of `export --all-fields`.
 * A replay then has a row for each car if `of_every_car` is set, and otherwise for its own. */
void series_turn_into_telemetry(series_t *series, bool of_every_car);

#endif
