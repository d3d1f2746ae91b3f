#include "formats/logs/json_flatten.h"

#include "formats/io/memory.h"
#include "formats/logs/text_cell.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>

static bool refuse(json_flattener_t *walk, const char *problem)
{
    walk->problem = problem;
    return false;
}

static void skip_spaces(json_flattener_t *walk)
{
    while (*walk->next == ' ' || *walk->next == '\t')
        walk->next++;
}

static bool accept(json_flattener_t *walk, char mark)
{
    skip_spaces(walk);
    const bool is_there = *walk->next == mark;
    walk->next += is_there;
    return is_there;
}

/* json_flatten has made room for all that a text can give. */
static const char *keep(json_flattener_t *walk, const char *text, size_t size)
{
    char *kept = (char *)walk->values.data + walk->values.size;
    memcpy(kept, text, size);
    kept[size] = '\0';
    walk->values.size += size + 1;
    return kept;
}

/* Its opening quote has been read. */
static bool read_string(json_flattener_t *walk, const char **string)
{
    const char *start = walk->next;
    bool has_escapes = false;
    for (; *walk->next != '"'; walk->next++) {
        has_escapes |= *walk->next == '\\';
        walk->next += *walk->next == '\\';
        if (*walk->next == '\0')
            return refuse(walk, "a quote is never closed");
    }
    const size_t size = (size_t)(walk->next++ - start);
    if (!has_escapes) {
        *string = keep(walk, start, size);
        return true;
    }
    errno = 0;
    json_t *unescaped = json_loadb(start - 1, size + 2, JSON_DECODE_ANY, NULL);
    /* Jansson takes running out of memory for a mistake in the text, or drops a character. */
    if (errno == ENOMEM) {
        json_decref(unescaped);
        memory_require(NULL);
    }
    if (unescaped == NULL)
        return refuse(walk, "a string has a wrong escape, a zero, or a byte that is not UTF-8");
    *string = keep(walk, json_string_value(unescaped), json_string_length(unescaped));
    json_decref(unescaped);
    return true;
}

/* A number, true, false or null; or NaN or Infinity, however a program has spelt them. */
static bool read_word(json_flattener_t *walk, const char **word)
{
    const size_t size = strcspn(walk->next, ",]} \t");
    *word = keep(walk, walk->next, size);
    parsed_number_t parsed;
    const char *problem = NULL;
    if (strcmp(*word, "null") == 0)
        *word = "";
    else if (!number_parse_plain(*word, &parsed) &&
             json_cell_read(*word, &parsed, &problem) != CELL_NUMBER)
        return refuse(walk, "a value is needed");
    walk->next += size;
    return true;
}

/* Its limit is also that of nesting, since each level adds to the path. */
static bool extend_path(json_flattener_t *walk, size_t *length, const char *part)
{
    const size_t size = strlen(part);
    if (size > MAX_COLUMN_NAME_BYTES - *length)
        return refuse(walk, "a name is longer than the limit of 127 bytes, with those it is in");
    memcpy(walk->path + *length, part, size + 1);
    *length += size;
    return true;
}

static bool read_value(json_flattener_t *walk, size_t path_length);

/* NOLINTNEXTLINE(misc-no-recursion): extend_path limits the depth. */
static bool read_object(json_flattener_t *walk, size_t path_length)
{
    if (accept(walk, '}'))
        return path_length == 0 || walk->take(walk->context, walk->path, "", false);
    do {
        const char *key = NULL;
        size_t length = path_length;
        if (!accept(walk, '"'))
            return refuse(walk, *walk->next != '\0'
                                    ? "a key in double quotes is needed"
                                    : "each object must be on one line, as jq -c puts it");
        if (!read_string(walk, &key))
            return false;
        if (*key == '\0')
            return refuse(walk, "a key is empty");
        if (!accept(walk, ':'))
            return refuse(walk, "a colon is needed");
        if ((path_length != 0 && !extend_path(walk, &length, ".")) ||
            !extend_path(walk, &length, key) || !read_value(walk, length))
            return false;
    } while (accept(walk, ','));
    return accept(walk, '}') || refuse(walk, "a comma or a closing brace is needed");
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool read_array(json_flattener_t *walk, size_t path_length)
{
    if (accept(walk, ']'))
        return walk->take(walk->context, walk->path, "", false);
    size_t index = 0;
    do {
        char subscript[24];
        size_t length = path_length;
        snprintf(subscript, sizeof subscript, "[%zu]", index++);
        if (!extend_path(walk, &length, subscript) || !read_value(walk, length))
            return false;
    } while (accept(walk, ','));
    return accept(walk, ']') || refuse(walk, "a comma or a closing bracket is needed");
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool read_value(json_flattener_t *walk, size_t path_length)
{
    if (accept(walk, '{'))
        return read_object(walk, path_length);
    if (accept(walk, '['))
        return read_array(walk, path_length);
    const char *value = NULL;
    const bool is_string = accept(walk, '"');
    return (is_string ? read_string(walk, &value) : read_word(walk, &value)) &&
           walk->take(walk->context, walk->path, value, is_string);
}

bool json_flatten(json_flattener_t *flattener, const char *text, size_t size)
{
    flattener->next = text;
    flattener->problem = NULL;
    flattener->values.size = 0;
    bytes_room(&flattener->values, size + 1);
    if (!accept(flattener, '{'))
        return refuse(flattener,
                      "each line must be one object; jq -c '.[]' makes that of an array");
    if (!read_object(flattener, 0))
        return false;
    skip_spaces(flattener);
    return *flattener->next == '\0' || refuse(flattener, "there is more after the object");
}
