#include "cli/options/sound_options.h"

#include "engine/sound/sound.h"

const option_t sound_options[] = {
    {"tune", 0, "NAME", "sea-breeze (the default), night-shift, redline or none"},
    {"no-audio", 0, NULL, "leave out all sound"},
    {0},
};

const char *const tune_names[] = {[TUNE_SEA_BREEZE] = "sea-breeze",
                                  [TUNE_NIGHT_SHIFT] = "night-shift",
                                  [TUNE_REDLINE] = "redline",
                                  [TUNE_NONE] = "none",
                                  NULL};

int32_t tune_from_options(const arguments_t *arguments)
{
    const int32_t tune = option_choice(arguments, "tune", tune_names, TUNE_SEA_BREEZE);
    if (tune != TUNE_NONE)
        option_excludes(arguments, "no-audio", (const char *[]){"tune", NULL});
    return tune;
}
