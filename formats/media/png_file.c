#include "formats/media/png_file.h"

#include "formats/io/memory.h"
#include "formats/io/output.h"

#include <png.h>

static uint8_t *rgb_bytes(const picture_t *picture)
{
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    uint8_t *bytes = memory_zeroed(count, 3);
    for (size_t i = 0; i < count; i++) {
        bytes[3 * i] = (uint8_t)colour_red(picture->pixels[i]);
        bytes[3 * i + 1] = (uint8_t)colour_green(picture->pixels[i]);
        bytes[3 * i + 2] = (uint8_t)colour_blue(picture->pixels[i]);
    }
    return bytes;
}

bool png_file_write(const char *path, unsigned flags, const picture_t *picture, fault_t *fault)
{
    output_t output;
    if (!output_open(&output, path, flags | OUTPUT_BINARY, fault))
        return false;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    uint8_t *bytes = rgb_bytes(picture);
    const bool ok =
        png_image_write_to_stdio(&image, output.file, 0, bytes, 0, NULL) ||
        (output_check(&output, fault) && FAIL(fault, "%s: %s", output.name, image.message));
    memory_free(bytes);
    return output_close(&output, ok, fault);
}
