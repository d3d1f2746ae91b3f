#include "ports/32x/model/spans.h"

void mars_blit_glyph(const mars_glyph_blit_t *glyph, mars_vdp_t *vdp)
{
    const uint8_t *inks = glyph->inks;
    for (uint32_t line = 0; line < glyph->lines; line++) {
        for (uint32_t i = 0; i < glyph->words; i++)
            mars_overwrite_word(vdp, glyph->first_word + line * LINE_WORDS + i,
                                glyph->pairs[*inks++]);
    }
}

void mars_blit_line(const mars_line_blit_t *blit, mars_vdp_t *vdp)
{
    for (uint32_t line = 0; line < blit->lines; line++) {
        const uint32_t byte = (blit->fine_byte + line * blit->fine_step) / FINE;
        if (blit->width > MOST_BYTE_WRITES) {
            mars_write_bytes(vdp, byte, byte + blit->width, mars_pair(blit->colour, blit->colour));
            continue;
        }
        for (uint32_t i = 0; i < blit->width; i++)
            mars_write_byte(vdp, byte + i, (uint8_t)blit->colour);
    }
}
