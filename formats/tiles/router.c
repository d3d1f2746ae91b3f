#include "formats/tiles/router.h"

#include "formats/io/memory.h"

/* Stunts accepts a road that steps up or down a hill's side, and real tracks do. */
enum { MAX_HEIGHT_STEP = LEVEL_LENGTH + 5 * METRE };

/* Release 0.1.0 followed only so many branches of a split, and tracks that it took must still
 * open. So the others are followed last, and a mistake on one only makes it a dead end. */
enum { CHECKED_BRANCHES = 2 };

typedef struct {
    route_graph_t *graph;
    tile_grid_t *grid;
    size_t tile_count; /* without the lips */
    int32_t *links;    /* of each way along each lane of each tile, from 1 */
    size_t finish;     /* a tile, or tile_count */
} route_search_t;

/* The directed lanes that begin at a lane's exit. */
typedef struct {
    lane_ref_t matches[MAX_BRANCHES];
    size_t count;
    length_t step; /* up or down, to the matches */
    bool has_mismatch;
    lane_ref_t mismatch;
} lane_matches_t;

static void add_if_matching(lane_matches_t *found, const tile_grid_t *grid,
                            const lane_end_t *lane_end, lane_ref_t ref)
{
    const lane_end_t entry = tile_grid_lane_end(grid, ref, false);
    const vector_t gap = vector_sub(entry.at, lane_end->at);
    const length_t step = abs32(gap.y) < METRE ? 0 : abs32(gap.y);
    if (!vector_is_within((vector_t){gap.x, 0, gap.z}, METRE) ||
        vector_dot(entry.heading, lane_end->heading) < PERCENT(99) ||
        (grid->has_loose_routing ? gap.y : step) > MAX_HEIGHT_STEP)
        return;
    if (!grid->has_loose_routing && !lane_ends_fit(lane_end, &entry)) {
        found->has_mismatch = true;
        found->mismatch = ref;
        return;
    }
    if (found->count == 0 || step < found->step)
        *found = (lane_matches_t){.step = step};
    if (step == found->step)
        found->matches[found->count++] = ref;
}

static lane_matches_t find_matches(const tile_grid_t *grid, lane_end_t lane_end, int32_t cells_on)
{
    lane_matches_t found = {0};
    lane_end.at = vector_move(lane_end.at, lane_end.heading, cells_on * CELL_LENGTH);
    const vector_t beyond = vector_move(lane_end.at, lane_end.heading, 2 * METRE);
    size_t count = 0;
    const cell_entry_t *occupants = tile_grid_cell_at(grid, beyond, &count);
    for (size_t i = 0; i < count; i++) {
        if (tile_grid_omits(grid, occupants[i].tile, occupants[i].x, occupants[i].z) ||
            tile_grid_hint(grid, occupants[i].tile).is_off_route)
            continue;
        for (size_t way = 0; way < 2 * tile_grid_model(grid, occupants[i].tile)->lane_count; way++)
            add_if_matching(&found, grid, &lane_end,
                            (lane_ref_t){occupants[i].tile, way / 2, way % 2 != 0});
    }
    return found;
}

bool router_meets_mismatch(const tile_grid_t *grid, const lane_end_t *exit)
{
    const lane_matches_t found = find_matches(grid, *exit, 0);
    return found.count == 0 && found.has_mismatch;
}

/* Only loose routing lets a lane be driven both ways, with a link for each. */
static int32_t *known_link(const route_search_t *search, lane_ref_t ref)
{
    const bool is_second = search->grid->has_loose_routing && ref.is_reversed;
    return &search->links[(ref.tile * MAX_LANES + ref.lane) * 2 + is_second];
}

bool router_find_match(lane_ref_t *match, const tile_grid_t *grid, const lane_end_t *exit,
                       int32_t gap_cells)
{
    const lane_matches_t found = find_matches(grid, *exit, gap_cells);
    *match = found.matches[0];
    return found.count != 0;
}

static bool join(route_search_t *search, int32_t from, const lane_matches_t *found)
{
    route_graph_t *graph = search->graph;
    for (size_t i = 0; i < found->count && i < CHECKED_BRANCHES; i++) {
        const lane_ref_t ref = found->matches[i];
        int32_t *known = known_link(search, ref);
        if (*known == 0 && !route_graph_add(graph, search->grid, ref, 0, from))
            return false;
        *known = *known != 0 ? *known : graph->count;
        if (graph->links[*known - 1].lane_ref.is_reversed != ref.is_reversed)
            return tile_grid_fail(search->grid, ref.tile,
                                  "is reached from both ends, so cars would meet head-on");
        route_link_connect(&graph->links[from], *known - 1);
        if (search->finish < search->tile_count ? ref.tile == search->finish : *known == 1)
            graph->goal = *known - 1;
    }
    return true;
}

static bool runs_straight(const tile_grid_t *grid, const route_link_t *link)
{
    const size_t tile = link->lane_ref.tile;
    return parsed_model_runs_straight(tile_grid_model(grid, tile), tile_grid_tile(grid, tile),
                                      link->lane_ref);
}

/* No car that leaves a level road can land on one as high, so it is given a lip to leave from. */
static bool add_lip(route_search_t *search, int32_t *from, const lane_end_t *exit)
{
    tile_grid_t *grid = search->grid;
    route_graph_t *graph = search->graph;
    int32_t model = 0;
    if (!library_load_builtin(&model, &grid->library, "lip"))
        return false;
    /* The index is in use, so the lip's cell joins it afterwards. */
    const char *problem =
        tile_grid_add_after(grid, (tile_t){.model = (uint16_t)model}, false, exit);
    if (problem != NULL)
        return FAIL(grid->fault, "%s: %s", grid->path, problem);
    grid->occupants.size -= sizeof(cell_entry_t);
    if (!route_graph_add(graph, grid, (lane_ref_t){.tile = COUNT_IN(grid->tiles, tile_t) - 1}, 0,
                         *from))
        return false;
    route_link_connect(&graph->links[*from], graph->count - 1);
    *from = graph->count - 1;
    return true;
}

static bool refuse_mismatch(const tile_grid_t *grid, const lane_end_t *exit, lane_ref_t mismatch)
{
    static const char *const joints[] = {JOINT_NAMES};
    const lane_end_t entry = tile_grid_lane_end(grid, mismatch, false);
    char problem[128] = "does not fit the road that leads to it: they are banked differently";
    if (entry.joint != exit->joint)
        snprintf(problem, sizeof problem,
                 "does not fit the road that leads to it: its end is %s, and that road's is %s",
                 joints[entry.joint], joints[exit->joint]);
    return tile_grid_fail(grid, mismatch.tile, problem);
}

static bool refuse_dead_end(const route_search_t *search)
{
    const lane_ref_t ref = search->graph->links[search->graph->dead_end].lane_ref;
    const lane_end_t exit = tile_grid_lane_end(search->grid, ref, true);
    const lane_matches_t across = find_matches(search->grid, exit, 1);
    const char *cause = "";
    if (!lane_end_is_at_edge(&exit))
        cause = ": its lane does not end square to the edge of a cell";
    else if (across.count != 0 || across.has_mismatch)
        cause = ": a gap can be jumped only between raised ends, such as ramps have";
    char problem[160];
    snprintf(problem, sizeof problem, "is a dead end, and there is no way %s%s",
             search->finish == search->tile_count ? "back to the start" : "to the finish", cause);
    return tile_grid_fail(search->grid, ref.tile, problem);
}

static int32_t gap_cells(const tile_grid_t *grid, size_t tile)
{
    return max32(tile_grid_hint(grid, tile).jump_cells, 1);
}

/* A tile's `jump` is taken from an end that no lane carries on from at its own height. */
static bool follow_loosely(route_search_t *search, int32_t index)
{
    const tile_grid_t *grid = search->grid;
    const lane_ref_t ref = search->graph->links[index].lane_ref;
    const lane_end_t exit = tile_grid_lane_end(grid, ref, true);
    const lane_matches_t across = find_matches(grid, exit, gap_cells(grid, ref.tile));
    lane_matches_t found = find_matches(grid, exit, 0);
    if (across.count != 0 && (tile_grid_hint(grid, ref.tile).jump_cells != 0
                                  ? found.count == 0 || found.step != 0
                                  : found.count == 0 && exit.joint == JOINT_RAISED)) {
        found = across;
        if (across.step == 0 && exit.up.y > PERCENT(99) && exit.at.y >= LEVEL_LENGTH &&
            !add_lip(search, &index, &exit))
            return false;
        search->graph->links[index].jumps = true;
    }
    if (found.count == 0)
        search->graph->dead_end = index;
    return join(search, index, &found);
}

static bool follow(route_search_t *search, int32_t index)
{
    if (search->grid->has_loose_routing)
        return follow_loosely(search, index);
    const tile_grid_t *grid = search->grid;
    route_graph_t *graph = search->graph;
    const route_link_t *link = &graph->links[index];
    const lane_end_t exit = tile_grid_lane_end(grid, link->lane_ref, true);
    lane_matches_t found = find_matches(grid, exit, 0);
    if (found.count == 0 && found.has_mismatch)
        return refuse_mismatch(grid, &exit, found.mismatch);
    if (found.count == 0 && exit.joint == JOINT_RAISED) {
        found = find_matches(grid, exit, 1);
        if (found.count == 0 && find_matches(grid, exit, 2).count != 0)
            return tile_grid_fail(grid, link->lane_ref.tile,
                                  "ends in a jump that is too long; a gap may be one cell");
        if (found.count != 0 &&
            (!runs_straight(grid, link) || !runs_straight(grid, &graph->links[link->reached_from])))
            return tile_grid_fail(
                grid, link->lane_ref.tile,
                "ends in a jump with no run-up; it and the tile before must run straight");
        if (found.count != 0 && exit.up.y > PERCENT(99) && !add_lip(search, &index, &exit))
            return false;
        graph->links[index].jumps = found.count != 0;
    }
    if (found.count == 0)
        graph->dead_end = index;
    return join(search, index, &found);
}

/* The lips are not followed, since each is joined to its landing as it is added. */
static bool should_follow(const route_search_t *search, int32_t index)
{
    const size_t tile = search->graph->links[index].lane_ref.tile;
    return tile < search->tile_count && tile != search->finish;
}

/* Joins a link that has been followed to the rest of the lanes that it meets. */
static void join_other_branches(route_search_t *search, int32_t index)
{
    const route_link_t *link = &search->graph->links[index];
    const bool is_lip = link->lane_ref.tile >= search->tile_count;
    const route_link_t *take_off = is_lip ? &search->graph->links[link->reached_from] : link;
    const lane_matches_t all =
        find_matches(search->grid, tile_grid_lane_end(search->grid, take_off->lane_ref, true),
                     link->jumps ? gap_cells(search->grid, take_off->lane_ref.tile) : 0);
    for (size_t i = CHECKED_BRANCHES; i < all.count; i++)
        join(search, index, &(lane_matches_t){{all.matches[i]}, .count = 1});
}

static void follow_other_branches(route_search_t *search)
{
    route_graph_t *graph = search->graph;
    const int32_t checked_count = graph->count;
    const int32_t dead_end = graph->dead_end;
    fault_t *fault = search->grid->fault;
    fault_t ignored = {0};
    search->grid->fault = &ignored;
    for (int32_t i = 0; i < graph->count; i++) {
        if (i >= checked_count && should_follow(search, i))
            follow(search, i);
        if (graph->links[i].next_count == CHECKED_BRANCHES)
            join_other_branches(search, i);
    }
    search->grid->fault = fault;
    graph->dead_end = dead_end;
}

/* Leaves `found` at the number of tiles if there is none. */
static bool find_only(size_t *found, const tile_grid_t *grid, int purpose)
{
    const size_t count = COUNT_IN(grid->tiles, tile_t);
    *found = count;
    for (size_t tile = 0; tile < count; tile++) {
        if (tile_grid_model(grid, tile)->purpose == purpose && *found != count)
            return FAIL(grid->fault, "%s: has several %s, at cells %d,%d and %d,%d", grid->path,
                        purpose == PURPOSE_START ? "starts" : "finishes",
                        tile_grid_tile(grid, *found)->x, tile_grid_tile(grid, *found)->z,
                        tile_grid_tile(grid, tile)->x, tile_grid_tile(grid, tile)->z);
        if (tile_grid_model(grid, tile)->purpose == purpose)
            *found = tile;
    }
    return true;
}

bool router_explore(route_graph_t *graph, tile_grid_t *grid)
{
    route_search_t search = {graph, grid, .tile_count = COUNT_IN(grid->tiles, tile_t)};
    size_t start = 0;
    graph->goal = graph->dead_end = NO_LINK;
    if (!find_only(&start, grid, PURPOSE_START) || !find_only(&search.finish, grid, PURPOSE_FINISH))
        return false;
    if (start == search.tile_count)
        return FAIL(grid->fault, "%s: has no start", grid->path);
    search.links = memory_zeroed(search.tile_count, sizeof *search.links * MAX_LANES * 2);
    *known_link(&search, (lane_ref_t){.tile = start}) = 1;
    bool ok = route_graph_add(graph, grid, (lane_ref_t){.tile = start}, 0, 0);
    for (int32_t i = 0; ok && i < graph->count; i++) {
        ok = !should_follow(&search, i) || follow(&search, i);
        graph->dead_end = ok ? graph->dead_end : i;
    }
    if (ok)
        follow_other_branches(&search);
    memory_free(search.links);
    graph->is_refused = !ok;
    if (ok && graph->goal == NO_LINK)
        ok = graph->dead_end != NO_LINK
                 ? refuse_dead_end(&search)
                 : tile_grid_fail(grid, start,
                                  search.finish == search.tile_count
                                      ? "leads into a ring with no way back to it"
                                      : "leads into a ring with no way to the finish");
    for (size_t lip = search.tile_count; lip < COUNT_IN(grid->tiles, tile_t); lip++)
        bytes_add(&grid->occupants,
                  &(cell_entry_t){tile_grid_tile(grid, lip)->z, tile_grid_tile(grid, lip)->x,
                                  (uint16_t)lip},
                  sizeof(cell_entry_t));
    return ok && tile_grid_index(grid);
}

bool router_run_out(route_graph_t *graph, tile_grid_t *grid)
{
    enum { RUN_OUT_TILES = 2 }; /* the line is between them */
    int32_t model = 0;
    if (graph->dead_end == NO_LINK || !library_load_builtin(&model, &grid->library, "run-out"))
        return false;
    tile_grid_shift(
        grid, (uint16_t)min32(RUN_OUT_TILES, MAX_GRID_CELLS - max32(grid->width, grid->depth)));
    graph->goal = graph->dead_end;
    for (int32_t i = 0; i < RUN_OUT_TILES; i++) {
        route_link_t *last = &graph->links[graph->goal];
        const lane_end_t exit = tile_grid_lane_end(grid, last->lane_ref, true);
        last->next_count = 0;
        last->jumps = false;
        if (tile_grid_add_after(grid, (tile_t){.model = (uint16_t)model}, false, &exit) != NULL ||
            !route_graph_add(graph, grid, (lane_ref_t){.tile = COUNT_IN(grid->tiles, tile_t) - 1},
                             0, graph->goal))
            break;
        graph->goal = graph->count - 1;
        route_link_connect(last, graph->goal);
    }
    return graph->goal != 0 && tile_grid_index(grid);
}
