/* What the main 68000 can reach. main.ld places it all. */
#ifndef PORTS_MEGACD_ROM_MAIN_HARDWARE_H
#define PORTS_MEGACD_ROM_MAIN_HARDWARE_H

#include "engine/math/units.h"

/* Such a function runs from work RAM, with all that it calls. A disc's other code is in Program
 * RAM, which can be read only while the sub 68000 is halted. */
#define RESIDENT __attribute__((section(".resident"), flatten, noinline))

enum { MEDIUM_CARTRIDGE, MEDIUM_BOOT_IMAGE, MEDIUM_DISC };
extern const uint16_t boot_medium;

enum { VERSION_NO_DRIVE = 0x20, VERSION_50_HZ = 0x40 };
extern const volatile uint8_t console_version;

typedef struct {
    uint8_t interrupt, sub_control;
    union {
        struct {
            uint8_t protection, memory_mode;
        };
        uint16_t both_modes;
    };
    uint16_t drive, line_vector; /* its low word, in place of the BIOS's own */
} gate_array_t;

extern volatile gate_array_t gate_array;

#define SET_REGISTER(number, value) ((uint16_t)(0x8000 | (number) << 8 | (value)))
#define WRITE_VRAM UINT32_C(0x40000000)
#define WRITE_CRAM UINT32_C(0xC0000000)
#define WRITE_SCROLLS UINT32_C(0x40000010)

enum { MODE = 1, BACKDROP = 7, LINES_SKIPPED = 10, SCROLL_TABLE = 13 };
enum { DMA_LENGTH = 19, DMA_SOURCE = 21 };

typedef struct {
    uint16_t data, unused;
    union {
        uint16_t word;
        uint32_t pair;
    } control;
} vdp_ports_t;

extern volatile vdp_ports_t vdp_ports;

static inline uint32_t write_vram_at(uint16_t word)
{
    return WRITE_VRAM | (uint32_t)(uint16_t)(2 * word & 0x3FFF) << 16 | word >> 13;
}

#endif
