#include "cli/game/device_settings.h"

#include "cli/game/entry_points.h"
#include "cli/output/interrupt.h"
#include "cli/output/message.h"
#include "formats/io/user_folders.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

bool settings_from_options(settings_t *settings, const arguments_t *arguments, fault_t *fault)
{
    char *usual = home_config_path("settings.yaml");
    const char *path = option_text(arguments, "settings");
    if (path == NULL && usual != NULL && access(usual, F_OK) == 0)
        path = usual;
    const bool ok = settings_load(settings, path, pads_find_control, fault);
    free(usual);
    return ok;
}

static bool contains_ignoring_case(const char *text, const char *part)
{
    while (*text != '\0' && strncasecmp(text, part, strlen(part)) != 0)
        text++;
    return *text != '\0' || *part == '\0';
}

const bindings_t *devices_choose(const void *settings, const char *name, bool is_pad)
{
    const settings_t *own = settings;
    for (size_t i = 0; i < own->device_count; i++) {
        if (contains_ignoring_case(name, own->devices[i].name))
            return &own->devices[i];
    }
    return is_pad ? &own->pad : &own->wheel;
}

void window_watch_devices(const arguments_t *arguments, fault_t *fault)
{
    static settings_t settings;
    if (!settings_from_options(&settings, arguments, fault))
        return;
    pads_t *pads = NULL;
    const char *problem = pads_open(&pads, devices_choose, &settings);
    interrupt_catch(false);
    if (problem != NULL)
        fault_set(fault, VERDICT_ERROR, "cannot look for devices: %s", problem);
    else
        message_say("the settings are sound. Work each control to see its name; Ctrl-C ends this");
    while (problem == NULL && !interrupt_has_come()) {
        char text[256];
        pads_watch(pads, text, sizeof text);
        if (*text != '\0')
            print_line(stdout, "%s", text);
        fflush(stdout);
    }
    pads_close(pads);
}
