#include "formats/tiles/world_packing.h"

#include <string.h>

/* Faces that share a corner are near each other in a model, so only so many are looked through. */
enum { RECENT_VERTICES = 128 };

static uint16_t add_vertex(world_lists_t *lists, short_vector_t vertex)
{
    const size_t count = COUNT_IN(lists->vertices, short_vector_t);
    for (size_t back = 1; back <= count && back <= RECENT_VERTICES; back++) {
        if (memcmp(&ITEMS_IN(lists->vertices, short_vector_t)[count - back], &vertex,
                   sizeof vertex) == 0)
            return (uint16_t)(count - back);
    }
    bytes_add(&lists->vertices, &vertex, sizeof vertex);
    return (uint16_t)count;
}

static short_vector_t shortened(vector_t vector)
{
    return (short_vector_t){(int16_t)vector.x, (int16_t)vector.y, (int16_t)vector.z};
}

static void add_cluster(world_lists_t *lists, const parsed_face_t parsed_faces[], size_t count)
{
    cluster_t cluster = {(uint16_t)COUNT_IN(lists->faces, tile_face_t), (uint16_t)count,
                         parsed_faces->corners[0], parsed_faces->corners[0]};
    for (const parsed_face_t *parsed = parsed_faces; parsed < parsed_faces + count; parsed++) {
        tile_face_t face = {
            .normal = parsed->normal,
            .surface = (uint16_t)parsed->paint.surface,
            .colour = {(uint16_t)(parsed->paint.colour >> 16), (uint16_t)parsed->paint.colour}};
        for (size_t i = 0; i < 4; i++) {
            face.corners[i] = add_vertex(lists, parsed->corners[i]);
            cluster.low =
                shortened(vector_least(vector_of(cluster.low), vector_of(parsed->corners[i])));
            cluster.high =
                shortened(vector_most(vector_of(cluster.high), vector_of(parsed->corners[i])));
        }
        bytes_add(&lists->faces, &face, sizeof face);
    }
    bytes_add(&lists->clusters, &cluster, sizeof cluster);
}

static index_range_t add_mesh(world_lists_t *lists, const bytes_t *faces)
{
    const size_t first = COUNT_IN(lists->clusters, cluster_t);
    const size_t count = COUNT_IN(*faces, parsed_face_t);
    for (size_t done = 0; done < count; done += CLUSTER_FACES)
        add_cluster(lists, &ITEMS_IN(*faces, parsed_face_t)[done],
                    count - done < CLUSTER_FACES ? count - done : CLUSTER_FACES);
    return (index_range_t){(uint16_t)first,
                           (uint16_t)(COUNT_IN(lists->clusters, cluster_t) - first)};
}

static index_range_t add_all(bytes_t *list, const bytes_t *items, size_t item_bytes)
{
    const index_range_t range = {(uint16_t)(list->size / item_bytes),
                                 (uint16_t)(items->size / item_bytes)};
    bytes_add(list, items->data, items->size);
    return range;
}

void world_lists_add_model(world_lists_t *lists, const parsed_model_t *model)
{
    tile_model_t packed = {(uint16_t)model->width, (uint16_t)model->depth,
                           .props = add_all(&lists->props, &model->props, sizeof(tile_prop_t))};
    for (size_t mesh = 0; mesh < MESH_COUNT; mesh++)
        packed.clusters[mesh] = add_mesh(lists, &model->faces[mesh]);
    bytes_add(&lists->models, &packed, sizeof packed);
}

const char *world_lists_pack(bytes_t *words, world_header_t header, world_lists_t *lists)
{
    const char *too_long = NULL;
#define COUNT_LIST(type, name)                                  \
    header.counts.name = (uint16_t)COUNT_IN(lists->name, type); \
    too_long = too_long == NULL && COUNT_IN(lists->name, type) > UINT16_MAX ? #name : too_long;
    WORLD_LISTS(COUNT_LIST)
    bytes_add(words, &header, sizeof header);
#define ADD_LIST(type, name)                              \
    bytes_add(words, lists->name.data, lists->name.size); \
    bytes_free(&lists->name);
    WORLD_LISTS(ADD_LIST)
    return too_long;
}

bool tile_grid_pack(bytes_t *words, const tile_grid_t *grid)
{
    world_lists_t lists = {0};
    index_range_t lanes[MAX_LIBRARY_MODELS][MAX_LANES] = {0};
    for (size_t i = 0; i < grid->library.count; i++) {
        const parsed_model_t *model = &grid->library.models[i];
        world_lists_add_model(&lists, model);
        for (size_t lane = 0; lane < model->lane_count; lane++)
            lanes[i][lane] =
                add_all(&lists.points, &model->lanes[lane].points, sizeof(lane_point_t));
    }
    add_all(&lists.tiles, &grid->tiles, sizeof(tile_t));
    add_all(&lists.occupants, &grid->occupants, sizeof(cell_entry_t));
    for (size_t i = 0; i < COUNT_IN(grid->pieces, route_piece_t); i++) {
        route_piece_t piece = ITEMS_IN(grid->pieces, route_piece_t)[i];
        const index_range_t *own = lanes[tile_grid_tile(grid, piece.tile)->model];
        piece.points.first = (uint16_t)(own[piece.points.first / MAX_LANE_POINTS].first +
                                        piece.points.first % MAX_LANE_POINTS);
        bytes_add(&lists.pieces, &piece, sizeof piece);
    }
    const world_header_t header = {
        (uint16_t)grid->width, (uint16_t)grid->depth, grid->goal,
        .lap_length = {(uint16_t)(grid->lap_length >> 16), (uint16_t)grid->lap_length}};
    const char *too_long = world_lists_pack(words, header, &lists);
    return too_long == NULL || FAIL(grid->fault, "%s: its models have more %s than the limit of %d",
                                    grid->path, too_long, UINT16_MAX);
}
