#include "lib/ranking/driver_key.h"

#include "engine/art/utf8.h"
#include "formats/io/bytes.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <wctype.h>

static bool is_word_separator(int32_t character)
{
    return character <= ' ' || character == '-' || character == '_' || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200A) || character == 0x202F ||
           character == 0x3000;
}

static bool has_no_width(int32_t character)
{
    return character == 0xAD || (character >= 0x200B && character <= 0x200F) ||
           character == 0x2060 || character == 0xFEFF;
}

/* By way of the capital, since some letters have two small forms. */
static uint32_t fold_case(int32_t character, locale_t utf8)
{
    const wint_t letter = (wint_t)character;
    return utf8 != NULL ? towlower_l(towupper_l(letter, utf8), utf8) : towlower(letter);
}

/* The key is the number of each character that counts. */
char *driver_key(const char *name)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    bytes_t key = {0};
    bool is_after_gap = false;
    while (*name != '\0') {
        const int32_t character = utf8_next(&name);
        if (is_word_separator(character)) {
            is_after_gap = key.size != 0;
        } else if (!has_no_width(character)) {
            char number[16];
            const int length = snprintf(number, sizeof number, "%c%" PRIx32,
                                        is_after_gap ? ' ' : '.', fold_case(character, utf8));
            bytes_add(&key, number, (size_t)length);
            is_after_gap = false;
        }
    }
    bytes_add(&key, "", 1);
    if (utf8 != NULL)
        freelocale(utf8);
    return (char *)key.data;
}
