#include "formats/settings/settings_file.h"

#include "formats/builtin/builtin.h"
#include "formats/io/input.h"
#include "formats/io/user_text.h"
#include "formats/settings/bindings.h"
#include "formats/settings/rebinding.h"

#include <string.h>
#include <strings.h>

bool settings_agree(const settings_t *a, const settings_t *b)
{
    bool agree = strcmp(a->name, b->name) == 0 && strcmp(a->car, b->car) == 0 &&
                 strcmp(a->track, b->track) == 0 && a->uses_mph == b->uses_mph &&
                 a->shifts_by_hand == b->shifts_by_hand && a->is_full_screen == b->is_full_screen &&
                 a->music_percent == b->music_percent && a->effects_percent == b->effects_percent &&
                 a->device_count == b->device_count && bindings_all_agree(&a->keys, &b->keys) &&
                 bindings_all_agree(&a->second_keys, &b->second_keys) &&
                 bindings_all_agree(&a->pad, &b->pad) && bindings_all_agree(&a->wheel, &b->wheel);
    for (size_t i = 0; agree && i < a->device_count; i++)
        agree = bindings_all_agree(&a->devices[i], &b->devices[i]);
    return agree;
}

static bool contains_ignoring_case(const char *text, const char *part)
{
    while (*text != '\0' && strncasecmp(text, part, strlen(part)) != 0)
        text++;
    return *text != '\0' || *part == '\0';
}

bindings_t *settings_of_device(settings_t *settings, const char *name, bool is_pad)
{
    bindings_t *found = is_pad ? &settings->pad : &settings->wheel;
    bool is_exact = false;
    for (size_t i = settings->device_count; i-- > 0;) {
        bindings_t *device = &settings->devices[i];
        const bool has_name = strcmp(name, device->name) == 0;
        if (has_name || (!is_exact && contains_ignoring_case(name, device->name)))
            found = device;
        is_exact |= has_name;
    }
    return found;
}

bindings_t *settings_add_device(settings_t *settings, const char *name, const bindings_t *like)
{
    if (settings->device_count == MAX_NAMED_DEVICES)
        return NULL;
    bindings_t *device = &settings->devices[settings->device_count++];
    const size_t length = text_fitting_length(name, MAX_DEVICE_NAME_BYTES);
    *device = settings->wheel;
    device->player = 1;
    memcpy(device->controls, like->controls, sizeof device->controls);
    snprintf(device->name, sizeof device->name, "%.*s", (int)length, name);
    return device;
}

static bool read_string(value_t value, char *string, size_t capacity)
{
    const char *text = "";
    const bool ok = value_text(value, capacity - 1, &text);
    snprintf(string, capacity, "%s", text);
    return ok;
}

static bool read_devices(settings_t *settings, value_t list, control_finder_t *find)
{
    static const bindings_t unbound;
    if (value_count(list) > MAX_NAMED_DEVICES)
        return REFUSE(list, "more devices than the limit of %d", MAX_NAMED_DEVICES);
    for (size_t i = 0; i < value_count(list); i++) {
        bindings_t *device = settings_add_device(settings, "", &unbound);
        const value_t item = value_item_as(list, i, "a device");
        if (!bindings_read(device, item, DEVICE_NAMED, find) || !value_requires(item, "name") ||
            !read_string(value_at(item, "name"), device->name, sizeof device->name) ||
            !value_whole(value_at(item, "player"), 1, MAX_SEATS, &device->player))
            return false;
    }
    return true;
}

static bool read_settings(settings_t *settings, value_t root, control_finder_t *find)
{
    static const char *const keys[] = {
        "name",           "units",   "gears", "full_screen", "frame_counter", "music_volume",
        "effects_volume", "car",     "track", "keys",        "second_keys",   "pad",
        "wheel",          "devices", NULL};
    static const char *const units[] = {"kmh", "mph", "km/h", NULL};
    static const char *const gearboxes[] = {"auto", "manual", "automatic", NULL};
    int unit = settings->uses_mph;
    int gearbox = settings->shifts_by_hand;
    const bool ok =
        value_has_only(root, keys) &&
        read_string(value_at(root, "name"), settings->name, sizeof settings->name) &&
        read_string(value_at(root, "car"), settings->car, sizeof settings->car) &&
        read_string(value_at(root, "track"), settings->track, sizeof settings->track) &&
        value_whole(value_at(root, "music_volume"), 0, 100, &settings->music_percent) &&
        value_whole(value_at(root, "effects_volume"), 0, 100, &settings->effects_percent) &&
        value_choice(value_at(root, "units"), units, &unit) &&
        value_choice(value_at(root, "gears"), gearboxes, &gearbox) &&
        value_flag(value_at(root, "full_screen"), &settings->is_full_screen) &&
        value_flag(value_at(root, "frame_counter"), &settings->shows_frame_counter) &&
        bindings_read(&settings->keys, value_at(root, "keys"), DEVICE_KEYS, find) &&
        bindings_read(&settings->second_keys, value_at(root, "second_keys"), DEVICE_SECOND_KEYS,
                      find) &&
        bindings_read(&settings->pad, value_at(root, "pad"), DEVICE_PAD, find) &&
        bindings_read(&settings->wheel, value_at(root, "wheel"), DEVICE_WHEEL, find) &&
        read_devices(settings, value_at(root, "devices"), find);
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

bool settings_parse(settings_t *settings, const char *name, const bytes_t *text,
                    control_finder_t *find, fault_t *fault)
{
    const builtin_t *defaults = builtin_find("setting", "settings");
    *settings = (settings_t){0};
    return read_text(settings, defaults->name, defaults->text, defaults->size, find, fault) &&
           (text->size == 0 || read_text(settings, name, text->data, text->size, find, fault));
}

bool settings_load(settings_t *settings, const char *path, control_finder_t *find, fault_t *fault)
{
    bytes_t text = {0};
    const bool ok =
        (path == NULL || input_load(&text, path, YAML_LIMIT_MIB, fault)) &&
        settings_parse(settings, path != NULL ? input_name(path) : "", &text, find, fault);
    bytes_free(&text);
    return ok;
}
