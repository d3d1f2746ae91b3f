#include "lib/render/typesetter.h"

#include "engine/art/font.h"
#include "engine/hud/draw.h"
#include "formats/fonts/system_fonts.h"
#include "formats/io/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_KEPT = 128,        /* from one scene to the next */
    LEAST_CONSOLE_SIZE = 7, /* in pixels; below it, CJK is a blot */
};

typedef struct {
    char text[HUD_TEXT_BYTES];
    int32_t size; /* the item's */
    text_image_t image;
} entry_t;

typedef struct {
    typesetter_t base;
    double pixels_per_unit;
    bool is_for_console;
    system_fonts_t *fonts;
    entry_t *entries;
    lettering_t *letterings;
    size_t count, entry_capacity, lettering_capacity;
} cache_t;

static bool needs_other_font(const char *text)
{
    while (*text != '\0') {
        const int32_t character = utf8_next(&text);
        if (character_is_printable(character) && !font_has(character))
            return true;
    }
    return false;
}

static void forget(cache_t *cache)
{
    while (cache->count > 0)
        text_image_free(&cache->entries[--cache->count].image);
}

/* Capitals come out as high as our own with their strokes, and text is no wider than layouts allow.
 */
static text_style_t style_for(const cache_t *cache, const hud_item_t *item)
{
    const double size = item->size * cache->pixels_per_unit;
    const double room = fmin(size * (font_text_room(item->text) + 1) / GLYPH_HEIGHT,
                             (HUD_MIN_WIDTH - 2 * HUD_MARGIN * HUD_PIXEL) * cache->pixels_per_unit);
    if (cache->is_for_console) {
        const double grown = fmax(size, LEAST_CONSOLE_SIZE) / size;
        return (text_style_t){1.5 * size * grown, room * grown, .outline = 1};
    }
    return (text_style_t){1.55 * size, room, 0.75 * HUD_PIXEL * cache->pixels_per_unit, 1.0 / 6};
}

/* Returns its number from 1. One that no font can show is kept too, with no pixels. */
static size_t find_or_make(cache_t *cache, const hud_item_t *item)
{
    for (size_t i = 0; i < cache->count; i++) {
        if (cache->entries[i].size == item->size && strcmp(cache->entries[i].text, item->text) == 0)
            return i + 1;
    }
    if (cache->fonts == NULL)
        cache->fonts = system_fonts_open();
    cache->entries = memory_grow(cache->entries, &cache->entry_capacity, cache->count + 1,
                                 sizeof *cache->entries);
    cache->letterings = memory_grow(cache->letterings, &cache->lettering_capacity, cache->count + 1,
                                    sizeof *cache->letterings);
    const text_style_t style = style_for(cache, item);
    const text_image_t image = system_fonts_draw(cache->fonts, item->text, &style);
    entry_t *entry = &cache->entries[cache->count];
    *entry = (entry_t){.size = item->size, .image = image};
    snprintf(entry->text, sizeof entry->text, "%s", item->text);
    cache->letterings[cache->count] = (lettering_t){image.width,  image.height, image.baseline,
                                                    image.margin, image.ink,    image.outline};
    return ++cache->count;
}

static void letter(typesetter_t *typesetter, hud_item_t items[], int32_t count)
{
    cache_t *cache = (cache_t *)typesetter;
    if (cache->count > MOST_KEPT)
        forget(cache);
    for (hud_item_t *item = items; item < items + count; item++) {
        if (item->kind != HUD_TEXT || item->size <= 0 || !needs_other_font(item->text))
            continue;
        const size_t number = find_or_make(cache, item);
        if (cache->letterings[number - 1].ink != NULL)
            item->lettering = (int16_t)number;
    }
    typesetter->letterings = cache->letterings;
}

typesetter_t *typesetter_create(int32_t width, int32_t height, bool is_for_console)
{
    cache_t *cache = memory_zeroed(1, sizeof *cache);
    cache->base.letter = letter;
    cache->pixels_per_unit = fmin((double)height / HUD_HEIGHT, (double)width / HUD_MIN_WIDTH);
    cache->is_for_console = is_for_console;
    return &cache->base;
}

void typesetter_free(typesetter_t *typesetter)
{
    cache_t *cache = (cache_t *)typesetter;
    if (cache == NULL)
        return;
    forget(cache);
    system_fonts_close(cache->fonts);
    memory_free(cache->entries);
    memory_free(cache->letterings);
    memory_free(cache);
}
