#include "formats/tiles/detour.h"

#include "formats/io/memory.h"

/* Two lanes that touch differ by a facet's turn, and by a ramp's slope at its foot. */
enum { MIN_ALIGNMENT = PERCENT(95) };

/* A point of a directed lane, from which it is driven on. */
typedef struct {
    lane_ref_t ref;
    int32_t point;
} entrance_t;

typedef struct {
    entrance_t entrances[MAX_BRANCHES - 1]; /* the lane that is left is a branch too */
    size_t count;
} entrance_list_t;

static bool has_way_with_road(const route_graph_t *graph, const tile_grid_t *grid)
{
    bool *is_queued = memory_zeroed((size_t)graph->count, sizeof *is_queued);
    int32_t *queue = memory_zeroed((size_t)graph->count + 1, sizeof *queue);
    for (size_t done = 0, count = 1; done < count; done++) {
        const route_link_t *link = &graph->links[queue[done]];
        if (missing_road_length(grid, link) != 0)
            continue;
        for (size_t i = 0; i < link->next_count; i++) {
            if (!is_queued[link->next[i]])
                queue[count++] = link->next[i];
            is_queued[link->next[i]] = true;
        }
    }
    const bool has_way = is_queued[graph->goal];
    memory_free(queue);
    memory_free(is_queued);
    return has_way;
}

static vector_t step_heading(const tile_grid_t *grid, lane_ref_t ref, int32_t point)
{
    const vector_t step =
        vector_sub(tile_grid_point(grid, ref, point + 1), tile_grid_point(grid, ref, point));
    return vector_unit((vector_t){step.x, 0, step.z});
}

/* Where a car leaves its road, and how far up or down the next may be. */
typedef struct {
    vector_t at, heading;
    length_t most_rise, most_drop;
} departure_t;

static bool can_enter(const tile_grid_t *grid, const departure_t *departure, entrance_t entrance)
{
    const vector_t gap =
        vector_sub(tile_grid_point(grid, entrance.ref, entrance.point), departure->at);
    return vector_is_within((vector_t){gap.x, 0, gap.z}, METRE) && gap.y <= departure->most_rise &&
           gap.y >= -departure->most_drop &&
           vector_dot(step_heading(grid, entrance.ref, entrance.point), departure->heading) >=
               MIN_ALIGNMENT &&
           step_has_road(grid, entrance.ref, entrance.point);
}

/* Joints and banking do not matter to a car, and neither does where a lane begins. */
static void find_entrances(entrance_list_t *list, const tile_grid_t *grid,
                           const departure_t *departure)
{
    const vector_t beyond = vector_move(departure->at, departure->heading, 2 * METRE);
    size_t count = 0;
    const cell_entry_t *occupants = tile_grid_cell_at(grid, beyond, &count);
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t way = 0; way < 2 * tile_grid_model(grid, occupants[i].tile)->lane_count;
             way++) {
            entrance_t entrance = {{occupants[i].tile, way / 2, way % 2 != 0}, 0};
            const int32_t last = tile_grid_last_point(grid, entrance.ref);
            while (entrance.point < last && !can_enter(grid, departure, entrance))
                entrance.point++;
            if (entrance.point < last && list->count < COUNT_OF(list->entrances))
                list->entrances[list->count++] = entrance;
        }
    }
}

/* A lane that the route takes the other way is left alone, or cars would meet head-on. */
static bool enter(route_graph_t *graph, const tile_grid_t *grid, int32_t from, entrance_t entrance)
{
    int32_t found = graph->count;
    for (int32_t i = 0; i < graph->count; i++) {
        const route_link_t *link = &graph->links[i];
        if (link->lane_ref.tile != entrance.ref.tile || link->lane_ref.lane != entrance.ref.lane)
            continue;
        if (link->lane_ref.is_reversed != entrance.ref.is_reversed)
            return true;
        if (link->first_point == entrance.point)
            found = i;
    }
    if (found == graph->count && !route_graph_add(graph, grid, entrance.ref, entrance.point, from))
        return false;
    route_link_connect(&graph->links[from], found);
    return true;
}

static bool enter_all(route_graph_t *graph, const tile_grid_t *grid, int32_t from,
                      const entrance_list_t *list)
{
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++)
        ok = enter(graph, grid, from, list->entrances[i]);
    return ok;
}

/* Goes on from the end of a detour's lane: onto the next road, or by a jump across a cell. */
static bool follow(route_graph_t *graph, const tile_grid_t *grid, int32_t index)
{
    route_link_t *link = &graph->links[index];
    const lane_end_t exit = tile_grid_lane_end(grid, link->lane_ref, true);
    departure_t departure = {exit.at, exit.heading, METRE, LEVEL_LENGTH + METRE};
    entrance_list_t list;
    find_entrances(&list, grid, &departure);
    if (list.count == 0 && exit.joint == JOINT_RAISED) {
        departure.at = vector_move(exit.at, exit.heading, CELL_LENGTH);
        /* A detour gets no lip, so from level road it must land well below. */
        if (exit.up.y > PERCENT(99))
            departure.most_rise = -LEVEL_LENGTH / 2;
        find_entrances(&list, grid, &departure);
    }
    const bool ok = enter_all(graph, grid, index, &list);
    link->jumps =
        link->next_count != 0 && !vector_is_within(vector_sub(departure.at, exit.at), METRE);
    return ok;
}

/* Ends a link at a point, and adds the rest as a link that leads where it led. */
static bool split(route_graph_t *graph, const tile_grid_t *grid, int32_t index, int32_t point)
{
    route_link_t *link = &graph->links[index];
    if (!route_graph_add(graph, grid, link->lane_ref, point, index))
        return false;
    route_link_t *rest = &graph->links[graph->count - 1];
    *rest = *link;
    rest->first_point = point;
    rest->reached_from = index;
    *link = (route_link_t){link->lane_ref, link->first_point, point,
                           .reached_from = link->reached_from};
    route_link_connect(link, graph->count - 1);
    return true;
}

/* At the first place where a link's road stops and another tile's goes on. */
static bool branch_off(route_graph_t *graph, const tile_grid_t *grid, int32_t index)
{
    const route_link_t *link = &graph->links[index];
    for (int32_t point = link->first_point + 1; point < link->last_point; point++) {
        if (!step_has_road(grid, link->lane_ref, point - 1) ||
            step_has_road(grid, link->lane_ref, point))
            continue;
        const departure_t departure = {tile_grid_point(grid, link->lane_ref, point),
                                       step_heading(grid, link->lane_ref, point), METRE,
                                       LEVEL_LENGTH + METRE};
        entrance_list_t list;
        find_entrances(&list, grid, &departure);
        if (list.count != 0)
            return split(graph, grid, index, point) && enter_all(graph, grid, index, &list);
    }
    return true;
}

bool detours_add(route_graph_t *graph, const tile_grid_t *grid)
{
    const int32_t known_count = graph->count;
    if (has_way_with_road(graph, grid))
        return true;
    bool ok = true;
    /* The start and the goal stay whole, since the lines are at their ends. */
    for (int32_t i = 1; ok && i < graph->count; i++) {
        if (i >= known_count && graph->links[i].next_count == 0)
            ok = follow(graph, grid, i);
        ok = ok && (i == graph->goal || branch_off(graph, grid, i));
    }
    return ok;
}
