#include "formats/io/number.h"

#include "engine/art/utf8.h"
#include "formats/io/decimal.h"

#include <errno.h>
#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_NUMBER_BYTES = 400, /* the largest double, printed with %f */
    NO_BREAK_SPACE = 0xA0,
    NARROW_NO_BREAK_SPACE = 0x202F,
    CURLY_APOSTROPHE = 0x2019,
    MINUS_SIGN = 0x2212,
};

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
        if (character < 0 || character > 'z' || strchr("0123456789+-.,_eE()", character) == NULL ||
            length + 1 == MAX_NUMBER_BYTES)
            return false;
        if (character != '_' || length != 0)
            plain[length++] = (char)character;
    }
    while (length != 0 && plain[length - 1] == '_')
        length--;
    /* Spreadsheets can show -5 as (5) or as 5-. */
    if (length > 2 && plain[0] == '(' && plain[length - 1] == ')') {
        plain[0] = '-';
        length--;
    } else if (length > 1 && plain[length - 1] == '-') {
        memmove(plain + 1, plain, length - 1);
        plain[0] = '-';
    }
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

/* The decimal mark in a simplified number, or NULL. */
static const char *find_decimal_mark(const char *plain, number_marks_t marks,
                                     parsed_number_t *parsed)
{
    const char *last = NULL;
    for (const char *at = plain; *at != '\0'; at++)
        last = *at == '.' || *at == ',' ? at : last;
    if (last == NULL)
        return NULL;
    bool groups = strchr(plain, *last) != last;
    if (strpbrk(plain, ".,_") == last && could_group(plain, last)) {
        parsed->doubt = *last;
        groups = marks == (*last == ',' ? COMMA_GROUPS : POINT_GROUPS);
    } else {
        parsed->evidence = (*last == ',') == groups ? COMMA_GROUPS : POINT_GROUPS;
    }
    return groups ? NULL : last;
}

/* Spells a simplified number as C does. Fails if a mark is not before a group of three digits. */
static bool drop_groups(char digits[MAX_NUMBER_BYTES], const char *plain, const char *decimal)
{
    for (const char *at = plain; *at != '\0'; at++) {
        if (at == decimal)
            *digits++ = '.';
        else if (*at != '.' && *at != ',' && *at != '_')
            *digits++ = *at;
        else if (at == plain || digits_at(at - 1) == 0 || digits_at(at + 1) != 3 ||
                 (decimal != NULL && at > decimal))
            return false;
    }
    *digits = '\0';
    return true;
}

/* Returns where the digits end. With too many, `digits` is left above the most that can be had. */
static const char *add_digits(const char *text, uint64_t *digits)
{
    const uint64_t most = (uint64_t)powers_of_ten[MAX_DECIMAL_DIGITS];
    uint64_t sum = *digits;
    for (; *text >= '0' && *text <= '9' && sum < most; text++)
        sum = sum * 10 + (uint64_t)(*text - '0');
    *digits = sum;
    return text;
}

bool number_parse_plain(const char *text, parsed_number_t *parsed)
{
    enum { MOST_EXPONENT = 280 };
    const char *first = text + (*text == '-');
    uint64_t digits = 0;
    const char *point = add_digits(first, &digits);
    const char *after_fraction = *point == '.' ? add_digits(point + 1, &digits) : point;
    const char *end = after_fraction;
    const ptrdiff_t decimals = *point == '.' ? end - point - 1 : 0;
    ptrdiff_t exponent = -decimals;
    if (*end == 'e' || *end == 'E') {
        const char *power = end + 1 + (end[1] == '-' || end[1] == '+');
        uint64_t size = 0;
        end = add_digits(power, &size);
        if (end == power || size > MOST_EXPONENT)
            return false;
        exponent += power[-1] == '-' ? -(ptrdiff_t)size : (ptrdiff_t)size;
    }
    if (*end != '\0' || point == first || digits >= (uint64_t)powers_of_ten[MAX_DECIMAL_DIGITS] ||
        exponent < -MOST_EXPONENT)
        return false;
    const bool is_whole = end == point;
    const bool may_group = decimals == 3 && end == after_fraction && could_group(text, point);
    const double size = is_whole
                            ? (double)(int64_t)digits
                            : decimal_to_double((decimal_t){(int64_t)digits, (int32_t)exponent});
    *parsed =
        (parsed_number_t){.value = first != text ? -size : size,
                          .is_whole = is_whole,
                          .fits = is_whole,
                          .integer = first != text ? -(int64_t)digits : (int64_t)digits,
                          .doubt = may_group ? '.' : 0,
                          .evidence = *point == '.' && !may_group ? COMMA_GROUPS : POINT_MAY_GROUP};
    return true;
}

static const char *parse_any_spelling(const char *text, number_marks_t marks,
                                      parsed_number_t *parsed)
{
    static const char not_a_number[] = "is not a number";
    char plain[MAX_NUMBER_BYTES];
    char digits[MAX_NUMBER_BYTES];
    *parsed = (parsed_number_t){0};
    if (!simplify(plain, text) ||
        !drop_groups(digits, plain, find_decimal_mark(plain, marks, parsed)))
        return not_a_number;
    char *end = NULL;
    errno = 0;
    parsed->integer = strtoll(digits, &end, 10);
    parsed->is_whole = end != digits && *end == '\0';
    parsed->fits = parsed->is_whole && errno == 0;
    parsed->value = strtod(digits, &end);
    return end != digits && *end == '\0' && isfinite(parsed->value) ? NULL : not_a_number;
}

const char *number_parse(const char *text, number_marks_t marks, parsed_number_t *parsed)
{
    const bool is_plain =
        number_parse_plain(text, parsed) && (parsed->doubt == 0 || marks != POINT_GROUPS);
    const char *problem = is_plain ? NULL : parse_any_spelling(text, marks, parsed);
    if (parsed->doubt != 0 &&
        (marks == POINT_MAY_GROUP || (marks == POINT_IS_DECIMAL && parsed->doubt == ',')))
        return "could be in thousands or have decimals; write it without the mark, or with two or "
               "four decimals";
    return problem;
}

const char *text_to_number(const char *text, number_marks_t marks, double *number)
{
    parsed_number_t parsed;
    const char *problem = number_parse(text, marks, &parsed);
    *number = parsed.value;
    return problem;
}
