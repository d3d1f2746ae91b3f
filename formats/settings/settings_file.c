#include "formats/builtin/builtin.h"
#include "formats/io/input.h"
#include "formats/settings/bindings.h"

static bool read_devices(settings_t *settings, value_t list, control_finder_t *find)
{
    if (value_count(list) > MAX_NAMED_DEVICES)
        return REFUSE(list, "more devices than the limit of %d", MAX_NAMED_DEVICES);
    for (; settings->device_count < value_count(list); settings->device_count++) {
        bindings_t *device = &settings->devices[settings->device_count];
        const bindings_t *wheel = &settings->wheel;
        const value_t item = value_item_as(list, settings->device_count, "a device");
        const char *name = "";
        *device = (bindings_t){.dead_zone = wheel->dead_zone,
                               wheel->pedal_dead_zone,
                               wheel->steering_range,
                               wheel->rumble,
                               wheel->force,
                               .player = 1};
        if (!bindings_read(device, item, DEVICE_NAMED, find) || !value_requires(item, "name") ||
            !value_text(value_at(item, "name"), MAX_DEVICE_NAME_BYTES, &name) ||
            !value_whole(value_at(item, "player"), 1, MAX_SEATS, &device->player))
            return false;
        snprintf(device->name, sizeof device->name, "%s", name);
    }
    return true;
}

static bool read_settings(settings_t *settings, value_t root, control_finder_t *find)
{
    static const char *const keys[] = {"name",          "units",   "gears",       "full_screen",
                                       "frame_counter", "keys",    "second_keys", "pad",
                                       "wheel",         "devices", NULL};
    static const char *const units[] = {"kmh", "mph", "km/h", NULL};
    static const char *const gearboxes[] = {"auto", "manual", "automatic", NULL};
    const char *name = "";
    int unit = settings->uses_mph;
    int gearbox = settings->shifts_by_hand;
    const bool ok = value_has_only(root, keys) &&
                    value_text(value_at(root, "name"), MAX_NAME_BYTES, &name) &&
                    value_choice(value_at(root, "units"), units, &unit) &&
                    value_choice(value_at(root, "gears"), gearboxes, &gearbox) &&
                    value_flag(value_at(root, "full_screen"), &settings->is_full_screen) &&
                    value_flag(value_at(root, "frame_counter"), &settings->shows_frame_counter) &&
                    bindings_read(&settings->keys, value_at(root, "keys"), DEVICE_KEYS, find) &&
                    bindings_read(&settings->second_keys, value_at(root, "second_keys"),
                                  DEVICE_SECOND_KEYS, find) &&
                    bindings_read(&settings->pad, value_at(root, "pad"), DEVICE_PAD, find) &&
                    bindings_read(&settings->wheel, value_at(root, "wheel"), DEVICE_WHEEL, find) &&
                    read_devices(settings, value_at(root, "devices"), find);
    snprintf(settings->name, sizeof settings->name, "%s", name);
    settings->uses_mph = unit == 1;
    settings->shifts_by_hand = gearbox == 1;
    return ok;
}

static bool read_text(settings_t *settings, const char *name, const uint8_t *text, size_t size,
                      control_finder_t *find, fault_t *fault)
{
    document_t document;
    fault_t parse_fault = {0};
    if (!document_open(&document, name, text, size, &parse_fault))
        return document.is_empty || FAIL(fault, "%s", parse_fault.text);
    document.fault = fault;
    const bool ok = read_settings(settings, document_root(&document, "the settings"), find);
    document_close(&document);
    return ok;
}

bool settings_load(settings_t *settings, const char *path, control_finder_t *find, fault_t *fault)
{
    const builtin_t *defaults = builtin_find("setting", "settings");
    bytes_t text = {0};
    *settings = (settings_t){0};
    const bool ok =
        read_text(settings, defaults->name, defaults->text, defaults->size, find, fault) &&
        (path == NULL ||
         (input_load(&text, path, YAML_LIMIT_MIB, fault) &&
          read_text(settings, input_name(path), text.data, text.size, find, fault)));
    bytes_free(&text);
    return ok;
}
