/* A hash table from 64-bit keys to places in an array of the caller's. */
#ifndef FORMATS_IO_HASH_INDEX_H
#define FORMATS_IO_HASH_INDEX_H

#include <stddef.h>
#include <stdint.h>

#define NO_PLACE SIZE_MAX

/* Zero it to begin. */
typedef struct {
    struct hash_entry *entries;
    size_t count, capacity;
} hash_index_t;

/* A key's place, or NO_PLACE. */
size_t hash_index_find(const hash_index_t *index, uint64_t key);

/* The same, for the caller to change; a new key is added. It lasts until the next call. */
size_t *hash_index_place(hash_index_t *index, uint64_t key);

/* Leaves it empty, and fit to use again. */
void hash_index_free(hash_index_t *index);

#endif
