#include "lib/editor/track_ops.h"

#include "formats/builtin/builtin.h"
#include "formats/road_track/theme.h"

#include <stdarg.h>
#include <string.h>

const char *editor_theme_name(const json_t *mapping)
{
    const json_t *theme = json_object_get(mapping, "theme");
    const char *name =
        json_string_value(json_is_object(theme) ? json_object_get(theme, "base") : theme);
    return name != NULL ? name : DEFAULT_THEME;
}

void editor_cycle_theme(json_t *mapping, int32_t direction)
{
    json_t *theme = json_object_get(mapping, "theme");
    const builtin_t *first = builtins;
    int32_t count = 0;
    while (strcmp(first->kind, "theme") != 0)
        first++;
    while (first[count].kind != NULL && strcmp(first[count].kind, "theme") == 0)
        count++;
    const int32_t current = (int32_t)(builtin_find("theme", editor_theme_name(mapping)) - first);
    yaml_tree_set_text(json_is_object(theme) ? theme : mapping,
                       json_is_object(theme) ? "base" : "theme",
                       first[editor_cycle(current, direction, count)].name);
}

panel_row_t panel_row_format(const char *label, panel_row_kind_t kind, const char *format, ...)
{
    panel_row_t line = {label, .kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.value, sizeof line.value, format, arguments);
    va_end(arguments);
    return line;
}
