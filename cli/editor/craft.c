#include "cli/editor/craft.h"

#include "formats/content/builtin.h"
#include "formats/content/look.h"

#include <stdarg.h>
#include <string.h>

const char *craft_theme(const json_t *holder)
{
    const json_t *theme = json_object_get(holder, "theme");
    const char *name =
        json_string_value(json_is_object(theme) ? json_object_get(theme, "base") : theme);
    return name != NULL ? name : DEFAULT_THEME;
}

void craft_turn_theme(json_t *holder, int32_t way)
{
    json_t *theme = json_object_get(holder, "theme");
    const builtin_t *first = builtins;
    int32_t count = 0;
    while (strcmp(first->kind, "theme") != 0)
        first++;
    while (first[count].kind != NULL && strcmp(first[count].kind, "theme") == 0)
        count++;
    const int32_t present = (int32_t)(builtin_find("theme", craft_theme(holder)) - first);
    outline_set_text(json_is_object(theme) ? theme : holder,
                     json_is_object(theme) ? "base" : "theme",
                     first[craft_turn(present, way, count)].name);
}

line_t craft_line(const char *label, line_kind_t kind, const char *format, ...)
{
    line_t line = {label, .kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.value, sizeof line.value, format, arguments);
    va_end(arguments);
    return line;
}
