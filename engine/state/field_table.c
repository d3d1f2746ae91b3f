#include "engine/state/field_table.h"

void layout_add(layout_t *layout, const field_group_t *group, int32_t instance)
{
    const size_t base_bytes = group->offset_bytes + group->stride_bytes * (size_t)instance;
    for (size_t i = 0; i < group->field_count; i++) {
        layout->slots[layout->count++] = (slot_t){
            .id = (uint32_t)group->id << 24 | (uint32_t)instance << 16 | group->fields[i].id,
            .prefix = group->prefix,
            .instance = group->stride_bytes != 0 ? instance : -1,
            .field = &group->fields[i],
            .offset_bytes = base_bytes + i * sizeof(int32_t),
        };
    }
}

const slot_t *layout_find(const layout_t *layout, uint32_t id)
{
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->slots[i].id == id)
            return &layout->slots[i];
    }
    return NULL;
}

const slot_t *layout_check(const layout_t *layout, const void *object)
{
    for (size_t i = 0; i < layout->count; i++) {
        const slot_t *slot = &layout->slots[i];
        const int32_t value = slot_get(slot, object);
        if (value < slot->field->min || value > slot->field->max)
            return slot;
    }
    return NULL;
}
