/* Makes a cartridge of a linked image: pads it, and sets its header's size and checksum. Given a
 * 32X cartridge of the user's own, it first splices in Sega's security block from that.
 * Usage: finish-cartridge IMAGE OUTPUT [DONOR] */
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/output.h"

#include <string.h>

enum {
    LIMIT_MIB = 8,
    LEAST_BYTES = 128 << 10,
    MOST_BYTES = 4 << 20,
    SYSTEM_AT = 0x100,
    CHECKSUM_AT = 0x18E,
    LAST_ADDRESS_AT = 0x1A4,
    SUMMED_FROM = 0x200,
    BLOCK_AT = 0x3F0,
    BLOCK_END = 0x800,
    BLOCK_MARK_AT = 0x512,
};

static bool has_text(const bytes_t *image, size_t at, const char *text)
{
    return image->size >= BLOCK_END && memcmp(&image->data[at], text, strlen(text)) == 0;
}

static bool splice(bytes_t *image, const char *image_path, const char *donor_path, fault_t *fault)
{
    if (!has_text(image, SYSTEM_AT, "SEGA 32X"))
        return FAIL(fault, "%s: not a 32X cartridge, so it needs no security block", image_path);
    bytes_t donor = {0};
    bool ok = input_load(&donor, donor_path, LIMIT_MIB, fault);
    if (ok && has_text(&donor, BLOCK_MARK_AT, "AMSR"))
        ok = FAIL(fault, "%s: its bytes are swapped in pairs; 'dd conv=swab' mends that",
                  donor_path);
    else if (ok && !has_text(&donor, BLOCK_MARK_AT, "MARS"))
        ok = FAIL(
            fault,
            "%s: has no security block at 0x3F0; give a plain, unzipped image of a 32X cartridge",
            donor_path);
    if (ok)
        memcpy(&image->data[BLOCK_AT], &donor.data[BLOCK_AT], BLOCK_END - BLOCK_AT);
    bytes_free(&donor);
    return ok;
}

static void put_word(bytes_t *image, size_t at, size_t value)
{
    image->data[at] = (uint8_t)(value >> 8);
    image->data[at + 1] = (uint8_t)value;
}

static bool pad_and_checksum(bytes_t *image, const char *path, fault_t *fault)
{
    if (!has_text(image, SYSTEM_AT, "SEGA"))
        return FAIL(fault, "%s: has no cartridge header", path);
    if (image->size > MOST_BYTES)
        return FAIL(fault, "%s: is %zu bytes more than a cartridge's 4 MiB", path,
                    image->size - MOST_BYTES);
    size_t size = LEAST_BYTES;
    while (size < image->size)
        size *= 2;
    memset(bytes_room(image, size - image->size), 0xFF, size - image->size);
    image->size = size;
    size_t sum = 0;
    for (size_t at = SUMMED_FROM; at < size; at += 2)
        sum += (size_t)image->data[at] << 8 | image->data[at + 1];
    put_word(image, CHECKSUM_AT, sum);
    put_word(image, LAST_ADDRESS_AT, (size - 1) >> 16);
    put_word(image, LAST_ADDRESS_AT + 2, size - 1);
    return true;
}

int main(int argc, char *argv[])
{
    if (argc != 3 && argc != 4) {
        fputs("Usage: finish-cartridge IMAGE OUTPUT [DONOR]\n", stderr);
        return 2;
    }
    fault_t fault = {0};
    bytes_t image = {0};
    const bool ok = input_load(&image, argv[1], LIMIT_MIB, &fault) &&
                    (argc == 3 || splice(&image, argv[1], argv[3], &fault)) &&
                    pad_and_checksum(&image, argv[1], &fault) &&
                    (argc == 3 || !paths_are_one_file(argv[2], argv[3]) ||
                     FAIL(&fault, "%s: is the donor, and cannot be the output too", argv[2])) &&
                    output_write(argv[2], OUTPUT_REPLACE | OUTPUT_BINARY, &image, &fault);
    if (!ok)
        fprintf(stderr, "finish-cartridge: %s\n", fault.text);
    bytes_free(&image);
    return ok ? 0 : 2;
}
