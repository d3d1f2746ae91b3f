/* LayOut exports. Whatever is converted must compile. */
#include "formats/cannonball/export_reader.h"
#include "formats/cannonball/import.h"
#include "formats/track_loader/track_file.h"
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* An export is too long to search, so an input is its start, and straight paths follow. */
    static const uint8_t ahead[] = {0, 0, 0x10, 0};
    enum { PATHS_AT = 5 };
    const size_t paths =
        size > PATHS_AT + 4 ? (size_t)data[PATHS_AT + 2] << 8 | data[PATHS_AT + 3] : 0;
    bytes_t contents = {0};
    bytes_t yaml = {0};
    bytes_add(&contents, data, size);
    while (paths != 0 && contents.size < paths + (size_t)CANNONBALL_STAGES * CANNONBALL_PATH_BYTES)
        bytes_add(&contents, &ahead[(contents.size - paths) % 4], 1);
    if (cannonball_to_yaml(&yaml, &contents, "input.bin", &(fault_t){0})) {
        track_t track = {0};
        harness_insist(track_file_load(&track, harness_file(yaml.data, yaml.size), &(fault_t){0}),
                       "what is imported compiles");
        track_free(&track);
    }
    bytes_free(&contents);
    bytes_free(&yaml);
    return 0;
}
