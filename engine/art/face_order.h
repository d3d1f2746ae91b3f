/* Sorts a mesh's faces from front to back. */
#ifndef ENGINE_ART_FACE_ORDER_H
#define ENGINE_ART_FACE_ORDER_H

#include "engine/art/mesh.h"

typedef struct {
    uint16_t faces[MAX_MESH_FACES];
    uint16_t places[MAX_MESH_NODES]; /* where each node's faces begin among all */
    bool is_behind[MAX_MESH_NODES];  /* the eye is, of each node's plane */
} face_order_t;

/* Lists the faces that are turned to an eye, which is in vertex steps. Returns how many. */
size_t order_faces(face_order_t *order, const mesh_t *mesh, const int64_t eye[3]);

#endif
