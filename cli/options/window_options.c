#include "cli/options/window_options.h"

#include "cli/options/ghost_options.h"
#include "cli/options/lap_options.h"
#include "cli/options/media_options.h"
#include "cli/options/staging_options.h"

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
    {"from", 0, "TIME", "start here: 12.5, 1:02.5, t750 or end-5"},
    {"follow", 0, "CAR", "a car from 0, or ghost:N from 1; by default the replay's own car"},
    {"shots", 0, "FILE", "a shot list to watch and add to; see chicane-shots(5)"},
    OPTION_OWN_TRACK,
    {0},
};

const manual_t play_manual = {
    "chicane replay play [OPTION]... FILE",
    "Watch a replay, or any log that has positions, in a window.\n\n"
    "Keys: Space pauses, Left and Right skip, Up and Down change the speed, R reverses,\n"
    "comma and full stop step, V, M and C change the view, model and car, I shows the inputs,\n"
    "T takes over the race, F1 shows all the keys, and Esc quits. The mouse works the timeline.\n\n"
    "Filming: G picks orbit, overhead or side. Drag, the wheel, J, K, Page Up, Page Down, - and =\n"
    "move the free camera. [ and ] mark in and out, L loops, B adds a camera key, N adds the shot\n"
    "to the list, O shows the film, and E exports. Z and X follow a ghost.",
    {play_options, model_options, ghost_options, sound_options, window_options, lap_options},
    "  chicane replay play run.replay --view tv --ghost rivals.replay\n",
};

const manual_t edit_manual = {
    "chicane track edit [OPTION]... FILE",
    "Build or change a track in a window, by mouse or keys.\n\n"
    "Keys: Up and Down choose a row, Left and Right change it, Enter adds, Backspace removes,\n"
    "comma and full stop move along the road, T test-drives, G has the AI drive, Ctrl+Z and\n"
    "Ctrl+Y undo and redo, Ctrl+S saves, F1 shows all the keys, and Esc leaves.",
    {edit_options, model_options, sound_options, window_options},
    "  chicane track edit loops.yaml\n"
    "  chicane track edit tour.yaml --from grand-tour --model 32x\n",
};
