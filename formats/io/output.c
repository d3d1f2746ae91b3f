#include "formats/io/output.h"

#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MOST_NAMED_DRAFTS = 1024 };

/* Where a file system has no nameless files, drafts have names and must be tidied away. */
static _Atomic(const char *) named_drafts[MOST_NAMED_DRAFTS];

static void swap_named_draft(const char *old, const char *new)
{
    for (size_t i = 0; i < MOST_NAMED_DRAFTS; i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&named_drafts[i], &expected, new))
            return;
    }
}

void output_remove_drafts(void)
{
    for (size_t i = 0; i < MOST_NAMED_DRAFTS; i++) {
        const char *path = named_drafts[i];
        if (path != NULL)
            unlink(path);
    }
}

static bool system_fault(const output_t *output, fault_t *fault)
{
    if (errno == ENOMEM)
        memory_require(NULL);
    return FAIL(fault, "%s: %s", output->name, strerror(errno));
}

bool output_is_stream(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* Through a symbolic link, it is the file that is replaced, and not the link. The result is
 * absolute, so that it outlasts a change of folder. Free it. */
static char *follow_links(const char *path)
{
    char *real = path_resolve(path);
    return real != NULL ? real : path_with_real_folder(path);
}

static bool is_being_recorded(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const bool is_locked = platform_is_locked(descriptor);
    close(descriptor);
    return is_locked;
}

static bool refuse_existing(const char *path, fault_t *fault)
{
    return FAIL(fault, "%s: already exists; give --force to replace it", path);
}

bool output_is_free(const char *path, unsigned flags, fault_t *fault)
{
    struct stat status;
    if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return FAIL(fault, "%s: %s", path, strerror(EISDIR));
    if (output_is_stream(path))
        return true;
    const bool exists = access(path, F_OK) == 0;
    if (exists && !(flags & OUTPUT_REPLACE))
        return refuse_existing(path, fault);
    if (exists && is_being_recorded(path))
        return FAIL(fault, "%s: another program is still writing it", path);
    char *real = follow_links(path);
    char *folder = path_beside(real, ".");
    /* Renaming would replace a read-only file, but its owner meant it to stay. */
    const bool has_place =
        (access(folder, W_OK | X_OK) == 0 && (!exists || access(path, W_OK) == 0)) ||
        FAIL(fault, "%s: %s", path, strerror(errno));
    memory_free(folder);
    memory_free(real);
    return has_place;
}

/* Differs between threads, programs and moments. */
static char *unique_name(const char *folder, size_t folder_length, const char *prefix,
                         const char *suffix)
{
    static atomic_uint count;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return memory_format("%.*s%s%lx%lx%x%s", (int)folder_length, folder, prefix,
                         (unsigned long)getpid(), (unsigned long)now.tv_nsec, count++, suffix);
}

/* `folder` is empty, or ends with a slash. */
static bool open_draft(output_t *output, const char *folder, size_t folder_length, fault_t *fault)
{
    const mode_t mode = output->flags & OUTPUT_PRIVATE ? 0600 : 0666;
    char *place = memory_format("%.*s.", (int)folder_length, folder);
    output->draft_name = unique_name(folder, folder_length, ".chicane-", "");
    output->draft_path = memory_format("%-*s", NAMELESS_PATH_BYTES, output->draft_name);
    int descriptor = platform_open_nameless(place, mode, output->draft_path);
    memory_free(place);
    output->is_nameless = descriptor >= 0;
    if (!output->is_nameless) {
        memcpy(output->draft_path, output->draft_name, strlen(output->draft_name) + 1);
        descriptor = open(output->draft_name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    }
    if (descriptor < 0)
        return system_fault(output, fault);
    output->has_draft = true;
    swap_named_draft(NULL, output->draft_name);
    output->file = fdopen(descriptor, "w+b");
    if (output->file == NULL)
        close(descriptor);
    memory_require(output->file);
    return true;
}

static bool close_file(FILE **file)
{
    FILE *closing = *file;
    *file = NULL;
    return closing == NULL || (closing == stdout ? fflush(closing) : fclose(closing)) == 0;
}

static void discard(void *resource)
{
    output_t *output = resource;
    close_file(&output->file);
    close_file(&output->stream);
    if (output->has_draft) {
        unlink(output->draft_name);
        swap_named_draft(output->draft_name, NULL);
    }
}

/* With a slash at its end. Free the result. */
static char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return memory_format("%s/", folder != NULL ? folder : P_tmpdir);
}

static bool open_stream(output_t *output, const char *path, fault_t *fault)
{
    output->stream = strcmp(path, "-") == 0 ? stdout : fopen(path, "wb");
    if (output->stream == NULL)
        return system_fault(output, fault);
    if (output->stream != stdout)
        fcntl(fileno(output->stream), F_SETFD, FD_CLOEXEC);
    if ((output->flags & OUTPUT_BINARY) && isatty(fileno(output->stream)))
        return FAIL(fault, "%s: is a terminal, and this output is binary; redirect it",
                    output->name);
    if (!(output->flags & OUTPUT_SEEKABLE)) {
        output->file = output->stream;
        output->stream = NULL;
        return true;
    }
    char *folder = temporary_folder();
    const bool opened = open_draft(output, folder, strlen(folder), fault);
    memory_free(folder);
    return opened;
}

static bool open_file(output_t *output, const char *path, fault_t *fault)
{
    struct stat old;
    output->final_path = follow_links(path);
    if (!open_draft(output, output->final_path, path_folder_length(output->final_path), fault))
        return false;
    /* A private file stays private. */
    if (stat(path, &old) == 0)
        fchmod(fileno(output->file), old.st_mode & 0777);
    return true;
}

bool output_open(output_t *output, const char *path, unsigned flags, fault_t *fault)
{
    *output =
        (output_t){.name = memory_format("%s", strcmp(path, "-") == 0 ? "standard output" : path),
                   .flags = flags};
    memory_track(output, discard);
    if (output_is_free(path, flags, fault) &&
        (output_is_stream(path) ? open_stream(output, path, fault)
                                : open_file(output, path, fault)))
        return true;
    output_close(output, false, fault);
    return false;
}

bool output_check(output_t *output, fault_t *fault)
{
    return !ferror(output->file) || system_fault(output, fault);
}

static bool take_place(output_t *output, fault_t *fault)
{
    if (output->final_path == NULL)
        return true;
    /* Checked again, since a long job gives another program time to take the name. */
    if (!output_is_free(output->final_path, output->flags, fault))
        return false;
    if (output->is_nameless &&
        linkat(AT_FDCWD, output->draft_path, AT_FDCWD, output->draft_name, AT_SYMLINK_FOLLOW) != 0)
        return system_fault(output, fault);
    if (output->flags & OUTPUT_REPLACE
            ? rename(output->draft_name, output->final_path) != 0
            : !platform_rename_if_free(output->draft_name, output->final_path))
        return errno == EEXIST ? refuse_existing(output->name, fault) : system_fault(output, fault);
    memory_free(output->final_path);
    output->final_path = NULL;
    return true;
}

bool output_publish(output_t *output, fault_t *fault)
{
    if (output->final_path == NULL)
        return true;
    char *path = memory_format("%s", output->final_path);
    platform_lock(fileno(output->file), false);
    const bool ok = take_place(output, fault);
    output->published_path = ok ? path : NULL;
    if (!ok)
        memory_free(path);
    return ok;
}

static bool copy_file(FILE *from, FILE *to)
{
    char block[BUFSIZ];
    size_t count = 0;
    if (fseek(from, 0, SEEK_SET) != 0)
        return false;
    while ((count = fread(block, 1, sizeof block, from)) != 0) {
        if (fwrite(block, 1, count, to) != count)
            return false;
    }
    return !ferror(from);
}

/* Returns the path of the copy, to be freed; or NULL. */
static char *keep_copy(FILE *file, const char *folder, size_t folder_length, const char *name)
{
    char *suffix = memory_format("-%s", name);
    char *path = unique_name(folder, folder_length, "rescued-", suffix);
    memory_free(suffix);
    FILE *copy = fopen(path, "wbx");
    const bool is_copied = copy != NULL && copy_file(file, copy);
    if (copy != NULL && fclose(copy) == 0 && is_copied)
        return path;
    if (copy != NULL)
        unlink(path);
    memory_free(path);
    return NULL;
}

static bool check_still_in_place(const output_t *output, fault_t *fault)
{
    const char *path = output->published_path;
    struct stat own;
    struct stat named;
    if (fstat(fileno(output->file), &own) == 0 && stat(path, &named) == 0 &&
        own.st_dev == named.st_dev && own.st_ino == named.st_ino)
        return true;
    const char *name = path_last_name(path);
    char *copy = keep_copy(output->file, path, path_folder_length(path), name);
    char *elsewhere = temporary_folder();
    if (copy == NULL)
        copy = keep_copy(output->file, elsewhere, strlen(elsewhere), name);
    memory_free(elsewhere);
    fault_set(fault, VERDICT_ERROR, "%s: was removed or replaced while it was being written; %s%s",
              output->name, copy != NULL ? "it is kept as " : "no copy could be kept",
              copy != NULL ? copy : "");
    memory_free(copy);
    return false;
}

bool output_close(output_t *output, bool keep, fault_t *fault)
{
    bool ok = keep && output_check(output, fault);
    if (ok && output->stream != NULL && !copy_file(output->file, output->stream))
        ok = system_fault(output, fault);
    if (ok && (fflush(output->file) != 0 ||
               ((output->flags & OUTPUT_DURABLE) && fsync(fileno(output->file)) != 0)))
        ok = system_fault(output, fault);
    ok = ok && (output->published_path == NULL || check_still_in_place(output, fault));
    ok = ok && (output->approve == NULL || output->final_path == NULL ||
                output->approve(output->approval_context, output->draft_path, fault));
    /* A nameless file needs to be open for this, and a network's tells of errors only as
     * it closes. */
    ok = ok && (!output->is_nameless || take_place(output, fault));
    if (!close_file(&output->file) && ok)
        ok = system_fault(output, fault);
    if (!close_file(&output->stream) && ok)
        ok = system_fault(output, fault);
    ok = ok && take_place(output, fault);
    memory_untrack(output, discard);
    discard(output);
    memory_free(output->name);
    memory_free(output->published_path);
    memory_free(output->draft_name);
    memory_free(output->draft_path);
    memory_free(output->final_path);
    *output = (output_t){0};
    return ok;
}

bool output_write(const char *path, unsigned flags, const bytes_t *contents, fault_t *fault)
{
    output_t output;
    if (!output_open(&output, path, flags, fault))
        return false;
    if (contents->size != 0)
        fwrite(contents->data, 1, contents->size, output.file);
    return output_close(&output, true, fault);
}
