#include "formats/wavefront/statements.h"

#include "formats/io/byte_order_mark.h"
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"

#include <string.h>
#include <strings.h>

#define BLANKS " \t"

enum { WAVEFRONT_LIMIT_MIB = 16 };

bool statements_open(statements_t *file, bytes_t *text, const char *path, fault_t *fault)
{
    if (!input_load(text, path, WAVEFRONT_LIMIT_MIB, fault))
        return false;
    char *start = (char *)text->data;
    *file =
        (statements_t){path, fault, .next_line = start + byte_order_mark_length(start, text->size)};
    return strlen(start) == text->size || FAIL(fault, "%s: is not UTF-8 text", path);
}

/* Cuts off a line, joined to those that its backslashes carry it on to. Returns the next. */
static char *end_line(char *line, size_t *lines)
{
    for (char *end = line;;) {
        end += strcspn(end, "\r\n");
        const size_t ending = (size_t)(*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        ++*lines;
        if (ending == 0 || end == line || end[-1] != '\\') {
            *end = '\0';
            return end + ending;
        }
        memset(end - 1, ' ', 1 + ending);
    }
}

bool statements_next(statements_t *file)
{
    for (file->keyword = NULL; file->keyword == NULL && *file->next_line != '\0';) {
        file->rest = file->next_line;
        file->next_line = end_line(file->rest, &file->line);
        file->keyword = statement_word(file);
    }
    return file->keyword != NULL;
}

bool statement_is(const statements_t *file, const char *keyword)
{
    return strcasecmp(file->keyword, keyword) == 0;
}

char *statement_word(statements_t *file)
{
    char *word = file->rest + strspn(file->rest, BLANKS);
    char *end = word + strcspn(word, BLANKS "#");
    file->rest = end + (*end != '\0' && *end != '#');
    *end = '\0';
    return end > word ? word : NULL;
}

char *statement_name(statements_t *file)
{
    char *name = file->rest + strspn(file->rest, BLANKS);
    for (char *end = name + strlen(name); end > name && strchr(BLANKS, end[-1]) != NULL;)
        *--end = '\0';
    return name;
}

size_t statement_numbers(statements_t *file, double numbers[], size_t most)
{
    size_t count = 0;
    for (const char *word; count < most && (word = statement_word(file)) != NULL &&
                           text_to_number(word, POINT_IS_DECIMAL, &numbers[count]) == NULL;)
        count++;
    return count;
}

char *path_find_beside(const char *other, const char *name)
{
    enum { MOST_FOLDERS = 32 };
    char *whole = memory_format("%s", name);
    for (char *slash = whole; (slash = strchr(slash, '\\')) != NULL;)
        *slash = '/';
    char *found = NULL;
    const char *tail = whole;
    for (int i = 0; i < MOST_FOLDERS && found == NULL && tail != NULL; i++) {
        found = path_beside(other, tail);
        if (!path_is_file(found)) {
            memory_free(found);
            found = NULL;
        }
        const char *slash = strchr(tail, '/');
        tail = slash != NULL ? slash + 1 : NULL;
    }
    memory_free(whole);
    return found;
}
