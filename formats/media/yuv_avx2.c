/* Only this file is compiled for AVX2, so the program runs without it. */
#include "formats/media/yuv_rows.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

/* Eight pixels' channels in 16 bits each. */
typedef struct {
    __m256i blue_and_red, green;
} channels_t;

static inline AVX2 channels_t split(const colour_t pixels[])
{
    const __m256i packed = _mm256_loadu_si256((const void *)pixels);
    return (channels_t){_mm256_and_si256(packed, _mm256_set1_epi16(0xFF)),
                        _mm256_srli_epi16(packed, 8)};
}

static inline AVX2 __m256i weighed(channels_t channels, const yuv_weights_t *weights)
{
    const __m256i outer = _mm256_unpacklo_epi16(_mm256_set1_epi16((int16_t)weights->blue),
                                                _mm256_set1_epi16((int16_t)weights->red));
    /* Green's weight can be too large for 16 bits, but is even. */
    const __m256i inner = _mm256_set1_epi32((uint16_t)(weights->green / 2));
    return _mm256_add_epi32(
        _mm256_madd_epi16(channels.blue_and_red, outer),
        _mm256_madd_epi16(_mm256_add_epi16(channels.green, channels.green), inner));
}

/* Sixteen values in the order that a pair of vectors packs to. */
static inline AVX2 __m256i packed(__m256i early, __m256i late, int32_t offset, int32_t bits)
{
    const __m256i offsets = _mm256_set1_epi32(offset);
    return _mm256_packs_epi32(_mm256_srai_epi32(_mm256_add_epi32(early, offsets), bits),
                              _mm256_srai_epi32(_mm256_add_epi32(late, offsets), bits));
}

static inline AVX2 __m256i lumas(const channels_t pair[2])
{
    return packed(weighed(pair[0], &luma_weights), weighed(pair[1], &luma_weights), LUMA_OFFSET,
                  LUMA_BITS);
}

static inline AVX2 __m256i block_sums(__m256i upper_left, __m256i upper_right, __m256i lower_left,
                                      __m256i lower_right)
{
    /* No channel carries into the next, so each pair can be added as one number. */
    return _mm256_hadd_epi32(_mm256_add_epi16(upper_left, lower_left),
                             _mm256_add_epi16(upper_right, lower_right));
}

static AVX2 size_t convert(yuv_t rows, const colour_t upper[], size_t width)
{
    enum { STEP = 16 };
    const __m256i luma_order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    const __m128i chroma_order =
        _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
    size_t x = 0;
    for (; x + STEP <= width; x += STEP) {
        const channels_t above[2] = {split(&upper[x]), split(&upper[x + 8])};
        const channels_t below[2] = {split(&upper[width + x]), split(&upper[width + x + 8])};
        const __m256i luma = _mm256_permutevar8x32_epi32(
            _mm256_packus_epi16(lumas(above), lumas(below)), luma_order);
        _mm_storeu_si128((void *)&rows.luma[x], _mm256_castsi256_si128(luma));
        _mm_storeu_si128((void *)&rows.luma[rows.luma_stride + x],
                         _mm256_extracti128_si256(luma, 1));
        const channels_t sums = {
            block_sums(above[0].blue_and_red, above[1].blue_and_red, below[0].blue_and_red,
                       below[1].blue_and_red),
            block_sums(above[0].green, above[1].green, below[0].green, below[1].green)};
        const __m256i wide = packed(weighed(sums, &blue_weights), weighed(sums, &red_weights),
                                    CHROMA_OFFSET, CHROMA_BITS);
        const __m128i chroma = _mm_shuffle_epi8(
            _mm_packus_epi16(_mm256_castsi256_si128(wide), _mm256_extracti128_si256(wide, 1)),
            chroma_order);
        _mm_storel_epi64((void *)&rows.blue[x / 2], chroma);
        _mm_storel_epi64((void *)&rows.red[x / 2], _mm_unpackhi_epi64(chroma, chroma));
    }
    return x;
}
#endif

size_t yuv_convert_with_vectors(yuv_t rows, const colour_t upper[], size_t width)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return convert(rows, upper, width);
#endif
    (void)rows, (void)upper, (void)width;
    return 0;
}
