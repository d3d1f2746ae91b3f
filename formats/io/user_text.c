#include "formats/io/user_text.h"

#include "engine/art/utf8.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static int fold(char character)
{
    return character == ' ' || character == '_' ? '-' : tolower((unsigned char)character);
}

bool text_names_match(const char *a, const char *b)
{
    for (; fold(*a) == fold(*b); a++, b++) {
        if (*a == '\0')
            return true;
    }
    return false;
}

size_t text_fold_name(char *folded, size_t capacity, const char *name)
{
    size_t length = 0;
    for (; length < capacity && name[length] != '\0'; length++)
        folded[length] = (char)fold(name[length]);
    return length;
}

int text_find_name(const char *const names[], const char *name)
{
    for (int i = 0; names[i] != NULL; i++) {
        if (text_names_match(names[i], name))
            return i;
    }
    return -1;
}

static void add_after(name_list_t *list, const char *separator, const char *text)
{
    const size_t length = strlen(list->text);
    snprintf(list->text + length, sizeof list->text - length, "%s%s", length != 0 ? separator : "",
             text);
}

void text_list_add(name_list_t *list, const char *name)
{
    add_after(list, ", ", name);
}

void text_list_add_clause(name_list_t *list, const char *clause)
{
    add_after(list, "; ", clause);
}

name_list_t text_list(const char *const names[])
{
    name_list_t list = {""};
    for (size_t i = 0; names[i] != NULL; i++)
        text_list_add(&list, names[i]);
    return list;
}

bool text_is_utf8(const char *text)
{
    while (*text != '\0') {
        if ((unsigned char)*text < 0x80)
            text++;
        else if (utf8_next(&text) == UTF8_INVALID)
            return false;
    }
    return true;
}

size_t text_fitting_length(const char *text, size_t most_bytes)
{
    size_t length = strnlen(text, most_bytes);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    return length;
}

const char *text_hex_digits(const char *text)
{
    const char *digits = text + (text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? 2 : 0);
    size_t count = 0;
    while (isxdigit((unsigned char)digits[count]))
        count++;
    return count != 0 && digits[count] == '\0' ? digits : NULL;
}

int text_field_width(const char *text, int columns)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (utf8 == NULL)
        return columns;
    locale_t before = uselocale(utf8);
    int width = columns + (int)strlen(text);
    while (*text != '\0')
        width -= abs(wcwidth((wchar_t)utf8_next(&text)));
    uselocale(before);
    freelocale(utf8);
    return width > 0 ? width : 0;
}

static bool is_control(int32_t character)
{
    const bool reorders = (character >= 0x202A && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    return character < ' ' || (character >= 0x7F && character < 0xA0) || reorders ||
           character == 0xFFFE || character == 0xFFFF;
}

static void show(FILE *file, const char *text, const char *escaped)
{
    while (*text != '\0') {
        const char *start = text;
        const bool is_unsafe = is_control(utf8_next(&text));
        for (const char *at = start; at < text; at++) {
            if (is_unsafe)
                fprintf(file, "\\x%02x", (unsigned char)*at);
            else
                fprintf(file, strchr(escaped, *at) != NULL ? "&#%d;" : "%c", (unsigned char)*at);
        }
    }
}

void text_show(FILE *file, const char *text)
{
    show(file, text, "");
}

/* XML cannot hold control characters or stray bytes, even as references. */
void text_show_in_markup(FILE *file, const char *text)
{
    show(file, text, "<>&\"");
}
