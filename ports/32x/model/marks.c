#include "ports/32x/model/marks.h"

#include "ports/32x/model/spans.h"

void mars_stamp(const stamp_t *stamp, mars_vdp_t *vdp)
{
    const uint8_t *inks = stamp->inks;
    for (uint32_t line = 0; line < stamp->lines; line++) {
        for (uint32_t i = 0; i < stamp->words; i++)
            mars_overwrite_word(vdp, stamp->first_word + line * LINE_WORDS + i,
                                stamp->pairs[*inks++]);
    }
}

void mars_streak(const streak_t *streak, mars_vdp_t *vdp)
{
    for (uint32_t line = 0; line < streak->lines; line++) {
        const uint32_t byte = (streak->fine_byte + line * streak->fine_step) / FINE;
        mars_write_bytes(vdp, byte, byte + streak->width,
                         mars_pair(streak->colour, streak->colour));
    }
}
