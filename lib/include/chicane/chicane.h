/* libchicane: run deterministic races, read their recordings, and draw them; and record any other
 * engine, to find where two of its runs part. See chicane(3).
 *
 * The library has no global state. A handle may be used by one thread at a time, and separate
 * handles by separate threads. It never exits, prints, or touches signals or the locale. */
#ifndef CHICANE_CHICANE_H
#define CHICANE_CHICANE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CHICANE_TICKS_PER_SECOND = 60, CHICANE_MAX_CARS = 8 };

/* In place of a number in an options struct: what the tools would choose. */
enum { CHICANE_DEFAULT = -1 };

/* Such as "0.2.0". */
const char *chicane_version(void);

/* Errors */

typedef enum {
    CHICANE_OK,
    CHICANE_END,         /* the race is over, or the file has no more rows; this is no error */
    CHICANE_INCOMPLETE,  /* the recording was cut short; what came before is sound */
    CHICANE_DIVERGED,    /* the simulation disagrees with the recording */
    CHICANE_UNSUPPORTED, /* the file needs a newer version */
    CHICANE_CORRUPT,
    CHICANE_ERROR,    /* a wrong argument, an I/O failure, or an input that is not valid */
    CHICANE_NO_MEMORY /* a handle that this came from can only be destroyed */
} chicane_status_t;

/* A function that takes one always fills it in. It may be NULL. */
typedef struct {
    chicane_status_t status;
    char message[2048]; /* "file: place: cause"; it can quote a file's bytes */
} chicane_error_t;

/* States: a race at one tick, or one row of a file. A state belongs to its race or reader, and
 * changes as that moves. */

typedef struct chicane_state chicane_state_t;

int64_t chicane_tick(const chicane_state_t *state);

/* Fields count from 0, and are the same throughout a race or a file. */
int32_t chicane_field_count(const chicane_state_t *state);

/* -1 if there is none of that name, such as "car0.speed". */
int32_t chicane_field_find(const chicane_state_t *state, const char *name);

/* These last as long as the race or the reader. NULL if there is no such field. */
const char *chicane_field_name(const chicane_state_t *state, int32_t field);
const char *chicane_field_unit(const chicane_state_t *state, int32_t field);

/* In the field's unit. NaN for text, for an empty cell and for no such field. */
double chicane_field_value(const chicane_state_t *state, int32_t field);

/* Any field's value, exactly, as the tools print it. Returns its length, as snprintf does. */
size_t chicane_field_text(const chicane_state_t *state, int32_t field, char *text, size_t capacity);

/* What can be said of a car on any kind of track. */
typedef struct {
    double speed_kmh;
    double distance_m;   /* past the last line; negative on the grid */
    double offset_m;     /* right of the middle of the road */
    double lap_length_m; /* of the lap or stage that it is on */
    int32_t laps;        /* completed */
    int32_t place;       /* from 1 */
    int32_t time_ms;     /* from the green light, with penalties; it stops with the car's race */
    bool is_racing, has_finished;
} chicane_car_t;

/* Fails if there is no such car, or the state is neither a race's nor a replay's. */
bool chicane_car(const chicane_state_t *state, int32_t car, chicane_car_t *result);

/* One over the radius in metres of the road that far ahead of a car; positive to the right. NaN
 * where chicane_car fails. */
double chicane_curvature(const chicane_state_t *state, int32_t car, double ahead_m);

/* Races */

enum { CHICANE_ARCADE, CHICANE_TRIAL, CHICANE_CONTINUOUS };
enum { CHICANE_EASY, CHICANE_NORMAL, CHICANE_HARD, CHICANE_HARDEST };

typedef struct {
    const char *car;  /* a built-in name or a path; NULL for the car of the player before */
    const char *name; /* or NULL */
    bool has_manual_gears;
    bool is_ai;
} chicane_player_t;

/* Start from chicane_default_setup. The members are the options of chicane-race(1). */
typedef struct {
    const char *track; /* a built-in name or a path; or NULL */
    const char *stage; /* a name, or a number from 1; or NULL */
    int32_t mode, laps, difficulty, traffic;
    int32_t player_count, rival_count;
    uint32_t seed;
    chicane_player_t players[CHICANE_MAX_CARS];
    int64_t reserved[8];
} chicane_setup_t;

chicane_setup_t chicane_default_setup(void);

/* Shifts and resets act on the tick at which the button goes down. */
enum { CHICANE_SHIFT_UP = 1, CHICANE_SHIFT_DOWN = 2, CHICANE_RESET = 4 };

/* Values out of range are held to it. */
typedef struct {
    int32_t steer;           /* from -127, to the left, to 127 */
    int32_t throttle, brake; /* from 0 to 255 */
    int32_t buttons;
} chicane_input_t;

typedef struct chicane_race chicane_race_t;

/* A race at tick 0, or NULL. Nothing in the setup is needed afterwards. */
chicane_race_t *chicane_race_create(const chicane_setup_t *setup, chicane_error_t *error);

/* Also ends any recording. Like every destroy and close, it takes NULL. */
void chicane_race_destroy(chicane_race_t *race);

const chicane_state_t *chicane_race_state(const chicane_race_t *race);

/* Runs one tick, or returns CHICANE_END. There is an input for each player; those of the AI's are
 * not read, and if all are the AI's, `inputs` may be NULL. */
chicane_status_t chicane_race_step(chicane_race_t *race, const chicane_input_t inputs[],
                                   chicane_error_t *error);

enum { CHICANE_REPLACE = 1, CHICANE_LEAN = 2 };

/* Writes a replay of the race from tick 0, and adds each later tick as it is run. */
chicane_status_t chicane_race_record(chicane_race_t *race, const char *path, unsigned flags,
                                     chicane_error_t *error);
chicane_status_t chicane_race_end_recording(chicane_race_t *race, chicane_error_t *error);

typedef struct chicane_snapshot chicane_snapshot_t;

/* A copy of the race so far, or NULL. It never changes, so threads may share it. */
chicane_snapshot_t *chicane_snapshot_create(const chicane_race_t *race, chicane_error_t *error);
void chicane_snapshot_destroy(chicane_snapshot_t *snapshot);

/* The race must have the snapshot's setup, and not be recording. */
chicane_status_t chicane_race_restore(chicane_race_t *race, const chicane_snapshot_t *snapshot,
                                      chicane_error_t *error);

/* Files: replays, ghosts, traces, imports, recordings, CSV, JSON Lines and Ultimate Stunts
 * replays. */

typedef struct chicane_reader chicane_reader_t;

/* A reader at the file's first row, or NULL. The path "-" is standard input. */
chicane_reader_t *chicane_reader_open(const char *path, chicane_error_t *error);
void chicane_reader_close(chicane_reader_t *reader);

const chicane_state_t *chicane_reader_state(const chicane_reader_t *reader);

/* Moves to the next row; several may share a tick. After any other status than CHICANE_OK, the
 * reader has no row until it seeks. */
chicane_status_t chicane_reader_next(chicane_reader_t *reader, chicane_error_t *error);

/* Moves to the first row at or after a tick. A pipe can only go forward. */
chicane_status_t chicane_reader_seek(chicane_reader_t *reader, int64_t tick,
                                     chicane_error_t *error);

enum { CHICANE_PARANOID = 1 };

typedef struct {
    int64_t last_good_tick;
    int64_t first_bad_tick; /* -1 unless it diverged */
} chicane_verification_t;

/* Runs a replay's race again, and compares all that it holds. `result` may be NULL. */
chicane_status_t chicane_verify(const char *path, unsigned flags, chicane_verification_t *result,
                                chicane_error_t *error);

/* Recording any engine, for chicane-diff(1) */

typedef enum {
    CHICANE_INTEGER,  /* signed, of 1, 2, 4 or 8 bytes */
    CHICANE_UNSIGNED, /* likewise */
    CHICANE_FLOAT,
    CHICANE_DOUBLE,
    CHICANE_BYTES /* any number of them */
} chicane_type_t;

/* A value in a row of yours. */
typedef struct {
    const char *name;
    chicane_type_t type;
    const char *unit;    /* or NULL */
    size_t offset, size; /* in bytes */
} chicane_field_t;

/* Describes a member of a struct, which may be within another: position.x, or wheels[2]. */
#define CHICANE_FIELD(row_type, member, type, unit)                                      \
    {                                                                                    \
#member, type, unit, offsetof(row_type, member), sizeof(((row_type *)0)->member) \
    }

typedef struct chicane_recorder chicane_recorder_t;

/* Starts a recording, or returns NULL. `entity` is what a row is of, such as "body"; with NULL, a
 * frame's rows are told apart by their order. The only flag is CHICANE_REPLACE. A thread of the
 * recorder's own hands rows to the system within a fifth of a second. */
chicane_recorder_t *chicane_recorder_open(const char *path, const char *entity,
                                          const chicane_field_t fields[], size_t field_count,
                                          unsigned flags, chicane_error_t *error);

/* Adds a row. A frame's rows come together, in any order, and a frame may come again. After a
 * failure to write, every later call fails alike, so it is enough to check the closing. */
chicane_status_t chicane_recorder_write(chicane_recorder_t *recorder, int64_t frame, int64_t entity,
                                        const void *row, chicane_error_t *error);

/* Hands every row so far to the system: before an abort, say. */
chicane_status_t chicane_recorder_flush(chicane_recorder_t *recorder, chicane_error_t *error);

/* Ends the file, and releases the recorder whatever happens. With NULL it returns CHICANE_ERROR,
 * and leaves the error as opening set it. */
chicane_status_t chicane_recorder_close(chicane_recorder_t *recorder, chicane_error_t *error);

/* Pictures */

enum { CHICANE_PC, CHICANE_32X, CHICANE_MEGACD };
enum {
    CHICANE_CHASE,
    CHICANE_RAISED,
    CHICANE_COCKPIT,
    CHICANE_TV,
    CHICANE_ORBIT,
    CHICANE_OVERHEAD,
    CHICANE_SIDE
};

/* Start from chicane_default_picture. The members are the options of chicane-render(1). */
typedef struct {
    int32_t model, view;
    int32_t width, height; /* from 16 to 4096; a console's 320x224 is fitted in */
    int32_t car;           /* to follow */
    bool hides_hud, shows_inputs;
    int64_t reserved[8];
} chicane_picture_t;

chicane_picture_t chicane_default_picture(void);

typedef struct chicane_renderer chicane_renderer_t;

chicane_renderer_t *chicane_renderer_create(const chicane_picture_t *picture,
                                            chicane_error_t *error);
void chicane_renderer_destroy(chicane_renderer_t *renderer);

/* Draws a race's or a replay's state into width * height pixels of 0xRRGGBB, in rows from the top.
 */
chicane_status_t chicane_render(chicane_renderer_t *renderer, const chicane_state_t *state,
                                uint32_t *pixels, chicane_error_t *error);

#ifdef __cplusplus
}
#endif

#endif
