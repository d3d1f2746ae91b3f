#include "formats/io/output.h"

#include "formats/io/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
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

static void remove_named_drafts(void)
{
    for (size_t i = 0; i < MOST_NAMED_DRAFTS; i++) {
        const char *path = named_drafts[i];
        if (path != NULL)
            unlink(path); /* NOLINT(bugprone-signal-handler,cert-sig30-c): POSIX allows it */
    }
}

static void die_tidily(int signal_number)
{
    remove_named_drafts();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void watch_for_death(void)
{
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE};
    atexit(remove_named_drafts);
    /* A signal that the program ignores or handles is its own affair. */
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        struct sigaction present;
        if (sigaction(signals[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            signal(signals[i], die_tidily);
    }
}

static bool system_fault(const output_t *output, fault_t *fault)
{
    return FAIL(fault, "%s: %s", output->name, strerror(errno));
}

/* A device or a pipe is written to as it is; only a file can be replaced. */
static bool is_stream(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* Through a symbolic link, it is the file that is replaced, and not the link. Free the result. */
static char *follow_links(const char *path)
{
    char *real = realpath(path, NULL);
    return real != NULL ? real : memory_format("%s", path);
}

static size_t folder_length_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash + 1 - path) : 0;
}

static bool is_being_recorded(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const bool is_locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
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
    if (is_stream(path))
        return true;
    const bool exists = access(path, F_OK) == 0;
    if (exists && !(flags & OUTPUT_REPLACE))
        return refuse_existing(path, fault);
    if (exists && is_being_recorded(path))
        return FAIL(fault, "%s: another program is still writing it", path);
    char *real = follow_links(path);
    char *folder = memory_format("%.*s.", (int)folder_length_of(real), real);
    /* Renaming would replace a read-only file, but its owner meant it to stay. */
    const bool has_place =
        (access(folder, W_OK | X_OK) == 0 && (!exists || access(path, W_OK) == 0)) ||
        FAIL(fault, "%s: %s", path, strerror(errno));
    free(folder);
    free(real);
    return has_place;
}

/* A file with no name is gone however the program ends, even by SIGKILL. */
static bool open_draft(output_t *output, const char *folder, size_t folder_length, fault_t *fault)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const mode_t mode = output->flags & OUTPUT_PRIVATE ? 0600 : 0666;
    uint64_t salt = 0;
    pthread_once(&once, watch_for_death);
    getentropy(&salt, sizeof salt);
    char *place = memory_format("%.*s.", (int)folder_length, folder);
    output->draft_name = memory_format("%schicane-%016" PRIx64, place, salt);
    int descriptor =
        access("/proc/self/fd", X_OK) == 0 ? open(place, O_TMPFILE | O_RDWR | O_CLOEXEC, mode) : -1;
    free(place);
    output->is_nameless = descriptor >= 0;
    if (!output->is_nameless)
        descriptor = open(output->draft_name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    if (descriptor < 0)
        return system_fault(output, fault);
    swap_named_draft(NULL, output->draft_name);
    output->draft_path = output->is_nameless ? memory_format("/proc/self/fd/%d", descriptor)
                                             : memory_format("%s", output->draft_name);
    output->file = memory_require(fdopen(descriptor, "w+b"));
    return true;
}

static const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder != NULL ? folder : P_tmpdir;
}

static bool open_stream(output_t *output, const char *path, fault_t *fault)
{
    output->stream = strcmp(path, "-") == 0 ? stdout : fopen(path, "wb");
    if (output->stream == NULL)
        return system_fault(output, fault);
    if ((output->flags & OUTPUT_BINARY) && isatty(fileno(output->stream)))
        return FAIL(fault, "%s: is a terminal, and this output is binary; redirect it",
                    output->name);
    if (!(output->flags & OUTPUT_SEEKABLE)) {
        output->file = output->stream;
        output->stream = NULL;
        return true;
    }
    char *folder = memory_format("%s/", temporary_folder());
    const bool opened = open_draft(output, folder, strlen(folder), fault);
    free(folder);
    return opened;
}

static bool open_file(output_t *output, const char *path, fault_t *fault)
{
    struct stat old;
    output->final_path = follow_links(path);
    if (!open_draft(output, output->final_path, folder_length_of(output->final_path), fault))
        return false;
    /* A private file stays private. */
    if (stat(path, &old) == 0)
        fchmod(fileno(output->file), old.st_mode & ACCESSPERMS);
    return true;
}

bool output_open(output_t *output, const char *path, unsigned flags, fault_t *fault)
{
    *output = (output_t){.name = strcmp(path, "-") == 0 ? "standard output" : path, .flags = flags};
    if (output_is_free(path, flags, fault) &&
        (is_stream(path) ? open_stream(output, path, fault) : open_file(output, path, fault)))
        return true;
    output_close(output, false, fault);
    return false;
}

bool output_check(output_t *output, fault_t *fault)
{
    return !ferror(output->file) || system_fault(output, fault);
}

/* In one step, since another program may want the name too. */
static bool rename_if_free(const char *from, const char *to)
{
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    /* NFS has links and not that; FAT has that and no links. */
    return errno != EEXIST && link(from, to) == 0;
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
    if (output->flags & OUTPUT_REPLACE ? rename(output->draft_name, output->final_path) != 0
                                       : !rename_if_free(output->draft_name, output->final_path))
        return errno == EEXIST ? refuse_existing(output->name, fault) : system_fault(output, fault);
    free(output->final_path);
    output->final_path = NULL;
    return true;
}

bool output_publish(output_t *output, fault_t *fault)
{
    if (output->final_path == NULL)
        return true;
    char *path = memory_format("%s", output->final_path);
    flock(fileno(output->file), LOCK_EX | LOCK_NB);
    const bool ok = take_place(output, fault);
    output->published_path = ok ? path : NULL;
    if (!ok)
        free(path);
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
    char *path =
        memory_format("%.*s%srescued-XXXXXX-%s", (int)folder_length, folder,
                      folder_length != 0 && folder[folder_length - 1] != '/' ? "/" : "", name);
    const int descriptor = mkstemps(path, (int)strlen(name) + 1);
    FILE *copy = descriptor >= 0 ? memory_require(fdopen(descriptor, "wb")) : NULL;
    const bool is_copied = copy != NULL && copy_file(file, copy);
    if (copy != NULL && fclose(copy) == 0 && is_copied)
        return path;
    if (copy != NULL)
        unlink(path);
    free(path);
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
    const char *name = path + folder_length_of(path);
    char *copy = keep_copy(output->file, path, folder_length_of(path), name);
    if (copy == NULL)
        copy = keep_copy(output->file, temporary_folder(), strlen(temporary_folder()), name);
    fault_set(fault, VERDICT_ERROR, "%s: was removed or replaced while it was being written; %s%s",
              output->name, copy != NULL ? "it is kept as " : "no copy could be kept",
              copy != NULL ? copy : "");
    free(copy);
    return false;
}

static bool close_file(FILE *file)
{
    return file == NULL || (file == stdout ? fflush(file) : fclose(file)) == 0;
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
    if (!close_file(output->file) && ok)
        ok = system_fault(output, fault);
    if (!close_file(output->stream) && ok)
        ok = system_fault(output, fault);
    ok = ok && take_place(output, fault);
    if (output->draft_path != NULL) {
        unlink(output->draft_name);
        swap_named_draft(output->draft_name, NULL);
    }
    free(output->published_path);
    free(output->draft_name);
    free(output->draft_path);
    free(output->final_path);
    *output = (output_t){0};
    return ok;
}

bool output_write(const char *path, unsigned flags, const bytes_t *contents, fault_t *fault)
{
    output_t output;
    if (!output_open(&output, path, flags, fault))
        return false;
    fwrite(contents->data, 1, contents->size, output.file);
    return output_close(&output, true, fault);
}
