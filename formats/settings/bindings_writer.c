/* Changes a device's mapping so that it gives other controls. */
#include "formats/io/json.h"
#include "formats/io/memory.h"
#include "formats/settings/bindings.h"
#include "formats/settings/rebinding.h"
#include "formats/yaml/editable_tree.h"

static void write_action(json_t *mapping, const bindings_t *bindings, int32_t action,
                         control_namer_t *name)
{
    const control_t *controls = bindings->controls[action];
    const size_t count = bindings_count(bindings, action);
    if (count == 1) {
        yaml_tree_set_text(mapping, action_names[action], control_format(controls, name).text);
        return;
    }
    json_t *list = memory_require(json_array());
    for (size_t slot = 0; slot < count; slot++)
        json_array_append_new(list, json_text(control_format(&controls[slot], name).text));
    json_object_set_new(mapping, action_names[action], list);
}

/* Leaves left and right with only their axes, or with all but those. */
static bindings_t filter_steering(const bindings_t *bindings, bool keeps_axes)
{
    bindings_t kept = *bindings;
    for (int32_t action = ACTION_LEFT; action <= ACTION_RIGHT; action++) {
        for (size_t slot = bindings_count(&kept, action); slot-- > 0;) {
            if (control_is_axis(&kept.controls[action][slot]) != keeps_axes)
                bindings_remove(&kept, action, slot);
        }
    }
    return kept;
}

/* Takes from left and right the two halves of an axis, and gives the whole; or gives no control. */
static control_t take_steering_axis(bindings_t *bindings)
{
    for (size_t i = 0; i < (size_t)MAX_CONTROLS * MAX_CONTROLS; i++) {
        const control_t left = bindings->controls[ACTION_LEFT][i / MAX_CONTROLS];
        const control_t right = bindings->controls[ACTION_RIGHT][i % MAX_CONTROLS];
        if (control_is_axis(&left) && left.kind == right.kind && left.index == right.index &&
            left.rest == 0 && right.rest == 0) {
            bindings_remove(bindings, ACTION_LEFT, i / MAX_CONTROLS);
            bindings_remove(bindings, ACTION_RIGHT, i % MAX_CONTROLS);
            return (control_t){left.kind, left.index, left.full, right.full};
        }
    }
    return (control_t){0};
}

/* Only `steer` takes the usual axis from left and right. */
static void write_steering(json_t *mapping, const bindings_t *read, const bindings_t *wanted,
                           control_namer_t *name)
{
    const bindings_t read_axes = filter_steering(read, true);
    const bindings_t wanted_axes = filter_steering(wanted, true);
    const bindings_t read_buttons = filter_steering(read, false);
    const bool has_new_axes = !bindings_agree(&read_axes, &wanted_axes, ACTION_LEFT) ||
                              !bindings_agree(&read_axes, &wanted_axes, ACTION_RIGHT);
    bindings_t listed = has_new_axes ? *wanted : filter_steering(wanted, false);
    const control_t axis = take_steering_axis(&listed);
    if (axis.kind != CONTROL_NONE)
        yaml_tree_set_text(mapping, "steer", control_format(&axis, name).text);
    else if (has_new_axes)
        json_object_set_new(mapping, "steer", json_array());
    for (int32_t action = ACTION_LEFT; action <= ACTION_RIGHT; action++) {
        if (!bindings_agree(&read_buttons, &listed, action) ||
            (has_new_axes && json_object_get(mapping, action_names[action]) != NULL))
            write_action(mapping, &listed, action, name);
    }
}

bool bindings_write(json_t *mapping, const bindings_t *read, const bindings_t *wanted,
                    control_namer_t *name)
{
    bool has_changed = false;
    write_steering(mapping, read, wanted, name);
    for (int32_t action = 0; action < ACTION_COUNT; action++) {
        const bool differs = !bindings_agree(read, wanted, action);
        if (differs && action > ACTION_RIGHT)
            write_action(mapping, wanted, action, name);
        has_changed |= differs;
    }
    return has_changed;
}
