#ifndef FORMATS_MEDIA_PNG_FILE_H
#define FORMATS_MEDIA_PNG_FILE_H

#include "engine/art/picture_buffer.h"
#include "formats/io/bytes.h"
#include "formats/io/fault.h"

/* Appends a file's bytes. It takes longer than png_file_write, and makes a smaller file. */
void png_file_encode(bytes_t *out, const picture_t *picture);

/* `flags` are those of output_open. */
bool png_file_write(const char *path, unsigned flags, const picture_t *picture, fault_t *fault);
bool png_file_write_with_alpha(const char *path, unsigned flags, const picture_t *picture,
                               fault_t *fault);

/* A name for pictures, and where in it a number goes. Any other % is just a character. */
typedef struct {
    const char *text;
    const char *number; /* the first %d or %0Nd, or NULL */
    const char *rest;
    int digits;
} png_pattern_t;

png_pattern_t png_pattern_parse(const char *text);

/* Free the result. */
char *png_pattern_path(const png_pattern_t *pattern, int64_t number);

#endif
