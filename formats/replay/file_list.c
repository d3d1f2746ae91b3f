#include "formats/replay/file_list.h"

#include "engine/math/units.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"

#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

static listed_file_t *add(file_list_t *list, const char *path, const char *problem)
{
    list->files = memory_grow(list->files, &list->capacity, list->count + 1, sizeof *list->files);
    list->files[list->count] =
        (listed_file_t){memory_format("%s", path),
                        .problem = problem != NULL ? memory_format("%s", problem) : NULL};
    return &list->files[list->count++];
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Links can lead to one folder by many ways. */
static bool is_first_visit(json_t *visited, const struct stat *folder)
{
    char identity[64];
    snprintf(identity, sizeof identity, "%jx:%jx", (uintmax_t)folder->st_dev,
             (uintmax_t)folder->st_ino);
    const bool is_first = json_object_get(visited, identity) == NULL;
    memory_require(json_object_set_new(visited, identity, json_true()) == 0 ? visited : NULL);
    return is_first;
}

/* The last name goes first, so that they come off the stack in order. */
static void push_entries(file_list_t *stack, file_list_t *list, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, by_name);
    if (count < 0)
        add(list, folder, strerror(errno));
    while (count-- > 0) {
        const char *name = entries[count]->d_name;
        char *path =
            memory_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            add(stack, path, NULL);
        memory_free(path);
        memory_free(entries[count]);
    }
    memory_free(entries);
}

static bool is_named_as_drive(const char *name)
{
    static const char *const extensions[] = {".ghost", ".repl", ".ld",  ".ibt",
                                             ".vbo",   ".nmea", ".gpx", ".csv"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(name, extensions[i]))
            return true;
    }
    return false;
}

static void add_if_wanted(file_list_t *list, const char *path, wanted_files_t wanted)
{
    const char *name = path_last_name(path);
    /* macOS leaves a "._" file beside each that it copies to another file system. */
    if (strncmp(name, "._", 2) == 0)
        return;
    if (path_has_extension(name, ".replay") ||
        (wanted == WANTS_ANY_DRIVE && is_named_as_drive(name)))
        add(list, path, NULL);
    else if (wanted == WANTS_GHOSTS_TOO && path_has_extension(name, ".ghost"))
        add(list, path, NULL)->is_ghost = true;
}

static void add_files_under(file_list_t *list, const char *folder, wanted_files_t wanted,
                            const char *skipped_folder)
{
    json_t *visited = memory_require(json_object());
    struct stat status;
    file_list_t stack = {0};
    if (stat(folder, &status) == 0)
        is_first_visit(visited, &status);
    if (skipped_folder != NULL && stat(skipped_folder, &status) == 0)
        is_first_visit(visited, &status);
    push_entries(&stack, list, folder);
    while (stack.count > 0) {
        char *path = stack.files[--stack.count].path;
        /* A broken link is listed like a file, so that reading it reports the fault. */
        if (stat(path, &status) != 0 && lstat(path, &status) != 0)
            add(list, path, strerror(errno));
        else if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode))
            add_if_wanted(list, path, wanted);
        else if (S_ISDIR(status.st_mode) && is_first_visit(visited, &status))
            push_entries(&stack, list, path);
        memory_free(path);
    }
    file_list_free(&stack);
    json_decref(visited);
}

static bool is_folder(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

void file_list_add_inputs(file_list_t *list, const char *path, wanted_files_t wanted,
                          const char *output_folder)
{
    static const char *const lacks[] = {
        [WANTS_REPLAYS] = "there is no .replay file in this folder",
        [WANTS_GHOSTS_TOO] = "there is no .replay file in this folder",
        [WANTS_REPLAYS_OR_ELSE_ANY] =
            "there is no .replay file in this folder, nor a ghost or a log",
        [WANTS_ANY_DRIVE] = "there is no replay, ghost or log in this folder",
    };
    size_t first = list->count;
    if (!is_folder(path)) {
        add(list, path, NULL)->name_start = path_folder_length(path);
        return;
    }
    add_files_under(list, path, wanted, NULL);
    if (wanted == WANTS_REPLAYS_OR_ELSE_ANY && first == list->count)
        add_files_under(list, path, WANTS_ANY_DRIVE, output_folder);
    const size_t length = strlen(path);
    for (size_t i = first; i < list->count; i++) {
        list->files[i].is_from_folder = true;
        list->files[i].name_start = length + (list->files[i].path[length] == '/');
    }
    while (first < list->count && list->files[first].is_ghost)
        first++;
    /* A CI job must not pass because there was nothing to check. */
    if (first == list->count)
        add(list, path, lacks[wanted])->name_start = length;
}

void file_list_add(file_list_t *list, const char *path, wanted_files_t wanted)
{
    file_list_add_inputs(list, path, wanted, NULL);
}

void file_list_free(file_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        memory_free(list->files[i].path);
        memory_free(list->files[i].problem);
    }
    memory_free(list->files);
}
