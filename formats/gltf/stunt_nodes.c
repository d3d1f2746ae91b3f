/* A stunt track as glTF nodes. Tiles of one model and paving share a mesh. */
#include "engine/art/catalogue.h"
#include "engine/scene/stunt_scene.h"
#include "formats/gltf/track_nodes.h"
#include "formats/io/memory.h"

#include <math.h>

enum { PAVINGS = SURFACE_ICE + 1, NOT_MADE = 0, EMPTY = -1 };

static gltf_point_t point_of(vector_t vector)
{
    return (gltf_point_t){(double)vector.x / METRE, (double)vector.y / METRE,
                          (double)vector.z / METRE};
}

/* Returns one more than the mesh's index, or EMPTY. */
static int add_model(gltf_t *gltf, const track_t *track, const tile_t *tile)
{
    const world_t *world = &track->world;
    const index_range_t clusters = world->models[tile->model].clusters[MESH_FINE];
    gltf_surface_t surface = {0};
    for (size_t i = 0; i < clusters.count; i++) {
        const cluster_t *cluster = &world->clusters[clusters.first + i];
        const tile_face_t *faces = &world->faces[cluster->first_face];
        for (const tile_face_t *face = faces; face < faces + cluster->face_count; face++) {
            gltf_point_t corners[4];
            for (size_t k = 0; k < 4; k++)
                corners[k] = point_of(
                    vector_times(vector_of(world->vertices[face->corners[k]]), MODEL_UNIT, 1));
            if (face->surface != SURFACE_UNSEEN)
                gltf_add_polygon(
                    &surface, corners, face->corners[3] != face->corners[2] ? 4 : 3,
                    surface_colour(&track->stages[0].theme, tile_surface(tile, face), face));
        }
    }
    return surface.positions.size != 0 ? gltf_add_surface(gltf, "Tile", &surface) + 1 : EMPTY;
}

static void add_node(gltf_t *gltf, json_t *nodes, const char *name, int mesh, vector_t place,
                     int32_t turns, double scale)
{
    const gltf_point_t at = point_of(place);
    const double half_turn = -turns * M_PI / 4;
    json_t *node = json_pack("{s:s, s:i, s:[f,f,f], s:[f,f,f,f], s:[f,f,f]}", "name", name, "mesh",
                             mesh, "translation", at.x, at.y, at.z, "rotation", 0.0, sin(half_turn),
                             0.0, cos(half_turn), "scale", scale, scale, scale);
    json_array_append_new(nodes, json_integer(gltf_add(gltf, "nodes", node)));
}

static void add_props(gltf_t *gltf, json_t *nodes, const track_t *track, const tile_t *tile)
{
    const theme_t *theme = &track->stages[0].theme;
    const tints_t tints = {theme_colour(theme, THEME_KERB), theme_colour(theme, THEME_FOLIAGE),
                           theme_colour(theme, THEME_STONE), .light = COLOUR_WHITE};
    const tile_model_t *model = &track->world.models[tile->model];
    for (size_t i = 0; i < model->props.count; i++) {
        const tile_prop_t *prop = &track->world.props[model->props.first + i];
        if (art_can_stand(prop->art))
            add_node(gltf, nodes, art_describe(prop->art)->name,
                     gltf_add_art(gltf, NULL, prop->art, &tints),
                     vector_add(tile_origin(tile, model), tile_offset(tile, prop->at)),
                     tile->turns + prop->turns, prop->size_percent / 100.0);
    }
}

int gltf_add_world(gltf_t *gltf, const track_t *track)
{
    const world_t *world = &track->world;
    const double east = world->header->width * CELL_METRES;
    const double south = world->header->depth * CELL_METRES;
    int(*tile_meshes)[PAVINGS] = memory_zeroed(world->header->counts.models, sizeof *tile_meshes);
    json_t *nodes = json_array();
    gltf_surface_t plain = {0};
    gltf_add_polygon(
        &plain,
        (gltf_point_t[4]){{0, -0.1, 0}, {0, -0.1, south}, {east, -0.1, south}, {east, -0.1, 0}}, 4,
        surface_colour(&track->stages[0].theme, SURFACE_GRASS, NULL));
    add_node(gltf, nodes, "Plain", gltf_add_surface(gltf, "Plain", &plain), (vector_t){0}, 0, 1);
    for (const tile_t *tile = world->tiles; tile < world->tiles + world->header->counts.tiles;
         tile++) {
        int *mesh = &tile_meshes[tile->model][tile->paving];
        *mesh = *mesh != NOT_MADE ? *mesh : add_model(gltf, track, tile);
        if (*mesh != EMPTY)
            add_node(gltf, nodes, "Tile", *mesh - 1, tile_origin(tile, &world->models[tile->model]),
                     tile->turns, 1);
        add_props(gltf, nodes, track, tile);
    }
    memory_free(tile_meshes);
    return gltf_add(gltf, "nodes", json_pack("{s:s, s:o}", "name", "Track", "children", nodes));
}
