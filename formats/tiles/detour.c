#include "formats/tiles/detour.h"

#include "formats/io/memory.h"
#include "formats/tiles/missing_road.h"

#include <stdlib.h>

/* Two lanes that touch differ by a facet's turn, and by a ramp's slope at its foot. */
enum { LEAST_ALIGNMENT = PERCENT(95) };

/* A point of a passage, from which it is driven on. */
typedef struct {
    passage_t passage;
    int32_t point;
} entrance_t;

typedef struct {
    entrance_t entrances[MAX_BRANCHES - 1]; /* the lane that is left is a branch too */
    size_t count;
} entrance_list_t;

static bool has_way_with_road(const network_t *network, const site_t *site)
{
    bool *is_queued = memory_zeroed((size_t)network->count, sizeof *is_queued);
    int32_t *queue = memory_zeroed((size_t)network->count + 1, sizeof *queue);
    for (size_t done = 0, count = 1; done < count; done++) {
        const link_t *link = &network->links[queue[done]];
        if (missing_road_length(site, link) != 0)
            continue;
        for (size_t i = 0; i < link->next_count; i++) {
            if (!is_queued[link->next[i]])
                queue[count++] = link->next[i];
            is_queued[link->next[i]] = true;
        }
    }
    const bool has_way = is_queued[network->goal];
    free(queue);
    free(is_queued);
    return has_way;
}

static vector_t step_heading(const site_t *site, passage_t passage, int32_t point)
{
    const vector_t step =
        vector_sub(site_point(site, passage, point + 1), site_point(site, passage, point));
    return vector_unit((vector_t){step.x, 0, step.z});
}

/* Where a car leaves its road, and how far up or down the next may be. */
typedef struct {
    vector_t at, heading;
    length_t most_rise, most_drop;
} departure_t;

static bool can_enter(const site_t *site, const departure_t *departure, entrance_t entrance)
{
    const vector_t gap =
        vector_sub(site_point(site, entrance.passage, entrance.point), departure->at);
    return vector_is_within((vector_t){gap.x, 0, gap.z}, METRE) && gap.y <= departure->most_rise &&
           gap.y >= -departure->most_drop &&
           vector_dot(step_heading(site, entrance.passage, entrance.point), departure->heading) >=
               LEAST_ALIGNMENT &&
           step_has_road(site, entrance.passage, entrance.point);
}

/* Joints and banking do not matter to a car, and neither does where a lane begins. */
static void find_entrances(entrance_list_t *list, const site_t *site, const departure_t *departure)
{
    const vector_t beyond = vector_move(departure->at, departure->heading, 2 * METRE);
    size_t count = 0;
    const occupant_t *occupants = site_cell_at(site, beyond, &count);
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t way = 0; way < 2 * site_design(site, occupants[i].tile)->lane_count; way++) {
            entrance_t entrance = {{occupants[i].tile, way / 2, way % 2 != 0}, 0};
            const int32_t last = site_last_point(site, entrance.passage);
            while (entrance.point < last && !can_enter(site, departure, entrance))
                entrance.point++;
            if (entrance.point < last && list->count < COUNT_OF(list->entrances))
                list->entrances[list->count++] = entrance;
        }
    }
}

/* A lane that the route takes the other way is left alone, or cars would meet head-on. */
static bool enter(network_t *network, const site_t *site, int32_t from, entrance_t entrance)
{
    int32_t found = network->count;
    for (int32_t i = 0; i < network->count; i++) {
        const link_t *link = &network->links[i];
        if (link->passage.tile != entrance.passage.tile ||
            link->passage.lane != entrance.passage.lane)
            continue;
        if (link->passage.is_reversed != entrance.passage.is_reversed)
            return true;
        if (link->first_point == entrance.point)
            found = i;
    }
    if (found == network->count &&
        !network_add(network, site, entrance.passage, entrance.point, from))
        return false;
    link_connect(&network->links[from], found);
    return true;
}

static bool enter_all(network_t *network, const site_t *site, int32_t from,
                      const entrance_list_t *list)
{
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++)
        ok = enter(network, site, from, list->entrances[i]);
    return ok;
}

/* Goes on from the end of a detour's lane: onto the next road, or by a jump across a cell. */
static bool follow(network_t *network, const site_t *site, int32_t index)
{
    link_t *link = &network->links[index];
    const port_t exit = site_port(site, link->passage, true);
    departure_t departure = {exit.at, exit.heading, METRE, LEVEL_LENGTH + METRE};
    entrance_list_t list;
    find_entrances(&list, site, &departure);
    if (list.count == 0 && exit.joint == JOINT_RAISED) {
        departure.at = vector_move(exit.at, exit.heading, CELL_LENGTH);
        /* A detour gets no lip, so from level road it must land well below. */
        if (exit.up.y > PERCENT(99))
            departure.most_rise = -LEVEL_LENGTH / 2;
        find_entrances(&list, site, &departure);
    }
    const bool ok = enter_all(network, site, index, &list);
    link->jumps =
        link->next_count != 0 && !vector_is_within(vector_sub(departure.at, exit.at), METRE);
    return ok;
}

/* Ends a link at a point, and adds the rest as a link that leads where it led. */
static bool split(network_t *network, const site_t *site, int32_t index, int32_t point)
{
    link_t *link = &network->links[index];
    if (!network_add(network, site, link->passage, point, index))
        return false;
    link_t *rest = &network->links[network->count - 1];
    *rest = *link;
    rest->first_point = point;
    rest->reached_from = index;
    *link = (link_t){link->passage, link->first_point, point, .reached_from = link->reached_from};
    link_connect(link, network->count - 1);
    return true;
}

/* At the first place where a link's road stops and another tile's goes on. */
static bool branch_off(network_t *network, const site_t *site, int32_t index)
{
    const link_t *link = &network->links[index];
    for (int32_t point = link->first_point + 1; point < link->last_point; point++) {
        if (!step_has_road(site, link->passage, point - 1) ||
            step_has_road(site, link->passage, point))
            continue;
        const departure_t departure = {site_point(site, link->passage, point),
                                       step_heading(site, link->passage, point), METRE,
                                       LEVEL_LENGTH + METRE};
        entrance_list_t list;
        find_entrances(&list, site, &departure);
        if (list.count != 0)
            return split(network, site, index, point) && enter_all(network, site, index, &list);
    }
    return true;
}

bool detours_add(network_t *network, const site_t *site)
{
    const int32_t known_count = network->count;
    if (has_way_with_road(network, site))
        return true;
    bool ok = true;
    /* The start and the goal stay whole, since the lines are at their ends. */
    for (int32_t i = 1; ok && i < network->count; i++) {
        if (i >= known_count && network->links[i].next_count == 0)
            ok = follow(network, site, i);
        ok = ok && (i == network->goal || branch_off(network, site, i));
    }
    return ok;
}
