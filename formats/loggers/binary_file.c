#include "formats/loggers/binary_file.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

binary_file_t binary_file_adopt(FILE *file, const char *name)
{
    struct stat status;
    const bool is_known = fstat(fileno(file), &status) == 0;
    return (binary_file_t){name, file, is_known ? (uint64_t)status.st_size : 0};
}

bool binary_file_cut_short(const binary_file_t *file, const char *part, fault_t *fault)
{
    return FAIL_AS(fault, VERDICT_INCOMPLETE, "%s: cut short after byte %" PRIu64 ", in %s",
                   file->name, file->size_bytes, part);
}

bool binary_file_read(const binary_file_t *file, uint64_t offset, void *data, size_t size,
                      const char *part, fault_t *fault)
{
    if (!binary_file_holds(file, offset, size))
        return binary_file_cut_short(file, part, fault);
    const ssize_t count = pread(fileno(file->file), data, size, (off_t)offset);
    return count == (ssize_t)size ||
           FAIL(fault, "%s: byte %" PRIu64 ": %s", file->name, offset,
                count < 0 ? strerror(errno) : "the file changed while it was read");
}

size_t sample_size(sample_type_t type)
{
    static const uint8_t sizes[] = {
        [SAMPLE_INT8] = 1,   [SAMPLE_UINT8] = 1, [SAMPLE_INT16] = 2, [SAMPLE_INT32] = 4,
        [SAMPLE_UINT32] = 4, [SAMPLE_HALF] = 2,  [SAMPLE_FLOAT] = 4, [SAMPLE_DOUBLE] = 8};
    return sizes[type];
}

/* IEEE 754's binary16. */
static double half_value(uint32_t bits)
{
    const int exponent = (int)(bits >> 10 & 0x1F);
    const uint32_t fraction = bits & 0x3FF;
    if (exponent == 0x1F)
        return NAN;
    const double size =
        exponent == 0 ? ldexp(fraction, -24) : ldexp(fraction | 0x400, exponent - 25);
    return bits >> 15 != 0 ? -size : size;
}

double sample_value(const uint8_t *bytes, sample_type_t type)
{
    float single = 0;
    double real = 0;
    switch (type) {
    case SAMPLE_INT8:
        return (int8_t)bytes[0];
    case SAMPLE_UINT8:
        return bytes[0];
    case SAMPLE_INT16:
        return (int16_t)unsigned_at(bytes, 2);
    case SAMPLE_INT32:
        return (int32_t)unsigned_at(bytes, 4);
    case SAMPLE_UINT32:
        return unsigned_at(bytes, 4);
    case SAMPLE_HALF:
        return half_value(unsigned_at(bytes, 2));
    case SAMPLE_FLOAT:
        memcpy(&single, &(uint32_t){unsigned_at(bytes, 4)}, sizeof single);
        real = single;
        break;
    case SAMPLE_DOUBLE:
        memcpy(&real,
               &(uint64_t){(uint64_t)unsigned_at(bytes + 4, 4) << 32 | unsigned_at(bytes, 4)},
               sizeof real);
        break;
    }
    return isfinite(real) ? real : NAN;
}

padded_text_t padded_text_at(const uint8_t *bytes, size_t size_bytes)
{
    padded_text_t field = {""};
    size_t start = 0;
    size_t end = strnlen((const char *)bytes, size_bytes);
    while (end > 0 && bytes[end - 1] == ' ')
        end--;
    while (start < end && bytes[start] == ' ')
        start++;
    memcpy(field.text, bytes + start, end - start);
    return field;
}
