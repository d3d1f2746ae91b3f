#include "lib/outing/circuit_check.h"

#include "formats/io/doubles.h"
#include "formats/io/user_text.h"
#include "lib/outing/alignment.h"

#include <string.h>

enum { PATH_POINTS = 512, PROBES = 64 };

/* Between laps of one circuit. */
#define MOST_LENGTH_SHARE 0.05
#define LEAST_OVERLAP 0.85
/* Between drives that may be only parts of it, or in a game, which may have short cuts. */
#define LEAST_PART_OVERLAP 0.3

typedef struct {
    char text[160];
} reason_t;

/* The whole of a drive, as if it were a lap. */
static lap_t whole_drive(const outing_t *outing)
{
    return (lap_t){outing, .start_s = outing->times_s[0],
                   .end_s = outing->times_s[outing->sample_count - 1],
                   .sample_count = outing->sample_count};
}

/* The share of one path that runs along another, the same way. */
static double overlap(const lap_path_t *path, const lap_path_t *other, double tolerance_m)
{
    size_t shared = 0;
    for (size_t i = 1; i < path->count; i += path->count / PROBES) {
        const planar_t ahead = planar_direction(path->points[i - 1], path->points[i]);
        bool is_shared = false;
        for (size_t j = 1; j < other->count && !is_shared; j++)
            is_shared = planar_distance(path->points[i], other->points[j]) <
                            tolerance_m + lap_path_step_m(other) &&
                        planar_dot(ahead, planar_sub(other->points[j], other->points[j - 1])) >= 0;
        shared += is_shared;
    }
    return (double)shared / PROBES;
}

static void compare_paths(reason_t *reason, const outing_t *const outings[2],
                          const lap_t *const laps[2], bool must_coincide)
{
    lap_path_t paths[2];
    for (size_t i = 0; i < 2; i++) {
        const lap_t lap = laps[i] != NULL ? *laps[i] : whole_drive(outings[i]);
        paths[i] = lap_path_make(&lap, PATH_POINTS);
    }
    const double interval_s =
        fmax(outings[0]->position_interval_s, outings[1]->position_interval_s);
    const double tolerance_m =
        clamp_double(paths[0].length_m / 100, 12, 30) + (interval_s > 0.5 ? 25 : 0);
    const double shares[2] = {overlap(&paths[0], &paths[1], tolerance_m),
                              overlap(&paths[1], &paths[0], tolerance_m)};
    const double apart_m = planar_distance(paths[0].points[0], paths[1].points[0]);
    if (must_coincide ? fmin(shares[0], shares[1]) >= LEAST_OVERLAP
                      : fmax(shares[0], shares[1]) >= LEAST_PART_OVERLAP)
        reason->text[0] = '\0';
    else if (apart_m > 2 * (paths[0].length_m + paths[1].length_m))
        snprintf(reason->text, sizeof reason->text, "they were driven far apart");
    else
        snprintf(reason->text, sizeof reason->text,
                 "only %.0f%% of their paths run together, the same way round",
                 100 * fmin(shares[0], shares[1]));
    lap_path_free(&paths[0]);
    lap_path_free(&paths[1]);
}

static double lap_length_m(const lap_t *lap)
{
    const float *own = lap->outing->lap_distances_m;
    double furthest_m = 0;
    for (size_t i = lap->sample_count / 2; own != NULL && i < lap->sample_count; i++)
        furthest_m = fmax(furthest_m, own[lap->first_sample + i]);
    return own != NULL ? furthest_m : lap_travelled_m(lap);
}

static void compare_lengths(reason_t *reason, const lap_t *const laps[2])
{
    const double a_m = lap_length_m(laps[0]);
    const double b_m = lap_length_m(laps[1]);
    if (a_m > 0 && b_m > 0 && fabs(a_m - b_m) > MOST_LENGTH_SHARE * fmax(a_m, b_m))
        snprintf(reason->text, sizeof reason->text, "their laps are %.0f m and %.0f m long", b_m,
                 a_m);
}

/* The best of each, on the first stage that both have completed; or NULL. */
static void choose_laps(const lap_t *laps[2], const outing_t *const outings[2])
{
    const lap_t *bests[2][MAX_STAGES] = {{NULL}};
    for (size_t side = 0; side < 2; side++) {
        laps[side] = outing_best_lap(outings[side], NULL);
        for (size_t i = 0; i < outings[side]->lap_count; i++) {
            const lap_t *lap = &outings[side]->laps[i];
            const lap_t **best = &bests[side][lap->stage];
            if (lap->kind == LAP_WHOLE && (*best == NULL || lap->time_ms < (*best)->time_ms))
                *best = lap;
        }
    }
    for (size_t stage = MAX_STAGES; stage-- > 0;) {
        if (bests[0][stage] != NULL && bests[1][stage] != NULL) {
            laps[0] = bests[0][stage];
            laps[1] = bests[1][stage];
        }
    }
}

/* One that crosses no line has kept none of them. */
static bool gives_lap_distances(const outing_t *outing)
{
    return outing->lap_distances_m != NULL ||
           (outing->lap_origin == LAPS_NOT_FOUND && outing->log != NULL && !outing->is_on_earth &&
            outing->log->roles[ROLE_LAP_DISTANCE].channel != NO_CHANNEL);
}

static reason_t find_difference(const outing_t *const outings[2])
{
    const origin_t *a = &outings[0]->origin;
    const origin_t *b = &outings[1]->origin;
    const lap_t *laps[2];
    choose_laps(laps, outings);
    const bool are_whole = laps[0] != NULL && laps[1] != NULL;
    const bool are_on_earth = outings[0]->is_on_earth && outings[1]->is_on_earth;
    /* One program calls a circuit by one name, but a person may call it anything. */
    const bool is_named = *a->track != '\0' && *b->track != '\0' && !are_on_earth &&
                          (strcmp(a->source, b->source) == 0 || !are_whole);
    /* A road of ours does not come back to its start, so its laps lie in different places. */
    const bool has_own_distances =
        gives_lap_distances(outings[0]) && gives_lap_distances(outings[1]);
    reason_t reason = {""};
    if (is_named && !text_names_match(a->track, b->track))
        return (reason_t){"their names differ"};
    if (are_whole && laps[0]->stage != laps[1]->stage)
        return (reason_t){"they have no stage in common"};
    if (outings_share_places(outings[0], outings[1]) && !has_own_distances)
        compare_paths(&reason, outings, laps, are_whole && !is_named);
    else if (are_whole)
        compare_lengths(&reason, laps);
    return reason;
}

typedef struct {
    char text[300];
} circuit_name_t;

static circuit_name_t circuit_name(const outing_t *outing)
{
    circuit_name_t name = {"one with no name"};
    if (*outing->origin.track != '\0') {
        snprintf(name.text, sizeof name.text, "'%s'", outing->origin.track);
    } else if (outing->is_on_earth) {
        snprintf(name.text, sizeof name.text, "one near %.3f,%.3f", outing->first_fix.latitude_deg,
                 outing->first_fix.longitude_deg);
    }
    return name;
}

bool outings_check_circuit(const outing_t *first, const outing_t *other, fault_t *fault)
{
    if (first->ghost != NULL && other->ghost != NULL)
        return ghost_check_course(other->ghost, &first->ghost->setup, first->file, fault);
    const reason_t reason = find_difference((const outing_t *[]){first, other});
    return reason.text[0] == '\0' ||
           FAIL(fault, "%s: is of another circuit: it is of %s, and %s is of %s; %s", other->file,
                circuit_name(other).text, first->file, circuit_name(first).text, reason.text);
}
