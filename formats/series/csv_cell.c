#include "formats/series/csv_cell.h"

#include "formats/io/user_text.h"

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

cell_kind_t csv_cell_read(const char *text, number_marks_t marks, parsed_number_t *parsed,
                          const char **problem)
{
    static const char *const blanks[] = {"", "-", "n/a", "#n/a", "na", "null", "none", NULL};
    *problem = number_parse(text, marks, parsed);
    if (*problem == NULL) {
        /* Only a float can be minus zero. */
        if (parsed->value == 0 && signbit(parsed->value))
            parsed->is_whole = parsed->fits = false;
        return CELL_NUMBER;
    }
    if (parsed->doubt != 0)
        return CELL_DOUBTFUL;
    if (text_find_name(blanks, text) >= 0)
        return CELL_EMPTY;
    return read_special(text, parsed) ? CELL_NUMBER : CELL_WORDS;
}

bool csv_cell_is_hash(const char *text, cell_kind_t kind)
{
    enum { HASH_DIGITS = 8, SHORT_HASH_DIGITS = 4 };
    const bool is_long = strlen(text) >= HASH_DIGITS;
    const bool is_padded = text[0] == '0' && strcasecmp(text, "0e0") != 0;
    if (kind == CELL_WORDS)
        return strlen(text) >= SHORT_HASH_DIGITS || strpbrk(text, "0123456789") != NULL;
    return strpbrk(text, "eE") != NULL ? is_long || is_padded : is_long && is_padded;
}
