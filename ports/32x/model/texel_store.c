#include "ports/32x/model/texel_store.h"

#ifndef WITHOUT_STUNTS

/* Splits a row at its widest gap. The ends are in pairs of texels. */
static void find_runs(uint8_t ends[4], const image_t *image, int32_t y)
{
    enum { LEAST_GAP = 5 }; /* a second run costs about as much as this many words */
    int32_t first = -1;
    int32_t end = 0;
    int32_t gap[2] = {0, 0};
    for (int32_t pair = 0; 2 * pair < image->width; pair++) {
        if (image_at(image, 2 * pair, y) == 0 && image_at(image, 2 * pair + 1, y) == 0)
            continue;
        if (first < 0) {
            first = pair;
        } else if (pair - end >= LEAST_GAP && pair - end > gap[1] - gap[0]) {
            gap[0] = end;
            gap[1] = pair;
        }
        end = pair + 1;
    }
    ends[0] = (uint8_t)max32(first, 0);
    ends[1] = (uint8_t)(gap[1] != 0 ? gap[0] : end);
    ends[2] = (uint8_t)(gap[1] != 0 ? gap[1] : end);
    ends[3] = (uint8_t)end;
}

static bool is_solid(const image_t *image, int32_t x, int32_t y)
{
    return image_at(image, x, y) != 0 && image_at(image, x + 1, y) != 0 &&
           image_at(image, x, y + 1) != 0 && image_at(image, x + 1, y + 1) != 0;
}

static void find_solid_box(uint8_t box[SOLID_BYTES], const image_t *image)
{
    int32_t heights[UINT8_MAX] = {0}; /* of what is solid above each pair, down to this row */
    int32_t most = 0;
    __builtin_memset(box, 0, SOLID_BYTES);
    for (int32_t row = 0; row < min32(image->height / 2, UINT8_MAX); row++) {
        for (int32_t pair = 0; pair < min32(image->width / 2, UINT8_MAX); pair++) {
            heights[pair] = is_solid(image, 2 * pair, 2 * row) ? heights[pair] + 1 : 0;
            for (int32_t left = pair, height = heights[pair]; left >= 0 && height > 0; left--) {
                height = min32(height, heights[left]);
                if (height * (pair + 1 - left) <= most)
                    continue;
                most = height * (pair + 1 - left);
                box[SOLID_LEFT] = (uint8_t)left;
                box[SOLID_TOP] = (uint8_t)(row + 1 - height);
                box[SOLID_RIGHT] = (uint8_t)(pair + 1);
                box[SOLID_END] = (uint8_t)(row + 1);
            }
        }
    }
}

static void store_run(texel_store_t *store, size_t start, uint8_t run[RUN_BYTES],
                      const uint8_t ends[2], const image_t *image, int32_t y)
{
    const int32_t offset = (int32_t)(store->count - start) - 2 * ends[0] - RUN_OFFSET_BIAS;
    run[RUN_FIRST] = (uint8_t)(ends[0] - RUN_END_BIAS);
    run[RUN_END] = (uint8_t)(ends[1] - RUN_END_BIAS);
    run[RUN_OFFSET] = (uint8_t)((uint32_t)offset >> 8);
    run[RUN_OFFSET + 1] = (uint8_t)offset;
    for (int32_t x = 2 * ends[0]; x < 2 * ends[1]; x++)
        store->bytes[store->count++] = (uint8_t)(2 * image_at(image, x, y));
    if (ends[0] != ends[1])
        store->bytes[store->count++] = 0;
}

bool texel_store_add(texel_store_t *store, const image_t *image, uint32_t *data)
{
    enum { MOST_PADDING = 4 }; /* in a row */
    const size_t start = store->count + SOLID_BYTES;
    const size_t most_bytes =
        (size_t)(image->height + 1) * (size_t)(ROW_BYTES + image->width + MOST_PADDING);
    if (start + most_bytes > store->capacity)
        return false;
    find_solid_box(&store->bytes[store->count], image);
    store->count = start + (size_t)image->height * ROW_BYTES;
    store->bytes[store->count++] = 0;
    for (int32_t y = 0; y < image->height; y++) {
        uint8_t *row = &store->bytes[start + (size_t)y * ROW_BYTES];
        uint8_t ends[4];
        find_runs(ends, image, y);
        store_run(store, start, row, ends, image, y);
        store_run(store, start, row + RUN_BYTES, ends + 2, image, y);
    }
    store->count += store->count % 2; /* an offset is read as a word */
    *data = (uint32_t)start;
    return store->count - start <= INT16_MAX + RUN_OFFSET_BIAS;
}

#endif
