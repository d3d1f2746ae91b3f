#include "formats/io/bytes.h"

#include "formats/io/memory.h"

#include <string.h>

uint8_t *bytes_room(bytes_t *bytes, size_t count)
{
    if (bytes->data == NULL || bytes->size + count > bytes->capacity)
        bytes->data = memory_grow(bytes->data, &bytes->capacity, bytes->size + count, 1);
    return bytes->data + bytes->size;
}

void bytes_add(bytes_t *bytes, const void *data, size_t count)
{
    uint8_t *room = bytes_room(bytes, count);
    if (count != 0)
        memcpy(room, data, count);
    bytes->size += count;
}

void bytes_add_number(bytes_t *bytes, uint64_t value, size_t width_bytes)
{
    uint8_t *room = bytes_room(bytes, width_bytes);
    for (size_t i = 0; i < width_bytes; i++)
        room[i] = (uint8_t)(value >> 8 * i);
    bytes->size += width_bytes;
}

void bytes_add_text(bytes_t *bytes, const char *text)
{
    const size_t length = strnlen(text, UINT8_MAX);
    bytes_add_number(bytes, length, 1);
    bytes_add(bytes, text, length);
}

bool bytes_equal(const bytes_t *a, const bytes_t *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

void bytes_free(bytes_t *bytes)
{
    memory_free(bytes->data);
    *bytes = (bytes_t){0};
}

const uint8_t *cursor_take(cursor_t *cursor, size_t count)
{
    if (cursor->failed || cursor->next == NULL || count > cursor->left) {
        cursor->failed = true;
        return NULL;
    }
    const uint8_t *taken = cursor->next;
    cursor->next += count;
    cursor->left -= count;
    return taken;
}

uint64_t cursor_number(cursor_t *cursor, size_t width_bytes)
{
    const uint8_t *taken = cursor_take(cursor, width_bytes);
    uint64_t value = 0;
    for (size_t i = 0; taken != NULL && i < width_bytes; i++)
        value |= (uint64_t)taken[i] << 8 * i;
    return value;
}

void cursor_text(cursor_t *cursor, char *text, size_t capacity)
{
    const size_t length = (size_t)cursor_number(cursor, 1);
    const uint8_t *taken = cursor_take(cursor, length);
    text[0] = '\0';
    if (taken == NULL || length >= capacity || memchr(taken, 0, length) != NULL) {
        cursor->failed = true;
        return;
    }
    memcpy(text, taken, length);
    text[length] = '\0';
}
