#include "formats/replay/reel.h"

#include "formats/io/memory.h"
#include "formats/journal/slab.h"
#include "formats/replay/row.h"

#include <stdlib.h>
#include <zstd.h>

/* Two places are read by turns, and either may straddle two blocks. */
enum { BLOCK_ROWS = 300, OPEN_BLOCKS = 4, NO_BLOCK = -1, PACKING_LEVEL = 1 };

typedef struct {
    slab_t slab;
    int32_t index;
    uint64_t last_use;
} open_block_t;

struct reel {
    layout_t layout;
    int32_t count;
    bytes_t packed;
    size_t *ends; /* of each block in `packed` */
    size_t end_capacity;
    slab_t newest; /* too few rows for a block yet */
    open_block_t open[OPEN_BLOCKS];
    uint64_t uses;
};

reel_t *reel_create(const layout_t *layout)
{
    reel_t *reel = memory_zeroed(1, sizeof *reel);
    reel->layout = *layout;
    slab_create(&reel->newest, layout->count);
    for (size_t i = 0; i < OPEN_BLOCKS; i++) {
        slab_create(&reel->open[i].slab, layout->count);
        reel->open[i].index = NO_BLOCK;
    }
    return reel;
}

void reel_free(reel_t *reel)
{
    if (reel == NULL)
        return;
    for (size_t i = 0; i < OPEN_BLOCKS; i++)
        slab_free(&reel->open[i].slab);
    slab_free(&reel->newest);
    bytes_free(&reel->packed);
    free(reel->ends);
    free(reel);
}

/* With our own data and room enough, only memory can run out. */
static size_t zstd_size(reel_t *reel, size_t result)
{
    memory_require(ZSTD_isError(result) ? NULL : reel);
    return result;
}

static void pack_newest(reel_t *reel)
{
    const size_t block_count = (size_t)reel->count / BLOCK_ROWS;
    bytes_t plain = {0};
    slab_encode(&reel->newest, true, &plain);
    const size_t room = ZSTD_compressBound(plain.size);
    uint8_t *end = bytes_room(&reel->packed, room);
    reel->packed.size +=
        zstd_size(reel, ZSTD_compress(end, room, plain.data, plain.size, PACKING_LEVEL));
    reel->ends = memory_grow(reel->ends, &reel->end_capacity, block_count, sizeof *reel->ends);
    reel->ends[block_count - 1] = reel->packed.size;
    reel->newest.row_count = 0;
    bytes_free(&plain);
}

void reel_add(reel_t *reel, const state_t *state)
{
    int64_t *row = slab_row(&reel->newest, reel->newest.row_count++);
    for (size_t i = 0; i < reel->layout.count; i++)
        row[i] = slot_get(&reel->layout.slots[i], state);
    if (++reel->count % BLOCK_ROWS == 0)
        pack_newest(reel);
}

int32_t reel_count(const reel_t *reel)
{
    return reel->count;
}

static void unpack(reel_t *reel, open_block_t *block, int32_t index)
{
    const size_t start = index > 0 ? reel->ends[index - 1] : 0;
    const uint8_t *packed = reel->packed.data + start;
    const size_t packed_size = reel->ends[index] - start;
    const size_t room = (size_t)ZSTD_getFrameContentSize(packed, packed_size);
    uint8_t *plain = memory_zeroed(room, 1);
    const size_t size = zstd_size(reel, ZSTD_decompress(plain, room, packed, packed_size));
    slab_decode(&block->slab, true, &(cursor_t){plain, size, false});
    block->index = index;
    free(plain);
}

static const slab_t *open_block(reel_t *reel, int32_t index)
{
    open_block_t *chosen = reel->open;
    for (open_block_t *block = reel->open;
         block < reel->open + OPEN_BLOCKS && chosen->index != index; block++) {
        if (block->index == index || block->last_use < chosen->last_use)
            chosen = block;
    }
    if (chosen->index != index)
        unpack(reel, chosen, index);
    chosen->last_use = ++reel->uses;
    return &chosen->slab;
}

void reel_get(reel_t *reel, int32_t index, state_t *state)
{
    const int32_t block = index / BLOCK_ROWS;
    const slab_t *slab =
        block == reel->count / BLOCK_ROWS ? &reel->newest : open_block(reel, block);
    row_unpack(state, &reel->layout, slab_row(slab, (size_t)(index % BLOCK_ROWS)));
}
