#include "cli/build/sprites/image.h"

#include "formats/io/memory.h"

#include <stdlib.h>

image_t image_new(int32_t width, int32_t height)
{
    return (image_t){width, height, .inks = memory_zeroed((size_t)width * (size_t)height + 1, 1)};
}

void image_free(image_t *image)
{
    free(image->inks);
    *image = (image_t){0};
}

void image_set(const image_t *image, int32_t x, int32_t y, uint8_t ink)
{
    if (image_holds(image, x, y))
        image->inks[y * image->width + x] = ink;
}

void image_paste(const image_t *to, const image_t *from, int32_t x, int32_t y)
{
    for (int32_t i = 0; i < from->width * from->height; i++) {
        if (from->inks[i] != 0)
            image_set(to, x + i % from->width, y + i / from->width, from->inks[i]);
    }
}

void image_reframe(image_t *image, int32_t x, int32_t y, int32_t width, int32_t height)
{
    const image_t framed = image_new(width, height);
    image_paste(&framed, image, -x, -y);
    free(image->inks);
    *image =
        (image_t){width, height, image->foot_x - x, image->foot_y - y, image->scale, framed.inks};
}

void image_trim(image_t *image)
{
    int32_t left = image->width;
    int32_t top = image->height;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        if (image->inks[i] != 0) {
            left = min32(left, i % image->width);
            right = max32(right, i % image->width + 1);
            top = min32(top, i / image->width);
            bottom = i / image->width + 1;
        }
    }
    image_reframe(image, left, top, max32(0, right - left), max32(0, bottom - top));
}
