/* A logger's binary file, which is read out of order. */
#ifndef FORMATS_LOGGERS_BINARY_FILE_H
#define FORMATS_LOGGERS_BINARY_FILE_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

#include <stdio.h>

typedef struct {
    const char *name;
    FILE *file;
    uint64_t size_bytes;
} binary_file_t;

/* All are little-endian. */
typedef enum {
    SAMPLE_INT8,
    SAMPLE_UINT8,
    SAMPLE_INT16,
    SAMPLE_INT32,
    SAMPLE_UINT32,
    SAMPLE_HALF,
    SAMPLE_FLOAT,
    SAMPLE_DOUBLE,
} sample_type_t;

/* Takes over a file that is not a pipe. Close it with input_close. */
binary_file_t binary_file_adopt(FILE *file, const char *name);

static inline bool binary_file_holds(const binary_file_t *file, uint64_t offset, uint64_t size)
{
    return offset <= file->size_bytes && size <= file->size_bytes - offset;
}

/* `part` is for the message: "the header". */
bool binary_file_read(const binary_file_t *file, uint64_t offset, void *data, size_t size,
                      const char *part, fault_t *fault);

/* Says that the file ends too soon, and returns false. */
bool binary_file_cut_short(const binary_file_t *file, const char *part, fault_t *fault);

size_t sample_size(sample_type_t type);

/* NaN for what is not finite. */
double sample_value(const uint8_t *bytes, sample_type_t type);

static inline uint32_t unsigned_at(const uint8_t *bytes, size_t size_bytes)
{
    uint32_t number = 0;
    for (size_t i = 0; i < size_bytes; i++)
        number |= (uint32_t)bytes[i] << 8 * i;
    return number;
}

typedef struct {
    char text[65];
} padded_text_t;

/* A field of up to 64 bytes, which ends at its first zero if it has one, less spaces around it. */
padded_text_t padded_text_at(const uint8_t *bytes, size_t size_bytes);

#endif
