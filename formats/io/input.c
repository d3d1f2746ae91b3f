#include "formats/io/input.h"

#include "formats/io/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16, MAX_PIPED_GIB = 4 };

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static void close_file(void *file)
{
    fclose(file);
}

/* Keeps errno for a file that would not open. */
static FILE *track_file(FILE *file)
{
    if (file != NULL)
        fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    return file != NULL || errno == ENOMEM ? memory_track(file, close_file) : NULL;
}

FILE *input_open(const char *path, fault_t *fault)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : track_file(fopen(path, "rb"));
    if (file == NULL)
        fault_set(fault, VERDICT_ERROR, "%s: %s", path, strerror(errno));
    return file;
}

void input_close(FILE *file)
{
    memory_untrack(file, close_file);
    if (file != NULL && file != stdin)
        fclose(file);
}

bool input_is_file(FILE *file)
{
    struct stat status;
    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
}

static bool refuse_copy(const char *name, fault_t *fault)
{
    return FAIL(fault, "%s: cannot be kept in a temporary file: %s", name, strerror(errno));
}

FILE *input_create_copy(const char *name, fault_t *fault)
{
    FILE *copy = track_file(tmpfile());
    if (copy == NULL)
        refuse_copy(name, fault);
    return copy;
}

bool input_add_to_copy(FILE *copy, const void *data, size_t size, const char *name, fault_t *fault)
{
    if (fwrite(data, 1, size, copy) != size || fflush(copy) != 0)
        return refuse_copy(name, fault);
    return ftello(copy) <= (off_t)MAX_PIPED_GIB << 30 ||
           FAIL(fault, "%s: larger than the limit of %d GiB for a pipe", name, MAX_PIPED_GIB);
}

static FILE *copy_rest(FILE *file, const bytes_t *taken, const char *name, fault_t *fault)
{
    FILE *copy = file != NULL ? input_create_copy(name, fault) : NULL;
    bool ok = copy != NULL &&
              (taken->size == 0 || input_add_to_copy(copy, taken->data, taken->size, name, fault));
    while (ok && !feof(file)) {
        char block[READ_BYTES];
        const size_t size = fread(block, 1, sizeof block, file);
        ok = ferror(file) ? FAIL(fault, "%s: %s", name, strerror(errno))
                          : input_add_to_copy(copy, block, size, name, fault);
    }
    input_close(file);
    if (!ok)
        input_close(copy);
    return ok ? copy : NULL;
}

FILE *input_copy_pipe(const char *path, fault_t *fault)
{
    return copy_rest(input_open(path, fault), &(bytes_t){0}, input_name(path), fault);
}

FILE *input_make_seekable(FILE *file, const bytes_t *taken, const char *name, fault_t *fault)
{
    if (input_is_file(file))
        return file;
    FILE *copy = copy_rest(file, taken, name, fault);
    FILE *reopened = copy != NULL ? input_reopen_copy(copy, name, fault) : NULL;
    input_close(copy);
    if (reopened != NULL)
        lseek(fileno(reopened), (off_t)taken->size, SEEK_SET);
    return reopened;
}

FILE *input_reopen_copy(FILE *copy, const char *name, fault_t *fault)
{
    const int descriptor = dup(fileno(copy));
    if (descriptor < 0) {
        refuse_copy(name, fault);
        return NULL;
    }
    lseek(descriptor, 0, SEEK_SET);
    return track_file(fdopen(descriptor, "rb"));
}

bool input_load(bytes_t *contents, const char *path, size_t limit_mib, fault_t *fault)
{
    FILE *file = input_open(path, fault);
    if (file == NULL)
        return false;
    size_t count = 0;
    do {
        count = fread(bytes_room(contents, READ_BYTES), 1, READ_BYTES, file);
        contents->size += count;
    } while (count != 0 && contents->size <= limit_mib << 20);
    const int error = ferror(file) ? errno : 0;
    input_close(file);
    *bytes_room(contents, 1) = 0;
    if (error != 0)
        return FAIL(fault, "%s: %s", input_name(path), strerror(error));
    if (count != 0)
        return FAIL(fault, "%s: larger than the limit of %zu MiB", input_name(path), limit_mib);
    return true;
}
