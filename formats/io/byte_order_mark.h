/* The mark that some editors put at the start of UTF-8 text. */
#ifndef FORMATS_IO_BYTE_ORDER_MARK_H
#define FORMATS_IO_BYTE_ORDER_MARK_H

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* How many bytes to skip: 0 unless the text starts with it. */
static inline size_t byte_order_mark_length(const void *text, size_t size)
{
    const size_t length = sizeof BYTE_ORDER_MARK - 1;
    return size >= length && memcmp(text, BYTE_ORDER_MARK, length) == 0 ? length : 0;
}

#endif
