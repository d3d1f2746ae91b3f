#include "formats/media/wav.h"

#include "formats/io/bytes.h"

#include <errno.h>
#include <string.h>

enum { HEADER_BYTES = 44, FORMAT_CHUNK_BYTES = 16, FORMAT_PCM = 1, CHANNELS = 2, SAMPLE_BYTES = 4 };

void wav_begin(output_t *output)
{
    static const uint8_t placeholder[HEADER_BYTES];
    fwrite(placeholder, sizeof placeholder, 1, output->file);
}

bool wav_add(output_t *output, const stereo_t samples[], size_t count, fault_t *fault)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t pair =
            (uint32_t)(uint16_t)samples[i].right << 16 | (uint16_t)samples[i].left;
        for (int byte = 0; byte < SAMPLE_BYTES; byte++)
            putc_unlocked((uint8_t)(pair >> 8 * byte), output->file);
    }
    return output_check(output, fault) &&
           (ftello(output->file) <= UINT32_MAX ||
            FAIL(fault, "%s: a WAV file holds at most 4 GiB; take a part with --from and --to",
                 output->name));
}

bool wav_finish(output_t *output, uint32_t samples_per_second, fault_t *fault)
{
    const off_t size = ftello(output->file);
    if (size < 0 || fseeko(output->file, 0, SEEK_SET) != 0)
        return FAIL(fault, "%s: %s", output->name, strerror(errno));
    bytes_t header = {0};
    bytes_add(&header, "RIFF", 4);
    bytes_add_number(&header, (uint64_t)size - 8, 4);
    bytes_add(&header, "WAVEfmt ", 8);
    bytes_add_number(&header, FORMAT_CHUNK_BYTES, 4);
    bytes_add_number(&header, FORMAT_PCM, 2);
    bytes_add_number(&header, CHANNELS, 2);
    bytes_add_number(&header, samples_per_second, 4);
    bytes_add_number(&header, (uint64_t)samples_per_second * SAMPLE_BYTES, 4);
    bytes_add_number(&header, SAMPLE_BYTES, 2);
    bytes_add_number(&header, 8 * SAMPLE_BYTES / CHANNELS, 2);
    bytes_add(&header, "data", 4);
    bytes_add_number(&header, (uint64_t)size - HEADER_BYTES, 4);
    fwrite(header.data, header.size, 1, output->file);
    bytes_free(&header);
    return output_check(output, fault);
}
