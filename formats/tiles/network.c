#include "formats/tiles/network.h"

bool network_add(network_t *network, const site_t *site, passage_t passage, int32_t first_point,
                 int32_t reached_from)
{
    if (network->count == MAX_LINKS)
        return site_refuse(site, passage.tile, "takes the route past the limit of 8192 pieces");
    network->links[network->count++] = (link_t){
        passage, first_point, site_last_point(site, passage), .reached_from = reached_from};
    return true;
}

void link_connect(link_t *link, int32_t next)
{
    if (!link_leads_to(link, next))
        link->next[link->next_count++] = (int16_t)next;
}

bool link_leads_to(const link_t *link, int32_t next)
{
    bool leads = false;
    for (size_t i = 0; i < link->next_count; i++)
        leads |= link->next[i] == next;
    return leads;
}
