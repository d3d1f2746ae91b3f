#include "cli/common/file_list.h"

#include "cli/common/message.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <fts.h>
#include <limits.h>
#include <search.h>
#include <stdlib.h>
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

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Links can lead to one folder by many ways. */
static bool is_first_visit(void **visited, const struct stat *folder)
{
    char *identity = memory_format("%jx:%jx", (uintmax_t)folder->st_dev, (uintmax_t)folder->st_ino);
    char *const *known = memory_require(tsearch(identity, visited, by_text));
    if (*known == identity)
        return true;
    free(identity);
    return false;
}

static void add_folder(file_list_t *list, char *path, bool lists_ghosts)
{
    size_t listed = 0;
    void *visited = NULL;
    FTS *walk =
        memory_require(fts_open((char *[]){path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name));
    for (FTSENT *entry; (entry = fts_read(walk)) != NULL;) {
        const int kind = entry->fts_info;
        /* macOS leaves a "._" file beside each that it copies to another file system. */
        const bool is_file =
            (kind == FTS_F || kind == FTS_SLNONE) && strncmp(entry->fts_name, "._", 2) != 0;
        const bool has_failed = kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS;
        if (has_failed || (is_file && path_has_extension(entry->fts_name, ".replay"))) {
            add(list, entry->fts_path, has_failed ? strerror(entry->fts_errno) : NULL);
            listed++;
        } else if (is_file && lists_ghosts && path_has_extension(entry->fts_name, ".ghost")) {
            add(list, entry->fts_path, NULL)->is_ghost = true;
        } else if (kind == FTS_D && !is_first_visit(&visited, entry->fts_statp)) {
            fts_set(walk, entry, FTS_SKIP);
        }
    }
    fts_close(walk);
    tdestroy(visited, free);
    /* A CI job must not pass for want of anything to check. */
    if (listed == 0)
        add(list, path, "there is no .replay file in this folder");
}

file_list_t file_list_from_operands(const arguments_t *arguments, bool lists_ghosts)
{
    arguments_expect_files(arguments, 1, INT_MAX);
    file_list_t list = {0};
    int pipes = 0;
    for (int i = 0; i < arguments->operand_count; i++) {
        char *path = arguments->operands[i];
        struct stat status;
        if (strcmp(path, "-") == 0 && ++pipes > 1)
            message_wrong_usage("standard input can be read only once");
        if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
            add_folder(&list, path, lists_ghosts);
        else
            add(&list, path, NULL);
    }
    return list;
}

void file_list_free(file_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->files[i].path);
        free(list->files[i].problem);
    }
    free(list->files);
}
