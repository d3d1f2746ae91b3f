#include "formats/io/text.h"

#include "engine/art/utf8.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NUMBER_BYTES = 64,
    NO_BREAK_SPACE = 0xA0,
    NARROW_NO_BREAK_SPACE = 0x202F,
    CURLY_APOSTROPHE = 0x2019,
    MINUS_SIGN = 0x2212,
};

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

int text_find_name(const char *const names[], const char *name)
{
    for (int i = 0; names[i] != NULL; i++) {
        if (text_names_match(names[i], name))
            return i;
    }
    return -1;
}

void text_list_add(name_list_t *list, const char *name)
{
    const size_t length = strlen(list->text);
    snprintf(list->text + length, sizeof list->text - length, "%s%s", length != 0 ? ", " : "",
             name);
}

name_list_t text_list(const char *const names[])
{
    name_list_t list = {""};
    for (size_t i = 0; names[i] != NULL; i++)
        text_list_add(&list, names[i]);
    return list;
}

/* Reduces a number to ASCII, with '_' for any mark that can only group digits. */
static bool simplify(char plain[MAX_NUMBER_BYTES], const char *text)
{
    size_t length = 0;
    while (*text != '\0') {
        int32_t character = utf8_next(&text);
        if (character == MINUS_SIGN)
            character = '-';
        if (character == ' ' || character == '\t' || character == '\'' ||
            character == NO_BREAK_SPACE || character == NARROW_NO_BREAK_SPACE ||
            character == CURLY_APOSTROPHE)
            character = '_';
        if (character < 0 || character > 'z' || strchr("0123456789+-.,_eE", character) == NULL ||
            length + 1 == MAX_NUMBER_BYTES)
            return false;
        if (character != '_' || length != 0)
            plain[length++] = (char)character;
    }
    while (length != 0 && plain[length - 1] == '_')
        length--;
    plain[length] = '\0';
    return length != 0;
}

static size_t digits_at(const char *text)
{
    return strspn(text, "0123456789");
}

/* Whether the only mark in a number could as well be grouping its thousands. */
static bool could_group(const char *plain, const char *mark)
{
    const char *first = plain + (*plain == '+' || *plain == '-');
    return *first != '0' && mark > first && mark - first <= 3 && digits_at(mark + 1) == 3 &&
           mark[4] == '\0';
}

const char *text_to_number(const char *text, point_use_t point_use, double *number)
{
    static const char not_a_number[] = "is not a number";
    char plain[MAX_NUMBER_BYTES];
    if (!simplify(plain, text))
        return not_a_number;

    /* The last point or comma is the decimal mark, unless it is one of several alike. */
    const char *decimal = NULL;
    for (const char *at = plain; *at != '\0'; at++)
        decimal = *at == '.' || *at == ',' ? at : decimal;
    if (decimal != NULL && strchr(plain, *decimal) != decimal)
        decimal = NULL;
    if (decimal != NULL && strpbrk(plain, ".,_") == decimal && could_group(plain, decimal) &&
        (*decimal == ',' || point_use == POINT_MAY_GROUP))
        return "could be in thousands or have decimals; write it without the mark, or with two "
               "decimals";

    char digits[MAX_NUMBER_BYTES];
    size_t length = 0;
    for (const char *at = plain; *at != '\0'; at++) {
        if (at == decimal)
            digits[length++] = '.';
        else if (strchr(".,_", *at) == NULL)
            digits[length++] = *at;
        else if (at == plain || digits_at(at - 1) == 0 || digits_at(at + 1) != 3 ||
                 (decimal != NULL && at > decimal))
            return not_a_number;
    }
    digits[length] = '\0';
    char *end = NULL;
    *number = strtod(digits, &end);
    return end != digits && *end == '\0' && isfinite(*number) ? NULL : not_a_number;
}

bool text_is_utf8(const char *text)
{
    while (*text != '\0') {
        if (utf8_next(&text) == UTF8_INVALID)
            return false;
    }
    return true;
}

static bool is_control(int32_t character)
{
    const bool reorders = (character >= 0x202A && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    return character < ' ' || (character >= 0x7F && character < NO_BREAK_SPACE) || reorders;
}

void text_show(FILE *file, const char *text)
{
    while (*text != '\0') {
        const char *start = text;
        const bool is_unsafe = is_control(utf8_next(&text));
        for (const char *at = start; at < text; at++)
            fprintf(file, is_unsafe ? "\\x%02x" : "%c", (unsigned char)*at);
    }
}
