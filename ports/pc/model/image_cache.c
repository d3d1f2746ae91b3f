#include "ports/pc/model/image_cache.h"

void image_cache_clear(image_cache_t *cache)
{
    cache->texel_count = 0;
    cache->count = 0;
    cache->has_overflowed = false;
    __builtin_memset(cache->slots, 0, sizeof cache->slots);
}

static bool keys_match(const image_key_t *a, const image_key_t *b)
{
    uint32_t differences = 0;
    for (size_t i = 0; i < KEY_WORDS; i++)
        differences |= a->words[i] ^ b->words[i];
    return differences == 0;
}

/* The slot that has the key, or the empty one where it would go. */
static size_t slot_of(const image_cache_t *cache, const image_key_t *key)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < KEY_WORDS; i++)
        hash = (hash ^ hash >> 15 ^ key->words[i]) * 0x9E3779B1U;
    size_t slot = hash / (UINT32_MAX / CACHE_SLOTS + 1);
    while (cache->slots[slot] != 0 && !keys_match(&cache->images[cache->slots[slot] - 1].key, key))
        slot = (slot + 1) % CACHE_SLOTS;
    return slot;
}

const cached_image_t *image_cache_find(const image_cache_t *cache, const image_key_t *key)
{
    const uint16_t number = cache->slots[slot_of(cache, key)];
    return number != 0 ? &cache->images[number - 1] : NULL;
}

cached_image_t *image_cache_add(image_cache_t *cache, const image_key_t *key, int32_t width,
                                int32_t height, uint32_t **texels)
{
    const size_t count = image_texel_count(width, height);
    if (cache->count == CACHED_IMAGES || count > cache->texel_capacity - cache->texel_count) {
        cache->has_overflowed = true;
        return NULL;
    }
    *texels = &cache->texels[cache->texel_count];
    cache->texel_count += count;
    cache->slots[slot_of(cache, key)] = (uint16_t)(cache->count + 1);
    cached_image_t *entry = &cache->images[cache->count++];
    entry->key = *key;
    return entry;
}
