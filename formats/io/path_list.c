#include "formats/io/path_list.h"

#include "formats/io/byte_order_mark.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <string.h>

enum { MAX_LIST_MIB = 16 };

void path_list_add(path_list_t *list, char *path)
{
    list->paths = memory_grow(list->paths, &list->capacity, list->count + 1, sizeof *list->paths);
    list->paths[list->count++] = path;
}

bool path_list_read(path_list_t *list, const char *path, fault_t *fault)
{
    const size_t count_before = list->count;
    bytes_t text = {0};
    const bool is_loaded = input_load(&text, path, MAX_LIST_MIB, fault);
    const char *start = is_loaded ? (const char *)text.data : "";
    const size_t size = is_loaded ? text.size : 0;
    const bool has_lines = strlen(start) == size;
    for (size_t at = has_lines ? byte_order_mark_length(start, size) : 0; at < size;) {
        const char *item = start + at;
        size_t length = strcspn(item, has_lines ? "\n" : "");
        at += length + 1;
        length -= has_lines && length != 0 && item[length - 1] == '\r';
        if (length != 0)
            path_list_add(list, memory_format("%s%.*s", strcspn(item, "./") >= length ? "./" : "",
                                              (int)length, item));
    }
    bytes_free(&text);
    return is_loaded &&
           (list->count > count_before || FAIL(fault, "%s: lists no file", input_name(path)));
}
