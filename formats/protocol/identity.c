#include "formats/protocol/identity.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/io/user_folders.h"

#include <string.h>

bool identity_load(secret_t *identity, fault_t *fault)
{
    channel_fill_randomly(identity->bytes, KEY_BYTES);
    char *path = home_prepare("network-key", fault);
    if (path == NULL)
        return false;
    /* Of clients that start at once, one writes it and all read it. */
    fault_t writing = {0};
    if (!path_is_file(path))
        output_write(path, OUTPUT_PRIVATE | OUTPUT_DURABLE,
                     &(bytes_t){identity->bytes, .size = KEY_BYTES}, &writing);
    bytes_t stored = {0};
    const bool ok = (path_is_file(path) || FAIL(fault, "%s", writing.text)) &&
                    input_load(&stored, path, 1, fault) &&
                    (stored.size == KEY_BYTES ||
                     FAIL(fault, "%s: is damaged; remove it to get a new one", path));
    if (ok)
        memcpy(identity->bytes, stored.data, KEY_BYTES);
    bytes_free(&stored);
    memory_free(path);
    return ok;
}
