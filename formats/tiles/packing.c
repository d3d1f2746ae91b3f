#include "formats/tiles/packing.h"

#include <string.h>

#define WORLD_BYTES(type, name) bytes_t name;

/* Faces that share a corner are near each other in a model, so only so many are looked through. */
enum { RECENT_VERTICES = 128 };

typedef struct {
    WORLD_LISTS(WORLD_BYTES)
    extract_t lanes[MAX_DESIGNS][MAX_LANES];
} lists_t;

static uint16_t add_vertex(lists_t *lists, triple_t vertex)
{
    const size_t count = COUNT_IN(lists->vertices, triple_t);
    for (size_t back = 1; back <= count && back <= RECENT_VERTICES; back++) {
        if (memcmp(&ITEMS_IN(lists->vertices, triple_t)[count - back], &vertex, sizeof vertex) == 0)
            return (uint16_t)(count - back);
    }
    bytes_add(&lists->vertices, &vertex, sizeof vertex);
    return (uint16_t)count;
}

static triple_t triple_of(vector_t vector)
{
    return (triple_t){(int16_t)vector.x, (int16_t)vector.y, (int16_t)vector.z};
}

static void add_cluster(lists_t *lists, const draft_face_t drafts[], size_t count)
{
    cluster_t cluster = {(uint16_t)COUNT_IN(lists->faces, tile_face_t), (uint16_t)count,
                         drafts->corners[0], drafts->corners[0]};
    for (const draft_face_t *draft = drafts; draft < drafts + count; draft++) {
        tile_face_t face = {
            .normal = draft->normal,
            .surface = (uint16_t)draft->paint.surface,
            .colour = {(uint16_t)(draft->paint.colour >> 16), (uint16_t)draft->paint.colour}};
        for (size_t i = 0; i < 4; i++) {
            face.corners[i] = add_vertex(lists, draft->corners[i]);
            cluster.low =
                triple_of(vector_least(vector_of(cluster.low), vector_of(draft->corners[i])));
            cluster.high =
                triple_of(vector_most(vector_of(cluster.high), vector_of(draft->corners[i])));
        }
        bytes_add(&lists->faces, &face, sizeof face);
    }
    bytes_add(&lists->clusters, &cluster, sizeof cluster);
}

static extract_t add_mesh(lists_t *lists, const bytes_t *faces)
{
    const size_t first = COUNT_IN(lists->clusters, cluster_t);
    const size_t count = COUNT_IN(*faces, draft_face_t);
    for (size_t done = 0; done < count; done += CLUSTER_FACES)
        add_cluster(lists, &ITEMS_IN(*faces, draft_face_t)[done],
                    count - done < CLUSTER_FACES ? count - done : CLUSTER_FACES);
    return (extract_t){(uint16_t)first, (uint16_t)(COUNT_IN(lists->clusters, cluster_t) - first)};
}

static extract_t add_all(bytes_t *list, const bytes_t *items, size_t item_bytes)
{
    const extract_t extract = {(uint16_t)(list->size / item_bytes),
                               (uint16_t)(items->size / item_bytes)};
    bytes_add(list, items->data, items->size);
    return extract;
}

static void add_model(lists_t *lists, const design_t *design)
{
    const size_t index = COUNT_IN(lists->models, tile_model_t);
    tile_model_t model = {(uint16_t)design->width, (uint16_t)design->depth,
                          .props = add_all(&lists->props, &design->props, sizeof(tile_prop_t))};
    for (size_t mesh = 0; mesh < MESH_COUNT; mesh++)
        model.clusters[mesh] = add_mesh(lists, &design->faces[mesh]);
    for (size_t lane = 0; lane < design->lane_count; lane++)
        lists->lanes[index][lane] =
            add_all(&lists->points, &design->lanes[lane].points, sizeof(lane_point_t));
    bytes_add(&lists->models, &model, sizeof model);
}

bool site_pack(bytes_t *words, const site_t *site)
{
    lists_t lists = {0};
    for (size_t i = 0; i < site->library.count; i++)
        add_model(&lists, &site->library.designs[i]);
    add_all(&lists.tiles, &site->tiles, sizeof(tile_t));
    add_all(&lists.occupants, &site->occupants, sizeof(occupant_t));
    for (size_t i = 0; i < COUNT_IN(site->pieces, route_piece_t); i++) {
        route_piece_t piece = ITEMS_IN(site->pieces, route_piece_t)[i];
        const extract_t *lanes = lists.lanes[site_tile(site, piece.tile)->model];
        piece.points.first = (uint16_t)(lanes[piece.points.first / MAX_LANE_POINTS].first +
                                        piece.points.first % MAX_LANE_POINTS);
        bytes_add(&lists.pieces, &piece, sizeof piece);
    }
    world_header_t header = {
        (uint16_t)site->width, (uint16_t)site->depth, site->goal,
        .lap_length = {(uint16_t)(site->lap_length >> 16), (uint16_t)site->lap_length}};
    bool ok = true;
#define COUNT_LIST(type, name)                                                               \
    header.counts.name = (uint16_t)COUNT_IN(lists.name, type);                               \
    ok = ok && (COUNT_IN(lists.name, type) <= UINT16_MAX ||                                  \
                FAIL(site->fault, "%s: its models have more " #name " than the limit of %d", \
                     site->path, UINT16_MAX));
    WORLD_LISTS(COUNT_LIST)
    bytes_add(words, &header, sizeof header);
#define ADD_LIST(type, name)                            \
    bytes_add(words, lists.name.data, lists.name.size); \
    bytes_free(&lists.name);
    WORLD_LISTS(ADD_LIST)
    return ok;
}
