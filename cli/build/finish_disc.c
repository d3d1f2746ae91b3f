/* Copies a Mega-CD disc's image. Given an image of a disc of the user's own, it splices in Sega's
 * security block from that. Usage: finish-disc IMAGE OUTPUT [DONOR] */
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/output.h"

#include <string.h>

enum {
    LIMIT_MIB = 8,
    SECTOR_BYTES = 2048,
    RAW_HEADER_BYTES = 16, /* before each sector of a .bin */
    REGIONS_AT = 0x1F0,
    BLOCK_AT = 0x200,
    REGION_MARK_AT = 0x20B,
};

/* Each region's BIOS wants a block of its own. */
static const struct {
    uint8_t mark;
    char letter;
    size_t bytes;
} regions[] = {{0xA1, 'J', 0x156}, {0x7A, 'U', 0x584}, {0x64, 'E', 0x56E}};

static bool is_first_sector(const uint8_t *sector)
{
    static const char mark[] = "SEGADISCSYSTEM";
    return memcmp(sector, mark, sizeof mark - 1) == 0;
}

static bool splice(uint8_t *image, const char *donor_path, fault_t *fault)
{
    uint8_t start[RAW_HEADER_BYTES + SECTOR_BYTES] = {0};
    FILE *file = input_open(donor_path, fault);
    if (file == NULL)
        return false;
    const size_t size = fread(start, 1, sizeof start, file);
    input_close(file);
    const uint8_t *sector = is_first_sector(start) ? start : &start[RAW_HEADER_BYTES];
    if (size < sizeof start || !is_first_sector(sector))
        return FAIL(fault, "%s: not a Mega-CD disc; give the .iso or .bin of its data track",
                    donor_path);
    for (size_t i = 0; i < sizeof regions / sizeof *regions; i++) {
        if (sector[REGION_MARK_AT] == regions[i].mark) {
            memcpy(&image[BLOCK_AT], &sector[BLOCK_AT], regions[i].bytes);
            memset(&image[REGIONS_AT], ' ', BLOCK_AT - REGIONS_AT);
            image[REGIONS_AT] = (uint8_t)regions[i].letter;
            return true;
        }
    }
    return FAIL(fault, "%s: has no security block at 0x200", donor_path);
}

int main(int argc, char *argv[])
{
    if (argc != 3 && argc != 4) {
        fputs("Usage: finish-disc IMAGE OUTPUT [DONOR]\n", stderr);
        return 2;
    }
    fault_t fault = {0};
    bytes_t image = {0};
    const bool ok = input_load(&image, argv[1], LIMIT_MIB, &fault) &&
                    ((image.size >= SECTOR_BYTES && is_first_sector(image.data)) ||
                     FAIL(&fault, "%s: has no disc header", argv[1])) &&
                    (argc == 3 || !paths_are_one_file(argv[3], argv[2]) ||
                     FAIL(&fault, "%s: is the donor, and cannot be the output too", argv[2])) &&
                    (argc == 3 || splice(image.data, argv[3], &fault)) &&
                    output_write(argv[2], OUTPUT_REPLACE | OUTPUT_BINARY, &image, &fault);
    if (!ok)
        fprintf(stderr, "finish-disc: %s\n", fault.text);
    bytes_free(&image);
    return ok ? 0 : 2;
}
