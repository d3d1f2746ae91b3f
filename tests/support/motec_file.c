#include "tests/support/motec_file.h"

#include <string.h>

void file_put_number(bytes_t *file, size_t at, uint64_t value, size_t size_bytes)
{
    while (file->size < at + size_bytes)
        bytes_add_number(file, 0, 1);
    for (size_t i = 0; i < size_bytes; i++)
        file->data[at + i] = (uint8_t)(value >> 8 * i);
}

void file_put_text(bytes_t *file, size_t at, const char *text)
{
    for (size_t i = 0; i < strlen(text); i++)
        file_put_number(file, at + i, (uint8_t)text[i], 1);
}

bytes_t motec_file(const ld_channel_t channels[], size_t count)
{
    bytes_t file = {0};
    file_put_number(&file, 0, 64, 4);
    file_put_number(&file, 8, LD_HEADER_BYTES, 4);
    file_put_number(&file, LD_HEADER_BYTES + count * LD_ENTRY_BYTES - 1, 0, 1);
    for (size_t i = 0; i < count; i++) {
        const ld_channel_t *channel = &channels[i];
        const size_t at = LD_HEADER_BYTES + i * LD_ENTRY_BYTES;
        const int32_t halves[] = {channel->class_id, channel->size_bytes, channel->rate_hz,
                                  channel->shift,    channel->multiplier, channel->divisor,
                                  channel->decimals};
        file_put_number(&file, at + LD_NEXT_AT, i + 1 < count ? at + LD_ENTRY_BYTES : 0, 4);
        file_put_number(&file, at + LD_SAMPLES_AT, file.size, 4);
        file_put_number(&file, at + 12, channel->count, 4);
        for (size_t half = 0; half < sizeof halves / sizeof *halves; half++)
            file_put_number(&file, at + 18 + 2 * half, (uint64_t)halves[half], 2);
        file_put_text(&file, at + 32, channel->name);
        file_put_text(&file, at + 72, channel->unit);
        for (size_t sample = 0; sample < channel->count; sample++)
            bytes_add_number(&file, (uint64_t)channel->samples[sample], channel->size_bytes);
    }
    return file;
}
