#include "cli/window/shelf.h"

#include "formats/content/builtin.h"
#include "formats/io/home.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static void shelve(shelf_t *shelf, char *name)
{
    shelf->names =
        memory_grow(shelf->names, &shelf->capacity, shelf->count + 1, sizeof *shelf->names);
    shelf->names[shelf->count++] = name;
}

static int is_yaml(const struct dirent *entry)
{
    return path_has_extension(entry->d_name, ".yaml") || path_has_extension(entry->d_name, ".yml");
}

static int is_track(const struct dirent *entry)
{
    return is_yaml(entry) || path_has_extension(entry->d_name, ".trk");
}

static shelf_t stock(const char *kind, const char *usual, const char *folder_name)
{
    shelf_t shelf = {0};
    shelve(&shelf, memory_format("%s", usual));
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, kind) == 0 && strcmp(builtin->name, usual) != 0)
            shelve(&shelf, memory_format("%s", builtin->name));
    }
    char *folder = home_data_path(folder_name);
    struct dirent **entries = NULL;
    const int count =
        folder != NULL
            ? scandir(folder, &entries, strcmp(kind, "track") == 0 ? is_track : is_yaml, alphasort)
            : 0;
    for (int i = 0; i < count; i++) {
        shelve(&shelf, memory_format("%s/%s", folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return shelf;
}

shelf_t shelf_of_tracks(void)
{
    return stock("track", DEFAULT_TRACK, "tracks");
}

shelf_t shelf_of_cars(void)
{
    return stock("car", DEFAULT_CAR, "cars");
}

void shelf_free(shelf_t *shelf)
{
    while (shelf->count > 0)
        free(shelf->names[--shelf->count]);
    free(shelf->names);
}
