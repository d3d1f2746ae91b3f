#include "formats/logs/text_cell.h"

#include "formats/io/user_text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool read_special(const char *text, parsed_number_t *parsed)
{
    static const char *const truths[] = {"false", "true", NULL};
    const int truth = text_find_name(truths, text);
    *parsed = (parsed_number_t){.value = truth, .is_whole = true, .fits = true, .integer = truth};
    if (truth >= 0)
        return true;
    char *end = NULL;
    *parsed = (parsed_number_t){.value = strtod(text, &end)};
    /* CPUs differ in the sign of the NaNs that they make, so it means nothing. */
    if (isnan(parsed->value))
        parsed->value = NAN;
    /* Hex without an exponent is a hash or a set of bits, and stays text. */
    return end != text && *end == '\0' && strpbrk(text, "nNpP") != NULL;
}

/* Only a float can be minus zero. */
static cell_kind_t settle_zero(parsed_number_t *parsed)
{
    if (parsed->value == 0 && signbit(parsed->value))
        parsed->is_whole = parsed->fits = false;
    return CELL_NUMBER;
}

cell_kind_t csv_cell_read(const char *text, number_marks_t marks, parsed_number_t *parsed,
                          const char **problem)
{
    static const char *const blanks[] = {"", "-", "n/a", "#n/a", "na", "null", "none", NULL};
    *problem = number_parse(text, marks, parsed);
    if (*problem == NULL)
        return settle_zero(parsed);
    if (parsed->doubt != 0)
        return CELL_DOUBTFUL;
    if (text_find_name(blanks, text) >= 0)
        return CELL_EMPTY;
    return read_special(text, parsed) ? CELL_NUMBER : CELL_WORDS;
}

/* The long way, for what number_parse_plain leaves: a plus, or many digits. */
static bool is_spelt_as_in_c(const char *text)
{
    return text[strspn(text, "0123456789+-.eE")] == '\0' &&
           strchr(text, '.') == strrchr(text, '.') &&
           isdigit((unsigned char)text[strlen(text) - 1]);
}

cell_kind_t json_cell_read(const char *text, parsed_number_t *parsed, const char **problem)
{
    if (number_parse_plain(text, parsed))
        return settle_zero(parsed);
    if (*text == '\0' || is_spelt_as_in_c(text))
        return csv_cell_read(text, COMMA_GROUPS, parsed, problem);
    *problem = "is not a number";
    return read_special(text, parsed) ? CELL_NUMBER : CELL_WORDS;
}

bool text_cell_is_hash(const char *text, cell_kind_t kind)
{
    enum { HASH_DIGITS = 8, SHORT_HASH_DIGITS = 4 };
    const bool is_long = strlen(text) >= HASH_DIGITS;
    const bool is_padded = text[0] == '0' && strcasecmp(text, "0e0") != 0;
    if (kind == CELL_WORDS)
        return strlen(text) >= SHORT_HASH_DIGITS || strpbrk(text, "0123456789") != NULL;
    if (!is_long && !is_padded)
        return false;
    return (is_long && is_padded) || strpbrk(text, "eE") != NULL;
}
