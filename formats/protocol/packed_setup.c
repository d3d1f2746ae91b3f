#include "formats/protocol/packed_setup.h"

#include "formats/replay/setup_codec.h"

#include <zstd.h>

static void add_part(bytes_t *plain, const bytes_t *part)
{
    bytes_add_number(plain, part->size, 4);
    bytes_add(plain, part->data, part->size);
}

static void take_part(bytes_t *part, cursor_t *cursor)
{
    const size_t size = (size_t)cursor_number(cursor, 4);
    const uint8_t *bytes = cursor_take(cursor, size);
    if (bytes != NULL)
        bytes_add(part, bytes, size);
}

void packed_setup_write(bytes_t *packed, const setup_t *setup)
{
    journal_header_t header = {0};
    bytes_t plain = {0};
    setup_encode(&header, setup);
    add_part(&plain, &header.setup);
    add_part(&plain, &header.drivers);
    add_part(&plain, &header.track);
    const size_t room = ZSTD_compressBound(plain.size);
    const size_t size =
        ZSTD_compress(bytes_room(packed, room), room, plain.data, plain.size, ZSTD_CLEVEL_DEFAULT);
    packed->size += ZSTD_isError(size) ? 0 : size;
    bytes_free(&plain);
    journal_header_free(&header);
}

/* Leaves nothing if it cannot. */
static void decompress(bytes_t *plain, const bytes_t *packed)
{
    const unsigned long long size = ZSTD_getFrameContentSize(packed->data, packed->size);
    if (size <= MAX_PACKED_SETUP_BYTES &&
        ZSTD_decompress(bytes_room(plain, (size_t)size), (size_t)size, packed->data,
                        packed->size) == size)
        plain->size = (size_t)size;
}

bool packed_setup_read(setup_t *setup, const bytes_t *packed, const char *name, fault_t *fault)
{
    bytes_t plain = {0};
    journal_header_t header = {0};
    decompress(&plain, packed);
    cursor_t cursor = cursor_over(&plain);
    take_part(&header.setup, &cursor);
    take_part(&header.drivers, &cursor);
    take_part(&header.track, &cursor);
    *setup = (setup_t){0};
    const bool ok = cursor_is_spent(&cursor)
                        ? setup_decode(setup, &header, name, fault)
                        : FAIL(fault, "%s: the setup that it sent is damaged", name);
    journal_header_free(&header);
    bytes_free(&plain);
    return ok;
}
