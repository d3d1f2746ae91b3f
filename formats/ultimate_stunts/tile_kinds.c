#include "formats/ultimate_stunts/tile_kinds.h"

#include "engine/math/units.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define ROAD(model, lanes_kind, side) \
    .road = (model), .lanes = LANES_##lanes_kind, .entry_side = SIDE_##side
#define PLAIN_ROAD ROAD("straight", STRAIGHT, SOUTH)
#define PART .lanes = LANES_PART

static const tile_kind_t kinds[] = {
    {"empty", .land = LAND_NONE},
    {"horiz", .land = LAND_FLAT},
    {"diag1", .land = LAND_TIP},
    {"diag2", .land = LAND_SLOPE},
    {"diag3", .land = LAND_FOOT},
    {"diag4", .land = LAND_HALF_FLAT},
    {"diag5", .land = LAND_BARE_TIP},
    {"water1", .land = LAND_WATER},
    {"wateredge1", .land = LAND_WATER_CORNER},
    {"wateredge2", .land = LAND_WATER_BEND},
    {"wateredge3", .land = LAND_WATER_SIDE},

    {"start", LAND_FLAT, PLAIN_ROAD},
    {"finish", LAND_FLAT, PLAIN_ROAD},
    {"startfinish", LAND_FLAT, PLAIN_ROAD},
    {"roadhoriz", LAND_FLAT, PLAIN_ROAD},
    {"hroad", LAND_FLAT, PLAIN_ROAD},
    {"hroade", LAND_FLAT, PLAIN_ROAD},
    {"roaddiag", LAND_SLOPE, ROAD("slope-road", STRAIGHT, SOUTH), .climb = 4},
    {"corner", LAND_FLAT, ROAD("left", LEFT, NORTH)},
    {"corner2x2_inleft", LAND_FLAT, ROAD("wide-left", WIDE_LEFT, NORTH)},
    {"corner2x2_mid", LAND_FLAT, PART},
    {"corner2x2_inright", LAND_FLAT, PART},
    {"leftrightcorner_inleft", LAND_FLAT, ROAD("chicane-left", CHICANE_LEFT, NORTH)},
    {"leftrightcorner_mid", LAND_FLAT, PART},
    {"crossroad1", LAND_FLAT, ROAD("crossroads", CROSSING, SOUTH)},
    {"splitsleft1", LAND_FLAT, ROAD("split-left", SPLIT_LEFT, NORTH)},
    {"splitsright1", LAND_FLAT, ROAD("split-right", SPLIT_RIGHT, NORTH)},
    {"slalom", LAND_FLAT, ROAD("slalom", STRAIGHT, SOUTH)},
    {"tunnels", LAND_FLAT, ROAD("tunnel", STRAIGHT, SOUTH)},
    {"tunnelhoriz", LAND_FLAT, ROAD("tunnel", STRAIGHT, SOUTH)},
    {"tunnelin1", LAND_TUNNEL_MOUTH, PLAIN_ROAD},

    {"bankedroad1", LAND_FLAT, ROAD("banked", STRAIGHT, SOUTH)},
    {"bankedroad_in1", LAND_FLAT, ROAD("bank-left-up", STRAIGHT, SOUTH)},
    {"bankedroad_in2", LAND_FLAT, ROAD("bank-right-up", STRAIGHT, SOUTH)},
    {"bankedcorner_inleft", LAND_FLAT, ROAD("banked-left", WIDE_LEFT, NORTH)},
    {"bankedcorner_mid", LAND_FLAT, PART},
    {"bankedcorner_inright", LAND_FLAT, PART},

    {"jump1", LAND_FLAT, ROAD("ramp", STRAIGHT, SOUTH), .climb = 4},
    {"jump2", LAND_NONE, ROAD("ramp", STRAIGHT, SOUTH), .climb = 4},
    {"bridgeroad1", LAND_NONE, PLAIN_ROAD, .raised_road = "span"},
    {"bridgeroad2", LAND_NONE, PLAIN_ROAD, .raised_road = "span"},
    {"bridgeroadcorner2x2_inleft", LAND_NONE, ROAD("wide-left", WIDE_LEFT, NORTH),
     .raised_road = "span-left"},
    {"bridgeroadcorner2x2_mid", LAND_NONE, PART},
    {"bridgeroadcorner2x2_inright", LAND_NONE, PART},
    {"bridgehoriz1", .land = LAND_FLAT},
    {"bridgediag1", .land = LAND_SLOPE},
    {"pillars", .land = LAND_NONE},
    {"crkbridgeleft1", LAND_NONE, ROAD("climbing-left", LEFT, NORTH), 0, 1},
    {"crkbridgeleft2", LAND_NONE, ROAD("climbing-left", LEFT, NORTH), 1, 1},
    {"crkbridgeleft3", LAND_NONE, ROAD("climbing-left", LEFT, NORTH), 2, 1},
    {"crkbridgeleft4", LAND_NONE, ROAD("climbing-left", LEFT, NORTH), -1, 1},

    {"looping-bottom", LAND_FLAT, ROAD("loop", LONG, SOUTH)},
    {"looping-mid", LAND_NONE, PART},
    {"looping-top", LAND_NONE, PART},
    {"corklr", LAND_FLAT, ROAD("corkscrew", LONG, SOUTH)},
    {"pipein1", LAND_FLAT, ROAD("pipe-mouth", STRAIGHT, SOUTH)},
    {"pipe1", LAND_FLAT, ROAD("pipe", STRAIGHT, SOUTH)},
    {"blockedpipe1", LAND_FLAT, ROAD("pipe-hump", STRAIGHT, SOUTH)},

    {"cliffroad", LAND_LEDGE, PLAIN_ROAD},
    {"cliffroade", LAND_LEDGE_RIGHT, PLAIN_ROAD},
    {"cliffroade2", LAND_LEDGE_LEFT, PLAIN_ROAD},
    {"cliffroadbottom", .land = LAND_LEDGE_FOOT},
    {"cliffroadeb", .land = LAND_LEDGE_FOOT_RIGHT},
    {"cliffroadeb2", .land = LAND_LEDGE_FOOT_LEFT},
    {"wall", LAND_FLAT, .scenery = "wall"},
    {"wallcorner", LAND_FLAT, .scenery = "wall-corner"},
    {"wallgate", LAND_FLAT, "wall-gate", ROAD("straight", STRAIGHT, WEST)},
    {"cren", .land = LAND_NONE},
    {"crencorner", .land = LAND_NONE},

    {"ad", LAND_FLAT, .scenery = "billboard"},
    {"church", LAND_FLAT, .scenery = "church"},
    {"farmhouse", LAND_FLAT, .scenery = "barn"},
    {"flag", LAND_FLAT, .scenery = "flagpole"},
    {"greek", LAND_FLAT, .scenery = "temple"},
    {"hotel", LAND_FLAT, .scenery = "office"},
    {"joes", LAND_FLAT, .scenery = "diner"},
    {"mill", LAND_FLAT, .scenery = "windmill"},
    {"palmtree", LAND_FLAT, .scenery = "palms"},
    {"pforest", LAND_FLAT, .scenery = "pines"},
    {"pforestrim", LAND_FLAT, .scenery = "trees"},
    {"pinetree", LAND_FLAT, .scenery = "pines"},
    {"ship", LAND_NONE, .scenery = "ship"},
    {"tenniscourt", LAND_FLAT, .scenery = "tennis-court"},

    /* Only guesses lead to these. Most are the mirror image of one above. */
    {"+chicane-right", LAND_FLAT, ROAD("chicane-right", CHICANE_RIGHT, NORTH)},
    {"+spiral1", LAND_NONE, ROAD("climbing-right", RIGHT, NORTH), 0, 1},
    {"+spiral2", LAND_NONE, ROAD("climbing-right", RIGHT, NORTH), 1, 1},
    {"+spiral3", LAND_NONE, ROAD("climbing-right", RIGHT, NORTH), 2, 1},
    {"+spiral4", LAND_NONE, ROAD("climbing-right", RIGHT, NORTH), -1, 1},
    {"+bridge-corner", LAND_NONE, ROAD("left", LEFT, NORTH)},
    {"+trench", LAND_TRENCH, PLAIN_ROAD},
    {"+cacti", LAND_FLAT, .scenery = "cacti"},
    {"+filling-station", LAND_FLAT, .scenery = "filling-station"},
    {"+grandstand", LAND_FLAT, .scenery = "grandstand"},
};

/* The first whose words are all in a name says what that tile is most like. */
static const struct {
    const char *words[3];
    const char *kind;
} guesses[] = {
    {{"crk", "right1"}, "+spiral1"},
    {{"crk", "right2"}, "+spiral2"},
    {{"crk", "right3"}, "+spiral3"},
    {{"crk", "right4"}, "+spiral4"},
    {{"bridge", "_mid"}, "bridgeroadcorner2x2_mid"},
    {{"_mid"}, "corner2x2_mid"},
    {{"rightleft"}, "+chicane-right"},
    {{"leftright", "inright"}, "+chicane-right"},
    {{"leftright"}, "leftrightcorner_inleft"},
    {{"bridge", "inleft"}, "bridgeroadcorner2x2_inleft"},
    {{"bridge", "inright"}, "bridgeroadcorner2x2_inright"},
    {{"bank", "inleft"}, "bankedcorner_inleft"},
    {{"inleft"}, "corner2x2_inleft"},
    {{"inright"}, "corner2x2_inright"},
    {{"split", "left"}, "splitsleft1"},
    {{"split"}, "splitsright1"},
    {{"cross"}, "crossroad1"},
    {{"cren"}, "cren"},
    {{"pillar"}, "pillars"},
    {{"gate"}, "wallgate"},
    {{"wall", "corner"}, "wallcorner"},
    {{"wall"}, "wall"},
    {{"bridge", "corner"}, "+bridge-corner"},
    {{"corner"}, "corner"},
    {{"loop", "bottom"}, "looping-bottom"},
    {{"loop"}, "looping-top"},
    {{"cork"}, "corklr"},
    {{"jump"}, "jump1"},
    {{"ramp"}, "jump1"},
    {{"road", "diag"}, "roaddiag"},
    {{"tunnelin"}, "tunnelin1"},
    {{"tunnel"}, "tunnels"},
    {{"pipein"}, "pipein1"},
    {{"pipe"}, "pipe1"},
    {{"trench"}, "+trench"},
    {{"bridge", "road"}, "bridgeroad1"},
    {{"road"}, "roadhoriz"},
    {{"highway"}, "roadhoriz"},
    {{"start"}, "roadhoriz"},
    {{"finish"}, "roadhoriz"},
    {{"diag"}, "diag2"},
    {{"wateredge"}, "wateredge3"},
    {{"water"}, "water1"},
    {{"palm"}, "palmtree"},
    {{"tree"}, "pinetree"},
    {{"forest"}, "pforest"},
    {{"cact"}, "+cacti"},
    {{"station"}, "+filling-station"},
    {{"stand"}, "+grandstand"},
    {{"house"}, "farmhouse"},
    {{"build"}, "hotel"},
    {{"tower"}, "hotel"},
    {{"boat"}, "ship"},
    {{"empty"}, "empty"},
};

static const tile_kind_t *find_kind(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i].name, name) == 0)
            return &kinds[i];
    }
    return NULL;
}

static const tile_kind_t *guess_kind(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        const char *const *word = guesses[i].words;
        while (*word != NULL && strstr(name, *word) != NULL)
            word++;
        if (*word == NULL)
            return find_kind(guesses[i].kind);
    }
    return find_kind("horiz");
}

static bool cut_suffix(char *name, const char *suffix)
{
    const size_t length = strlen(name);
    if (length < strlen(suffix) || strcmp(name + length - strlen(suffix), suffix) != 0)
        return false;
    name[length - strlen(suffix)] = '\0';
    return true;
}

ultimate_model_t ultimate_model_from_line(const char *line)
{
    ultimate_model_t model = {0};
    const char *end = line + strcspn(line, ": \t");
    const char *name = end;
    while (name > line && name[-1] != '/' && name[-1] != '\\')
        name--;
    /* The name goes into a comment, so it keeps only what is safe there. */
    for (size_t i = 0; name + i < end && name[i] != '.' && i + 1 < sizeof model.name; i++)
        model.name[i] = (char)(name[i] > ' ' && name[i] <= '~' ? tolower(name[i]) : '?');
    char stem[sizeof model.name];
    memcpy(stem, model.name, sizeof stem);
    if (cut_suffix(stem, "-dirt"))
        model.surface = "dirt";
    else if (cut_suffix(stem, "-ice"))
        model.surface = "ice";
    model.kind = find_kind(stem);
    model.is_guessed = model.kind == NULL;
    if (model.is_guessed)
        model.kind = guess_kind(stem);
    const size_t flag_count = *end == ':' ? strcspn(end, " \t") : 0;
    model.is_start = strstr(stem, "start") != NULL || memchr(end, 's', flag_count) != NULL;
    model.is_finish = strstr(stem, "finish") != NULL || memchr(end, 'f', flag_count) != NULL;
    return model;
}
