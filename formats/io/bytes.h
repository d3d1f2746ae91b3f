/* Little-endian bytes, written to a growing buffer and read back through a cursor. */
#ifndef FORMATS_IO_BYTES_H
#define FORMATS_IO_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A number as it must lie in memory to be hashed or written. Compilers reduce this to a move. */
static inline uint64_t little_endian_64(uint64_t value)
{
    const union {
        uint8_t bytes[8];
        uint64_t number;
    } stored = {{(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                 (uint8_t)(value >> 24), (uint8_t)(value >> 32), (uint8_t)(value >> 40),
                 (uint8_t)(value >> 48), (uint8_t)(value >> 56)}};
    return stored.number;
}

/* Small numbers of either sign become small numbers. */
static inline uint64_t zigzag(uint64_t number)
{
    return number << 1 ^ (0 - (number >> 63));
}

static inline uint64_t unzigzag(uint64_t number)
{
    return number >> 1 ^ (0 - (number & 1));
}

typedef struct {
    uint8_t *data;
    size_t size, capacity;
} bytes_t;

/* For bytes that hold an array. */
#define COUNT_IN(bytes, type) ((bytes).size / sizeof(type))
#define ITEMS_IN(bytes, type) ((type *)(void *)(bytes).data)

/* Returns room for `count` more bytes. The caller adds what it uses to `size`. */
uint8_t *bytes_room(bytes_t *bytes, size_t count);

void bytes_add(bytes_t *bytes, const void *data, size_t count);
void bytes_add_number(bytes_t *bytes, uint64_t value, size_t width_bytes);

/* A length byte, then up to 255 bytes of text. */
void bytes_add_text(bytes_t *bytes, const char *text);

bool bytes_equal(const bytes_t *a, const bytes_t *b);

void bytes_free(bytes_t *bytes);

/* Reading past the end gives zeros and sets `failed`, so one check at the end will do. */
typedef struct {
    const uint8_t *next;
    size_t left;
    bool failed;
} cursor_t;

static inline cursor_t cursor_over(const bytes_t *bytes)
{
    return (cursor_t){bytes->data, bytes->size, false};
}

/* The next `count` bytes, or NULL. */
const uint8_t *cursor_take(cursor_t *cursor, size_t count);

uint64_t cursor_number(cursor_t *cursor, size_t width_bytes);

/* Fails on text that does not fit or that holds a zero byte. */
void cursor_text(cursor_t *cursor, char *text, size_t capacity);

/* Whether everything was read, and nothing more. */
static inline bool cursor_is_spent(const cursor_t *cursor)
{
    return !cursor->failed && cursor->left == 0;
}

#endif
