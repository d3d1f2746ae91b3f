/* The middle of a road: steps that go straight, turn, climb, bank, twist or loop. */
#ifndef FORMATS_TILES_SWEEP_PATH_H
#define FORMATS_TILES_SWEEP_PATH_H

#include "formats/tiles/parsed_model.h"

typedef enum { PATH_STRAIGHT, PATH_RIGHT, PATH_LEFT, PATH_LOOP, PATH_FORM_COUNT } path_form_t;
typedef enum { EASE_NONE, EASE_START, EASE_BOTH } path_ease_t;

typedef struct {
    dvec3_t start, heading; /* the heading is level */
    path_form_t form;
    double size; /* a straight's length, a turn's degrees or a loop's radius */
    double radius, shift, climb, twist;
    double banks[2]; /* in degrees; positive lifts the left */
    int ease;
} path_step_t;

/* A place on a path, and the axes of the cross-section there. */
typedef struct {
    dvec3_t at, right, up;
    dvec3_t normal; /* of the road; unlike `up`, it leans back on a climb */
} path_frame_t;

/* Reads all but the step's start and heading. */
bool path_read_step(path_step_t *step, value_t item);

/* `share` goes from 0 to 1 along the step. */
path_frame_t path_frame_at(const path_step_t *step, double share);

/* The step that starts where this one ends. */
path_step_t path_next_step(const path_step_t *step);

/* How many flat pieces make it in a mesh. */
int32_t path_facets(const path_step_t *step, int mesh);

#endif
