#include "formats/io/file_paths.h"

#include "formats/io/bytes.h"
#include "formats/io/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

size_t path_folder_length(const char *path)
{
    return (size_t)(path_last_name(path) - path);
}

size_t path_stem_length(const char *path)
{
    const char *name = path_last_name(path);
    const char *dot = strrchr(name, '.');
    return dot != NULL && dot != name ? (size_t)(dot - name) : strlen(name);
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

bool path_is_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

char *path_resolve(const char *path)
{
    char *real = realpath(path, NULL);
    return real != NULL || errno == ENOMEM ? memory_track(real, NULL) : NULL;
}

static bool look_up(struct stat *status, const char *path, int standard_stream)
{
    return (strcmp(path, "-") == 0 ? fstat(standard_stream, status) : stat(path, status)) == 0;
}

bool paths_are_one_file(const char *input, const char *output)
{
    struct stat first;
    struct stat second;
    return look_up(&first, input, STDIN_FILENO) && look_up(&second, output, STDOUT_FILENO) &&
           S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool path_make_folders(char *path, unsigned mode, fault_t *fault)
{
    bool ok = true;
    for (char *slash = strchr(path + 1, '/'); ok && slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = mkdir(path, mode) == 0 || errno == EEXIST ||
             FAIL(fault, "%s: %s", path, strerror(errno));
        *slash = '/';
    }
    return ok;
}

char *path_beside(const char *file, const char *name)
{
    return memory_format("%.*s%s", *name != '/' ? (int)path_folder_length(file) : 0, file, name);
}

char *path_with_real_folder(const char *path)
{
    char *folder = path_beside(path, ".");
    char *real = path_resolve(folder);
    char *whole = real != NULL ? memory_format("%s/%s", strcmp(real, "/") != 0 ? real : "",
                                               path_last_name(path))
                               : memory_format("%s", path);
    memory_free(real);
    memory_free(folder);
    return whole;
}

bool paths_share_folder(const char *first, const char *second)
{
    char *seen = path_as_seen_from(first, second);
    const bool shares = strchr(seen, '/') == NULL;
    memory_free(seen);
    return shares;
}

char *path_as_seen_from(const char *file, const char *target)
{
    char *from = path_with_real_folder(file);
    char *to = path_with_real_folder(target);
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    bytes_t path = {0};
    for (const char *next = from + shared; shared > 0 && *next != '\0'; next++)
        bytes_add(&path, "../", *next == '/' ? strlen("../") : 0);
    bytes_add(&path, to + shared, strlen(to + shared) + 1);
    memory_free(from);
    memory_free(to);
    return (char *)path.data;
}
