/* Puts a set's ghosts into frames: where each is, who leads, and the gaps. Each thread has its own.
 */
#ifndef LIB_GHOSTS_FIELD_BUILDER_H
#define LIB_GHOSTS_FIELD_BUILDER_H

#include "lib/ghosts/ghost_set.h"

typedef struct field_builder field_builder_t;

/* For pictures of this shape. */
field_builder_t *field_builder_create(int32_t width, int32_t height);
void field_builder_free(field_builder_t *builder);

/* Gives the spec its ghosts, and follows the one that it names; the car that it would have followed
 * then takes that ghost's place among them. It points into the builder until the next call, which
 * depends on nothing of this one. */
void field_builder_fill(field_builder_t *builder, const ghost_set_t *set, frame_spec_t *spec);

#endif
