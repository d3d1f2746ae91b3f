/* The scenery that replaces each of LayOut's sprite types. The file has only their numbers. */
#include "engine/art/catalogue.h"
#include "formats/cannonball/export_reader.h"

/* The rest are people, animals, cars, banners, clouds, patches of ground, and the upper parts of
 * things that are built of several sprites. */
const uint8_t sprite_type_arts[SPRITE_TYPES] = {
    /* clang-format off */
    [15] = ART_PALM,
    [29] = ART_PINE,
    [0] = ART_TREE, [32] = ART_TREE,
    [17] = ART_DEAD_TREE, [34] = ART_DEAD_TREE, [129] = ART_DEAD_TREE, [130] = ART_DEAD_TREE,
    [131] = ART_DEAD_TREE,
    [110] = ART_CACTUS, [111] = ART_CACTUS,
    [24] = ART_BUSH, [30] = ART_BUSH, [31] = ART_BUSH, [37] = ART_BUSH, [65] = ART_BUSH,
    [88] = ART_BUSH, [92] = ART_BUSH, [94] = ART_BUSH, [132] = ART_BUSH, [133] = ART_BUSH,
    [59] = ART_FLOWERS, /* crops */

    [77] = ART_ROCK, [85] = ART_ROCK, [86] = ART_ROCK, [87] = ART_ROCK,
    [3] = ART_SPIRE, [84] = ART_SPIRE,
    [108] = ART_CLIFF, [109] = ART_CLIFF,

    [33] = ART_VILLA,
    [36] = ART_COTTAGE,
    [41] = ART_WINDMILL,
    [89] = ART_TOWER,
    [52] = ART_GRANDSTAND,
    [14] = ART_COLUMN, [20] = ART_COLUMN, [48] = ART_COLUMN, /* ruins, and an arch's pillar */
    [47] = ART_ARCH,
    [39] = ART_CRANE, [40] = ART_CRANE, /* oil pumps */
    [56] = ART_HAY,                     /* a barrel */
    [27] = ART_BOAT,                    /* a windsurfer */

    [8] = ART_LAMP, [18] = ART_LAMP, [22] = ART_LAMP, /* poles */
    [5] = ART_CHEVRON,
    [38] = ART_FUEL_SIGN,
    [6] = ART_BILLBOARD, [9] = ART_BILLBOARD, [13] = ART_BILLBOARD, [35] = ART_BILLBOARD,
    [45] = ART_BILLBOARD, [46] = ART_BILLBOARD, [70] = ART_BILLBOARD, [93] = ART_BILLBOARD,
    [96] = ART_BILLBOARD, [97] = ART_BILLBOARD, [119] = ART_BILLBOARD,
    /* clang-format on */
};
