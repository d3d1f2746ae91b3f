/* An object's faces on their way into a track. They have OBJ's axes, with Y up and the front toward
 * +Z, and are in metres once they have been placed. */
#ifndef FORMATS_OBJECTS_SHAPE_H
#define FORMATS_OBJECTS_SHAPE_H

#include "engine/art/material.h"
#include "formats/io/bytes.h"
#include "formats/track/dvec3_box.h"

enum {
    MAX_SHAPE_FACES = 8192,
    MAX_GIVEN_CORNERS = 8,
    MAX_SHAPE_CORNERS = 12, /* once cuts have added some */
};

typedef struct {
    material_t material;
    colour_t colour;
    uint16_t opacity_percent;
} shape_finish_t;

/* Flat and convex. Its corners go anticlockwise, as seen from its front. */
typedef struct {
    dvec3_t corners[MAX_SHAPE_CORNERS];
    size_t count;
    shape_finish_t finish;
    bool is_two_sided;
} shape_face_t;

/* Zero it to begin. */
typedef struct {
    bytes_t faces;
} shape_t;

static inline shape_finish_t shape_plain_finish(colour_t colour)
{
    return (shape_finish_t){MATERIAL_PLAIN, colour, 100};
}

static inline size_t shape_face_count(const shape_t *shape)
{
    return COUNT_IN(shape->faces, shape_face_t);
}

static inline shape_face_t *shape_face(const shape_t *shape, size_t index)
{
    return &ITEMS_IN(shape->faces, shape_face_t)[index];
}

/* Any polygon of up to MAX_OBJ_CORNERS; it is split if need be. */
void shape_add_polygon(shape_t *shape, const dvec3_t corners[], size_t count,
                       shape_finish_t finish);

/* Each corner becomes its X times the first of these, and so on, plus the last. */
void shape_transform(const shape_t *shape, const dvec3_t columns[4]);

/* Around what is no higher than `top`, and no further left than `left`. Either may be infinite. */
dvec3_box_t shape_box(const shape_t *shape, double top, double left);

/* A closed surface needs only its outside, and is turned that way out. All else shows from both
 * sides, as it does in a modeller. */
void shape_choose_sides(const shape_t *shape);

/* The part that is on the side of a plane that `normal` points to. It may have no corners. The face
 * must have room for one more. */
shape_face_t shape_face_part(const shape_face_t *face, dvec3_t normal, double distance);

#endif
