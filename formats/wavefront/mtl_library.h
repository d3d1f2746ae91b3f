/* The materials in the MTL files that an OBJ file names. */
#ifndef FORMATS_WAVEFRONT_MTL_LIBRARY_H
#define FORMATS_WAVEFRONT_MTL_LIBRARY_H

#include "formats/wavefront/obj_model.h"

enum { MAX_MTL_FILES = 16, MAX_MTL_MATERIALS = 4096 };

typedef struct {
    const char *name, *path;
    colour_t colour;
    bool has_colour, glows;
    uint16_t opacity_percent;
    obj_name_t texture; /* its text is NULL if there is none */
} mtl_material_t;

typedef struct {
    size_t file_count;
    char *paths[MAX_MTL_FILES];
    bytes_t texts[MAX_MTL_FILES];
    bytes_t materials;
    const obj_name_t *missing; /* a file that is not there, or NULL */
} mtl_library_t;

/* Free the library whether or not this succeeds. */
bool mtl_library_read(mtl_library_t *library, const obj_model_t *model, fault_t *fault);
void mtl_library_free(mtl_library_t *library);

/* NULL if there is none of that name. */
const mtl_material_t *mtl_library_find(const mtl_library_t *library, const char *name);

/* From red, green and blue that run from 0 to 1. */
colour_t colour_from_shares(dvec3_t shares);

#endif
