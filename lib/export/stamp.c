#include "lib/export/stamp.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

enum { STAMP_NUMBERS = sizeof(export_stamp_t) / sizeof(uint64_t) };

static char *stamp_path(const char *output_path)
{
    const char *name = path_last_name(output_path);
    return memory_format("%.*s.chicane/%016" PRIx64, (int)path_folder_length(output_path),
                         output_path, XXH3_64bits(name, strlen(name)));
}

bool stamp_read(export_stamp_t *stamp, const char *output_path)
{
    char *path = stamp_path(output_path);
    bytes_t stored = {0};
    uint64_t numbers[STAMP_NUMBERS];
    input_load(&stored, path, 1, &(fault_t){0});
    cursor_t cursor = cursor_over(&stored);
    for (size_t i = 0; i < STAMP_NUMBERS; i++)
        numbers[i] = cursor_number(&cursor, sizeof *numbers);
    memcpy(stamp, numbers, sizeof *stamp);
    bytes_free(&stored);
    memory_free(path);
    return cursor_is_spent(&cursor);
}

bool stamp_write(const export_stamp_t *stamp, const char *output_path, fault_t *fault)
{
    char *path = stamp_path(output_path);
    bytes_t stored = {0};
    uint64_t numbers[STAMP_NUMBERS];
    memcpy(numbers, stamp, sizeof numbers);
    for (size_t i = 0; i < STAMP_NUMBERS; i++)
        bytes_add_number(&stored, numbers[i], sizeof *numbers);
    const bool ok =
        path_make_folders(path, 0777, fault) && output_write(path, OUTPUT_REPLACE, &stored, fault);
    bytes_free(&stored);
    memory_free(path);
    return ok;
}

void stamp_hash_text(uint64_t *hash, const char *text)
{
    *hash = XXH3_64bits_withSeed(text, strlen(text) + 1, *hash);
}

/* With a slash at its end. Free the result. */
static char *real_folder_of(const char *path)
{
    char *folder = path_beside(path, ".");
    char *real = realpath(folder, NULL);
    char *result = memory_format("%s/", real != NULL ? real : folder);
    memory_free(real);
    memory_free(folder);
    return result;
}

uint64_t stamp_hash_path(const char *input_path, const char *output_path)
{
    char *from = real_folder_of(output_path);
    char *to = real_folder_of(input_path);
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i : shared;
    uint64_t hash = 0;
    for (const char *at = from + shared; *at != '\0'; at++)
        hash += *at == '/';
    stamp_hash_text(&hash, to + shared);
    stamp_hash_text(&hash, path_last_name(input_path));
    memory_free(from);
    memory_free(to);
    return hash;
}

bool stamp_hash_file(uint64_t *hash, const char *path, fault_t *fault)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return FAIL(fault, "%s: must be a file, since it has to be read twice", input_name(path));
    FILE *file = input_open(path, fault);
    if (file == NULL)
        return false;
    char block[1 << 14];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) != 0;)
        *hash = XXH3_64bits_withSeed(block, size, *hash);
    const bool ok = !ferror(file) || FAIL(fault, "%s: %s", path, strerror(errno));
    input_close(file);
    return ok;
}

uint64_t stamp_hash_status(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const int64_t numbers[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    return XXH3_64bits(numbers, sizeof numbers);
}
