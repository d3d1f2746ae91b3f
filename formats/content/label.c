#include "formats/content/label.h"

#include "formats/io/text.h"

#include <string.h>

label_t label_of(const void *text, size_t length)
{
    label_t label = {""};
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

label_t label_of_path(const char *path)
{
    const char *base = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    const char *dot = strrchr(base, '.');
    return label_of(base, dot != NULL && dot != base ? (size_t)(dot - base) : strlen(base));
}
