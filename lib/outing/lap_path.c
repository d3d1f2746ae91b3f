#include "lib/outing/lap_path.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"
#include "lib/outing/numbers.h"

/* Shorter steps would add up the jitter of a car that is standing. */
#define LEAST_STEP_M 1.0

lap_path_t lap_path_make(const lap_t *lap, size_t count)
{
    const outing_t *outing = lap->outing;
    number_list_t times = {0};
    number_list_t lengths = {0};
    lap_path_t path = {memory_zeroed(count, sizeof(planar_t)), memory_zeroed(count, sizeof(double)),
                       count, 0};
    /* Where laps are laid in one place, a car jumps between the samples on either side of a line.
     */
    const bool has_samples = lap->sample_count > 1 && outing->lap_distances_m != NULL;
    const double start_s = has_samples ? outing->times_s[lap->first_sample] : lap->start_s;
    const double end_s =
        has_samples ? outing->times_s[lap->first_sample + lap->sample_count - 1] : lap->end_s;
    planar_t last = outing_place_at(outing, start_s);
    number_list_add(&times, start_s);
    number_list_add(&lengths, 0);
    for (size_t i = 0; i <= lap->sample_count; i++) {
        const bool is_end = i == lap->sample_count;
        const planar_t place =
            is_end ? outing_place_at(outing, end_s) : outing_place(outing, lap->first_sample + i);
        if (!is_end && planar_distance(last, place) < LEAST_STEP_M)
            continue;
        path.length_m += planar_distance(last, place);
        number_list_add(&times, is_end ? end_s : outing->times_s[lap->first_sample + i]);
        number_list_add(&lengths, path.length_m);
        last = place;
    }
    for (size_t i = 0, next = 1; i < count; i++) {
        const double at_m = (double)i * lap_path_step_m(&path);
        while (next + 1 < lengths.count && lengths.values[next] < at_m)
            next++;
        const double step_m = lengths.values[next] - lengths.values[next - 1];
        const double share = step_m > 0 ? (at_m - lengths.values[next - 1]) / step_m : 0;
        path.times_s[i] =
            times.values[next - 1] + share * (times.values[next] - times.values[next - 1]);
        path.points[i] = outing_place_at(outing, path.times_s[i]);
    }
    number_list_free(&times);
    number_list_free(&lengths);
    return path;
}

void lap_path_free(lap_path_t *path)
{
    memory_free(path->points);
    memory_free(path->times_s);
}

double lap_path_nearest(const lap_path_t *path, planar_t place, size_t first, size_t last)
{
    size_t nearest = first;
    double least = INFINITY;
    for (size_t i = first; i <= last; i++) {
        const planar_t apart = planar_sub(place, path->points[i]);
        if (planar_dot(apart, apart) < least) {
            least = planar_dot(apart, apart);
            nearest = i;
        }
    }
    /* Along the chord through its neighbours, which turns more smoothly than either side. */
    const size_t before = nearest > 0 ? nearest - 1 : 0;
    const size_t after = nearest + 1 < path->count ? nearest + 1 : nearest;
    const planar_t ahead = planar_direction(path->points[before], path->points[after]);
    const planar_t from_point = planar_sub(place, path->points[nearest]);
    const double step_m = lap_path_step_m(path);
    const double past_m = clamp_double(planar_dot(from_point, ahead), -step_m, step_m);
    return (double)nearest + (step_m > 0 ? past_m / step_m : 0);
}
