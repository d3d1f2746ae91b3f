#include "formats/protocol/briefing.h"

#include "formats/replay/setup_codec.h"

#include <zstd.h>

void briefing_write(bytes_t *briefing, const setup_t *setup)
{
    journal_header_t header = {0};
    bytes_t plain = {0};
    setup_encode(&header, setup);
    bytes_add_number(&plain, header.setup.size, 4);
    bytes_add(&plain, header.setup.data, header.setup.size);
    bytes_add(&plain, header.track.data, header.track.size);
    const size_t room = ZSTD_compressBound(plain.size);
    const size_t size = ZSTD_compress(bytes_room(briefing, room), room, plain.data, plain.size,
                                      ZSTD_CLEVEL_DEFAULT);
    briefing->size += ZSTD_isError(size) ? 0 : size;
    bytes_free(&plain);
    journal_header_free(&header);
}

/* Leaves nothing if it cannot. */
static void unpack(bytes_t *plain, const bytes_t *packed)
{
    const unsigned long long size = ZSTD_getFrameContentSize(packed->data, packed->size);
    if (size <= MAX_BRIEFING_BYTES && ZSTD_decompress(bytes_room(plain, (size_t)size), (size_t)size,
                                                      packed->data, packed->size) == size)
        plain->size = (size_t)size;
}

bool briefing_read(setup_t *setup, const bytes_t *briefing, const char *name, fault_t *fault)
{
    bytes_t plain = {0};
    journal_header_t header = {0};
    unpack(&plain, briefing);
    cursor_t cursor = cursor_over(&plain);
    const size_t setup_size = (size_t)cursor_number(&cursor, 4);
    const uint8_t *setup_bytes = cursor_take(&cursor, setup_size);
    *setup = (setup_t){0};
    if (setup_bytes != NULL) {
        bytes_add(&header.setup, setup_bytes, setup_size);
        bytes_add(&header.track, cursor.next, cursor.left);
    }
    const bool ok = setup_bytes != NULL
                        ? setup_decode(setup, &header, name, fault)
                        : FAIL(fault, "%s: the setup that it sent is damaged", name);
    journal_header_free(&header);
    bytes_free(&plain);
    return ok;
}
