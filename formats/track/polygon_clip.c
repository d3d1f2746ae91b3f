#include "formats/track/polygon_clip.h"

size_t polygon_clip(dvec3_t kept[], size_t room, const dvec3_t corners[], size_t count,
                    dvec3_t normal, double distance)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const dvec3_t a = corners[i];
        const dvec3_t b = corners[(i + 1) % count];
        const double from = dvec3_dot(normal, a) - distance;
        const double to = dvec3_dot(normal, b) - distance;
        if (from >= 0 && total < room)
            kept[total++] = a;
        if (((from < 0 && to > 0) || (from > 0 && to < 0)) && total < room)
            kept[total++] = dvec3_mix(a, b, from / (from - to));
    }
    return total;
}
