#include "lib/site/site_inputs.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "lib/site/site_folder.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Where a path's last two parts begin, if a site could have such a file; otherwise NULL. */
static const char *find_site_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *start = slash != NULL ? slash : path;
    while (start > path && start[-1] != '/')
        start--;
    return slash != NULL && site_name_is_valid(start) ? start : NULL;
}

static bool is_published(const listed_file_t *file)
{
    const char *name = find_site_name(file->path);
    if (name == NULL || name <= file->path + file->name_start)
        return false;
    char *manifest = memory_format("%.*s" SITE_MANIFEST, (int)(name - file->path), file->path);
    const bool has_manifest = path_is_file(manifest);
    memory_free(manifest);
    return has_manifest;
}

/* By whatever way it is reached. `site` is a resolved path, or NULL. */
static bool is_of_site(const listed_file_t *file, const char *site)
{
    char *real = site != NULL ? path_resolve(file->path) : NULL;
    const char *name = real != NULL ? find_site_name(real) : NULL;
    const bool is_inside = name != NULL && (size_t)(name - real) == strlen(site) + 1 &&
                           strncmp(real, site, strlen(site)) == 0;
    memory_free(real);
    return is_inside;
}

static bool is_listed_folder(const listed_file_t *file)
{
    return file->problem != NULL && file->path[file->name_start] == '\0';
}

static void drop_files(file_list_t *list, const char *site, bool drops_empty_folders)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const listed_file_t file = list->files[i];
        if (is_published(&file) || is_of_site(&file, site) ||
            (drops_empty_folders && is_listed_folder(&file))) {
            memory_free(file.path);
            memory_free(file.problem);
        } else {
            list->files[kept++] = file;
        }
    }
    list->count = kept;
}

bool site_inputs_drop_published(file_list_t *list, fault_t *fault)
{
    char *folder = memory_format("%.*s", (int)list->files->name_start, list->files->path);
    drop_files(list, NULL, false);
    const bool ok =
        list->count != 0 ||
        FAIL(fault, "%s: there is no .replay file in this folder, but for a site's own", folder);
    memory_free(folder);
    return ok;
}

static bool check_input(const listed_file_t *file, const char *site, fault_t *fault)
{
    struct stat status;
    if (is_listed_folder(file))
        return access(file->path, R_OK | X_OK) == 0 ||
               FAIL(fault, "%s: %s", file->path, strerror(errno));
    if (file->problem != NULL)
        return true;
    if (strcmp(file->path, "-") == 0 ||
        (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode)))
        return FAIL(fault, "%s: a site's entries must be files", input_name(file->path));
    if (lstat(file->path, &status) != 0)
        return FAIL(fault, "%s: %s", file->path, strerror(errno));
    return strchr(file->path + file->name_start, '/') != NULL || !is_of_site(file, site) ||
           FAIL(fault, "%s: is the site's own copy, and cannot be an entry to it", file->path);
}

bool site_inputs_choose(file_list_t *list, const char *site_folder, fault_t *fault)
{
    char *site = path_resolve(site_folder);
    bool ok = true;
    for (size_t i = 0; i < list->count && ok; i++)
        ok = check_input(&list->files[i], site, fault);
    if (ok)
        drop_files(list, site, true);
    memory_free(site);
    return ok;
}
