#include "formats/settings/settings_writer.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/json.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/settings/bindings.h"
#include "formats/settings/rebinding.h"
#include "formats/yaml/rewrite.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A control that leaves an action goes back to its usual one, which then has to be written too. */
enum { MOST_PASSES = 8 };

typedef struct {
    const settings_change_t *change;
    const char *path;
    json_t *tree;
    bytes_t original, text;
    settings_t read;   /* from the text */
    settings_t wanted; /* the original's, with the change */
    fault_t *fault;
} settings_writer_t;

static void write_text(json_t *tree, const char *key, const char *before, const char *after)
{
    if (strcmp(before, after) == 0)
        return;
    if (*after != '\0')
        yaml_tree_set_text(tree, key, after);
    else
        json_object_del(tree, key);
}

static void write_preferences(json_t *tree, const settings_t *before, const settings_t *after)
{
    static const char *const units[] = {"kmh", "mph"};
    static const char *const gears[] = {"auto", "manual"};
    static const char *const flags[] = {"no", "yes"};
    write_text(tree, "name", before->name, after->name);
    write_text(tree, "units", units[before->uses_mph], units[after->uses_mph]);
    write_text(tree, "gears", gears[before->shifts_by_hand], gears[after->shifts_by_hand]);
    write_text(tree, "full_screen", flags[before->is_full_screen], flags[after->is_full_screen]);
    if (before->music_percent != after->music_percent)
        yaml_tree_set_number(tree, "music_volume", after->music_percent);
    if (before->effects_percent != after->effects_percent)
        yaml_tree_set_number(tree, "effects_volume", after->effects_percent);
    write_text(tree, "car", before->car, after->car);
    write_text(tree, "track", before->track, after->track);
}

static void apply_change(bindings_t *wanted, const bindings_t *before, const bindings_t *after)
{
    for (int32_t action = 0; action < ACTION_COUNT; action++) {
        if (bindings_agree(before, after, action))
            continue;
        memset(wanted->controls[action], 0, sizeof wanted->controls[action]);
        for (size_t slot = 0; slot < bindings_count(after, action); slot++)
            bindings_give(wanted, action, slot, &after->controls[action][slot]);
    }
}

static bool apply_device_change(settings_writer_t *writer, const bindings_t *before,
                                const bindings_t *after)
{
    settings_t *wanted = &writer->wanted;
    if (before != NULL && bindings_all_agree(before, after))
        return true;
    for (size_t i = 0; i < wanted->device_count; i++) {
        if (strcmp(wanted->devices[i].name, after->name) == 0) {
            apply_change(&wanted->devices[i], before != NULL ? before : &(bindings_t){0}, after);
            return true;
        }
    }
    if (settings_add_device(wanted, after->name, after) == NULL)
        return FAIL(writer->fault, "%s: more devices than the limit of %d", writer->path,
                    MAX_NAMED_DEVICES);
    json_t *entry = memory_require(json_object());
    yaml_tree_set_text(entry, "name", after->name);
    json_array_append_new(yaml_tree_list(writer->tree, "devices"), entry);
    return true;
}

static bool apply_changes(settings_writer_t *writer)
{
    const settings_t *before = writer->change->before;
    const settings_t *after = writer->change->after;
    settings_t *wanted = &writer->wanted;
    *wanted = writer->read;
    write_preferences(writer->tree, before, after);
    apply_change(&wanted->keys, &before->keys, &after->keys);
    apply_change(&wanted->second_keys, &before->second_keys, &after->second_keys);
    apply_change(&wanted->pad, &before->pad, &after->pad);
    apply_change(&wanted->wheel, &before->wheel, &after->wheel);
    bool ok = true;
    for (size_t i = 0; ok && i < after->device_count; i++)
        ok = apply_device_change(writer, i < before->device_count ? &before->devices[i] : NULL,
                                 &after->devices[i]);
    return ok;
}

static bool write_section(settings_writer_t *writer, const char *key, const bindings_t *read,
                          const bindings_t *wanted)
{
    json_t *old = json_object_get(writer->tree, key);
    json_t *mapping = json_is_object(old) ? json_incref(old) : memory_require(json_object());
    const bool has_changed = bindings_write(mapping, read, wanted, writer->change->name);
    if (has_changed)
        json_object_set(writer->tree, key, mapping);
    json_decref(mapping);
    return has_changed;
}

/* Returns whether the text had anything wrong. */
static bool write_bindings(settings_writer_t *writer)
{
    const settings_t *read = &writer->read;
    const settings_t *wanted = &writer->wanted;
    bool has_changed = write_section(writer, "keys", &read->keys, &wanted->keys);
    has_changed |= write_section(writer, "second_keys", &read->second_keys, &wanted->second_keys);
    has_changed |= write_section(writer, "pad", &read->pad, &wanted->pad);
    has_changed |= write_section(writer, "wheel", &read->wheel, &wanted->wheel);
    for (size_t i = 0; i < wanted->device_count; i++)
        has_changed |= bindings_write(json_array_get(yaml_tree_list(writer->tree, "devices"), i),
                                      &read->devices[i], &wanted->devices[i], writer->change->name);
    return has_changed;
}

static bool make_text(settings_writer_t *writer)
{
    control_finder_t *find = writer->change->find;
    if (!settings_parse(&writer->read, writer->path, &writer->original, find, writer->fault))
        return false;
    writer->tree = yaml_tree_parse(writer->path, &writer->original, writer->fault);
    if (writer->tree == NULL || !apply_changes(writer))
        return false;
    write_bindings(writer);
    for (int32_t pass = 0; pass < MOST_PASSES; pass++) {
        bytes_free(&writer->text);
        if (!yaml_rewrite(&writer->text, writer->path, &writer->original, writer->tree,
                          writer->fault) ||
            !settings_parse(&writer->read, writer->path, &writer->text, find, writer->fault))
            return false;
        if (!write_bindings(writer))
            return true;
    }
    return FAIL(writer->fault, "%s: these controls cannot be written in it", writer->path);
}

static bool read_original(settings_writer_t *writer)
{
    struct stat status;
    const char *path = writer->path;
    if (output_is_stream(path))
        return FAIL(writer->fault, "%s: is not a file, so settings cannot be kept in it",
                    input_name(path));
    /* A link to nothing fails here, and so is not replaced. */
    return lstat(path, &status) != 0 ||
           input_load(&writer->original, path, YAML_LIMIT_MIB, writer->fault);
}

static bool write_file(const settings_writer_t *writer)
{
    const bytes_t *text = &writer->text;
    if (bytes_equal(text, &writer->original))
        return true;
    char *path = memory_format("%s", writer->path);
    const bool ok = path_make_folders(path, 0700, writer->fault) &&
                    output_write(path, OUTPUT_REPLACE | OUTPUT_DURABLE, text, writer->fault);
    memory_free(path);
    return ok;
}

bool settings_save(const char *path, const settings_change_t *change, fault_t *fault)
{
    settings_writer_t *writer = memory_zeroed(1, sizeof *writer);
    writer->change = change;
    writer->path = path;
    writer->fault = fault;
    const bool ok = read_original(writer) && make_text(writer) && write_file(writer);
    json_decref(writer->tree);
    bytes_free(&writer->original);
    bytes_free(&writer->text);
    memory_free(writer);
    return ok;
}
