#include "lib/ghosts/ghost_files.h"

#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/series/log_source.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_NAMED = 5 }; /* of a folder's entries that are left out */

bool ghost_files_list(file_list_t *list, const char *path, const char *own_file, bool lists_logs)
{
    size_t kept = list->count;
    const size_t first = list->count;
    file_list_add(list, path, lists_logs ? WANTS_ANY_DRIVE : WANTS_GHOSTS_TOO);
    if (list->files[first].problem == NULL && strcmp(list->files[first].path, path) == 0)
        return false;
    for (size_t i = first; i < list->count; i++) {
        const listed_file_t file = list->files[i];
        /* A folder of ghosts alone is listed as having no replay. */
        if (strcmp(file.path, path) != 0 &&
            (own_file == NULL || !paths_are_one_file(own_file, file.path))) {
            list->files[kept++] = file;
        } else {
            memory_free(file.path);
            memory_free(file.problem);
        }
    }
    list->count = kept;
    return true;
}

bool ghost_files_check_count(const char *const paths[], size_t count, const char *own_file,
                             fault_t *fault)
{
    file_list_t list = {0};
    size_t listed = 0;
    while (listed < count && list.count <= MAX_GHOSTS)
        ghost_files_list(&list, paths[listed++], own_file, false);
    const size_t total = list.count;
    file_list_free(&list);
    return total <= MAX_GHOSTS || FAIL(fault, "%s: that makes %zu ghosts, and the limit is %d",
                                       paths[listed - 1], total, MAX_GHOSTS);
}

static void warn(const ghost_request_t *request, char *text)
{
    fault_t warning = {0};
    fault_set(&warning, VERDICT_INCOMPLETE, "%s", text);
    request->warn(&warning);
    memory_free(text);
}

void ghost_files_warn_if_partial(const ghost_t *ghost, const fault_t *fault,
                                 const ghost_request_t *request)
{
    const millis_t start = timing_clock((moment_t){.tick = ghost->first_tick});
    if (fault->verdict != VERDICT_OK)
        request->warn(fault);
    if (start > 0 && !ghost->restarts)
        warn(request, memory_format("%s: is of a part of its race, from %" PRId32 ":%02" PRId32
                                    ".%03" PRId32 " on",
                                    ghost->file, start / 60000, start / 1000 % 60, start % 1000));
}

static bool is_log(const char *path)
{
    log_source_t source = {0};
    const bool is_one = path_is_file(path) &&
                        log_source_open(&source, path, &(log_choices_t){0}, &(fault_t){0}) &&
                        source.log != NULL;
    log_source_close(&source);
    return is_one;
}

static bool refuse_file(const char *path, const fault_t *reason, fault_t *fault)
{
    if (reason->verdict == VERDICT_ERROR && is_log(path))
        return FAIL(fault,
                    "%s: is a log, and not a replay or a ghost; to race it, make a ghost with "
                    "'chicane export --lap best -o lap.ghost'",
                    path);
    return FAIL_AS(fault, reason->verdict > VERDICT_INCOMPLETE ? reason->verdict : VERDICT_ERROR,
                   "%s", reason->text);
}

static bool add_file(ghost_set_t *set, const listed_file_t *file, const ghost_request_t *request,
                     fault_t *fault)
{
    fault_t own = {0};
    if (file->problem != NULL)
        return FAIL(fault, "%s: %s", file->path, file->problem);
    if (!ghost_set_add(set, file->path, request->setup, &own))
        return refuse_file(file->path, &own, fault);
    ghost_files_warn_if_partial(&set->ghosts[set->count - 1], &own, request);
    return true;
}

static bool add_folder(ghost_set_t *set, const char *folder, const file_list_t *list,
                       const ghost_request_t *request, fault_t *fault)
{
    size_t left_out = 0;
    for (size_t i = 0; i < list->count; i++) {
        fault_t own = {0};
        if (!add_file(set, &list->files[i], request, &own) && ++left_out <= MOST_NAMED)
            warn(request, memory_format("left out: %s", own.text));
    }
    if (left_out == list->count)
        return FAIL(fault, "%s: there is no %sreplay or ghost of this race in this folder", folder,
                    request->own_file != NULL ? "other " : "");
    if (left_out > MOST_NAMED)
        warn(request,
             memory_format("%s: left out %zu of %zu files in all", folder, left_out, list->count));
    return true;
}

bool ghost_files_load(ghost_set_t *set, const char *path, const ghost_request_t *request,
                      fault_t *fault)
{
    file_list_t list = {0};
    const bool ok = ghost_files_list(&list, path, request->own_file, false)
                        ? add_folder(set, path, &list, request, fault)
                        : add_file(set, list.files, request, fault);
    file_list_free(&list);
    return ok;
}
