/* Cutting a polygon by a plane. */
#ifndef FORMATS_TRACK_POLYGON_CLIP_H
#define FORMATS_TRACK_POLYGON_CLIP_H

#include "formats/track/dvec3.h"

#include <stddef.h>

/* Keeps the part that lies at least `distance` along `normal`, and returns how many corners that
 * has. A convex polygon gains one at most, and any other doubles at most; those past `room` are
 * lost. */
size_t polygon_clip(dvec3_t kept[], size_t room, const dvec3_t corners[], size_t count,
                    dvec3_t normal, double distance);

#endif
