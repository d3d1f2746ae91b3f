#include "formats/wavefront/material_list.h"

static const char *listed_name(value_t materials, size_t index)
{
    const char *name = "";
    value_text(value_at(value_item(materials, index), "name"), MAX_MATERIAL_NAME_BYTES, &name);
    return name;
}

bool obj_list_check(value_t materials, bool (*check_paint)(value_t paint))
{
    static const char *const keys[] = {"name", "paint", NULL};
    if (value_count(materials) > MAX_LISTED_MATERIALS)
        return REFUSE(materials, "a model has at most %d materials", MAX_LISTED_MATERIALS);
    for (size_t i = 0; i < value_count(materials); i++) {
        const value_t item = value_item_as(materials, i, "a material");
        const char *name = "";
        if (!value_has_only(item, keys) || !value_requires(item, "name") ||
            !value_requires(item, "paint") ||
            !value_text(value_at(item, "name"), MAX_MATERIAL_NAME_BYTES, &name) ||
            !check_paint(value_at(item, "paint")))
            return false;
    }
    return true;
}

bool obj_model_has_listed(const obj_model_t *model, value_t materials)
{
    const obj_name_t *used = ITEMS_IN(model->materials, const obj_name_t);
    const size_t count = COUNT_IN(model->materials, obj_name_t);
    for (size_t i = 0; i < value_count(materials); i++) {
        const char *name = listed_name(materials, i);
        size_t at = 0;
        while (at < count && !obj_name_matches(used[at].text, name))
            at++;
        if (at == count)
            return REFUSE(value_item(materials, i), "%s uses no material '%s'", model->path, name);
    }
    return true;
}

value_t obj_listed_paint(value_t materials, const char *name_in_file)
{
    for (size_t i = value_count(materials); i-- > 0;) {
        if (obj_name_matches(name_in_file, listed_name(materials, i)))
            return value_at(value_item(materials, i), "paint");
    }
    return (value_t){0};
}
