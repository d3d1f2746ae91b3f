#include "lib/playback/state_cache.h"

#include "formats/io/memory.h"
#include "formats/journal/row_block.h"
#include "formats/replay/tick_row.h"

#include <zstd.h>

/* Two places are read by turns, and either may straddle two blocks. */
enum { BLOCK_ROWS = 300, OPEN_BLOCKS = 4, NO_BLOCK = -1, COMPRESSION_LEVEL = 1 };

typedef struct {
    row_block_t rows;
    int32_t index;
    uint64_t last_use;
} open_block_t;

struct state_cache {
    layout_t layout;
    int32_t count;
    bytes_t compressed;
    size_t *ends; /* of each block in `compressed` */
    size_t end_capacity;
    row_block_t newest; /* too few rows for a block yet */
    open_block_t open[OPEN_BLOCKS];
    uint64_t uses;
};

state_cache_t *state_cache_create(const layout_t *layout)
{
    state_cache_t *cache = memory_zeroed(1, sizeof *cache);
    cache->layout = *layout;
    row_block_create(&cache->newest, layout->count);
    for (size_t i = 0; i < OPEN_BLOCKS; i++) {
        row_block_create(&cache->open[i].rows, layout->count);
        cache->open[i].index = NO_BLOCK;
    }
    return cache;
}

void state_cache_free(state_cache_t *cache)
{
    if (cache == NULL)
        return;
    for (size_t i = 0; i < OPEN_BLOCKS; i++)
        row_block_free(&cache->open[i].rows);
    row_block_free(&cache->newest);
    bytes_free(&cache->compressed);
    memory_free(cache->ends);
    memory_free(cache);
}

/* With our own data and a large enough buffer, only memory can run out. */
static size_t zstd_size(state_cache_t *cache, size_t result)
{
    memory_require(ZSTD_isError(result) ? NULL : cache);
    return result;
}

static void compress_newest(state_cache_t *cache)
{
    const size_t block_count = (size_t)cache->count / BLOCK_ROWS;
    bytes_t plain = {0};
    row_block_encode(&cache->newest, true, &plain);
    const size_t capacity = ZSTD_compressBound(plain.size);
    uint8_t *end = bytes_room(&cache->compressed, capacity);
    cache->compressed.size +=
        zstd_size(cache, ZSTD_compress(end, capacity, plain.data, plain.size, COMPRESSION_LEVEL));
    cache->ends = memory_grow(cache->ends, &cache->end_capacity, block_count, sizeof *cache->ends);
    cache->ends[block_count - 1] = cache->compressed.size;
    cache->newest.row_count = 0;
    bytes_free(&plain);
}

void state_cache_add(state_cache_t *cache, const state_t *state)
{
    int64_t *row = row_block_row(&cache->newest, cache->newest.row_count++);
    for (size_t i = 0; i < cache->layout.count; i++)
        row[i] = slot_get(&cache->layout.slots[i], state);
    if (++cache->count % BLOCK_ROWS == 0)
        compress_newest(cache);
}

int32_t state_cache_count(const state_cache_t *cache)
{
    return cache->count;
}

static void decompress(state_cache_t *cache, open_block_t *block, int32_t index)
{
    const size_t start = index > 0 ? cache->ends[index - 1] : 0;
    const uint8_t *compressed = cache->compressed.data + start;
    const size_t compressed_size = cache->ends[index] - start;
    const size_t capacity = (size_t)ZSTD_getFrameContentSize(compressed, compressed_size);
    uint8_t *plain = memory_zeroed(capacity, 1);
    const size_t size =
        zstd_size(cache, ZSTD_decompress(plain, capacity, compressed, compressed_size));
    row_block_decode(&block->rows, true, &(cursor_t){plain, size, false});
    block->index = index;
    memory_free(plain);
}

static const row_block_t *open_block(state_cache_t *cache, int32_t index)
{
    open_block_t *chosen = cache->open;
    for (open_block_t *block = cache->open;
         block < cache->open + OPEN_BLOCKS && chosen->index != index; block++) {
        if (block->index == index || block->last_use < chosen->last_use)
            chosen = block;
    }
    if (chosen->index != index)
        decompress(cache, chosen, index);
    chosen->last_use = ++cache->uses;
    return &chosen->rows;
}

void state_cache_get(state_cache_t *cache, int32_t index, state_t *state)
{
    const int32_t block = index / BLOCK_ROWS;
    const row_block_t *rows =
        block == cache->count / BLOCK_ROWS ? &cache->newest : open_block(cache, block);
    row_unpack(state, &cache->layout, row_block_row(rows, (size_t)(index % BLOCK_ROWS)));
}
