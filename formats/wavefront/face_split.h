/* A face of any shape, as triangles. */
#ifndef FORMATS_WAVEFRONT_FACE_SPLIT_H
#define FORMATS_WAVEFRONT_FACE_SPLIT_H

#include "formats/wavefront/obj_model.h"

typedef struct {
    uint16_t corners[3]; /* among the face's, and the same way round */
} face_triangle_t;

/* Toward the side from which its corners go anticlockwise, and twice as long as its area. */
dvec3_t face_area_vector(const dvec3_t corners[], size_t count);

/* The face may be concave, and may reach round its holes by edges that it follows both ways.
 * Returns how many triangles there are: at most `count` - 2. */
size_t face_split(face_triangle_t triangles[], const dvec3_t corners[], size_t count);

#endif
