#include "formats/track/track_name.h"

#include "formats/io/file_paths.h"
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
    return track_name_from_text(path_last_name(path), path_stem_length(path));
}

void track_name_store(uint16_t name[TRACK_NAME_WORDS], const char *text)
{
    for (size_t i = 0; i < TRACK_NAME_WORDS - 1 && text[i] != '\0'; i++)
        name[i] = (unsigned char)text[i];
}

track_name_t track_art_name(const track_t *track, int32_t art)
{
    const own_object_t *object = track_object(track, art);
    char stored[TRACK_NAME_WORDS];
    if (object != NULL)
        track_name_text(stored, object->header->name);
    const char *name = object != NULL ? stored : art_describe(art)->name;
    return track_name_from_text(name, strlen(name));
}
