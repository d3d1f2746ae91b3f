#include "formats/ultimate_stunts/roads.h"

#include "formats/io/memory.h"

enum { TURN_LEFT = 3, TURN_RIGHT = 1 };

/* Where a first lane ends, as seen from its entry; and how a split's second lane turns. */
static const struct {
    int32_t ahead, right, turn, branch_turn;
} shapes[LANES_KIND_COUNT] = {
    [LANES_LEFT] = {.turn = TURN_LEFT},
    [LANES_RIGHT] = {.turn = TURN_RIGHT},
    [LANES_SPLIT_LEFT] = {.branch_turn = TURN_LEFT},
    [LANES_SPLIT_RIGHT] = {.branch_turn = TURN_RIGHT},
    [LANES_LONG] = {.ahead = 1},
    [LANES_WIDE_LEFT] = {1, -1, .turn = TURN_LEFT},
    [LANES_WIDE_RIGHT] = {1, 1, .turn = TURN_RIGHT},
    [LANES_CHICANE_LEFT] = {1, .right = -1},
    [LANES_CHICANE_RIGHT] = {1, .right = 1},
};

static road_end_t exit_of(const imported_road_t *piece)
{
    const int32_t heading = side_opposite(piece->entry.side);
    const map_cell_t ahead =
        map_cell_toward(piece->entry.cell, heading, shapes[piece->lanes].ahead);
    return (road_end_t){map_cell_toward(ahead, heading + TURN_RIGHT, shapes[piece->lanes].right),
                        (heading + shapes[piece->lanes].turn) & 3,
                        piece->entry.quarters + piece->climb};
}

size_t imported_road_lanes(const imported_road_t *piece, road_end_t ends[MAX_PIECE_LANES][2])
{
    const bool crosses = piece->lanes == LANES_CROSSING;
    const int32_t turn = crosses ? TURN_RIGHT : shapes[piece->lanes].branch_turn;
    ends[0][0] = ends[1][0] = piece->entry;
    ends[0][1] = ends[1][1] = exit_of(piece);
    ends[1][0].side = (ends[1][0].side + crosses) & 3;
    ends[1][1].side = (ends[1][1].side + turn) & 3;
    return turn != 0 ? 2 : 1;
}

void imported_road_cells(const imported_road_t *piece, map_cell_t *first, map_cell_t *last)
{
    const map_cell_t a = piece->entry.cell;
    const map_cell_t b = exit_of(piece).cell;
    *first = (map_cell_t){min32(a.x, b.x), min32(a.z, b.z)};
    *last = (map_cell_t){max32(a.x, b.x), max32(a.z, b.z)};
}

int32_t road_set_add(road_set_t *roads, imported_road_t piece)
{
    const map_cell_t cell = piece.entry.cell;
    int32_t *last = &roads->last_in_cell[ultimate_index(roads->track, cell.x, cell.z, 0)];
    piece.next_in_cell = *last;
    bytes_add(&roads->pieces, &piece, sizeof piece);
    return *last = (int32_t)COUNT_IN(roads->pieces, imported_road_t);
}

/* A large piece's last tile is turned as its first would be, if it were driven from there. */
static int32_t find_far_layer(const road_set_t *roads, const imported_road_t *piece)
{
    const ultimate_track_t *track = roads->track;
    const road_end_t exit = exit_of(piece);
    for (int32_t layer = 0;
         ultimate_has_cell(track, exit.cell.x, exit.cell.z) && layer < track->layers; layer++) {
        const ultimate_tile_t *tile = ultimate_tile(track, exit.cell.x, exit.cell.z, layer);
        const tile_kind_t *kind = ultimate_model(track, tile)->kind;
        if ((kind == piece->kind || kind->lanes == LANES_PART) &&
            tile->level * QUARTERS_PER_LEVEL == exit.quarters &&
            ((tile->turns + piece->kind->entry_side) & 3) == exit.side)
            return layer;
    }
    return -1;
}

/* A loop's upper parts are above both of its tiles. */
static void claim_parts(road_set_t *roads, map_cell_t cell, int32_t level, int32_t number)
{
    const ultimate_track_t *track = roads->track;
    for (int32_t layer = 0; layer < track->layers; layer++) {
        const ultimate_tile_t *tile = ultimate_tile(track, cell.x, cell.z, layer);
        int32_t *owner = &roads->piece_of_tile[ultimate_index(track, cell.x, cell.z, layer)];
        if (*owner == 0 && ultimate_model(track, tile)->kind->lanes == LANES_PART &&
            tile->level > level && tile->level <= level + 2)
            *owner = number;
    }
}

static void place(road_set_t *roads, map_cell_t cell, int32_t layer)
{
    const ultimate_track_t *track = roads->track;
    const ultimate_tile_t *tile = ultimate_tile(track, cell.x, cell.z, layer);
    const ultimate_model_t *model = ultimate_model(track, tile);
    const tile_kind_t *kind = model->kind;
    int32_t *owner = &roads->piece_of_tile[ultimate_index(track, cell.x, cell.z, layer)];
    if (kind->road == NULL || *owner != 0)
        return;
    const bool is_raised = kind->raised_road != NULL && tile->level > 0;
    const imported_road_t piece = {is_raised ? kind->raised_road : kind->road,
                                   model->surface,
                                   kind,
                                   kind->lanes,
                                   {cell, (kind->entry_side + tile->turns) & 3,
                                    tile->level * QUARTERS_PER_LEVEL + kind->entry_quarters},
                                   kind->climb,
                                   .is_raised = is_raised,
                                   .is_guessed = model->is_guessed};
    if (kind->lanes < LANES_LONG) {
        *owner = road_set_add(roads, piece);
        return;
    }
    const int32_t far_layer = find_far_layer(roads, &piece);
    const map_cell_t far = exit_of(&piece).cell;
    if (far_layer < 0)
        return;
    *owner = road_set_add(roads, piece);
    roads->piece_of_tile[ultimate_index(track, far.x, far.z, far_layer)] = *owner;
    if (kind->lanes == LANES_LONG) {
        claim_parts(roads, cell, tile->level, *owner);
        claim_parts(roads, far, tile->level, *owner);
    }
}

road_set_t road_set_make(const ultimate_track_t *track)
{
    const size_t cell_count = (size_t)track->width * (size_t)track->depth;
    road_set_t roads = {
        track, .piece_of_tile = memory_zeroed(cell_count * (size_t)track->layers, sizeof(int32_t)),
        .last_in_cell = memory_zeroed(cell_count, sizeof(int32_t))};
    for (int32_t i = 0; i < track->width * track->depth; i++) {
        for (int32_t layer = 0; layer < track->layers; layer++)
            place(&roads, (map_cell_t){i % track->width, i / track->width}, layer);
    }
    return roads;
}

void road_set_free(road_set_t *roads)
{
    bytes_free(&roads->pieces);
    memory_free(roads->piece_of_tile);
    memory_free(roads->last_in_cell);
}
