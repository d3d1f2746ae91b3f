#include "lib/editor/tree_field.h"

#include "formats/io/user_text.h"
#include "lib/editor/track_ops.h"

#include <math.h>

static const char *text_of(const tree_field_t *field)
{
    const char *text = json_string_value(json_object_get(field->mapping, field->key));
    return text != NULL ? text : field->usual;
}

void tree_field_show(const tree_field_t *field, panel_row_t *line)
{
    const char *text = text_of(field);
    line->is_dim = field->mapping == NULL;
    if (line->is_dim)
        line->kind = PANEL_ROW_BUTTON;
    else if (text == NULL && field->unset != NULL)
        snprintf(line->value, sizeof line->value, "%s", field->unset);
    else if (field->step != 0)
        snprintf(line->value, sizeof line->value, "%g%s",
                 yaml_tree_number(field->mapping, field->key, field->fallback), field->unit);
    else if (text != NULL)
        snprintf(line->value, sizeof line->value, "%s", text);
}

/* To the next whole step, so that a number from the text snaps to the steps. */
static void step_number(const tree_field_t *field, int32_t direction, fault_t *error)
{
    const double old = yaml_tree_number(field->mapping, field->key, field->fallback);
    const double steps = old / field->step;
    const double wanted = field->step * (direction > 0 ? floor(steps) + 1 : ceil(steps) - 1);
    const double value = fmin(fmax(wanted, field->low), field->high);
    if (value == old && (text_of(field) != NULL || field->unset == NULL))
        fault_set(error, VERDICT_ERROR, "%g%s is the %s that it can be", value, field->unit,
                  direction > 0 ? "most" : "least");
    else if (value == field->fallback && field->unset == NULL)
        json_object_del(field->mapping, field->key);
    else
        yaml_tree_set_number(field->mapping, field->key, value);
}

/* Leaving the key out is a choice after the last, if it has a meaning of its own. */
static void step_choice(const tree_field_t *field, int32_t direction)
{
    int32_t count = 0;
    while (field->choices[count] != NULL)
        count++;
    const int32_t old =
        text_of(field) != NULL ? text_find_name(field->choices, text_of(field)) : -1;
    const char *choice = field->choices[editor_cycle(old >= 0 ? old : count, direction,
                                                     count + (field->unset != NULL))];
    if (choice == NULL || (field->usual != NULL && text_names_match(choice, field->usual)))
        json_object_del(field->mapping, field->key);
    else
        yaml_tree_set_text(field->mapping, field->key, choice);
}

void tree_field_step(const tree_field_t *field, int32_t direction, fault_t *error)
{
    if (field->step != 0)
        step_number(field, direction, error);
    else if (field->choices != NULL)
        step_choice(field, direction);
}
