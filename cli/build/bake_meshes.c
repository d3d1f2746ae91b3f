/* Build step: models every piece of art, and prints the meshes as C. */
#include "engine/art/studio/bsp_tree.h"
#include "engine/art/studio/models.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MODEL_ENTRY(id, constant, name, role, collider, width, depth, shadow) \
    {id, #name, model_##name},

static const struct {
    int id;
    const char *name;
    void (*build)(sculpt_model_t *model);
} sources[] = {ART_CATALOGUE(MODEL_ENTRY)};

static void print_mesh(int id, const bsp_tree_t *baked)
{
    printf("[%d] = {\n(const mesh_vertex_t[]){\n", id);
    for (size_t i = 0; i < baked->mesh.vertex_count; i++)
        printf("{%d,%d,%d},\n", baked->vertices[i].x, baked->vertices[i].y, baked->vertices[i].z);
    puts("}, (const uint16_t[]){");
    for (int32_t i = 0; i < baked->corner_count; i++)
        printf("%u,\n", baked->corners[i]);
    puts("}, (const mesh_face_t[]){");
    for (const mesh_face_t *face = baked->faces; face < baked->faces + baked->mesh.face_count;
         face++)
        printf("{{%u,%u},%u,%u,%u,%u,%u,%u},\n", face->colour[0], face->colour[1], face->node,
               face->first_corner, face->corner_count, face->material, face->opacity_percent,
               face->sides);
    puts("}, (const mesh_node_t[]){");
    for (const mesh_node_t *node = baked->nodes; node < baked->nodes + baked->mesh.node_count;
         node++)
        printf("{{%d,%d,%d},%d,%u,%u,{%u,%u},{%u,%u}},\n", node->normal[0], node->normal[1],
               node->normal[2], node->distance, node->first_face, node->face_count,
               node->children[0], node->children[1], node->faces_under[0], node->faces_under[1]);
    printf("}, %u, %u, %u, %u, %" PRId32 ", %" PRId32 ",\n", baked->mesh.vertex_count,
           baked->mesh.face_count, baked->mesh.node_count, baked->mesh.materials, baked->mesh.step,
           baked->mesh.radius);
    const mesh_bounds_t bounds = baked->mesh.bounds;
    printf("{{%d,%d,%d},%" PRId32 "}},\n", bounds.centre.x, bounds.centre.y, bounds.centre.z,
           bounds.radius);
}

int main(void)
{
    static sculpt_model_t model;
    static bsp_tree_t baked;
    puts("#include \"engine/art/mesh.h\"\nconst mesh_t meshes[ART_COUNT] = {");
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        memset(&model, 0, sizeof model);
        model.random = random_stream((uint32_t)sources[i].id, 0);
        sources[i].build(&model);
        const int32_t polygons = model.count;
        if (!bsp_tree_build(&baked, &model)) {
            fprintf(stderr, "bake: %s is empty, or too detailed for the limits in mesh.h\n",
                    sources[i].name);
            return 1;
        }
        printf("/* %s: %" PRId32 " polygons, cut into %u */\n", sources[i].name, polygons,
               baked.mesh.face_count);
        print_mesh(sources[i].id, &baked);
    }
    puts("};");
    return fflush(stdout) != 0;
}
