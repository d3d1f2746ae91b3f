#include "formats/tiles/router.h"

#include "formats/io/memory.h"

#include <stdlib.h>

/* Stunts accepts a road that steps up or down a hill's side, and real tracks do. */
enum { MOST_STEP = LEVEL_LENGTH + 5 * METRE };

/* Release 0.1.0 followed only so many branches of a split, and tracks that it took must still
 * open. So the others are followed last, and a mistake on one only makes it a dead end. */
enum { CHECKED_BRANCHES = 2 };

typedef struct {
    network_t *network;
    site_t *site;
    size_t tile_count; /* without the lips */
    int32_t *links;    /* of each lane of each tile, from 1 */
    size_t finish;     /* a tile, or tile_count */
} explorer_t;

/* The passages that begin where a port ends. */
typedef struct {
    passage_t matches[MAX_BRANCHES];
    size_t count;
    length_t step; /* up or down, to the matches */
    bool has_misfit;
    passage_t misfit;
} meeting_t;

static void consider(meeting_t *meeting, const site_t *site, const port_t *port, passage_t passage)
{
    const port_t entry = site_port(site, passage, false);
    const vector_t gap = vector_sub(entry.at, port->at);
    const length_t step = abs32(gap.y) < METRE ? 0 : abs32(gap.y);
    if (!vector_is_within((vector_t){gap.x, 0, gap.z}, METRE) ||
        vector_dot(entry.heading, port->heading) < PERCENT(99) || step > MOST_STEP)
        return;
    if (!ports_fit(port, &entry)) {
        meeting->has_misfit = true;
        meeting->misfit = passage;
        return;
    }
    if (meeting->count == 0 || step < meeting->step)
        *meeting = (meeting_t){.step = step};
    if (step == meeting->step)
        meeting->matches[meeting->count++] = passage;
}

static meeting_t meet(const site_t *site, port_t port, int32_t cells_on)
{
    meeting_t meeting = {0};
    port.at = vector_move(port.at, port.heading, cells_on * CELL_LENGTH);
    const vector_t beyond = vector_move(port.at, port.heading, 2 * METRE);
    size_t count = 0;
    const occupant_t *occupants = site_cell_at(site, beyond, &count);
    for (size_t i = 0; i < count; i++) {
        if (site_omits(site, occupants[i].tile, occupants[i].x, occupants[i].z))
            continue;
        for (size_t way = 0; way < 2 * site_design(site, occupants[i].tile)->lane_count; way++)
            consider(&meeting, site, &port, (passage_t){occupants[i].tile, way / 2, way % 2 != 0});
    }
    return meeting;
}

bool router_meets_misfit(const site_t *site, const port_t *exit)
{
    const meeting_t meeting = meet(site, *exit, 0);
    return meeting.count == 0 && meeting.has_misfit;
}

static bool join(explorer_t *explorer, int32_t from, const meeting_t *meeting)
{
    network_t *network = explorer->network;
    for (size_t i = 0; i < meeting->count && i < CHECKED_BRANCHES; i++) {
        const passage_t passage = meeting->matches[i];
        int32_t *known = &explorer->links[passage.tile * MAX_LANES + passage.lane];
        if (*known == 0 && !network_add(network, explorer->site, passage, 0, from))
            return false;
        *known = *known != 0 ? *known : network->count;
        if (network->links[*known - 1].passage.is_reversed != passage.is_reversed)
            return site_refuse(explorer->site, passage.tile,
                               "is reached from both ends, so cars would meet head-on");
        link_connect(&network->links[from], *known - 1);
        if (explorer->finish < explorer->tile_count ? passage.tile == explorer->finish
                                                    : *known == 1)
            network->goal = *known - 1;
    }
    return true;
}

static bool runs_straight(const site_t *site, const link_t *link)
{
    const size_t tile = link->passage.tile;
    return design_runs_straight(site_design(site, tile), site_tile(site, tile), link->passage);
}

/* No car that leaves a level road can land on one as high, so it is given a lip to leave from. */
static bool add_lip(explorer_t *explorer, int32_t *from, const port_t *exit)
{
    site_t *site = explorer->site;
    network_t *network = explorer->network;
    int32_t model = 0;
    if (!library_builtin_design(&model, &site->library, "lip"))
        return false;
    /* The index is in use, so the lip's cell joins it afterwards. */
    const char *problem = site_add_after(site, (tile_t){.model = (uint16_t)model}, false, exit);
    if (problem != NULL)
        return FAIL(site->fault, "%s: %s", site->path, problem);
    site->occupants.size -= sizeof(occupant_t);
    if (!network_add(network, site, (passage_t){.tile = COUNT_IN(site->tiles, tile_t) - 1}, 0,
                     *from))
        return false;
    link_connect(&network->links[*from], network->count - 1);
    *from = network->count - 1;
    return true;
}

static bool refuse_misfit(const site_t *site, const port_t *exit, passage_t misfit)
{
    static const char *const joints[] = {JOINT_NAMES};
    const port_t entry = site_port(site, misfit, false);
    char problem[128] = "does not fit the road that leads to it: they are banked differently";
    if (entry.joint != exit->joint)
        snprintf(problem, sizeof problem,
                 "does not fit the road that leads to it: its end is %s, and that road's is %s",
                 joints[entry.joint], joints[exit->joint]);
    return site_refuse(site, misfit.tile, problem);
}

static bool refuse_dead_end(const explorer_t *explorer)
{
    const passage_t passage = explorer->network->links[explorer->network->dead_end].passage;
    const port_t exit = site_port(explorer->site, passage, true);
    const meeting_t across = meet(explorer->site, exit, 1);
    const char *cause = "";
    if (!port_is_at_edge(&exit))
        cause = ": its lane does not end square to the edge of a cell";
    else if (across.count != 0 || across.has_misfit)
        cause = ": a gap can be jumped only between raised ends, such as ramps have";
    char problem[160];
    snprintf(problem, sizeof problem, "is a dead end, and there is no way %s%s",
             explorer->finish == explorer->tile_count ? "back to the start" : "to the finish",
             cause);
    return site_refuse(explorer->site, passage.tile, problem);
}

static bool follow(explorer_t *explorer, int32_t index)
{
    const site_t *site = explorer->site;
    network_t *network = explorer->network;
    const link_t *link = &network->links[index];
    const port_t exit = site_port(site, link->passage, true);
    meeting_t meeting = meet(site, exit, 0);
    if (meeting.count == 0 && meeting.has_misfit)
        return refuse_misfit(site, &exit, meeting.misfit);
    if (meeting.count == 0 && exit.joint == JOINT_RAISED) {
        meeting = meet(site, exit, 1);
        if (meeting.count == 0 && meet(site, exit, 2).count != 0)
            return site_refuse(site, link->passage.tile,
                               "ends in a jump that is too long; a gap may be one cell");
        if (meeting.count != 0 && (!runs_straight(site, link) ||
                                   !runs_straight(site, &network->links[link->reached_from])))
            return site_refuse(
                site, link->passage.tile,
                "ends in a jump with no run-up; it and the tile before must run straight");
        if (meeting.count != 0 && exit.up.y > PERCENT(99) && !add_lip(explorer, &index, &exit))
            return false;
        network->links[index].jumps = meeting.count != 0;
    }
    if (meeting.count == 0)
        network->dead_end = index;
    return join(explorer, index, &meeting);
}

/* The lips are not followed, since each is joined to its landing as it is added. */
static bool goes_on(const explorer_t *explorer, int32_t index)
{
    const size_t tile = explorer->network->links[index].passage.tile;
    return tile < explorer->tile_count && tile != explorer->finish;
}

/* Joins a link that has been followed to the rest of the lanes that it meets. */
static void join_other_branches(explorer_t *explorer, int32_t index)
{
    const link_t *link = &explorer->network->links[index];
    const bool is_lip = link->passage.tile >= explorer->tile_count;
    const link_t *take_off = is_lip ? &explorer->network->links[link->reached_from] : link;
    const meeting_t all =
        meet(explorer->site, site_port(explorer->site, take_off->passage, true), link->jumps);
    for (size_t i = CHECKED_BRANCHES; i < all.count; i++)
        join(explorer, index, &(meeting_t){{all.matches[i]}, .count = 1});
}

static void follow_other_branches(explorer_t *explorer)
{
    network_t *network = explorer->network;
    const int32_t checked_count = network->count;
    const int32_t dead_end = network->dead_end;
    fault_t *fault = explorer->site->fault;
    fault_t ignored = {0};
    explorer->site->fault = &ignored;
    for (int32_t i = 0; i < network->count; i++) {
        if (i >= checked_count && goes_on(explorer, i))
            follow(explorer, i);
        if (network->links[i].next_count == CHECKED_BRANCHES)
            join_other_branches(explorer, i);
    }
    explorer->site->fault = fault;
    network->dead_end = dead_end;
}

/* Leaves `found` at the number of tiles if there is none. */
static bool find_only(size_t *found, const site_t *site, int purpose)
{
    const size_t count = COUNT_IN(site->tiles, tile_t);
    *found = count;
    for (size_t tile = 0; tile < count; tile++) {
        if (site_design(site, tile)->purpose == purpose && *found != count)
            return FAIL(site->fault, "%s: has several %s, at cells %d,%d and %d,%d", site->path,
                        purpose == PURPOSE_START ? "starts" : "finishes",
                        site_tile(site, *found)->x, site_tile(site, *found)->z,
                        site_tile(site, tile)->x, site_tile(site, tile)->z);
        if (site_design(site, tile)->purpose == purpose)
            *found = tile;
    }
    return true;
}

bool router_explore(network_t *network, site_t *site)
{
    explorer_t explorer = {network, site, .tile_count = COUNT_IN(site->tiles, tile_t)};
    size_t start = 0;
    network->goal = network->dead_end = NO_LINK;
    if (!find_only(&start, site, PURPOSE_START) ||
        !find_only(&explorer.finish, site, PURPOSE_FINISH))
        return false;
    if (start == explorer.tile_count)
        return FAIL(site->fault, "%s: has no start", site->path);
    explorer.links = memory_zeroed(explorer.tile_count, MAX_LANES * sizeof *explorer.links);
    explorer.links[start * MAX_LANES] = 1;
    bool ok = network_add(network, site, (passage_t){.tile = start}, 0, 0);
    for (int32_t i = 0; ok && i < network->count; i++) {
        ok = !goes_on(&explorer, i) || follow(&explorer, i);
        network->dead_end = ok ? network->dead_end : i;
    }
    if (ok)
        follow_other_branches(&explorer);
    free(explorer.links);
    network->is_refused = !ok;
    if (ok && network->goal == NO_LINK)
        ok = network->dead_end != NO_LINK
                 ? refuse_dead_end(&explorer)
                 : site_refuse(site, start,
                               explorer.finish == explorer.tile_count
                                   ? "leads into a ring with no way back to it"
                                   : "leads into a ring with no way to the finish");
    for (size_t lip = explorer.tile_count; lip < COUNT_IN(site->tiles, tile_t); lip++)
        bytes_add(&site->occupants,
                  &(occupant_t){site_tile(site, lip)->z, site_tile(site, lip)->x, (uint16_t)lip},
                  sizeof(occupant_t));
    return ok && site_index(site);
}

bool router_run_out(network_t *network, site_t *site)
{
    enum { RUN_OUT_TILES = 2 }; /* the line is between them */
    int32_t model = 0;
    if (network->dead_end == NO_LINK || !library_builtin_design(&model, &site->library, "run-out"))
        return false;
    site_shift(site,
               (uint16_t)min32(RUN_OUT_TILES, MAX_GRID_CELLS - max32(site->width, site->depth)));
    network->goal = network->dead_end;
    for (int32_t i = 0; i < RUN_OUT_TILES; i++) {
        link_t *last = &network->links[network->goal];
        const port_t exit = site_port(site, last->passage, true);
        last->next_count = 0;
        last->jumps = false;
        if (site_add_after(site, (tile_t){.model = (uint16_t)model}, false, &exit) != NULL ||
            !network_add(network, site, (passage_t){.tile = COUNT_IN(site->tiles, tile_t) - 1}, 0,
                         network->goal))
            break;
        network->goal = network->count - 1;
        link_connect(last, network->goal);
    }
    return network->goal != 0 && site_index(site);
}
