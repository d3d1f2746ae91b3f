/* MoTeC's .ld files, built from the format's description. */
#ifndef TESTS_SUPPORT_MOTEC_FILE_H
#define TESTS_SUPPORT_MOTEC_FILE_H

#include "formats/io/bytes.h"

enum { LD_HEADER_BYTES = 1762, LD_ENTRY_BYTES = 124, LD_NEXT_AT = 4, LD_SAMPLES_AT = 8 };

typedef struct {
    const char *name, *unit;
    uint16_t class_id, size_bytes, rate_hz;
    size_t count;
    const int64_t *samples; /* their bits */
    int16_t shift, multiplier, divisor, decimals;
} ld_channel_t;

#define LD_SAMPLES(...)                                                                           \
    .count = sizeof(const int64_t[]){__VA_ARGS__} / sizeof(int64_t), .samples = (const int64_t[]) \
    {                                                                                             \
        __VA_ARGS__                                                                               \
    }

/* Each lengthens the file with zeros if need be. */
void file_put_number(bytes_t *file, size_t at, uint64_t value, size_t size_bytes);
void file_put_text(bytes_t *file, size_t at, const char *text);

/* To be freed. */
bytes_t motec_file(const ld_channel_t channels[], size_t count);

#endif
