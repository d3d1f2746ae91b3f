#include "lib/staging/smoothing.h"

#include "formats/io/memory.h"

#include <math.h>

/* Past an end, values are mirrored through it, so that a slope runs on. */
static double value_beyond(const double values[], ptrdiff_t count, ptrdiff_t index, bool is_loop)
{
    if (is_loop)
        return values[(index + count) % count];
    if (index < 0)
        return 2 * values[0] - values[-index];
    return index < count ? values[index] : 2 * values[count - 1] - values[2 * (count - 1) - index];
}

void smooth_values(double values[], size_t count, double spread, bool is_loop)
{
    if (count < 3)
        return;
    const size_t reach = (size_t)fmin(ceil(3 * spread), (double)(count - 1));
    double *weights = memory_zeroed(reach + 1, sizeof *weights);
    double *padded = memory_zeroed(count + 2 * reach, sizeof *padded);
    double total = 1;
    for (size_t i = 1; i <= reach; i++) {
        weights[i] = exp(-0.5 * (double)(i * i) / (spread * spread));
        total += 2 * weights[i];
    }
    for (size_t i = 0; i < count + 2 * reach; i++)
        padded[i] =
            value_beyond(values, (ptrdiff_t)count, (ptrdiff_t)i - (ptrdiff_t)reach, is_loop);
    for (size_t i = 0; i < count; i++) {
        double sum = padded[i + reach];
        for (size_t k = 1; k <= reach; k++)
            sum += weights[k] * (padded[i + reach - k] + padded[i + reach + k]);
        values[i] = sum / total;
    }
    memory_free(weights);
    memory_free(padded);
}

static double *axis_of(dvec3_t *point, size_t axis)
{
    double *const axes[] = {&point->x, &point->y, &point->z};
    return axes[axis];
}

/* Tukey's twicing: what the first pass removed is smoothed in its turn, and added back. */
void smooth_points(dvec3_t points[], size_t count, double spread, bool is_loop)
{
    double *smooth = memory_zeroed(count, sizeof *smooth);
    double *rest = memory_zeroed(count, sizeof *rest);
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++)
            smooth[i] = *axis_of(&points[i], axis);
        smooth_values(smooth, count, spread, is_loop);
        for (size_t i = 0; i < count; i++)
            rest[i] = *axis_of(&points[i], axis) - smooth[i];
        smooth_values(rest, count, spread, is_loop);
        for (size_t i = 0; i < count; i++)
            *axis_of(&points[i], axis) = smooth[i] + rest[i];
    }
    memory_free(smooth);
    memory_free(rest);
}
