#include "cli/game/device_settings.h"

#include "cli/game/control_names.h"
#include "cli/game/entry_points.h"
#include "cli/output/interrupt.h"
#include "cli/output/message.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"

#include <stdlib.h>
#include <unistd.h>

char *settings_path_from_options(const arguments_t *arguments)
{
    const char *given = option_text(arguments, "settings");
    return given != NULL ? memory_format("%s", given) : home_config_path("settings.yaml");
}

bool settings_from_options(settings_t *settings, const arguments_t *arguments, fault_t *fault)
{
    char *path = settings_path_from_options(arguments);
    const bool is_read =
        option_given(arguments, "settings") || (path != NULL && access(path, F_OK) == 0);
    const bool ok = settings_load(settings, is_read ? path : NULL, control_find, fault);
    free(path);
    return ok;
}

const bindings_t *devices_choose(void *settings, const char *name, bool is_pad)
{
    return settings_of_device(settings, name, is_pad);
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
