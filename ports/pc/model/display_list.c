#include "ports/pc/model/display_list.h"

enum {
    ITEM_DATA_BYTES = ITEM_EDGES / GROUP_EDGES * sizeof(pc_edge_group_t),
    MOST_DATA_BYTES =
        MAX_TAPS * sizeof(pc_tap_t) + MAX_EDGES / GROUP_EDGES * sizeof(pc_edge_group_t),
};

static size_t data_bytes_for(int32_t items)
{
    return (size_t)(items + MOST_DATA_BYTES / ITEM_DATA_BYTES + 1) * ITEM_DATA_BYTES;
}

size_t pc_list_bytes(int32_t item_capacity, int32_t height)
{
    return data_bytes_for(item_capacity) + bins_bytes(item_capacity, height) +
           (size_t)item_capacity * sizeof(pc_item_t);
}

pc_list_t pc_list_begin(int32_t item_capacity, int32_t width, int32_t height, void *memory)
{
    uint8_t *data_end = (uint8_t *)memory + data_bytes_for(item_capacity);
    return (pc_list_t){.width = units_for(width, CHUNK_PIXELS) * CHUNK_PIXELS,
                       .bands = units_for(height, BAND_ROWS),
                       .item_capacity = item_capacity,
                       .items = (pc_item_t *)(data_end + bins_bytes(item_capacity, height)),
                       .bins = (uint64_t *)data_end,
                       .data = memory,
                       .free_data = memory,
                       .data_end = data_end};
}

bool pc_list_has_room(const pc_list_t *list, int32_t items)
{
    return list->item_count + items <= list->item_capacity &&
           (size_t)(list->data_end - list->free_data) >= data_bytes_for(items - 1);
}
