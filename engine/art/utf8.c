#include "engine/art/utf8.h"

int32_t utf8_next(const char **text)
{
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;
    ++*text;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return UTF8_INVALID;
    const int32_t more = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    int32_t character = bytes[0] & (0x3F >> more);
    for (int32_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return UTF8_INVALID;
        character = character << 6 | (bytes[i] & 0x3F);
    }
    if (character < smallest[more] || character > 0x10FFFF ||
        (character >= 0xD800 && character < 0xE000))
        return UTF8_INVALID;
    *text += more;
    return character;
}
