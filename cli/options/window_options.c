#include "cli/options/window_options.h"

#include "cli/options/ghost_options.h"
#include "cli/options/media_options.h"

const option_t window_options[] = {
    {"settings", 0, "FILE", "keys, pads and wheels; see chicane-settings(5)"},
    {"full-screen", 0, NULL, "fill the screen"},
    {0},
};

static const option_t edit_options[] = {
    {"kind", 0, "KIND", "of a new track: stunt (the default) or road"},
    {"from", 0, "NAME|FILE", "start a new file as a copy of this track"},
    {"car", 0, "NAME|FILE", "the car to test-drive"},
    {0},
};

static const option_t play_options[] = {
    {"from", 0, "TIME", "start here: 12.5, 1:02.5 or t750"},
    {"follow", 0, "CAR", "the car to follow, from 0; by default the replay's own"},
    {0},
};

const manual_t play_manual = {
    "chicane replay play [OPTION]... FILE",
    "Watch a replay in a window.\n\n"
    "Keys: Space pauses, Left and Right skip, Up and Down change the speed, R reverses,\n"
    "comma and full stop step, V, M and C change the view, model and car, I shows the inputs,\n"
    "F12 takes a screenshot, and Esc quits. The mouse works the seek bar.",
    {play_options, model_options, ghost_options, sound_options, window_options},
    "  chicane replay play run.replay --view tv --ghost rivals.replay\n",
};

const manual_t edit_manual = {
    "chicane track edit [OPTION]... FILE",
    "Build or change a track in a window.\n\n"
    "Keys: Up and Down choose a row, Left and Right change it, Enter adds, Backspace removes,\n"
    "comma and full stop move along the road, T test-drives, M and V change the model and view,\n"
    "Ctrl+Z and Ctrl+Y undo and redo, Ctrl+S saves, and Esc quits.",
    {edit_options, model_options, sound_options, window_options},
    "  chicane track edit loops.yaml\n"
    "  chicane track edit tour.yaml --from grand-tour --model 32x\n",
};
