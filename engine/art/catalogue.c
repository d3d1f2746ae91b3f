#include "engine/art/catalogue.h"

#define ART_ENTRY(id, constant, name, role, collider, width, depth, shadow) \
    [id] = {#name, ROLE_##role, COLLIDER_##collider, width, depth, shadow},

static const art_t catalogue[ART_COUNT] = {{.name = "none"}, ART_CATALOGUE(ART_ENTRY)};

const art_t *art_describe(int32_t id)
{
    return &catalogue[id > 0 && id < ART_COUNT ? id : ART_NONE];
}
