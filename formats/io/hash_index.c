#include "formats/io/hash_index.h"

#include "formats/io/memory.h"

#include <stdbool.h>

struct hash_entry {
    uint64_t key;
    size_t place;
    bool is_used;
};

/* The key's entry, or the free one that it would have. At least half are free. */
static struct hash_entry *probe(const hash_index_t *index, uint64_t key)
{
    /* Keys are often counts or addresses, so their bits are mixed first. */
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    size_t at =
        (size_t)((key ^ key >> 32) * golden_ratio >> (64 - __builtin_ctzll(index->capacity)));
    for (;; at++) {
        struct hash_entry *entry = &index->entries[at & (index->capacity - 1)];
        if (!entry->is_used || entry->key == key)
            return entry;
    }
}

size_t hash_index_find(const hash_index_t *index, uint64_t key)
{
    const struct hash_entry *entry = index->count != 0 ? probe(index, key) : NULL;
    return entry != NULL && entry->is_used ? entry->place : NO_PLACE;
}

static void grow(hash_index_t *index)
{
    enum { LEAST_CAPACITY = 64 };
    const hash_index_t old = *index;
    index->capacity = old.capacity != 0 ? 2 * old.capacity : LEAST_CAPACITY;
    index->entries = memory_zeroed(index->capacity, sizeof *index->entries);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].is_used)
            *probe(index, old.entries[i].key) = old.entries[i];
    }
    memory_free(old.entries);
}

size_t *hash_index_place(hash_index_t *index, uint64_t key)
{
    if (2 * index->count >= index->capacity)
        grow(index);
    struct hash_entry *entry = probe(index, key);
    if (!entry->is_used) {
        *entry = (struct hash_entry){key, NO_PLACE, true};
        index->count++;
    }
    return &entry->place;
}

void hash_index_free(hash_index_t *index)
{
    memory_free(index->entries);
    *index = (hash_index_t){0};
}
