#include "cli/options/window_options.h"

const option_t window_options[] = {
    {"settings", 0, "FILE", "keys, pads and wheels; see chicane-settings(5)"},
    {"full-screen", 0, NULL, "fill the screen"},
    {0},
};

const option_t edit_options[] = {
    {"kind", 0, "KIND", "of a new track: stunt (the default) or road"},
    {"from", 0, "NAME|FILE", "start a new file as a copy of this track"},
    {"car", 0, "NAME|FILE", "the car to test-drive"},
    {0},
};

const option_t play_options[] = {
    {"from", 0, "TIME", "start here: 12.5, 1:02.5 or t750"},
    {"follow", 0, "CAR", "the car to follow, from 0; by default the replay's own"},
    {0},
};
