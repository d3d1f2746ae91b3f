#include "formats/yaml/text_writer.h"

#include "engine/art/utf8.h"

#include <stdarg.h>
#include <stdio.h>

void yaml_add_text(bytes_t *yaml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = (char *)bytes_room(yaml, length + 1);
    va_start(arguments, format);
    vsnprintf(end, length + 1, format, arguments);
    va_end(arguments);
    yaml->size += length;
}

/* YAML takes some of these for the end of a line, even in a comment, and refuses the rest. */
static bool needs_escape(int32_t character)
{
    return character < ' ' || (character >= 0x7F && character < 0xA0) || character == 0x2028 ||
           character == 0x2029 || character == 0xFEFF || character == 0xFFFE || character == 0xFFFF;
}

void yaml_add_quoted(bytes_t *yaml, const char *text)
{
    yaml_add_text(yaml, "\"");
    for (const char *next = text; *next != '\0';) {
        const char *start = next;
        const int32_t character = utf8_next(&next);
        if (needs_escape(character))
            yaml_add_text(yaml, "\\u%04X", (unsigned)character);
        else
            yaml_add_text(yaml, "%s%.*s", character == '"' || character == '\\' ? "\\" : "",
                          (int)(next - start), start);
    }
    yaml_add_text(yaml, "\"");
}
