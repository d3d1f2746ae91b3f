/* Fills in the files of lib/site/pages, which are built in. They use a part of Mustache:
 *
 *     {{key}}                 a text or a whole number; it is always escaped
 *     {{#key}} ... {{/key}}   once for each item of an array, or once for any other value
 *     {{^key}} ... {{/key}}   only if the value is absent, false, 0 or empty, which {{#key}} skips
 *     {{>name.html}}          another file
 *
 * A key that an item lacks is looked up in what holds the item. Attributes need double quotes. */
#ifndef LIB_SITE_TEMPLATE_H
#define LIB_SITE_TEMPLATE_H

#include "formats/io/bytes.h"

#include <jansson.h>

/* The text of one of those files; empty for any other name. */
const char *template_source(const char *name);

/* Appends to `out`, without the template's indentation. */
void template_fill(bytes_t *out, const char *source, const json_t *values);

#endif
