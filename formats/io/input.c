#include "formats/io/input.h"

#include <errno.h>
#include <string.h>

enum { READ_BYTES = 1 << 16 };

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

FILE *input_open(const char *path, fault_t *fault)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (file == NULL)
        fault_set(fault, VERDICT_ERROR, "%s: %s", path, strerror(errno));
    return file;
}

void input_close(FILE *file)
{
    if (file != NULL && file != stdin)
        fclose(file);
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
