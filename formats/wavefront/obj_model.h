/* The faces of a Wavefront OBJ file, for a stunt track's tile or a road's scenery. */
#ifndef FORMATS_WAVEFRONT_OBJ_MODEL_H
#define FORMATS_WAVEFRONT_OBJ_MODEL_H

#include "formats/io/bytes.h"
#include "formats/track/dvec3.h"
#include "formats/yaml/reader.h"

enum { MAX_OBJ_CORNERS = 1024 };

#define NO_TEXTURE_POINT UINT32_MAX

typedef struct {
    dvec3_t at;
    dvec3_t colour; /* red, green and blue, from 0 to 1 */
    bool has_colour;
} obj_vertex_t;

typedef struct {
    double u, v;
} obj_texture_point_t;

typedef struct {
    uint32_t vertex, texture_point;
} obj_corner_t;

/* A material or a file that a statement names. */
typedef struct {
    const char *text;
    size_t line;
} obj_name_t;

typedef struct {
    size_t first_corner, corner_count;
    size_t line;
    obj_name_t material; /* empty if it has none */
} obj_face_t;

typedef struct {
    char *path;
    bytes_t text;
    bytes_t vertices, texture_points, corners, faces;
    bytes_t materials, libraries; /* of obj_name_t */
} obj_model_t;

/* `path` is from the folder of its document. Free the model whether or not this succeeds. */
bool obj_model_read(obj_model_t *model, value_t path);
void obj_model_free(obj_model_t *model);

static inline const obj_corner_t *obj_face_corners(const obj_model_t *model, const obj_face_t *face)
{
    return &ITEMS_IN(model->corners, const obj_corner_t)[face->first_corner];
}

void obj_face_points(dvec3_t points[MAX_OBJ_CORNERS], const obj_model_t *model,
                     const obj_face_t *face);

/* Whether a name in a file, which may have a comment after it, is one that a person typed. */
bool obj_name_matches(const char *in_file, const char *typed);

#endif
