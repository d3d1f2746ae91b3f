#include "formats/replay/file_list.h"

#include "formats/io/input.h"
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

static void add_if_wanted(file_list_t *list, const char *path, bool lists_ghosts)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    /* macOS leaves a "._" file beside each that it copies to another file system. */
    if (strncmp(name, "._", 2) == 0)
        return;
    if (path_has_extension(name, ".replay"))
        add(list, path, NULL);
    else if (lists_ghosts && path_has_extension(name, ".ghost"))
        add(list, path, NULL)->is_ghost = true;
}

static void add_folder(file_list_t *list, const char *folder, bool lists_ghosts)
{
    size_t first = list->count;
    json_t *visited = memory_require(json_object());
    file_list_t stack = {0};
    add(&stack, folder, NULL);
    while (stack.count > 0) {
        char *path = stack.files[--stack.count].path;
        struct stat status;
        /* A broken link is listed like a file, so that reading it reports the fault. */
        if (stat(path, &status) != 0 && lstat(path, &status) != 0)
            add(list, path, strerror(errno));
        else if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode))
            add_if_wanted(list, path, lists_ghosts);
        else if (S_ISDIR(status.st_mode) && is_first_visit(visited, &status))
            push_entries(&stack, list, path);
        memory_free(path);
    }
    file_list_free(&stack);
    json_decref(visited);
    while (first < list->count && list->files[first].is_ghost)
        first++;
    /* A CI job must not pass because there was nothing to check. */
    if (first == list->count)
        add(list, folder, "there is no .replay file in this folder");
}

void file_list_add(file_list_t *list, const char *path, bool lists_ghosts)
{
    struct stat status;
    if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        add_folder(list, path, lists_ghosts);
    else
        add(list, path, NULL);
}

void file_list_free(file_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        memory_free(list->files[i].path);
        memory_free(list->files[i].problem);
    }
    memory_free(list->files);
}
