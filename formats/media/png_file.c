#include "formats/media/png_file.h"

#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/media/alpha.h"

#include <inttypes.h>
#include <png.h>
#include <string.h>

static uint8_t *bytes_of(const picture_t *picture, size_t channels)
{
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    uint8_t *bytes = memory_zeroed(count, channels);
    for (size_t i = 0; i < count; i++) {
        uint8_t *pixel = &bytes[channels * i];
        pixel[0] = (uint8_t)colour_red(picture->pixels[i]);
        pixel[1] = (uint8_t)colour_green(picture->pixels[i]);
        pixel[2] = (uint8_t)colour_blue(picture->pixels[i]);
        if (channels == 4)
            pixel[3] = pixel_alpha(picture->pixels[i]);
    }
    return bytes;
}

static png_image describe(const picture_t *picture, png_uint_32 format, png_uint_32 flags)
{
    return (png_image){.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = format,
                       .flags = flags};
}

void png_file_encode(bytes_t *out, const picture_t *picture)
{
    png_image image = describe(picture, PNG_FORMAT_RGB, 0);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *bytes = bytes_of(picture, PNG_IMAGE_PIXEL_CHANNELS(image.format));
    /* With that much room, it can fail only for want of memory. */
    if (!png_image_write_to_memory(&image, bytes_room(out, size), &size, 0, bytes, 0, NULL))
        memory_require(NULL);
    out->size += size;
    memory_free(bytes);
}

static bool write_as(png_uint_32 format, const char *path, unsigned flags, const picture_t *picture,
                     fault_t *fault)
{
    output_t output;
    if (!output_open(&output, path, flags | OUTPUT_BINARY, fault))
        return false;
    png_image image = describe(picture, format, PNG_IMAGE_FLAG_FAST);
    uint8_t *bytes = bytes_of(picture, PNG_IMAGE_PIXEL_CHANNELS(format));
    const bool ok =
        png_image_write_to_stdio(&image, output.file, 0, bytes, 0, NULL) ||
        (output_check(&output, fault) && FAIL(fault, "%s: %s", output.name, image.message));
    memory_free(bytes);
    return output_close(&output, ok, fault);
}

bool png_file_write(const char *path, unsigned flags, const picture_t *picture, fault_t *fault)
{
    return write_as(PNG_FORMAT_RGB, path, flags, picture, fault);
}

bool png_file_write_with_alpha(const char *path, unsigned flags, const picture_t *picture,
                               fault_t *fault)
{
    return write_as(PNG_FORMAT_RGBA, path, flags, picture, fault);
}

png_pattern_t png_pattern_parse(const char *text)
{
    for (const char *mark = strchr(text, '%'); mark != NULL; mark = strchr(mark + 1, '%')) {
        if (mark[1] == 'd')
            return (png_pattern_t){text, mark, mark + 2, 1};
        if (mark[1] == '0' && mark[2] >= '1' && mark[2] <= '9' && mark[3] == 'd')
            return (png_pattern_t){text, mark, mark + 4, mark[2] - '0'};
    }
    return (png_pattern_t){.text = text};
}

char *png_pattern_path(const png_pattern_t *pattern, int64_t number)
{
    if (pattern->number == NULL)
        return memory_format("%s", pattern->text);
    return memory_format("%.*s%0*" PRId64 "%s", (int)(pattern->number - pattern->text),
                         pattern->text, pattern->digits, number, pattern->rest);
}
