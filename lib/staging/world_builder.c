#include "lib/staging/world_builder.h"

#include "formats/io/memory.h"
#include "formats/tiles/world_packing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A face goes to the cell that has its middle. If it reaches out of that, the tile takes in the
 * eight cells around, so that whoever looks there finds it. */
enum {
    WIDE_CELLS = 3,
    UNITS_PER_METRE = METRE / MODEL_UNIT,
    UNITS_PER_HEIGHT = HEIGHT_UNIT / MODEL_UNIT
};

struct built_tile {
    parsed_model_t model;
    int32_t x, z;
    dvec3_t origin; /* of the model: well under its first face, until the tile's height is known */
    bool is_wide, has_bridge;
    double bridge_foot_m;
    uint16_t first_piece, last_piece;
};

static struct built_tile *tile_at(world_builder_t *builder, dvec3_t point)
{
    const int32_t x = clamp32((int32_t)(point.x / CELL_METRES), 1, builder->width - 2);
    const int32_t z = clamp32((int32_t)(point.z / CELL_METRES), 1, builder->depth - 2);
    if (builder->cells == NULL)
        builder->cells =
            memory_zeroed((size_t)builder->width * (size_t)builder->depth, sizeof *builder->cells);
    uint32_t *cell = &builder->cells[z * builder->width + x];
    if (*cell == 0) {
        builder->tiles = memory_grow(builder->tiles, &builder->tile_capacity,
                                     builder->tile_count + 1, sizeof *builder->tiles);
        builder->tiles[builder->tile_count++] = (struct built_tile){
            {.width = WIDE_CELLS, .depth = WIDE_CELLS},
            x,
            z,
            {(x + 0.5) * CELL_METRES, fmax(floor(point.y - MAX_MODEL_METRES / 2.0), 0),
             (z + 0.5) * CELL_METRES},
            .first_piece = NO_PIECE};
        *cell = (uint32_t)builder->tile_count;
    }
    return &builder->tiles[*cell - 1];
}

static dvec3_t within(struct built_tile *tile, dvec3_t point)
{
    dvec3_t own = dvec3_between(tile->origin, point);
    tile->is_wide |= fmax(fabs(own.x), fabs(own.z)) > CELL_METRES / 2.0 + 0.01;
    own.y = fmin(own.y, MAX_MODEL_METRES);
    return own;
}

void world_builder_add_face(world_builder_t *builder, int mesh, const dvec3_t corners[],
                            size_t count, surface_kind_t surface)
{
    dvec3_t middle = {0};
    dvec3_t own[4];
    for (size_t i = 0; i < count; i++)
        middle = dvec3_move(middle, corners[i], 1 / (double)count);
    struct built_tile *tile = tile_at(builder, middle);
    for (size_t i = 0; i < count; i++)
        own[i] = within(tile, corners[i]);
    parsed_model_add_face(&tile->model, mesh, own, count, (face_paint_t){.surface = surface});
}

void world_builder_add_prop(world_builder_t *builder, uint16_t art, uint16_t size_percent,
                            dvec3_t at)
{
    struct built_tile *tile = tile_at(builder, at);
    const tile_prop_t prop = {art, size_percent, 0,
                              parsed_model_point(&tile->model, within(tile, at))};
    bytes_add(&tile->model.props, &prop, sizeof prop);
}

void world_builder_add_bridge(world_builder_t *builder, dvec3_t foot)
{
    struct built_tile *tile = tile_at(builder, foot);
    tile->bridge_foot_m = tile->has_bridge ? fmin(tile->bridge_foot_m, foot.y) : foot.y;
    tile->has_bridge = true;
}

static long_word_t stored_length(double metres)
{
    const uint32_t length = (uint32_t)llround(metres * METRE);
    return (long_word_t){(uint16_t)(length >> 16), (uint16_t)length};
}

void world_builder_add_piece(world_builder_t *builder, const route_post_t posts[], size_t count,
                             double from_m, double to_m)
{
    struct built_tile *tile = tile_at(builder, posts[count / 2].at);
    const uint16_t index = (uint16_t)COUNT_IN(builder->pieces, route_piece_t);
    const route_piece_t piece = {
        (uint16_t)(tile - builder->tiles),
        {(uint16_t)COUNT_IN(builder->points, lane_point_t), (uint16_t)count},
        .next = {(uint16_t)(index + 1), NO_PIECE},
        .previous = (uint16_t)(index - 1),
        .restart = index,
        .next_in_tile = NO_PIECE,
        .from = stored_length(from_m),
        .to = stored_length(to_m)};
    bytes_add(&builder->pieces, &piece, sizeof piece);
    if (tile->first_piece == NO_PIECE)
        tile->first_piece = index;
    else
        ITEMS_IN(builder->pieces, route_piece_t)[tile->last_piece].next_in_tile = index;
    tile->last_piece = index;
    for (size_t i = 0; i < count; i++) {
        const lane_point_t point = {parsed_model_point(&tile->model, within(tile, posts[i].at)),
                                    parsed_model_direction(&tile->model, posts[i].up),
                                    (uint16_t)(fmax(posts[i].room_m, 0) * UNITS_PER_METRE)};
        bytes_add(&builder->points, &point, sizeof point);
    }
}

static void lower_tile(world_builder_t *builder, struct built_tile *tile, int32_t drop)
{
    for (size_t mesh = 0; mesh < MESH_COUNT; mesh++) {
        parsed_face_t *faces = ITEMS_IN(tile->model.faces[mesh], parsed_face_t);
        for (size_t i = 0; i < 4 * COUNT_IN(tile->model.faces[mesh], parsed_face_t); i++)
            faces[i / 4].corners[i % 4].y = (int16_t)(faces[i / 4].corners[i % 4].y - drop);
    }
    tile_prop_t *props = ITEMS_IN(tile->model.props, tile_prop_t);
    for (size_t i = 0; i < COUNT_IN(tile->model.props, tile_prop_t); i++)
        props[i].at.y = (int16_t)(props[i].at.y - drop);
    const route_piece_t *pieces = ITEMS_IN(builder->pieces, route_piece_t);
    for (uint16_t piece = tile->first_piece; piece != NO_PIECE;
         piece = pieces[piece].next_in_tile) {
        lane_point_t *points = ITEMS_IN(builder->points, lane_point_t) + pieces[piece].points.first;
        for (size_t i = 0; i < pieces[piece].points.count; i++)
            points[i].at.y = (int16_t)(points[i].at.y - drop);
    }
}

/* What is above a tile's floor gets trestles and a shadow, so on a hill the floor is at the top. */
static void add_tile(world_lists_t *lists, world_builder_t *builder, struct built_tile *tile)
{
    const int32_t rise =
        tile->has_bridge
            ? (int32_t)(fmax(tile->bridge_foot_m - tile->origin.y, 0) * METRE / HEIGHT_UNIT)
            : tile->model.top / UNITS_PER_HEIGHT;
    const int32_t height = (int32_t)tile->origin.y * (METRE / HEIGHT_UNIT) + rise;
    const int32_t cells = tile->is_wide ? WIDE_CELLS : 1;
    const uint16_t index = (uint16_t)(tile - builder->tiles);
    const tile_t packed = {index,
                           (uint16_t)(tile->x - cells / 2),
                           (uint16_t)(tile->z - cells / 2),
                           (uint16_t)height,
                           (uint16_t)height,
                           .first_piece = tile->first_piece};
    lower_tile(builder, tile, rise * UNITS_PER_HEIGHT);
    tile->model.width = tile->model.depth = cells;
    builder->is_full |= tile->model.problem != NULL;
    world_lists_add_model(lists, &tile->model);
    parsed_model_free(&tile->model);
    bytes_add(&lists->tiles, &packed, sizeof packed);
    for (int32_t i = 0; i < cells * cells; i++) {
        const cell_entry_t entry = {(uint16_t)(packed.z + i / cells),
                                    (uint16_t)(packed.x + i % cells), index};
        bytes_add(&lists->occupants, &entry, sizeof entry);
    }
}

static int by_cell(const void *first, const void *second)
{
    const cell_entry_t *a = first;
    const cell_entry_t *b = second;
    if (a->z != b->z)
        return a->z - b->z;
    return a->x != b->x ? a->x - b->x : a->tile - b->tile;
}

bool world_builder_finish(world_builder_t *builder, track_t *track, const stage_t *stage,
                          bool is_loop)
{
    route_piece_t *pieces = ITEMS_IN(builder->pieces, route_piece_t);
    const uint16_t last = (uint16_t)(COUNT_IN(builder->pieces, route_piece_t) - 1);
    pieces[last].next[0] = is_loop ? 0 : NO_PIECE;
    pieces->previous = is_loop ? last : NO_PIECE;
    const world_header_t header = {(uint16_t)builder->width, (uint16_t)builder->depth,
                                   is_loop ? NO_PIECE : last, .lap_length = pieces->to};
    world_lists_t lists = {0};
    for (size_t i = 0; i < builder->tile_count; i++)
        add_tile(&lists, builder, &builder->tiles[i]);
    if (lists.occupants.size != 0)
        qsort(lists.occupants.data, COUNT_IN(lists.occupants, cell_entry_t), sizeof(cell_entry_t),
              by_cell);
    lists.points = builder->points;
    lists.pieces = builder->pieces;
    track_header_t track_header = {.stage_count = 1};
    memcpy(track_header.name, stage->name, sizeof track_header.name);
    bytes_t words = {0};
    bytes_add(&words, &track_header, sizeof track_header);
    bytes_add(&words, stage, sizeof *stage);
    const bool ok = world_lists_pack(&words, header, &lists) == NULL && !builder->is_full &&
                    track_open(track, ITEMS_IN(words, uint16_t), COUNT_IN(words, uint16_t)) == NULL;
    if (!ok) {
        bytes_free(&words);
        *track = (track_t){0};
    }
    memory_free(builder->cells);
    memory_free(builder->tiles);
    *builder = (world_builder_t){0};
    return ok;
}
