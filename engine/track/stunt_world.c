#include "engine/track/stunt_world.h"

_Static_assert(WORDS_OF(world_header_t) == 14 && WORDS_OF(tile_model_t) == 8 &&
                   WORDS_OF(cluster_t) == 8 && WORDS_OF(tile_face_t) == 10 &&
                   WORDS_OF(tile_prop_t) == 6 && WORDS_OF(lane_point_t) == 7 &&
                   WORDS_OF(tile_t) == 8 && WORDS_OF(cell_entry_t) == 3 &&
                   WORDS_OF(route_piece_t) == 14,
               "these structs are a stored format");

static bool is_within(index_range_t range, int32_t most, uint16_t count)
{
    return range.count <= most && range.first + range.count <= count;
}

static bool is_direction(short_vector_t direction)
{
    return vector_is_within(vector_of(direction), PERCENT(101)) &&
           !vector_is_within(vector_of(direction), PERCENT(99));
}

static bool model_is_sound(const world_header_t *header, const tile_model_t *model)
{
    enum { MOST_CLUSTERS = MAX_MODEL_FACES / CLUSTER_FACES };
    return model->width >= 1 && model->width <= MAX_MODEL_CELLS && model->depth >= 1 &&
           model->depth <= MAX_MODEL_CELLS &&
           is_within(model->clusters[MESH_FINE], MOST_CLUSTERS, header->counts.clusters) &&
           is_within(model->clusters[MESH_COARSE], MOST_CLUSTERS, header->counts.clusters) &&
           is_within(model->props, MAX_MODEL_PROPS, header->counts.props);
}

static bool shapes_are_sound(const world_t *world)
{
    const world_header_t *header = world->header;
    bool ok = true;
    for (size_t i = 0; i < header->counts.models; i++)
        ok &= model_is_sound(header, &world->models[i]);
    for (size_t i = 0; i < header->counts.clusters; i++) {
        const index_range_t faces = {world->clusters[i].first_face, world->clusters[i].face_count};
        ok &= is_within(faces, CLUSTER_FACES, header->counts.faces);
    }
    for (const tile_face_t *face = world->faces; face < world->faces + header->counts.faces;
         face++) {
        ok &= face->surface < SURFACE_COUNT && is_direction(face->normal);
        for (size_t i = 0; i < 4; i++)
            ok &= face->corners[i] < header->counts.vertices;
    }
    for (size_t i = 0; i < header->counts.props; i++)
        ok &= world->props[i].size_percent >= 10 && world->props[i].size_percent <= 400 &&
              world->props[i].turns < 4;
    for (size_t i = 0; i < header->counts.points; i++)
        ok &= is_direction(world->points[i].up);
    return ok;
}

static uint32_t cell_key(int32_t x, int32_t z)
{
    return (uint32_t)z << 16 | (uint32_t)x;
}

static uint32_t key_at(const world_t *world, size_t occupant)
{
    return cell_key(world->occupants[occupant].x, world->occupants[occupant].z);
}

static bool is_piece_or_none(const world_t *world, uint16_t piece)
{
    return piece < world->header->counts.pieces || piece == NO_PIECE;
}

static bool grid_is_sound(const world_t *world)
{
    const world_header_t *header = world->header;
    bool ok = header->width >= 1 && header->width <= MAX_GRID_CELLS && header->depth >= 1 &&
              header->depth <= MAX_GRID_CELLS;
    for (const tile_t *tile = world->tiles; tile < world->tiles + header->counts.tiles; tile++)
        ok &= tile->model < header->counts.models && tile->x < header->width &&
              tile->z < header->depth &&
              tile->height <= MAX_LEVELS * LEVEL_METRES * (METRE / HEIGHT_UNIT) &&
              tile->floor <= tile->height && tile->turns < 4 && tile->paving <= SURFACE_ICE &&
              is_piece_or_none(world, tile->first_piece);
    for (size_t i = 0; i < header->counts.occupants; i++)
        ok &= world->occupants[i].tile < header->counts.tiles &&
              (i == 0 || key_at(world, i - 1) <= key_at(world, i)) &&
              (i < MAX_CELL_TILES || key_at(world, i - MAX_CELL_TILES) < key_at(world, i));
    return ok;
}

static bool is_distance(long_word_t stored)
{
    return stored.high <= MAX_LAP_METRES / (65536 / METRE);
}

static bool route_is_sound(const world_t *world)
{
    const world_header_t *header = world->header;
    bool ok = header->counts.pieces > 0 && is_piece_or_none(world, header->goal) &&
              is_distance(header->lap_length) &&
              long_word_length(header->lap_length) >= CELL_LENGTH / 2;
    for (size_t i = 0; i < header->counts.pieces; i++) {
        const route_piece_t *piece = &world->pieces[i];
        ok &= piece->tile < header->counts.tiles && piece->points.count >= 2 &&
              is_within(piece->points, MAX_LANE_POINTS, header->counts.points) &&
              piece->is_reversed <= 1 && is_piece_or_none(world, piece->next[0]) &&
              is_piece_or_none(world, piece->next[1]) && is_piece_or_none(world, piece->previous) &&
              piece->restart < header->counts.pieces &&
              is_piece_or_none(world, piece->next_in_tile) && piece->next_in_tile > i &&
              piece->jumps <= (piece->next[0] != NO_PIECE) && is_distance(piece->from) &&
              is_distance(piece->to);
    }
    return ok;
}

const char *world_open(world_t *world, const uint16_t *words, size_t word_count)
{
    const world_header_t *header = (const world_header_t *)words;
    size_t used = WORDS_OF(world_header_t);
    if (word_count < used)
        return "the track's size does not match its header";
#define TAKE_LIST(type, name)                                                      \
    world->name = (const type *)(words + (used < word_count ? used : word_count)); \
    used += header->counts.name * WORDS_OF(type);
    WORLD_LISTS(TAKE_LIST)
    if (used != word_count)
        return "the track's size does not match its header";
    world->header = header;
    world->checksum = 0;
    for (size_t i = 0; i < word_count; i++)
        world->checksum = (world->checksum ^ words[i]) * UINT32_C(16777619) + 1;
    if (!shapes_are_sound(world))
        return "a tile model of the track is out of range";
    if (!grid_is_sound(world))
        return "a tile of the track is out of range";
    return route_is_sound(world) ? NULL : "the track's route is out of range";
}

size_t world_find_cell(const cell_entry_t occupants[], size_t count, int32_t x, int32_t z)
{
    size_t first = 0;
    for (size_t end = count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (cell_key(occupants[middle].x, occupants[middle].z) < cell_key(x, z))
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

tile_search_t world_search(const world_t *world, vector_t centre, length_t reach)
{
    const int32_t west = max32(centre.x - reach, 0) / CELL_LENGTH;
    const int32_t north = max32(centre.z - reach, 0) / CELL_LENGTH;
    const int32_t east = max32(centre.x + reach, 0) / CELL_LENGTH;
    const int32_t south = max32(centre.z + reach, 0) / CELL_LENGTH;
    const size_t first =
        world_find_cell(world->occupants, world->header->counts.occupants, west, north);
    return (tile_search_t){world, west, north, east, south, first};
}

const tile_t *world_next_tile(tile_search_t *search)
{
    const world_t *world = search->world;
    while (search->next < world->header->counts.occupants &&
           world->occupants[search->next].z <= search->south) {
        const cell_entry_t *occupant = &world->occupants[search->next++];
        const tile_t *tile = &world->tiles[occupant->tile];
        if (occupant->x < search->west || occupant->x > search->east)
            search->next =
                world_find_cell(world->occupants, world->header->counts.occupants, search->west,
                                occupant->z + (occupant->x > search->east));
        else if (occupant->x == max32(tile->x, search->west) &&
                 occupant->z == max32(tile->z, search->north))
            return tile;
    }
    return NULL;
}
