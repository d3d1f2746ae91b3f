/* Every piece of art. Tracks and replays store these ids, so an id is permanent. */
#ifndef ENGINE_ART_CATALOGUE_H
#define ENGINE_ART_CATALOGUE_H

#include "engine/math/units.h"

typedef enum {
    ROLE_PART,    /* placed by the engine alone */
    ROLE_BODY,    /* a driven car */
    ROLE_PROP,    /* stands on the right of the road; mirrored on the left */
    ROLE_SIGN,    /* a prop with lettering, so never mirrored */
    ROLE_PLANT,   /* a prop that varies in size and direction */
    ROLE_SPAN,    /* reaches over the road; its legs are ART_SPAN_METRES from its middle */
    ROLE_SKYLINE, /* flat, and repeated along the horizon */
    ROLE_SUN,
} art_role_t;

enum { COLLIDER_NONE, COLLIDER_SOFT, COLLIDER_SOLID, COLLIDER_BARRIER, COLLIDER_COUNT };

enum { ART_SPAN_METRES = 10 };

/* X(id, constant, name, role, collider, then in cm: its half width and half depth, shadow radius).
 * Colliders are copied into a track when it is compiled; changing one here breaks no replay. */
#define ART_CATALOGUE(X)                                             \
    X(1, ROADSTER, roadster, BODY, NONE, 100, 220, 0)                \
    X(2, WEDGE, wedge, BODY, NONE, 100, 220, 0)                      \
    X(3, FASTBACK, fastback, BODY, NONE, 100, 220, 0)                \
    X(4, SALOON, saloon, PART, NONE, 95, 230, 0)                     \
    X(5, HATCH, hatch, PART, NONE, 88, 190, 0)                       \
    X(6, PICKUP, pickup, PART, NONE, 100, 250, 0)                    \
    X(7, VAN, van, PART, NONE, 105, 250, 0)                          \
    X(8, TRUCK, truck, PART, NONE, 130, 480, 0)                      \
    X(9, COCKPIT, cockpit, PART, NONE, 0, 0, 0)                      \
    X(10, STEERING_WHEEL, steering_wheel, PART, NONE, 0, 0, 0)       \
    X(11, ROUND_SHADOW, round_shadow, PART, NONE, 0, 0, 0)           \
    X(12, SQUARE_SHADOW, square_shadow, PART, NONE, 0, 0, 0)         \
    X(13, PUFF, puff, PART, NONE, 0, 0, 0)                           \
    X(14, GANTRY, gantry, PART, NONE, 50, 50, 0)                     \
    X(15, START_BANNER, start_banner, PART, NONE, 0, 0, 0)           \
    X(16, CHECKPOINT_BANNER, checkpoint_banner, PART, NONE, 0, 0, 0) \
    X(17, GOAL_BANNER, goal_banner, PART, NONE, 0, 0, 0)             \
    X(18, FORK_SIGN, fork_sign, PART, NONE, 125, 25, 0)              \
    X(19, CLOUD, cloud, PART, NONE, 0, 0, 0)                         \
    X(20, STARS, stars, PART, NONE, 0, 0, 0)                         \
    X(21, SUN, sun, SUN, NONE, 0, 0, 0)                              \
    X(22, MOON, moon, SUN, NONE, 0, 0, 0)                            \
    X(23, MOUNTAINS, mountains, SKYLINE, NONE, 0, 0, 0)              \
    X(24, PEAKS, peaks, SKYLINE, NONE, 0, 0, 0)                      \
    X(25, HILLS, hills, SKYLINE, NONE, 0, 0, 0)                      \
    X(26, DUNES, dunes, SKYLINE, NONE, 0, 0, 0)                      \
    X(27, MESAS, mesas, SKYLINE, NONE, 0, 0, 0)                      \
    X(28, CITY, city, SKYLINE, NONE, 0, 0, 0)                        \
    X(29, FOREST, forest, SKYLINE, NONE, 0, 0, 0)                    \
    X(30, VOLCANOES, volcanoes, SKYLINE, NONE, 0, 0, 0)              \
    X(31, ISLANDS, islands, SKYLINE, NONE, 0, 0, 0)                  \
    X(32, PALM, palm, PLANT, SOLID, 35, 35, 300)                     \
    X(33, PINE, pine, PLANT, SOLID, 60, 60, 300)                     \
    X(34, SNOW_PINE, snow_pine, PLANT, SOLID, 60, 60, 300)           \
    X(35, TREE, tree, PLANT, SOLID, 50, 50, 400)                     \
    X(36, POPLAR, poplar, PLANT, SOLID, 50, 50, 200)                 \
    X(37, REDWOOD, redwood, PLANT, SOLID, 130, 130, 550)             \
    X(38, DEAD_TREE, dead_tree, PLANT, SOLID, 35, 35, 120)           \
    X(39, CACTUS, cactus, PLANT, SOLID, 45, 45, 130)                 \
    X(40, BUSH, bush, PLANT, SOFT, 120, 100, 150)                    \
    X(41, FLOWERS, flowers, PROP, SOFT, 300, 400, 0)                 \
    X(42, ROCK, rock, PLANT, SOLID, 150, 130, 210)                   \
    X(43, SPIRE, spire, PLANT, SOLID, 220, 220, 380)                 \
    X(44, CLIFF, cliff, PLANT, SOLID, 600, 500, 900)                 \
    X(45, CRYSTAL, crystal, PLANT, SOLID, 130, 130, 0)               \
    X(46, HAY, hay, PROP, SOFT, 100, 100, 140)                       \
    X(47, COTTAGE, cottage, PROP, SOLID, 400, 450, 600)              \
    X(48, VILLA, villa, PROP, SOLID, 500, 500, 700)                  \
    X(49, BARN, barn, PROP, SOLID, 500, 500, 700)                    \
    X(50, TOWER, tower, PROP, SOLID, 700, 500, 0)                    \
    X(51, WINDMILL, windmill, PROP, SOLID, 300, 300, 450)            \
    X(52, LIGHTHOUSE, lighthouse, PROP, SOLID, 400, 400, 0)          \
    X(53, PAGODA, pagoda, PROP, SOLID, 400, 400, 600)                \
    X(54, PYRAMID, pyramid, PROP, SOLID, 2400, 500, 0)               \
    X(55, COLUMN, column, PROP, SOLID, 90, 90, 160)                  \
    X(56, CRANE, crane, PROP, SOLID, 450, 400, 0)                    \
    X(57, CONTAINERS, containers, PROP, SOLID, 260, 400, 420)        \
    X(58, GRANDSTAND, grandstand, PROP, SOLID, 450, 400, 0)          \
    X(59, BOAT, boat, PROP, NONE, 300, 100, 0)                       \
    X(60, BALLOON, balloon, PROP, NONE, 500, 500, 0)                 \
    X(61, PARASOL, parasol, PROP, SOFT, 120, 120, 140)               \
    X(62, FLAG, flag, PROP, SOLID, 12, 12, 0)                        \
    X(63, LAMP, lamp, PROP, SOLID, 18, 18, 0)                        \
    X(64, LANTERN, lantern, PROP, SOLID, 45, 45, 80)                 \
    X(65, CHEVRON, chevron, PROP, SOFT, 110, 20, 0)                  \
    X(66, BILLBOARD, billboard, SIGN, SOLID, 400, 25, 0)             \
    X(67, FUEL_SIGN, fuel_sign, SIGN, SOLID, 400, 25, 0)             \
    X(68, NEON_SIGN, neon_sign, SIGN, SOLID, 40, 40, 0)              \
    X(69, RAIL, rail, PROP, BARRIER, 15, 400, 0)                     \
    X(70, FENCE, fence, PROP, BARRIER, 15, 400, 0)                   \
    X(71, ARCH, arch, SPAN, SOLID, 180, 200, 0)                      \
    X(72, GATE, gate, SPAN, SOLID, 50, 50, 0)                        \
    X(73, OVERPASS, overpass, SPAN, SOLID, 80, 200, 0)               \
    X(74, PYLON, pylon, SPAN, SOLID, 70, 70, 0)                      \
    X(75, NEEDLE, needle, PART, NONE, 0, 0, 0)                       \
    X(76, BIG_WHEEL, big_wheel, PART, NONE, 1800, 500, 0)            \
    X(77, BIG_TOP, big_top, PART, NONE, 1000, 1000, 1150)            \
    X(78, CAROUSEL, carousel, PART, NONE, 600, 600, 680)

#define ART_CONSTANT(id, constant, name, role, collider, width, depth, shadow) \
    ART_##constant = (id),
enum { ART_NONE, ART_CATALOGUE(ART_CONSTANT) ART_COUNT };

typedef struct {
    const char *name;
    art_role_t role;
    uint16_t collider, half_width_cm, half_depth_cm, shadow_cm;
} art_t;

/* An id from a later version gives the entry of ART_NONE, which draws nothing. */
const art_t *art_describe(int32_t id);

/* Whether a stunt tile may have it as a prop. */
static inline bool art_can_stand(int32_t id)
{
    const art_role_t role = art_describe(id)->role;
    return (role >= ROLE_BODY && role <= ROLE_SPAN) || (id >= ART_SALOON && id <= ART_TRUCK) ||
           (id >= ART_GANTRY && id <= ART_GOAL_BANNER);
}

/* No road has these, so a console has no bitmaps of them. */
static inline bool art_is_fairground(int32_t id)
{
    return id >= ART_BIG_WHEEL && id <= ART_CAROUSEL;
}

/* A car must show, even if its body is from a later version. */
static inline int32_t art_of_body(int32_t id)
{
    return art_describe(id)->role == ROLE_BODY ? id : ART_ROADSTER;
}

#endif
