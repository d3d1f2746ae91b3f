#include "formats/io/json.h"

#include "engine/art/utf8.h"
#include "formats/io/bytes.h"

json_t *json_text(const char *text)
{
    static const char replacement[] = "\xEF\xBF\xBD";
    if (text == NULL)
        return json_null();
    bytes_t valid = {0};
    bytes_room(&valid, 1);
    while (*text != '\0') {
        const char *start = text;
        if (utf8_next(&text) == UTF8_INVALID)
            bytes_add(&valid, replacement, sizeof replacement - 1);
        else
            bytes_add(&valid, start, (size_t)(text - start));
    }
    json_t *string = json_stringn((const char *)valid.data, valid.size);
    bytes_free(&valid);
    return string;
}

json_t *json_track_name(const uint16_t words[TRACK_NAME_WORDS])
{
    char name[TRACK_NAME_WORDS];
    track_name_text(name, words);
    return json_text(name);
}

void json_write(FILE *file, json_t *value)
{
    json_dumpf(value, file, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
    json_decref(value);
}
