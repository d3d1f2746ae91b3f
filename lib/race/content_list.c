#include "lib/race/content_list.h"

#include "formats/builtin/builtin.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/track/track_name.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static bool names_yaml(const char *path)
{
    return path_has_extension(path, ".yaml") || path_has_extension(path, ".yml");
}

/* Nothing is compiled. Another game's track, or a file that cannot be read, goes by its file. */
static track_name_t read_title(const char *kind, const char *name)
{
    track_name_t title = track_name_from_path(name);
    fault_t fault = {0};
    document_t document;
    const char *text = NULL;
    if ((builtin_find(kind, name) == NULL && !(names_yaml(name) && path_is_file(name))) ||
        !content_open(&document, kind, name, &fault))
        return title;
    if (value_text(value_at(document_root(&document, kind), "name"), MAX_NAME_BYTES, &text) &&
        text != NULL && *text != '\0')
        title = track_name_from_text(text, strlen(text));
    document_close(&document);
    return title;
}

static bool has_title(const content_list_t *list, const char *title)
{
    for (size_t i = 0; i < list->count; i++) {
        if (text_names_match(list->items[i].title, title))
            return true;
    }
    return false;
}

void content_list_add_if_new(content_list_t *list, const char *name, const char *title)
{
    if (has_title(list, title))
        return;
    list->items = memory_grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    content_t *item = &list->items[list->count++];
    item->name = memory_format("%s", name);
    snprintf(item->title, sizeof item->title, "%s", title);
}

static void add_name(content_list_t *list, const char *kind, const char *name)
{
    const track_name_t own = read_title(kind, name);
    char title[sizeof list->items->title];
    snprintf(title, sizeof title, "%s", own.text);
    for (int number = 2; has_title(list, title); number++)
        snprintf(title, sizeof title, "%s (%d)", own.text, number);
    content_list_add_if_new(list, name, title);
}

static int is_yaml(const struct dirent *entry)
{
    return names_yaml(entry->d_name);
}

static int is_track(const struct dirent *entry)
{
    return is_yaml(entry) || path_has_extension(entry->d_name, ".trk") ||
           path_has_extension(entry->d_name, ".track");
}

content_list_t content_list_open(const char *kind, const char *usual)
{
    content_list_t list = {0};
    add_name(&list, kind, usual);
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, kind) == 0 && strcmp(builtin->name, usual) != 0)
            add_name(&list, kind, builtin->name);
    }
    const bool is_of_tracks = strcmp(kind, "track") == 0;
    char *folder = home_data_path(is_of_tracks ? "tracks" : "cars");
    struct dirent **entries = NULL;
    const int count = folder != NULL
                          ? scandir(folder, &entries, is_of_tracks ? is_track : is_yaml, alphasort)
                          : 0;
    for (int i = 0; i < count; i++) {
        char *path = memory_format("%s/%s", folder, entries[i]->d_name);
        add_name(&list, kind, path);
        memory_free(path);
        memory_free(entries[i]);
    }
    memory_free(entries);
    memory_free(folder);
    return list;
}

void content_list_free(content_list_t *list)
{
    while (list->count > 0)
        memory_free(list->items[--list->count].name);
    memory_free(list->items);
}

int32_t content_list_find(const content_list_t *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0)
            return (int32_t)i;
    }
    return 0;
}
