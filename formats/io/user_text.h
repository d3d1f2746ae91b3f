/* Names as people type them, and text made safe to show. */
#ifndef FORMATS_IO_USER_TEXT_H
#define FORMATS_IO_USER_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Equal but for letter case and the choice of space, hyphen or underscore. */
bool text_names_match(const char *a, const char *b);

/* Spells a name as all that match it are spelt. Returns its length, or as much as fits. */
size_t text_fold_name(char *folded, size_t capacity, const char *name);

/* The index of a name in a list that ends with NULL, or -1. */
int text_find_name(const char *const names[], const char *name);

typedef struct {
    char text[1024];
} name_list_t;

/* Appends to a list for a message: "a, b, c". */
void text_list_add(name_list_t *list, const char *name);
/* The same for phrases that have commas of their own: "a; b; c". */
void text_list_add_clause(name_list_t *list, const char *clause);
name_list_t text_list(const char *const names[]);

bool text_is_utf8(const char *text);

/* The length of as much of a text as fits in so many bytes, and ends between two characters. */
size_t text_fitting_length(const char *text, size_t most_bytes);

/* The digits of a text that is all hex, past any 0x; otherwise NULL. */
const char *text_hex_digits(const char *text);

/* The width to give printf, which counts bytes, for text to fill so many columns of a terminal. */
int text_field_width(const char *text, int columns);

/* Writes text with control characters and stray bytes spelt out, so a terminal obeys none of it. */
void text_show(FILE *file, const char *text);

/* The same, as text in XML or HTML, or in an attribute between double quotes. */
void text_show_in_markup(FILE *file, const char *text);

#endif
