#include "lib/render/matte.h"

#include "formats/io/memory.h"
#include "formats/media/alpha.h"

#include <string.h>

enum { WHITE = 0xFFFFFF, OPAQUE = 0xFF };

static size_t pixel_count(const picture_t *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

matte_t matte_create(int32_t width, int32_t height)
{
    matte_t matte = {{NULL, width, height}, {NULL, width, height}};
    matte.over_black.pixels = memory_zeroed(pixel_count(&matte.over_black), sizeof(colour_t));
    matte.over_white.pixels = memory_zeroed(pixel_count(&matte.over_white), sizeof(colour_t));
    matte_clear(&matte);
    return matte;
}

void matte_clear(matte_t *matte)
{
    for (size_t i = 0; i < pixel_count(&matte->over_black); i++) {
        matte->over_black.pixels[i] = 0;
        matte->over_white.pixels[i] = WHITE;
    }
}

void matte_free(matte_t *matte)
{
    memory_free(matte->over_black.pixels);
    memory_free(matte->over_white.pixels);
}

static const colour_t *draw_and_keep(overlay_t *overlay, const picture_t *under)
{
    const int32_t count = overlay->scene->hud_count;
    const colour_t *pixels = overlay_draw(overlay, under)->pixels;
    overlay->scene->hud_count = count;
    return pixels;
}

static void mix_in(const picture_t *picture, const colour_t drawn[], ratio_t opacity)
{
    for (size_t i = 0; i < pixel_count(picture); i++) {
        if (drawn[i] != picture->pixels[i])
            picture->pixels[i] = colour_mix(picture->pixels[i], drawn[i], opacity);
    }
}

void matte_add(matte_t *matte, overlay_t *overlay, ratio_t opacity)
{
    mix_in(&matte->over_black, draw_and_keep(overlay, &matte->over_black), opacity);
    mix_in(&matte->over_white, overlay_draw(overlay, &matte->over_white)->pixels, opacity);
}

static uint32_t unmultiplied(uint32_t level, uint32_t alpha)
{
    return level < alpha ? (level * OPAQUE + alpha / 2) / alpha : OPAQUE;
}

static colour_t straight_colour(colour_t over_black, colour_t over_white)
{
    const int32_t through = (int32_t)colour_green(over_white) - (int32_t)colour_green(over_black);
    const uint32_t alpha = (uint32_t)(OPAQUE - max32(through, 0));
    return alpha == 0
               ? 0
               : alpha << ALPHA_SHIFT | colour_of(unmultiplied(colour_red(over_black), alpha),
                                                  unmultiplied(colour_green(over_black), alpha),
                                                  unmultiplied(colour_blue(over_black), alpha));
}

void matte_resolve(const picture_t *result, const matte_t *matte, overlay_t *overlay)
{
    const size_t count = pixel_count(result);
    memcpy(result->pixels, draw_and_keep(overlay, &matte->over_black), count * sizeof(colour_t));
    const colour_t *over_white = overlay_draw(overlay, &matte->over_white)->pixels;
    for (size_t i = 0; i < count; i++)
        result->pixels[i] = straight_colour(result->pixels[i], over_white[i]);
}
