#include "cli/game/content_list.h"

#include "formats/builtin/builtin.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static void add_name(content_list_t *list, char *name)
{
    list->names = memory_grow(list->names, &list->capacity, list->count + 1, sizeof *list->names);
    list->names[list->count++] = name;
}

static int is_yaml(const struct dirent *entry)
{
    return path_has_extension(entry->d_name, ".yaml") || path_has_extension(entry->d_name, ".yml");
}

static int is_track(const struct dirent *entry)
{
    return is_yaml(entry) || path_has_extension(entry->d_name, ".trk");
}

content_list_t content_list_open(const char *kind, const char *usual)
{
    content_list_t list = {0};
    add_name(&list, memory_format("%s", usual));
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, kind) == 0 && strcmp(builtin->name, usual) != 0)
            add_name(&list, memory_format("%s", builtin->name));
    }
    const bool is_of_tracks = strcmp(kind, "track") == 0;
    char *folder = home_data_path(is_of_tracks ? "tracks" : "cars");
    struct dirent **entries = NULL;
    const int count = folder != NULL
                          ? scandir(folder, &entries, is_of_tracks ? is_track : is_yaml, alphasort)
                          : 0;
    for (int i = 0; i < count; i++) {
        add_name(&list, memory_format("%s/%s", folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return list;
}

void content_list_free(content_list_t *list)
{
    while (list->count > 0)
        free(list->names[--list->count]);
    free(list->names);
}
