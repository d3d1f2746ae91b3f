/* One car's drive in laps, whatever recorded it. All analysis, films of real laps and overlays work
 * on this alone. */
#ifndef LIB_OUTING_OUTING_H
#define LIB_OUTING_OUTING_H

#include "formats/series/log_source.h"
#include "lib/ghosts/ghost.h"
#include "lib/outing/plane.h"

/* Values that every source gives alike, with one for each of the outing's times. */
typedef enum {
    TRACE_X, /* m, right-handed with Y up; on the Earth, X is east and Z south */
    TRACE_Y,
    TRACE_Z,
    TRACE_SPEED,    /* m/s */
    TRACE_THROTTLE, /* from 0 to 1 */
    TRACE_BRAKE,    /* the same */
    TRACE_STEER,    /* from -1 to 1, which is to the right */
    TRACE_GEAR,     /* from 1; 0 is neutral and -1 reverse */
    TRACE_RPM,
    TRACE_LATERAL_ACCEL, /* m/s^2 */
    TRACE_PENALTY,       /* s so far, which lap times include */
    TRACE_COUNT,
} trace_kind_t;

typedef enum {
    LAP_WHOLE,
    LAP_OUT,     /* the recording began after the line */
    LAP_CUT_OFF, /* it ended before the line */
} lap_kind_t;

typedef enum {
    LAPS_NOT_FOUND,
    LAPS_FROM_MARKS,
    LAPS_FROM_START_LINE,
    LAPS_FROM_GIVEN_LINE,
    LAPS_FROM_PATH,
    LAPS_FROM_OTHER_FILE, /* its line, so that the two can be compared */
} lap_origin_t;

typedef struct {
    int32_t number;  /* from 1 */
    int32_t side;    /* -1 for a left-hander, and 0 if it is not known */
    double radius_m; /* at its tightest; 0 if it is not known */
    double entry_m, exit_m;
} corner_t;

typedef struct outing outing_t;
typedef struct course course_t;

typedef struct {
    const outing_t *outing;
    const course_t *course; /* NULL if no lap of its file or of the others shows what that is */
    int32_t number; /* the file's own; otherwise the first whole lap is 1 and an out lap is 0 */
    int32_t stage;  /* from 0 */
    lap_kind_t kind;
    bool is_pit;           /* it visited the pits or was far too slow, so statistics leave it out */
    double start_s, end_s; /* among the outing's times */
    millis_t time_ms;      /* with penalties; of a lap that is not whole, as much as there is */
    /* The lap time at the end of each of the course's sectors, or NO_TIME. */
    millis_t splits_ms[MAX_SECTORS];

    /* The samples after the start and before the end, and how far along the course each is. Those
     * never go back, and are NULL for an out lap and for one with no course. */
    size_t first_sample, sample_count;
    float *distances_m;
    double reached_m; /* the course's length, if the lap is whole */
} lap_t;

/* The road that laps share: a circuit, or one stage. */
struct course {
    char name[256]; /* empty if no file says */
    int32_t stage;
    double length_m;
    const lap_t *best;      /* of every file; NULL if none is whole */
    const lap_t *reference; /* what distances are measured along: the best, or else the longest */
    size_t sector_count;
    double sector_ends_m[MAX_SECTORS];
    corner_t *corners;
    size_t corner_count;
    double approach_m; /* the braking zone, which counts toward the corner ahead */
};

struct outing {
    char *file;
    char name[256]; /* the driver's, or else the file's */
    origin_t origin;
    bool is_race; /* its first lap is from a standing start, so its laps add up to a result */
    bool has_finished;
    lap_origin_t lap_origin;
    gate_t line; /* that laps were timed at, where there are positions to show it */

    size_t sample_count;
    double *times_s;            /* rising; a log's own, or from tick 0 */
    float *traces[TRACE_COUNT]; /* NULL where the source has none; never NaN */
    double top_speed_mps;       /* NaN if it is not known */
    double position_interval_s; /* between those that were measured; the rest are interpolated */
    /* How far along its lap the source says that each sample is, or NULL. */
    float *lap_distances_m;
    bool is_on_earth;
    geo_point_t zero; /* the place at which X and Z are 0, in every outing of a set */
    geo_point_t first_fix;

    lap_t *laps;
    size_t lap_count, lap_capacity;

    /* One of these is set. A log is still open, for its other channels. */
    channel_log_t *log;
    ghost_t *ghost;
};

static inline bool outing_has_positions(const outing_t *outing)
{
    return outing->traces[TRACE_X] != NULL;
}

static inline double outing_duration_s(const outing_t *outing)
{
    return outing->times_s[outing->sample_count - 1] - outing->times_s[0];
}

static inline planar_t outing_place(const outing_t *outing, size_t sample)
{
    return (planar_t){outing->traces[TRACE_X][sample], outing->traces[TRACE_Z][sample]};
}

/* Around the places of the samples from `first` to before `end`; the first always counts. */
planar_box_t outing_box(const outing_t *outing, size_t first, size_t end);

planar_t outing_place_at(const outing_t *outing, double time_s);

/* The middle of its line, which must be on the Earth. */
geo_point_t outing_line_point(const outing_t *outing);

/* Where its laps came from, to follow "laps from": "its own marks". */
const char *outing_lap_origin_text(const outing_t *outing);

/* The same for JSON, as one word; or NULL. */
const char *outing_lap_origin_name(const outing_t *outing);

void outing_free(outing_t *outing);

/* A trace that it has, at any time. A gear holds between samples, and the rest are interpolated. */
double outing_value_at(const outing_t *outing, trace_kind_t trace, double time_s);

/* Adds a lap, timed by the outing's clock, with no splits. */
lap_t *outing_add_lap(outing_t *outing, lap_kind_t kind, double start_s, double end_s);
/* Its quickest whole lap, or NULL. With a course, the quickest on that. */
const lap_t *outing_best_lap(const outing_t *outing, const course_t *course);

/* A whole lap by its number, or the best for BEST_LAP. Otherwise it lists those that there are. */
const lap_t *outing_find_lap(const outing_t *outing, int32_t number, fault_t *fault);

/* The lap under way at a time, or NULL. */
const lap_t *outing_lap_at(const outing_t *outing, double time_s);

/* What its stopwatch showed at a time, within the lap. */
millis_t lap_stopwatch(const lap_t *lap, double time_s);

/* By its own speed, or else its positions; 0 with neither. */
double lap_travelled_m(const lap_t *lap);

/* These are for a lap that has distances, and clamp to what it covers. */

/* When it first came so far, among the outing's times. */
double lap_arrival_s(const lap_t *lap, double distance_m);

/* What its stopwatch showed then. At the course's length, this is exactly its time. */
millis_t lap_time_at(const lap_t *lap, double distance_m);

double lap_distance_at(const lap_t *lap, double time_s);

/* From 0; or NO_TIME. */
millis_t lap_sector_time(const lap_t *lap, size_t sector);

#endif
