#include "formats/track/track_name.h"

#include "formats/io/user_text.h"

#include <string.h>

track_name_t track_name_from_text(const void *text, size_t length)
{
    track_name_t label = {""};
    const bool fits = length < sizeof label.text;
    memcpy(label.text, text, fits ? length : sizeof label.text - 1);
    const bool is_utf8 = text_is_utf8(label.text);
    for (char *next = label.text; *next != '\0'; next++) {
        if ((unsigned char)*next < ' ' || *next == 0x7F ||
            ((unsigned char)*next > 0x7F && !is_utf8))
            *next = (unsigned char)*next < ' ' ? ' ' : '?';
    }
    return label;
}

track_name_t track_name_from_path(const char *path)
{
    const char *base = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    const char *dot = strrchr(base, '.');
    return track_name_from_text(base,
                                dot != NULL && dot != base ? (size_t)(dot - base) : strlen(base));
}

void track_name_store(uint16_t name[TRACK_NAME_WORDS], const char *text)
{
    for (size_t i = 0; i < TRACK_NAME_WORDS - 1 && text[i] != '\0'; i++)
        name[i] = (unsigned char)text[i];
}
