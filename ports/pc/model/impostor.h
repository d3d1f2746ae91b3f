/* A mesh that shows small, drawn from images of it. */
#ifndef PORTS_PC_MODEL_IMPOSTOR_H
#define PORTS_PC_MODEL_IMPOSTOR_H

#include "ports/pc/model/painter.h"

enum { LEVEL_FADE = PERCENT(12) }; /* of a level's radii, over which the next larger fades in */

/* How a mesh is seen. Set the first two, and then aim it. */
typedef struct {
    const pc_instance_t *instance;
    vector_t centre; /* of its bounds, from the camera */
    point2d_t position;
    angle_t bearing, elevation; /* of the eye, in the mesh's own space */
    tints_t tints;              /* that are baked */
    bool is_mirrored;
    int32_t tap_count;
    pc_tap_t taps[MAX_TAPS];
    point2d_t origins[MAX_TAPS]; /* where the centre is on each image */
    pc_box_t box;
} impostor_t;

void impostor_aim(impostor_t *impostor, const pc_painter_t *painter);

/* The way to the sun that its images have, in the mesh's own space. */
vector_t impostor_light(const impostor_t *impostor);

/* `radius` is the mesh's on the picture, in subpixels, and at most `largest`. Returns false if it
 * has no image. */
bool impostor_choose_taps(pc_painter_t *painter, impostor_t *impostor, int32_t radius,
                          int32_t largest);

void impostor_list(const pc_painter_t *painter, impostor_t *impostor);

#endif
