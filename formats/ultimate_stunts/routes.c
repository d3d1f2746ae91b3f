#include "formats/ultimate_stunts/routes.h"

#include "formats/ultimate_stunts/land.h"

enum { NO_SIDE = -1, WAY_IN = 0, WAY_OUT = 1 };

/* A route's pass through one piece, or through one cell that has none. */
typedef struct {
    road_end_t ends[2];          /* a side is NO_SIDE where the route begins or ends */
    int32_t piece;               /* from 1; or 0 */
    const ultimate_tile_t *tile; /* NULL in a gap */
    int32_t jump_cells;          /* after it */
} passage_t;

typedef struct {
    road_set_t *roads;
    bytes_t passages; /* of one route */
    int32_t taken_count;
    size_t total; /* of the passages of the routes before it */
} route_walk_t;

static size_t passage_count(const route_walk_t *walk)
{
    return COUNT_IN(walk->passages, passage_t);
}

static passage_t *passage_at(const route_walk_t *walk, size_t index)
{
    return &ITEMS_IN(walk->passages, passage_t)[index];
}

/* A route may name the ground that a road stands on, as it does in a spiral. */
static passage_t passage_of(const road_set_t *roads, const route_stop_t *stop)
{
    const ultimate_track_t *track = roads->track;
    const ultimate_tile_t *tile = ultimate_tile(track, stop->x, stop->z, stop->layer);
    const road_end_t end = {
        {stop->x, stop->z}, NO_SIDE, max32(tile->level, 0) * QUARTERS_PER_LEVEL};
    int32_t piece = roads->piece_of_tile[ultimate_index(track, stop->x, stop->z, stop->layer)];
    for (int32_t layer = 0; piece == 0 && layer < track->layers; layer++) {
        if (ultimate_tile(track, stop->x, stop->z, layer)->level == tile->level)
            piece = roads->piece_of_tile[ultimate_index(track, stop->x, stop->z, layer)];
    }
    return (passage_t){{end, end}, piece, .tile = tile};
}

/* Takes the heights of a passage's ends from the lane that it follows, if there is one. */
static bool find_lane(const imported_road_t *piece, road_end_t ends[2])
{
    road_end_t lanes[MAX_PIECE_LANES][2];
    const size_t count = piece != NULL ? imported_road_lanes(piece, lanes) : 0;
    for (size_t way = 0; way < 2 * count; way++) {
        const road_end_t *own[2] = {&lanes[way / 2][way % 2], &lanes[way / 2][1 - way % 2]};
        bool fits = true;
        for (size_t i = 0; i < 2; i++)
            fits &= ends[i].side == NO_SIDE ||
                    (ends[i].side == own[i]->side && map_cells_equal(ends[i].cell, own[i]->cell));
        if (fits) {
            ends[WAY_IN].quarters = own[WAY_IN]->quarters;
            ends[WAY_OUT].quarters = own[WAY_OUT]->quarters;
            return true;
        }
    }
    return false;
}

/* It keeps on as it was heading, for as long as that leads nearer. */
static int32_t side_toward(const passage_t *from, map_cell_t to)
{
    const map_cell_t at = from->ends[WAY_OUT].cell;
    const int32_t along_x = to.x > at.x ? SIDE_EAST : SIDE_WEST;
    const int32_t along_z = to.z > at.z ? SIDE_SOUTH : SIDE_NORTH;
    const int32_t back = from->ends[WAY_IN].side;
    if (to.x == at.x || to.z == at.z)
        return to.x == at.x ? along_z : along_x;
    return back == side_opposite(along_x) || back == along_z ? along_x : along_z;
}

static int32_t run_up_cells(const route_walk_t *walk)
{
    size_t first = passage_count(walk) - 1;
    while (first > 0 && passage_at(walk, first)->ends[WAY_IN].side ==
                            side_opposite(passage_at(walk, first)->ends[WAY_OUT].side))
        first--;
    return (int32_t)(passage_count(walk) - 1 - first);
}

/* What our cars can clear and survive: a gap from a ramp, given the run-up; or one cell from level
 * road, by falling or from the lip of a bridge. A slope softens the landing. */
static bool can_jump(const route_walk_t *walk, passage_t from, passage_t to, int32_t gap_cells)
{
    enum { SHORT_GAP_CELLS = 2, LONGEST_GAP_CELLS = 4, RUN_UP_PER_CELL = 3 };
    const imported_road_t *take_off = road_set_piece(walk->roads, from.piece);
    to.ends[WAY_IN].side = side_opposite(from.ends[WAY_OUT].side);
    if (!find_lane(take_off, from.ends))
        return false;
    find_lane(road_set_piece(walk->roads, to.piece), to.ends);
    const int32_t rise = from.ends[WAY_OUT].quarters - from.ends[WAY_IN].quarters;
    const int32_t fall = from.ends[WAY_OUT].quarters - to.ends[WAY_IN].quarters;
    const int32_t softening = max32(to.ends[WAY_IN].quarters - to.ends[WAY_OUT].quarters, 0);
    if (fall < 0 || fall + max32(rise, 0) > 2 * QUARTERS_PER_LEVEL + softening)
        return false;
    if (rise <= 0)
        return gap_cells == 1 && (fall >= QUARTERS_PER_LEVEL || (fall == 0 && take_off->is_raised));
    return gap_cells <= SHORT_GAP_CELLS || (gap_cells <= LONGEST_GAP_CELLS &&
                                            run_up_cells(walk) >= RUN_UP_PER_CELL * gap_cells - 2);
}

static void add_passage(route_walk_t *walk, passage_t passage)
{
    if (passage_count(walk) != 0)
        passage.ends[WAY_IN].side =
            side_opposite(passage_at(walk, passage_count(walk) - 1)->ends[WAY_OUT].side);
    bytes_add(&walk->passages, &passage, sizeof passage);
}

/* Adds a stop, and the cells on the way to it unless they are jumped. */
static void go_to(route_walk_t *walk, passage_t next)
{
    const map_cell_t to = next.ends[WAY_IN].cell;
    while (passage_count(walk) != 0) {
        passage_t *last = passage_at(walk, passage_count(walk) - 1);
        road_end_t *exit = &last->ends[WAY_OUT];
        if (map_cells_equal(exit->cell, to) || (next.piece != 0 && next.piece == last->piece)) {
            exit->cell = to;
            return;
        }
        const int32_t cells = abs32(to.x - exit->cell.x) + abs32(to.z - exit->cell.z);
        exit->side = side_toward(last, to);
        last->jump_cells = 0;
        if (exit->side == last->ends[WAY_IN].side &&
            map_cells_equal(exit->cell, last->ends[WAY_IN].cell)) {
            /* No road turns back within a cell. */
            walk->passages.size -= sizeof *last;
            last[-1].ends[WAY_OUT].side = NO_SIDE;
            continue;
        }
        if (cells == 1 || (map_cells_equal(map_cell_toward(exit->cell, exit->side, cells), to) &&
                           can_jump(walk, *last, next, cells - 1))) {
            last->jump_cells = cells - 1;
            break;
        }
        const road_end_t end = {map_cell_toward(exit->cell, exit->side, 1), NO_SIDE,
                                exit->quarters + (next.ends->quarters - exit->quarters) / cells};
        add_passage(walk, (passage_t){.ends = {end, end}});
    }
    add_passage(walk, next);
}

/* Whether a tile that is known settles the heights of a passage's ends. */
static bool find_heights(const route_walk_t *walk, passage_t *passage)
{
    const ultimate_track_t *track = walk->roads->track;
    const imported_road_t *piece = road_set_piece(walk->roads, passage->piece);
    const ultimate_model_t *model =
        passage->tile != NULL ? ultimate_model(track, passage->tile) : NULL;
    if (find_lane(piece, passage->ends))
        return !piece->is_guessed;
    for (size_t i = 0; model != NULL && !model->is_guessed && i < 2; i++) {
        if (passage->ends[i].side != NO_SIDE)
            passage->ends[i].quarters =
                land_side_quarters(model->kind->land, passage->tile, passage->ends[i].side);
    }
    return false;
}

/* Where two passages meet, the one that is less sure of its height gives way, or else the lower. */
static void match_heights(const route_walk_t *walk)
{
    bool was_sure = false;
    for (size_t i = 0; i < passage_count(walk); i++) {
        passage_t *passage = passage_at(walk, i);
        const bool is_sure = find_heights(walk, passage);
        if (i != 0 && passage[-1].jump_cells == 0) {
            int32_t *out = &passage[-1].ends[WAY_OUT].quarters;
            int32_t *in = &passage->ends[WAY_IN].quarters;
            const int32_t sure = is_sure ? *in : *out;
            *in = *out = is_sure != was_sure ? sure : max32(*in, *out);
        }
        was_sure = is_sure;
    }
}

/* Raises the road after a drop, or before a wall, until it is nowhere steeper than a slope. */
static void limit_steepness(const route_walk_t *walk, size_t way)
{
    const size_t count = passage_count(walk);
    for (size_t done = 0; done + 1 < count; done++) {
        passage_t *passage = passage_at(walk, way == WAY_OUT ? done : count - 1 - done);
        passage_t *next = way == WAY_OUT ? passage + 1 : passage - 1;
        int32_t *quarters = &passage->ends[way].quarters;
        *quarters = max32(*quarters, passage->ends[1 - way].quarters - QUARTERS_PER_LEVEL);
        if ((way == WAY_OUT ? passage : next)->jump_cells == 0)
            next->ends[1 - way].quarters = *quarters;
    }
}

static bool carries(const imported_road_t *piece, const passage_t *passage)
{
    road_end_t ends[2] = {passage->ends[WAY_IN], passage->ends[WAY_OUT]};
    bool fits = find_lane(piece, ends);
    for (size_t i = 0; i < 2; i++)
        fits &= ends[i].side == NO_SIDE || ends[i].quarters == passage->ends[i].quarters;
    return fits;
}

/* A piece that is entered at its lower end. Where a route begins or ends, it runs straight. */
static imported_road_t piece_along(const route_walk_t *walk, const passage_t *passage)
{
    static const lanes_kind_t lanes[SIDE_COUNT] = {LANES_STRAIGHT, LANES_LEFT, LANES_STRAIGHT,
                                                   LANES_RIGHT};
    static const char *const models[SIDE_COUNT] = {"straight", "left", "straight", "right"};
    road_end_t ends[2] = {passage->ends[WAY_IN], passage->ends[WAY_OUT]};
    for (size_t i = 0; i < 2; i++) {
        if (ends[i].side == NO_SIDE)
            ends[i] = (road_end_t){ends[1 - i].cell, side_opposite(ends[1 - i].side),
                                   ends[1 - i].quarters};
    }
    const size_t low = ends[WAY_OUT].quarters < ends[WAY_IN].quarters;
    const int32_t turn = (ends[1 - low].side - ends[low].side) & 3;
    imported_road_t piece = {
        .lanes = lanes[turn],
        .entry = ends[low],
        .climb = min32(ends[1 - low].quarters - ends[low].quarters, QUARTERS_PER_LEVEL)};
    if (piece.climb == 0)
        piece.model = models[turn];
    else if (piece.climb == QUARTERS_PER_LEVEL && piece.lanes == LANES_STRAIGHT)
        piece.model = "slope-road";
    if (passage->tile != NULL) {
        const ultimate_model_t *model = ultimate_model(walk->roads->track, passage->tile);
        const bool is_open_land = !model->is_guessed && model->kind->lanes == LANES_NONE;
        piece.surface = is_open_land ? "dirt" : model->surface;
    }
    return piece;
}

/* The tile's own piece if that will do, or else one that was laid for an earlier route, or a new
 * one. */
static int32_t choose_piece(route_walk_t *walk, const passage_t *passage)
{
    road_set_t *roads = walk->roads;
    imported_road_t *own = road_set_piece(roads, passage->piece);
    if (carries(own, passage))
        return passage->piece;
    const imported_road_t wanted = piece_along(walk, passage);
    const map_cell_t cell = wanted.entry.cell;
    if (own != NULL)
        own->is_replaced = true;
    int32_t number = roads->last_in_cell[ultimate_index(roads->track, cell.x, cell.z, 0)];
    while (number != 0 && !carries(road_set_piece(roads, number), passage))
        number = road_set_piece(roads, number)->next_in_cell;
    return number != 0 ? number : road_set_add(roads, wanted);
}

static void take_pieces(route_walk_t *walk)
{
    for (size_t i = 0; i < passage_count(walk); i++) {
        passage_t *passage = passage_at(walk, i);
        passage->piece = choose_piece(walk, passage);
        imported_road_t *piece = road_set_piece(walk->roads, passage->piece);
        piece->order = piece->order != 0 ? piece->order : ++walk->taken_count;
        piece->jump_cells = max32(piece->jump_cells, passage->jump_cells);
    }
}

static void trace(route_walk_t *walk, const route_stop_t *stops, size_t count)
{
    walk->passages.size = 0;
    for (size_t i = 0; i < count && walk->total + passage_count(walk) <= MAX_ROUTE_TILES; i++) {
        passage_t passage = passage_of(walk->roads, &stops[i]);
        const imported_road_t *piece = road_set_piece(walk->roads, passage.piece);
        if (piece != NULL && piece->lanes >= LANES_LONG && piece->is_replaced)
            passage.piece = 0;
        go_to(walk, passage);
    }
    match_heights(walk);
    limit_steepness(walk, WAY_OUT);
    limit_steepness(walk, WAY_IN);
}

/* A large piece that a route does not take from end to end is to be gone through cell by cell. */
static bool replace_large_misfits(const route_walk_t *walk)
{
    bool has_any = false;
    for (size_t i = 0; i < passage_count(walk); i++) {
        imported_road_t *piece = road_set_piece(walk->roads, passage_at(walk, i)->piece);
        if (piece != NULL && piece->lanes >= LANES_LONG && !carries(piece, passage_at(walk, i)))
            has_any = piece->is_replaced = true;
    }
    return has_any;
}

static void make_line(const route_walk_t *walk, const passage_t *passage, size_t way,
                      const char *model)
{
    imported_road_t *piece = road_set_piece(walk->roads, passage->piece);
    piece->model = model;
    piece->lanes = LANES_STRAIGHT;
    piece->entry = passage->ends[way];
    piece->entry.side = way == WAY_IN ? piece->entry.side : side_opposite(piece->entry.side);
    piece->climb = 0;
    piece->is_raised = false;
}

static bool follow_route(route_walk_t *walk, const route_stop_t *stops, size_t count, bool is_main,
                         fault_t *fault)
{
    const ultimate_track_t *track = walk->roads->track;
    do
        trace(walk, stops, count);
    while (replace_large_misfits(walk));
    walk->total += passage_count(walk);
    if (walk->total > MAX_ROUTE_TILES)
        return FAIL(fault,
                    "%s:%zu: with their gaps, the routes have more tiles than the limit of %d",
                    track->name, stops->line, MAX_ROUTE_TILES);
    if (passage_count(walk) < 2)
        return !is_main ||
               FAIL(fault, "%s:%zu: the first route goes nowhere", track->name, stops->line);
    take_pieces(walk);
    if (!is_main)
        return true;
    const passage_t *first = passage_at(walk, 0);
    const passage_t *last = passage_at(walk, passage_count(walk) - 1);
    make_line(walk, first, WAY_OUT, "start");
    if (first->piece != last->piece && first->tile != last->tile)
        make_line(walk, last, WAY_IN, "finish");
    else if (last->ends[WAY_IN].side != side_opposite(first->ends[WAY_OUT].side))
        return FAIL(fault, "%s:%zu: the route does not come back to the start from behind it",
                    track->name, stops[count - 1].line);
    return true;
}

static const ultimate_model_t *model_at(const ultimate_track_t *track, const route_stop_t *stop)
{
    return ultimate_model(track, ultimate_tile(track, stop->x, stop->z, stop->layer));
}

/* A first route may stop short of the finish, or run past it. With no finish on the track, the race
 * ends where the route does. */
static void end_at_finish(bytes_t *stops, const ultimate_track_t *track)
{
    route_stop_t stop = ITEMS_IN(*stops, route_stop_t)[COUNT_IN(*stops, route_stop_t) - 1];
    for (size_t count = COUNT_IN(*stops, route_stop_t); count > 1; count--) {
        if (model_at(track, &ITEMS_IN(*stops, route_stop_t)[count - 1])->is_finish) {
            stops->size = count * sizeof stop;
            return;
        }
    }
    for (int32_t i = 0; i < track->width * track->depth * track->layers; i++) {
        stop.x = i % track->width;
        stop.z = i / track->width % track->depth;
        stop.layer = i / track->width / track->depth;
        if (model_at(track, &stop)->is_finish) {
            bytes_add(stops, &stop, sizeof stop);
            return;
        }
    }
}

bool routes_follow(road_set_t *roads, fault_t *fault)
{
    const ultimate_track_t *track = roads->track;
    const route_stop_t *stops = ITEMS_IN(track->stops, route_stop_t);
    route_walk_t walk = {.roads = roads};
    bytes_t route = {0};
    bool is_main = true;
    bool ok = model_at(track, stops)->is_start ||
              FAIL(fault, "%s:%zu: the first route begins on a '%s', and not on the start",
                   track->name, stops->line, model_at(track, stops)->name);
    for (size_t i = 0; ok && i < COUNT_IN(track->stops, route_stop_t); i++) {
        bytes_add(&route, &stops[i], sizeof *stops);
        if (!stops[i].is_last)
            continue;
        if (is_main)
            end_at_finish(&route, track);
        ok = follow_route(&walk, ITEMS_IN(route, route_stop_t), COUNT_IN(route, route_stop_t),
                          is_main, fault);
        route.size = 0;
        is_main = false;
    }
    bytes_free(&route);
    bytes_free(&walk.passages);
    return ok;
}
