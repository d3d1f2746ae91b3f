#include "formats/tiles/route_graph.h"

bool route_graph_add(route_graph_t *graph, const tile_grid_t *grid, lane_ref_t lane_ref,
                     int32_t first_point, int32_t reached_from)
{
    if (graph->count == MAX_ROUTE_LINKS)
        return tile_grid_fail(grid, lane_ref.tile, "takes the route past the limit of 8192 pieces");
    graph->links[graph->count++] = (route_link_t){
        lane_ref, first_point, tile_grid_last_point(grid, lane_ref), .reached_from = reached_from};
    return true;
}

void route_link_connect(route_link_t *link, int32_t next)
{
    if (!route_link_leads_to(link, next))
        link->next[link->next_count++] = (int16_t)next;
}

bool route_link_leads_to(const route_link_t *link, int32_t next)
{
    bool leads = false;
    for (size_t i = 0; i < link->next_count; i++)
        leads |= link->next[i] == next;
    return leads;
}
