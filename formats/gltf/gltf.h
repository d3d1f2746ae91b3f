/* A glTF 2.0 file as it is put together. Each function that adds a thing returns its index. */
#ifndef FORMATS_GLTF_GLTF_H
#define FORMATS_GLTF_GLTF_H

#include "engine/art/material.h"
#include "engine/track/track.h"
#include "formats/io/bytes.h"
#include "formats/io/json.h"
#include "formats/io/output.h"

typedef struct {
    double x, y, z; /* in metres */
} gltf_point_t;

/* Coloured triangles. Zero it to begin. */
typedef struct {
    bytes_t positions, colours;
} gltf_surface_t;

/* The corners must make a convex shape. */
void gltf_add_polygon(gltf_surface_t *surface, const gltf_point_t corners[], size_t count,
                      colour_t colour);

typedef struct {
    json_t *root;
    json_t *art_meshes; /* the index of each, by its art and colours */
    bytes_t buffer;
} gltf_t;

void gltf_begin(gltf_t *gltf);

/* Takes ownership of a value, and adds it to one of the file's lists: "nodes". */
int gltf_add(gltf_t *gltf, const char *list, json_t *value);

void gltf_append_float(bytes_t *floats, double value);

/* Adds an accessor for floats that go in groups of 1, 3 or 4, and empties them. */
int gltf_add_floats(gltf_t *gltf, bytes_t *floats, size_t width, bool is_of_vertices);

/* Empties the surface, which must have had something in it. */
int gltf_add_surface(gltf_t *gltf, const char *name, gltf_surface_t *surface);

/* A piece of art that has a mesh, with its front toward -Z. Each is stored once. Built-in art needs
 * no track. */
int gltf_add_art(gltf_t *gltf, const track_t *track, int32_t art, const tints_t *tints);

/* Writes a .glb whose scene is these nodes, and releases both them and the glTF. */
void gltf_finish(gltf_t *gltf, json_t *top_nodes, FILE *file);

#endif
