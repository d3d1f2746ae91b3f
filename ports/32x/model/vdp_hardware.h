/* The real video chip, which vdp.h includes in place of its model when the ROM is built. */
#ifndef PORTS_32X_MODEL_VDP_HARDWARE_H
#define PORTS_32X_MODEL_VDP_HARDWARE_H

#ifdef ON_32X

enum { MODE_BLANK = 0x0080, MODE_PACKED_PIXELS = 0x0081, MODE_60_HZ = 0x8000 };
enum { STATUS_BUFFER = 1, STATUS_FILLING = 2, STATUS_IN_BLANK = 0x8000 };

typedef struct {
    uint16_t mode, shift, fill_length, fill_address, fill_data, status;
} mars_registers_t;

/* Placed by rom.ld. */
extern volatile mars_registers_t mars_registers;
extern volatile uint16_t mars_palette[MARS_COLOURS];
extern volatile uint16_t mars_buffer[MARS_BUFFER_WORDS], mars_overwrite_image[MARS_BUFFER_WORDS];

typedef struct {
    int32_t fill_polls; /* that are sure to outlast the fill under way */
} mars_vdp_t;

static inline bool mars_is_50_hz(void)
{
    return (mars_registers.mode & MODE_60_HZ) == 0;
}

static inline void mars_write_word(mars_vdp_t *vdp, uint32_t word, uint16_t value)
{
    (void)vdp;
    mars_buffer[word] = value;
}

static inline void mars_overwrite_word(mars_vdp_t *vdp, uint32_t word, uint16_t value)
{
    (void)vdp;
    mars_overwrite_image[word] = value;
}

static inline void mars_write_byte(mars_vdp_t *vdp, uint32_t byte, uint8_t value)
{
    (void)vdp;
    ((volatile uint8_t *)mars_overwrite_image)[byte] = value;
}

/* A fill takes 7 cycles and 3 a word, and a poll at least 8. The count is for MAME, which says
 * that a fill is under way for the whole of the vertical blank. */
static inline void mars_fill(mars_vdp_t *vdp, uint32_t word, int32_t count, uint16_t value)
{
    mars_registers.fill_length = (uint16_t)(count - 1);
    mars_registers.fill_address = (uint16_t)word;
    mars_registers.fill_data = value;
    vdp->fill_polls = (int32_t)((uint32_t)count / 2) + 2;
}

static inline void mars_await_fill(mars_vdp_t *vdp)
{
    for (int32_t polls = vdp->fill_polls; polls > 0 && (mars_registers.status & STATUS_FILLING);)
        polls--;
    vdp->fill_polls = 0;
}

static inline void mars_set_colour(mars_vdp_t *vdp, size_t index, uint16_t entry)
{
    (void)vdp;
    mars_palette[index] = entry;
}

static inline void mars_swap(mars_vdp_t *vdp)
{
    const uint16_t wanted = ~mars_registers.status & STATUS_BUFFER;
    (void)vdp;
    mars_registers.status = wanted;
    while ((mars_registers.status & STATUS_BUFFER) != wanted)
        continue;
}

#endif
#endif
