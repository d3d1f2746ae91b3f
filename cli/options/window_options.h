#ifndef CLI_OPTIONS_WINDOW_OPTIONS_H
#define CLI_OPTIONS_WINDOW_OPTIONS_H

#include "cli/options/options.h"

extern const option_t window_options[];

/* `replay play` and `track edit` each hand over to another program, and both need these. */
extern const option_t edit_options[];
extern const option_t play_options[];

#define PLAY_MANUAL                                                                                \
    {                                                                                              \
        "chicane replay play [OPTION]... FILE",                                                    \
            "Watch a replay in a window.\n\n"                                                      \
            "Keys: Space pauses, Left and Right skip, Up and Down change the speed, R reverses,\n" \
            "comma and full stop step, V, M and C change the view, model and car, I shows the "    \
            "inputs,\n"                                                                            \
            "F12 takes a screenshot, and Esc quits. The mouse works the seek bar.",                \
            {play_options, model_options, ghost_options, sound_options, window_options},           \
            "  chicane replay play run.replay --view tv --ghost rivals.replay\n"                   \
    }

#define EDIT_MANUAL                                                                             \
    {                                                                                           \
        "chicane track edit [OPTION]... FILE",                                                  \
            "Build or change a track in a window.\n\n"                                          \
            "Keys: Up and Down choose a row, Left and Right change it, Enter adds, Backspace "  \
            "removes,\n"                                                                        \
            "comma and full stop move along the road, T test-drives, M and V change the model " \
            "and view,\n"                                                                       \
            "Ctrl+Z and Ctrl+Y undo and redo, Ctrl+S saves, and Esc quits.",                    \
            {edit_options, model_options, sound_options, window_options},                       \
            "  chicane track edit loops.yaml\n"                                                 \
            "  chicane track edit tour.yaml --from grand-tour --model 32x\n"                    \
    }

#endif
