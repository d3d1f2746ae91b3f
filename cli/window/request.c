#include "cli/window/request.h"

#include "cli/racing/setup_options.h"
#include "formats/io/input.h"
#include "formats/io/text.h"
#include "formats/series/series.h"

bool request_names_a_race(const arguments_t *arguments)
{
    static const char *const others[] = {"output", "ticks",  "ghost",  "players",
                                         "gears",  "resume", "connect"};
    bool names = false;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        names |= option_given(arguments, others[i]);
    for (const option_t *option = setup_options; option->name != NULL; option++)
        names |= option_given(arguments, option->name);
    return names;
}

bool request_follow_ghost(arguments_t *arguments, char texts[4][16], fault_t *fault)
{
    static const char *const settled[] = {"setup", "resume",     "mode",    "stage",
                                          "laps",  "difficulty", "traffic", "seed"};
    const char *path = option_nth(arguments, "ghost", 0);
    /* A pipe cannot be read twice. */
    bool is_free = path != NULL && path_is_file(path) && !text_names_match(path, "best");
    for (size_t i = 0; i < COUNT_OF(settled); i++)
        is_free &= !option_given(arguments, settled[i]);
    series_t *series = is_free ? series_open_race(path, fault) : NULL;
    if (series != NULL && (series->ghost != NULL || series->replay != NULL))
        setup_add_options(arguments,
                          series->ghost != NULL ? &series->ghost->setup.event
                                                : &series->replay->setup.event,
                          texts);
    series_close(series);
    return !is_free || series != NULL;
}

void request_add_settings(arguments_t *arguments, const settings_t *settings)
{
    if (!option_given(arguments, "name") && settings->name[0] != '\0')
        option_add(arguments, "name", settings->name);
    if (!option_given(arguments, "gears") && !option_given(arguments, "resume") &&
        !option_given(arguments, "setup")) {
        option_add(arguments, "gears", gearbox_names[settings->shifts_by_hand]);
        if (option_number(arguments, "players", 1, MAX_SEATS, 1) > 1)
            option_add(arguments, "gears", gearbox_names[0]);
    }
}
