#include "lib/editor/road_rows.h"

#include "formats/builtin/builtin.h"

#include <stdarg.h>

const char *road_text(const json_t *mapping, const char *key)
{
    const char *text = json_string_value(json_object_get(mapping, key));
    return text != NULL ? text : "";
}

void road_row_print(panel_row_t *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->value, sizeof line->value, format, arguments);
    va_end(arguments);
}

void road_list_move(json_t *list, int32_t *index, int32_t direction, const char *what,
                    fault_t *error)
{
    const int32_t to = *index + direction;
    if (json_array_get(list, (size_t)to) == NULL) {
        fault_set(error, VERDICT_ERROR, "this %s is already the %s", what,
                  direction < 0 ? "first" : "last");
        return;
    }
    json_t *item = json_incref(json_array_get(list, (size_t)*index));
    json_array_remove(list, (size_t)*index);
    json_array_insert_new(list, (size_t)to, item);
    *index = to;
}

json_t *road_base_theme(const json_t *stage)
{
    const builtin_t *theme = builtin_find("theme", editor_theme_name(stage));
    return yaml_tree_parse(theme->name, &(bytes_t){(uint8_t *)theme->text, .size = theme->size},
                           &(fault_t){0});
}
