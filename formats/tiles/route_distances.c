/* Gives the route its distances, and its places to restart from. */
#include "formats/io/memory.h"
#include "formats/tiles/router.h"

#define UNREACHED INT64_MAX

enum {
    RUN_UP = 120 * METRE,
    MISSING_ROAD_WEIGHT = MAX_LAP_METRES, /* so a metre without road is worse than any detour */
};

typedef struct {
    length_t length;
    length_t missing_length; /* the part of that with nothing to drive on */
    int64_t to_goal;         /* from its start, by the best way */
    int64_t cost;            /* of that way: its length, with missing road weighted */
    int32_t next[2];         /* the best two that lead to the goal, the better first */
    int32_t previous;
    int64_t from, to;
    bool is_measured, needs_speed;
    uint16_t piece;
} link_metrics_t;

typedef struct {
    tile_grid_t *grid;
    const route_graph_t *graph;
    link_metrics_t *metrics;
} measured_route_t;

/* Those of its lane that a link takes, counted in the lane's own order. */
static index_range_t points_of(const tile_grid_t *grid, const route_link_t *link)
{
    return (index_range_t){
        (uint16_t)(link->lane_ref.is_reversed
                       ? tile_grid_last_point(grid, link->lane_ref) - link->last_point
                       : link->first_point),
        (uint16_t)(link->last_point - link->first_point + 1)};
}

static link_metrics_t metrics_of(const tile_grid_t *grid, const route_graph_t *graph,
                                 const route_link_t *link)
{
    link_metrics_t metric = {.missing_length = missing_road_length(grid, link),
                             .cost = UNREACHED,
                             .next = {NO_LINK, NO_LINK},
                             .previous = NO_LINK,
                             .needs_speed = link->jumps};
    const lane_point_t *points =
        ITEMS_IN(tile_grid_lane(grid, link->lane_ref)->points, lane_point_t) +
        points_of(grid, link).first;
    for (size_t i = 1; i < points_of(grid, link).count; i++) {
        metric.length += vector_length(vector_times(
            vector_sub(vector_of(points[i].at), vector_of(points[i - 1].at)), MODEL_UNIT, 1));
        metric.needs_speed |= points[i].up.y < ONE / 4;
    }
    if (link->jumps && link->next_count != 0) {
        const route_link_t *landing = &graph->links[link->next[0]];
        metric.length +=
            vector_length(vector_sub(tile_grid_point(grid, landing->lane_ref, landing->first_point),
                                     tile_grid_point(grid, link->lane_ref, link->last_point)));
    }
    return metric;
}

/* The line is at the end of the start tile, and at the start of the finish tile. */
static void find_ways_to_goal(const measured_route_t *route)
{
    const route_graph_t *graph = route->graph;
    link_metrics_t *metrics = route->metrics;
    metrics[graph->goal].to_goal = graph->goal == 0 ? metrics[0].length : 0;
    metrics[graph->goal].cost = metrics[graph->goal].to_goal;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t i = graph->count - 1; i > 0; i--) {
            const route_link_t *link = &graph->links[i];
            const int64_t own_cost =
                metrics[i].length + (int64_t)metrics[i].missing_length * MISSING_ROAD_WEIGHT;
            for (const int16_t *next = link->next; next < link->next + link->next_count; next++) {
                if (metrics[*next].cost < metrics[i].cost - own_cost) {
                    metrics[i].cost = metrics[*next].cost + own_cost;
                    metrics[i].to_goal = metrics[*next].to_goal + metrics[i].length;
                    has_changed = true;
                }
            }
        }
    }
}

static void keep_ways_to_goal(const measured_route_t *route)
{
    link_metrics_t *metrics = route->metrics;
    for (int32_t i = 0; i < route->graph->count; i++) {
        const route_link_t *link = &route->graph->links[i];
        int32_t *kept = metrics[i].next;
        for (const int16_t *next = link->next; next < link->next + link->next_count; next++) {
            const int64_t cost = metrics[*next].cost;
            if (cost < (kept[0] != NO_LINK ? metrics[kept[0]].cost : UNREACHED)) {
                kept[1] = kept[0];
                kept[0] = *next;
            } else if (cost < (kept[1] != NO_LINK ? metrics[kept[1]].cost : UNREACHED)) {
                kept[1] = *next;
            }
        }
    }
}

/* Spreads the distances between a split and where its branch comes back over the links between. */
static void measure_branch(link_metrics_t metrics[], int32_t split, int32_t first, int64_t start)
{
    int32_t merge = first;
    int64_t whole = 0;
    for (; !metrics[merge].is_measured; merge = metrics[merge].next[0])
        whole += metrics[merge].length;
    int64_t done = 0;
    for (int32_t link = first, previous = split; link != merge;
         previous = link, link = metrics[link].next[0]) {
        metrics[link].from = start + (metrics[merge].from - start) * (done / 64) / (whole / 64 + 1);
        done += metrics[link].length;
        metrics[link].to = start + (metrics[merge].from - start) * (done / 64) / (whole / 64 + 1);
        metrics[link].previous = previous;
        metrics[link].is_measured = true;
    }
}

static void measure_main_line(const measured_route_t *route, int64_t lap_length)
{
    link_metrics_t *metrics = route->metrics;
    for (int32_t link = metrics[0].next[0], previous = 0;;
         previous = link, link = metrics[link].next[0]) {
        metrics[link].from = lap_length - metrics[link].to_goal;
        metrics[link].to = metrics[link].from + metrics[link].length;
        metrics[link].previous = previous;
        metrics[link].is_measured = true;
        if (link == route->graph->goal)
            break;
    }
    metrics[0].from = lap_length - metrics[0].length;
    metrics[0].to = lap_length;
    metrics[0].is_measured = true;
}

/* A piece names only its best two branches. A car that takes another is found on it as one that
 * rejoins the route is, and pays nothing, since the branch's distances fit those of the rest. */
static void measure_branches(const measured_route_t *route)
{
    link_metrics_t *metrics = route->metrics;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t i = 0; i < route->graph->count; i++) {
            const route_link_t *link = &route->graph->links[i];
            for (const int16_t *next = link->next; next < link->next + link->next_count; next++) {
                if (metrics[i].is_measured && metrics[*next].cost != UNREACHED &&
                    !metrics[*next].is_measured) {
                    measure_branch(metrics, i, *next, i == 0 ? 0 : metrics[i].to);
                    has_changed = true;
                }
            }
        }
    }
}

/* From rest at its start, a car can take whatever comes next. */
static bool suits_a_restart(const measured_route_t *route, int32_t link)
{
    const link_metrics_t *metric = &route->metrics[link];
    const route_link_t *links = route->graph->links;
    const lane_point_t *entry =
        tile_grid_lane_point(route->grid, links[link].lane_ref, links[link].first_point);
    bool ok = !metric->needs_speed && !links[metric->previous].jumps && entry->up.y > PERCENT(95) &&
              metric->missing_length == 0 && metric->next[0] != NO_LINK;
    for (const int32_t *next = metric->next; next < metric->next + 2 && *next != NO_LINK; next++)
        ok &= !links[*next].jumps ||
              metric->length + route->metrics[*next].length >= RUN_UP + CELL_LENGTH;
    return ok;
}

static uint16_t piece_of(const measured_route_t *route, int32_t link)
{
    return link != NO_LINK ? route->metrics[link].piece : NO_PIECE;
}

static long_word_t long_word_of(int64_t length)
{
    return length > 0 ? (long_word_t){(uint16_t)(length >> 16), (uint16_t)length}
                      : (long_word_t){0};
}

static void make_pieces(const measured_route_t *route)
{
    tile_grid_t *grid = route->grid;
    uint16_t count = 0;
    for (int32_t i = 0; i < route->graph->count; i++)
        route->metrics[i].piece = route->metrics[i].is_measured ? count++ : NO_PIECE;
    route_piece_t *pieces =
        (route_piece_t *)(void *)bytes_room(&grid->pieces, count * sizeof *pieces);
    grid->pieces.size = count * sizeof *pieces;
    for (int32_t i = route->graph->count - 1; i >= 0; i--) {
        const link_metrics_t *metric = &route->metrics[i];
        const route_link_t *link = &route->graph->links[i];
        if (!metric->is_measured)
            continue;
        int32_t restart = i;
        while (restart != 0 && !suits_a_restart(route, restart))
            restart = route->metrics[restart].previous;
        tile_t *tile = tile_grid_tile(grid, link->lane_ref.tile);
        index_range_t points = points_of(grid, link);
        points.first += (uint16_t)(link->lane_ref.lane * MAX_LANE_POINTS);
        pieces[metric->piece] =
            (route_piece_t){(uint16_t)link->lane_ref.tile,
                            points,
                            link->lane_ref.is_reversed,
                            {piece_of(route, metric->next[0]), piece_of(route, metric->next[1])},
                            piece_of(route, metric->previous),
                            piece_of(route, restart),
                            tile->first_piece,
                            link->jumps,
                            long_word_of(metric->from),
                            long_word_of(metric->to)};
        tile->first_piece = metric->piece;
    }
}

bool router_measure(tile_grid_t *grid, const route_graph_t *graph)
{
    const measured_route_t route = {grid, graph,
                                    memory_zeroed((size_t)graph->count, sizeof(link_metrics_t))};
    for (int32_t i = 0; i < graph->count; i++)
        route.metrics[i] = metrics_of(grid, graph, &graph->links[i]);
    find_ways_to_goal(&route);
    keep_ways_to_goal(&route);
    const int64_t length = route.metrics[route.metrics[0].next[0]].to_goal;
    const bool ok =
        (length >= CELL_LENGTH && length <= (MAX_LAP_METRES - 1000) * (int64_t)METRE) ||
        FAIL(grid->fault, "%s: its route is %lld m long, and must be from 64 m to 119 km",
             grid->path, (long long)(length / METRE));
    if (ok) {
        measure_main_line(&route, length);
        measure_branches(&route);
        make_pieces(&route);
        grid->lap_length = (length_t)length;
        grid->goal = graph->goal != 0 ? piece_of(&route, graph->goal) : NO_PIECE;
    }
    memory_free(route.metrics);
    return ok;
}
