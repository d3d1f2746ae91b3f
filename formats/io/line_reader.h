/* The lines of a text file, as often as they are wanted. It may be packed, or be a pipe. */
#ifndef FORMATS_IO_LINE_READER_H
#define FORMATS_IO_LINE_READER_H

#include "formats/io/fault.h"
#include "formats/io/unpacker.h"

#include <stdio.h>

enum { MAX_LINE_MIB = 16 };

/* Hears a pipe's text as it comes, and no text at short intervals while none does. */
typedef struct {
    bool (*hear)(void *context, const uint8_t *text, size_t size, fault_t *fault);
    void *context;
} pipe_listener_t;

typedef struct {
    const char *name;
    char *line; /* without its line end or a byte order mark; the caller may change it */
    size_t size;
    size_t number;       /* from 1 */
    bool lacks_line_end; /* as only the last line can */
    uint64_t bytes_read; /* in this pass, once unpacked */
    bool allows_zeros;   /* for the caller to set; each is then read as the byte 0xFF */

    FILE *file;
    unpacker_t unpacker;
    bytes_t buffer;
    size_t buffer_used;
    uint64_t total_bytes; /* as the first whole pass found, in case the file grows */
    bool is_cut;          /* its packing says so */
    bool is_abandoned;    /* a pipe that was left at a zero byte */
} line_reader_t;

/* Takes over a file, of whose descriptor `taken` has been read. A pipe is read to its end, and
 * `listener` may be NULL. Close the reader whether or not this succeeds. */
bool line_reader_open(line_reader_t *lines, FILE *file, const char *name, const bytes_t *taken,
                      const pipe_listener_t *listener, fault_t *fault);
void line_reader_close(line_reader_t *lines);

/* Goes back to before the first line. */
void line_reader_rewind(line_reader_t *lines);

/* A line ends with LF, CR or both. At the end it returns false, with a fault unless the file is
 * whole. */
bool line_reader_next(line_reader_t *lines, fault_t *fault);

/* The same for text whose lines do not matter: `line` is its next few KiB, whatever they hold. */
bool line_reader_next_block(line_reader_t *lines, fault_t *fault);

#endif
