#ifndef FORMATS_MEDIA_PNG_FILE_H
#define FORMATS_MEDIA_PNG_FILE_H

#include "engine/art/picture_buffer.h"
#include "formats/io/fault.h"

/* `flags` are those of output_open. */
bool png_file_write(const char *path, unsigned flags, const picture_t *picture, fault_t *fault);

#endif
