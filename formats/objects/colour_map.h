/* Textures are not drawn. But many low-poly models use one only as a palette, with each face on one
 * patch of colour, and that can be kept. */
#ifndef FORMATS_OBJECTS_COLOUR_MAP_H
#define FORMATS_OBJECTS_COLOUR_MAP_H

#include "formats/wavefront/obj_model.h"

/* Zero it to begin. It keeps the last image that it read, or why it could not: each face asks. */
typedef struct {
    char *path;
    const char *problem;
    uint32_t width, height;
    uint8_t *pixels; /* red, green, blue and alpha */
} colour_map_t;

/* Each returns why it cannot, as in "is no PNG file", or NULL. */
const char *colour_map_load(colour_map_t *map, const char *path);
const char *colour_map_face(colour_t *colour, const colour_map_t *map, const obj_model_t *model,
                            const obj_face_t *face);

void colour_map_free(colour_map_t *map);

#endif
