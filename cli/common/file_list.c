#include "cli/common/file_list.h"

#include "cli/common/message.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add(file_list_t *list, const char *path, const char *problem)
{
    list->files = memory_grow(list->files, &list->capacity, list->count + 1, sizeof *list->files);
    list->files[list->count++] = (listed_file_t){
        memory_format("%s", path), problem != NULL ? memory_format("%s", problem) : NULL};
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void add_folder(file_list_t *list, char *path)
{
    const size_t count_before = list->count;
    FTS *walk = memory_require(
        fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name));
    for (const FTSENT *entry; (entry = fts_read(walk)) != NULL;) {
        const int kind = entry->fts_info;
        if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            add(list, entry->fts_path, strerror(entry->fts_errno));
        else if ((kind == FTS_F || kind == FTS_SL) &&
                 path_has_extension(entry->fts_name, ".replay"))
            add(list, entry->fts_path, NULL);
    }
    fts_close(walk);
    /* A CI job must not pass for want of anything to check. */
    if (list->count == count_before)
        add(list, path, "there is no .replay file in this folder");
}

file_list_t file_list_from_operands(const arguments_t *arguments)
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
            add_folder(&list, path);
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
