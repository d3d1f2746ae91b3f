/* OBJ and MTL files as statements: a keyword, and the rest of its line. */
#ifndef FORMATS_WAVEFRONT_STATEMENTS_H
#define FORMATS_WAVEFRONT_STATEMENTS_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

/* The text is cut up as it is read, and what is taken from it lasts until it is freed. */
typedef struct {
    const char *path;
    fault_t *fault;
    char *next_line, *rest;
    const char *keyword;
    size_t line;
} statements_t;

/* Free `text` whether or not this succeeds. */
bool statements_open(statements_t *file, bytes_t *text, const char *path, fault_t *fault);

/* Returns false at the end. */
bool statements_next(statements_t *file);

bool statement_is(const statements_t *file, const char *keyword);

/* The next word before any comment, or NULL. */
char *statement_word(statements_t *file);

/* All that is left, trimmed. A # may be part of it, as in "Material #25". */
char *statement_name(statements_t *file);

/* Reads up to `most` numbers, as far as the first word that is none. Returns how many. */
size_t statement_numbers(statements_t *file, double numbers[], size_t most);

#define STATEMENT_FAIL(file, format, ...) \
    FAIL((file)->fault, "%s:%zu: " format, (file)->path, (file)->line, __VA_ARGS__)

/* As path_beside, for a name that another machine wrote, whose folders may be gone. NULL if there
 * is no such file. */
char *path_find_beside(const char *other, const char *name);

#endif
