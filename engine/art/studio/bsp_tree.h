/* Turns a model's polygons into a mesh's BSP tree. */
#ifndef ENGINE_ART_STUDIO_BSP_TREE_H
#define ENGINE_ART_STUDIO_BSP_TREE_H

#include "engine/art/studio/shapes.h"

/* A mesh and the arrays that it points into. */
typedef struct {
    mesh_t mesh;
    mesh_vertex_t vertices[MAX_MESH_VERTICES];
    uint16_t corners[UINT16_MAX];
    mesh_face_t faces[MAX_MESH_FACES];
    mesh_node_t nodes[MAX_MESH_NODES];
    int32_t corner_count;

    int32_t homes[MAX_POLYGONS]; /* the node whose subtree each polygon belongs in */
    int32_t ranks[MAX_POLYGONS]; /* the order in which they were sculpted */
} bsp_tree_t;

/* Cuts up the model's polygons as it goes. Returns false if the mesh passes a limit. */
bool bsp_tree_build(bsp_tree_t *tree, sculpt_model_t *model);

#endif
