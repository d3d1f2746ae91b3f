#include "lib/editor/stunt_layout.h"

#include "formats/io/memory.h"
#include "formats/tiles/detour.h"
#include "formats/tiles/stunt_file.h"

#include <math.h>
#include <string.h>

/* A circuit's is the one that leads back to the start. */
static int32_t find_last_link(const route_graph_t *graph, bool is_whole)
{
    if (!is_whole || graph->goal != 0)
        return is_whole ? graph->goal : graph->dead_end;
    int32_t last = 0;
    while (!route_link_leads_to(&graph->links[last], 0))
        last++;
    return last;
}

static void add_piece(stunt_layout_t *layout, road_piece_t piece)
{
    const lane_end_t exit = tile_grid_lane_end(&layout->grid, piece.lane_ref, true);
    piece.is_open = !router_find_match(&(lane_ref_t){0}, &layout->grid, &exit, 0);
    layout->road[layout->road_length++] = piece;
    layout->lane_pieces[piece.lane_ref.tile * MAX_LANES + piece.lane_ref.lane] =
        layout->road_length;
}

/* The lips that the router adds are no part of the file. */
static bool is_lip(const stunt_layout_t *layout, const route_link_t *link)
{
    return link->lane_ref.tile >= stunt_layout_tile_count(layout);
}

static int32_t piece_of(const stunt_layout_t *layout, const route_link_t *link)
{
    return stunt_layout_piece(layout, link->lane_ref.tile, link->lane_ref.lane);
}

/* Adds the way to a link in order, from where it leaves those that have been added. */
static void add_way_to(stunt_layout_t *layout, const route_graph_t *graph, int32_t last)
{
    bytes_t way = {0};
    int32_t previous = 0;
    for (int32_t i = last; i != NO_LINK; i = i != 0 ? graph->links[i].reached_from : NO_LINK) {
        const route_link_t *link = &graph->links[i];
        if (is_lip(layout, link))
            continue;
        if (piece_of(layout, link) != NO_ROAD_PIECE) {
            previous = piece_of(layout, link);
            break;
        }
        bytes_add(&way, &link->lane_ref, sizeof link->lane_ref);
    }
    for (size_t i = COUNT_IN(way, lane_ref_t); i > 0; i--) {
        const lane_ref_t ref = ITEMS_IN(way, lane_ref_t)[i - 1];
        /* Loose routing may take a lane both ways. */
        if (stunt_layout_piece(layout, ref.tile, ref.lane) == NO_ROAD_PIECE)
            add_piece(layout, (road_piece_t){ref, previous, .is_reached = true});
        previous = stunt_layout_piece(layout, ref.tile, ref.lane);
    }
    bytes_free(&way);
}

static bool meets_road(const tile_grid_t *grid, const lane_end_t *exit)
{
    lane_ref_t match;
    return router_find_match(&match, grid, exit, 0) ||
           (exit->joint == JOINT_RAISED && router_find_match(&match, grid, exit, 1));
}

static lane_end_t outward_end(const tile_grid_t *grid, lane_ref_t ref, bool is_exit)
{
    ref.is_reversed ^= !is_exit;
    return tile_grid_lane_end(grid, ref, true);
}

/* Each is taken the way that leads to a loose end, if it has one, so that it can be built on. */
static void add_unreached_lanes(stunt_layout_t *layout)
{
    const tile_grid_t *grid = &layout->grid;
    for (lane_ref_t ref = {0}; ref.tile < stunt_layout_tile_count(layout); ref.tile++) {
        for (ref.lane = 0; ref.lane < tile_grid_model(grid, ref.tile)->lane_count; ref.lane++) {
            const lane_end_t ends[] = {outward_end(grid, ref, false), outward_end(grid, ref, true)};
            const bool is_reversed = !meets_road(grid, &ends[0]) && meets_road(grid, &ends[1]);
            if (stunt_layout_piece(layout, ref.tile, ref.lane) == NO_ROAD_PIECE)
                add_piece(layout, (road_piece_t){{ref.tile, ref.lane, is_reversed},
                                                 .previous = layout->road_length});
        }
    }
}

static bool has_finish(const stunt_layout_t *layout)
{
    bool has = false;
    for (size_t tile = 0; tile < stunt_layout_tile_count(layout); tile++)
        has |= tile_grid_model(&layout->grid, tile)->purpose == PURPOSE_FINISH;
    return has;
}

/* A run needs nothing before its start, or after its finish. */
static void find_loose_ends(stunt_layout_t *layout)
{
    for (int32_t i = 0; i < 2 * layout->road_length; i++) {
        const road_piece_t *piece = &layout->road[i / 2];
        const bool is_exit = i % 2 == 0;
        const loose_end_t end = {outward_end(&layout->grid, piece->lane_ref, is_exit), i / 2,
                                 is_exit};
        const bool is_end_of_run =
            is_exit
                ? tile_grid_model(&layout->grid, piece->lane_ref.tile)->purpose == PURPOSE_FINISH &&
                      piece->is_reached
                : !layout->is_circuit && end.piece == 0;
        const route_hint_t hint = tile_grid_hint(&layout->grid, piece->lane_ref.tile);
        const bool is_of_jump =
            is_exit ? hint.jump_cells != 0 : piece->is_reached && end.piece != 0;
        if (!is_end_of_run && !is_of_jump && !hint.is_off_route &&
            !meets_road(&layout->grid, &end.lane_end))
            bytes_add(&layout->loose_ends, &end, sizeof end);
    }
}

static void drop_lips(tile_grid_t *grid, size_t tile_count)
{
    cell_entry_t *occupants = ITEMS_IN(grid->occupants, cell_entry_t);
    size_t count = 0;
    for (size_t i = 0; i < COUNT_IN(grid->occupants, cell_entry_t); i++) {
        if (occupants[i].tile < tile_count)
            occupants[count++] = occupants[i];
    }
    grid->occupants.size = count * sizeof *occupants;
    grid->tiles.size = tile_count * sizeof(tile_t);
}

/* As it is compiled, though the editor leaves the detours out of its road. */
static void measure(stunt_layout_t *layout, const route_graph_t *graph)
{
    route_graph_t *whole = memory_zeroed(1, sizeof *whole);
    memcpy(whole->links, graph->links, (size_t)graph->count * sizeof *graph->links);
    whole->count = graph->count;
    whole->goal = graph->goal;
    whole->dead_end = graph->dead_end;
    if (detours_add(whole, &layout->grid))
        router_measure(&layout->grid, whole);
    memory_free(whole);
}

stunt_layout_t *stunt_layout_open(value_t root)
{
    stunt_layout_t *layout = memory_zeroed(1, sizeof *layout);
    route_graph_t *graph = memory_zeroed(1, sizeof *graph);
    stunt_file_read(&layout->grid, root);
    const size_t tile_count = stunt_layout_tile_count(layout);
    layout->grid.path = "";
    layout->grid.fault = &layout->problem;
    if (router_explore(graph, &layout->grid))
        measure(layout, graph);
    layout->is_refused = graph->is_refused;
    drop_lips(&layout->grid, tile_count);
    tile_grid_shift(&layout->grid, LAYOUT_SHIFT_CELLS);
    layout->road = memory_zeroed(tile_count * MAX_LANES, sizeof *layout->road);
    layout->lane_pieces = memory_zeroed(tile_count * MAX_LANES, sizeof *layout->lane_pieces);
    add_way_to(layout, graph, find_last_link(graph, layout->problem.verdict == VERDICT_OK));
    layout->main_length = layout->road_length;
    for (int32_t link = graph->count - 1; link > 0; link--)
        add_way_to(layout, graph, link);
    layout->is_circuit = !has_finish(layout);
    add_unreached_lanes(layout);
    find_loose_ends(layout);
    memory_free(graph);
    return layout;
}

void stunt_layout_close(stunt_layout_t *layout)
{
    if (layout == NULL)
        return;
    tile_grid_free(&layout->grid);
    memory_free(layout->road);
    memory_free(layout->lane_pieces);
    bytes_free(&layout->loose_ends);
    memory_free(layout);
}

bool stunt_layout_is_loose(const stunt_layout_t *layout, size_t tile)
{
    const size_t count = tile_grid_model(&layout->grid, tile)->lane_count;
    bool is_loose = count != 0 && !tile_grid_hint(&layout->grid, tile).is_off_route;
    for (size_t lane = 0; lane < count; lane++)
        is_loose &= !layout->road[stunt_layout_piece(layout, tile, lane)].is_reached;
    return is_loose;
}

grid_cell_t stunt_layout_last_cell(const stunt_layout_t *layout, int32_t piece)
{
    const lane_end_t exit = stunt_layout_exit(layout, piece);
    return cell_of_point(vector_move(exit.at, exit.heading, -2 * METRE));
}

int32_t stunt_layout_piece_in(const stunt_layout_t *layout, grid_cell_t cell)
{
    size_t count = 0;
    const cell_entry_t *occupants = tile_grid_cell(&layout->grid, cell.x, cell.z, &count);
    int32_t best = NO_ROAD_PIECE;
    int32_t best_score = -1;
    for (size_t i = 0; i < count * MAX_LANES; i++) {
        const int32_t piece =
            stunt_layout_piece(layout, occupants[i / MAX_LANES].tile, i % MAX_LANES);
        const int32_t score = piece != NO_ROAD_PIECE
                                  ? 2 * layout->road[piece].is_open + layout->road[piece].is_reached
                                  : -1;
        best = score > best_score ? piece : best;
        best_score = max32(best_score, score);
    }
    return best;
}

const loose_end_t *stunt_layout_end_to_meet(const stunt_layout_t *layout, int32_t piece)
{
    const lane_end_t exit = stunt_layout_exit(layout, piece);
    const loose_end_t *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_IN(layout->loose_ends, loose_end_t); i++) {
        const loose_end_t *end = &ITEMS_IN(layout->loose_ends, loose_end_t)[i];
        const road_piece_t *owner = &layout->road[end->piece];
        const vector_t gap = vector_sub(end->lane_end.at, exit.at);
        const double distance = hypot(gap.x, gap.z);
        const bool is_way_on =
            owner->is_reached ? !end->is_exit : stunt_layout_is_loose(layout, owner->lane_ref.tile);
        if (is_way_on && (end->piece != piece || !end->is_exit) && distance < least) {
            nearest = end;
            least = distance;
        }
    }
    return nearest;
}

cell_box_t stunt_layout_tile_box(const stunt_layout_t *layout, const tile_t *tile)
{
    const parsed_model_t *model = &layout->grid.library.models[tile->model];
    return (cell_box_t){tile->x, tile->z, tile->x + parsed_model_width(model, tile) - 1,
                        tile->z + parsed_model_depth(model, tile) - 1};
}

cell_box_t stunt_layout_bounds(const stunt_layout_t *layout)
{
    cell_box_t bounds = stunt_layout_tile_box(layout, tile_grid_tile(&layout->grid, 0));
    for (size_t i = 1; i < stunt_layout_tile_count(layout); i++)
        bounds = cell_box_around(bounds,
                                 stunt_layout_tile_box(layout, tile_grid_tile(&layout->grid, i)));
    return bounds;
}

cell_box_t stunt_layout_fence(const stunt_layout_t *layout)
{
    return (cell_box_t){LAYOUT_SHIFT_CELLS, LAYOUT_SHIFT_CELLS, layout->grid.width - 1,
                        layout->grid.depth - 1};
}

bool stunt_layout_load(stunt_layout_t *layout, tile_t *tile, const char *name, cell_set_t omitted,
                       fault_t *fault)
{
    model_library_t *library = &layout->grid.library;
    fault_t *usual = library->builtin.fault;
    int32_t model = 0;
    library->roots[0].document->fault = library->builtin.fault = fault;
    const bool ok = library_load_named(&model, library, name) &&
                    library_load_clipped(&model, library, omitted, library->roots[0]);
    library->roots[0].document->fault = library->builtin.fault = usual;
    tile->model = ok ? (uint16_t)model : tile->model;
    return ok;
}
