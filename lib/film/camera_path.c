/* The camera between its keys. Each value follows a monotone cubic (Fritsch and Butland, 1984), so
 * it passes through every key with no jolt and never overshoots. It starts and ends at rest. */
#include "lib/film/timeline.h"

#include <math.h>

enum { CHANNELS = 7 };

typedef struct {
    double values[CHANNELS];
} channels_t;

static channels_t channels_of(const take_t *take, int32_t key)
{
    const free_camera_t *camera = &take->shot->keys[key].camera;
    return (channels_t){{camera->bearing, camera->elevation, camera->distance, camera->zoom,
                         camera->aim.x, camera->aim.y, camera->aim.z}};
}

static double slope_after(const take_t *take, int32_t key, size_t channel)
{
    return (channels_of(take, key + 1).values[channel] - channels_of(take, key).values[channel]) /
           (take->key_times[key + 1] - take->key_times[key]);
}

static double tangent_at(const take_t *take, int32_t key, size_t channel)
{
    if (key == 0 || key == take->shot->key_count - 1)
        return 0;
    const double before = slope_after(take, key - 1, channel);
    const double after = slope_after(take, key, channel);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

free_camera_t take_camera(const take_t *take, double time)
{
    const shot_t *shot = take->shot;
    int32_t key = 0;
    while (key + 1 < shot->key_count && take->key_times[key + 1] <= time)
        key++;
    if (key + 1 == shot->key_count || time <= take->key_times[0])
        return shot->keys[key].camera;
    const double span = take->key_times[key + 1] - take->key_times[key];
    const double share = (time - take->key_times[key]) / span;
    const double rest = 1 - share;
    int32_t values[CHANNELS];
    for (size_t i = 0; i < CHANNELS; i++)
        values[i] = (int32_t)lround(
            channels_of(take, key).values[i] +
            span * share *
                (slope_after(take, key, i) * share * (3 - 2 * share) +
                 rest * (tangent_at(take, key, i) * rest - tangent_at(take, key + 1, i) * share)));
    return (free_camera_t){
        values[0], values[1], values[2], values[3], {values[4], values[5], values[6]}};
}
