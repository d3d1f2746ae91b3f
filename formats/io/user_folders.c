#include "formats/io/user_folders.h"

#include "formats/io/file_paths.h"
#include "formats/io/memory.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static char *path_under(const char *variable, const char *usual, const char *name)
{
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    if (base != NULL && base[0] == '/')
        return memory_format("%s/chicane/%s", base, name);
    return home != NULL ? memory_format("%s/%s/chicane/%s", home, usual, name) : NULL;
}

char *home_data_path(const char *name)
{
    return path_under("XDG_DATA_HOME", ".local/share", name);
}

char *home_config_path(const char *name)
{
    return path_under("XDG_CONFIG_HOME", ".config", name);
}

char *home_prepare(const char *name, fault_t *fault)
{
    char *path = home_data_path(name);
    if (path == NULL) {
        fault_set(fault, VERDICT_ERROR, "%s has no place: neither XDG_DATA_HOME nor HOME is set",
                  name);
        return NULL;
    }
    if (path_make_folders(path, 0700, fault))
        return path;
    memory_free(path);
    return NULL;
}

char *home_prepare_dated(const char *folder, const char *extension, fault_t *fault)
{
    static int count;
    char stamp[32];
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", localtime(&now));
    char *name =
        memory_format("%s/%s-%ld-%d.%s", folder, stamp, (long)getpid(), ++count, extension);
    char *path = home_prepare(name, fault);
    memory_free(name);
    return path;
}
