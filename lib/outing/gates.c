#include "lib/outing/gates.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"

/* The cosine of the angle within which a car must be heading through a gate. */
#define LEAST_ALIGNMENT 0.4
/* A car that stands on the line, and wanders with its GPS, crosses it once. */
#define LEAST_LAP_WIDTHS 3.0
#define LONGEST_CROSSING_S 10.0
/* A direction is taken over this long on each side. */
#define DIRECTION_REACH_S 0.25
#define SLOWEST_PASS_MPS 2.0
#define FURTHEST_POINT_M 50.0

/* Wide enough for any line round a circuit of this size, and narrow enough to miss the next leg. */
static double usual_half_width_m(const outing_t *outing)
{
    const planar_box_t box = outing_box(outing, 0, outing->sample_count);
    const double noise_m = outing->position_interval_s > 0.5 ? 10 : 0;
    return clamp_double(planar_distance(box.low, box.high) * 0.035, 7, 25) + noise_m;
}

static planar_t direction_at(const outing_t *outing, double time_s)
{
    return planar_direction(outing_place_at(outing, time_s - DIRECTION_REACH_S),
                            outing_place_at(outing, time_s + DIRECTION_REACH_S));
}

/* The same as gate_crossings, over every so many samples. */
static void add_crossings(number_list_t *times_s, const gate_t *gate, const outing_t *outing,
                          size_t stride)
{
    const double *times = outing->times_s;
    const double far_m = LEAST_LAP_WIDTHS * gate->half_width_m;
    bool has_been_away = true;
    planar_t from = planar_sub(outing_place(outing, 0), gate->middle);
    for (size_t i = stride; i < outing->sample_count && gate->half_width_m > 0; i += stride) {
        const planar_t to = planar_sub(outing_place(outing, i), gate->middle);
        const double short_m = -planar_dot(from, gate->ahead);
        const double past_m = planar_dot(to, gate->ahead);
        const double step_s = times[i] - times[i - stride];
        if (has_been_away && short_m > 0 && past_m >= 0 && step_s <= LONGEST_CROSSING_S) {
            const double share = short_m / (short_m + past_m);
            const double time_s = times[i - stride] + share * step_s;
            const double aside_m = planar_cross(gate->ahead, planar_mix(from, to, share));
            has_been_away = fabs(aside_m) > gate->half_width_m ||
                            planar_dot(direction_at(outing, time_s), gate->ahead) < LEAST_ALIGNMENT;
            if (!has_been_away)
                number_list_add(times_s, time_s);
        }
        has_been_away = has_been_away || planar_dot(to, to) > far_m * far_m;
        from = to;
    }
}

void gate_crossings(number_list_t *times_s, const gate_t *gate, const outing_t *outing)
{
    add_crossings(times_s, gate, outing, 1);
}

static planar_t mean_direction(const outing_t *outing, const double times_s[], size_t count)
{
    planar_t sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const planar_t direction = direction_at(outing, times_s[i]);
        sum = (planar_t){sum.x + direction.x, sum.z + direction.z};
    }
    return planar_direction((planar_t){0, 0}, sum);
}

gate_t gate_at_times(const outing_t *outing, const double times_s[], size_t count)
{
    gate_t gate = {.ahead = mean_direction(outing, times_s, count),
                   .half_width_m = usual_half_width_m(outing)};
    for (size_t i = 0; i < count; i++)
        gate.middle =
            planar_mix(gate.middle, outing_place_at(outing, times_s[i]), 1.0 / (double)(i + 1));
    return gate;
}

static size_t crossing_count(const gate_t *gate, const outing_t *outing)
{
    number_list_t times = {0};
    gate_crossings(&times, gate, outing);
    const size_t count = times.count;
    number_list_free(&times);
    return count;
}

/* The time at which the car, on the move, came nearest to a place. */
static double nearest_pass_s(const outing_t *outing, planar_t place, double *distance_m)
{
    double time_s = outing->times_s[0];
    *distance_m = INFINITY;
    for (size_t i = 1; i < outing->sample_count; i++) {
        const planar_t from = outing_place(outing, i - 1);
        const planar_t step = planar_sub(outing_place(outing, i), from);
        const double step_s = outing->times_s[i] - outing->times_s[i - 1];
        const double squared = planar_dot(step, step);
        if (sqrt(squared) < SLOWEST_PASS_MPS * step_s)
            continue;
        const double share = fmin(fmax(planar_dot(planar_sub(place, from), step) / squared, 0), 1);
        const double apart_m =
            planar_distance(place, planar_mix(from, outing_place(outing, i), share));
        if (apart_m < *distance_m) {
            *distance_m = apart_m;
            time_s = outing->times_s[i - 1] + share * step_s;
        }
    }
    return time_s;
}

static planar_t place_of(const outing_t *outing, geo_point_t point)
{
    const tangent_plane_t plane = tangent_plane_at(outing->zero);
    return tangent_plane_place(&plane, point);
}

double path_distance_from(const outing_t *outing, geo_point_t point)
{
    const planar_t place = place_of(outing, point);
    double distance_m;
    nearest_pass_s(outing, place, &distance_m);
    return fmin(distance_m, planar_distance(place, outing_place(outing, 0)));
}

/* Turns a gate square to the mean of the passes through it. */
static gate_t squared_to_path(gate_t gate, const outing_t *outing)
{
    number_list_t times = {0};
    gate_crossings(&times, &gate, outing);
    gate.ahead = mean_direction(outing, times.values, times.count);
    number_list_free(&times);
    return gate;
}

/* A place that is picked from a map may be beside the track. */
static gate_t gate_near(const outing_t *outing, planar_t place, double half_width_m)
{
    double miss_m;
    const double time_s = nearest_pass_s(outing, place, &miss_m);
    if (miss_m > half_width_m / 2 && miss_m < FURTHEST_POINT_M)
        place = outing_place_at(outing, time_s);
    return squared_to_path((gate_t){place, direction_at(outing, time_s), half_width_m}, outing);
}

gate_t gate_of_line(const outing_t *outing, const geo_line_t *line)
{
    const double usual_m = usual_half_width_m(outing);
    const planar_t first = place_of(outing, line->points[0]);
    const planar_t second = place_of(outing, line->points[line->point_count - 1]);
    const double length_m = planar_distance(first, second);
    const planar_t along = planar_direction(first, second);
    const planar_t middle = planar_mix(first, second, 0.5);
    const double half_m = fmax(length_m / 2 + 2, fmin(length_m, usual_m));
    const gate_t readings[] = {
        {middle, {-along.z, along.x}, half_m},
        {middle, {along.z, -along.x}, half_m},
        {first, along, usual_m},
        {first, {-along.x, -along.z}, usual_m},
        length_m == 0 ? gate_near(outing, first, usual_m) : (gate_t){.half_width_m = 0},
    };
    gate_t best = {.half_width_m = 0};
    double best_score = 0;
    for (const gate_t *gate = readings; gate < readings + COUNT_OF(readings); gate++) {
        /* The true reading is crossed most often, and most squarely. */
        const double score = (double)crossing_count(gate, outing) *
                             planar_dot(gate->ahead, squared_to_path(*gate, outing).ahead);
        if (score > best_score) {
            best = *gate;
            best_score = score;
        }
    }
    return best;
}

typedef struct {
    gate_t gate;
    size_t laps;
    double lap_m, speed_mps; /* the medians */
} candidate_t;

typedef struct {
    const outing_t *outing;
    double *travelled_m; /* by each sample */
    size_t stride;
    double half_width_m;
} line_search_t;

static candidate_t try_gate_at(const line_search_t *search, double travelled_m)
{
    const outing_t *outing = search->outing;
    const size_t last = outing->sample_count - 1;
    const size_t sample = numbers_below(search->travelled_m, last, travelled_m);
    candidate_t candidate = {.gate = {outing_place(outing, sample),
                                      direction_at(outing, outing->times_s[sample]),
                                      search->half_width_m}};
    number_list_t times = {0};
    number_list_t lengths = {0};
    number_list_t speeds = {0};
    add_crossings(&times, &candidate.gate, outing, search->stride);
    for (size_t i = 0, before = 0; i < times.count; i++) {
        const size_t here = numbers_below(outing->times_s, last, times.values[i]);
        number_list_add(&speeds, outing->traces[TRACE_SPEED][here]);
        if (i > 0)
            number_list_add(&lengths, search->travelled_m[here] - search->travelled_m[before]);
        before = here;
    }
    candidate.laps = lengths.count;
    candidate.lap_m = number_list_quantile(&lengths, 0.5);
    candidate.speed_mps = number_list_quantile(&speeds, 0.5);
    number_list_free(&times);
    number_list_free(&lengths);
    number_list_free(&speeds);
    return candidate;
}

static const candidate_t *best_candidate(const candidate_t candidates[], size_t count)
{
    number_list_t lengths = {0};
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].laps > 0)
            number_list_add(&lengths, candidates[i].lap_m);
    }
    /* A gate that reaches across two legs of the circuit gives laps that are too short. */
    const double shortest_m = 0.75 * number_list_quantile(&lengths, 0.5);
    const candidate_t *best = NULL;
    for (const candidate_t *next = candidates; next < candidates + count; next++) {
        if (next->laps > 0 && next->lap_m >= shortest_m && next->speed_mps >= SLOWEST_PASS_MPS &&
            (best == NULL || next->laps > best->laps ||
             (next->laps == best->laps && next->speed_mps > best->speed_mps)))
            best = next;
    }
    number_list_free(&lengths);
    return best;
}

gate_t gate_from_path(const outing_t *outing)
{
    /* Some are close together at the start, which is all that a single lap may cover twice. */
    enum { SPREAD = 233, AT_START = 20, START_STEP_M = 4, SEARCH_RATE_HZ = 5 };
    const size_t count = outing->sample_count;
    const double duration_s = outing_duration_s(outing);
    const line_search_t search = {outing, memory_zeroed(count, sizeof(double)),
                                  (size_t)((double)count / (duration_s * SEARCH_RATE_HZ + 1)) + 1,
                                  usual_half_width_m(outing)};
    for (size_t i = 1; i < count; i++)
        search.travelled_m[i] =
            search.travelled_m[i - 1] +
            outing->traces[TRACE_SPEED][i] * (outing->times_s[i] - outing->times_s[i - 1]);
    candidate_t candidates[SPREAD + AT_START];
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        /* By the golden ratio, so that they do not fall in step with the laps. */
        const double share = fmod((double)i * 0.6180339887498949, 1);
        candidates[i] = try_gate_at(&search, i < AT_START ? (double)(i + 1) * START_STEP_M
                                                          : share * search.travelled_m[count - 1]);
    }
    const candidate_t *best = best_candidate(candidates, COUNT_OF(candidates));
    memory_free(search.travelled_m);
    return best != NULL ? squared_to_path(best->gate, outing) : (gate_t){.half_width_m = 0};
}
