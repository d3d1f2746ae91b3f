#include "ports/megacd/rom/notice.h"

#include "ports/megacd/model/painter.h"
#include "ports/megacd/rom/main_hardware.h"

/* The first picture clears these rows. */
enum { NAME_ROW = HUD_TOP_ROWS - 3, TEXT_ROW = HUD_TOP_ROWS - 1 };

static void clear(uint32_t address, uint16_t words)
{
    vdp_ports.control.pair = address;
#pragma GCC unroll 8
    for (; words > 0; words--)
        vdp_ports.data = 0;
}

static void write_row(int32_t row, const char *text)
{
    int32_t length = 0;
    while (text[length] != '\0')
        length++;
    vdp_ports.control.pair =
        write_vram_at((uint16_t)(mcd_names_at(NAMES_HUD + row) + (SCREEN_COLUMNS - length) / 2));
    for (; *text != '\0'; text++)
        vdp_ports.data = (uint16_t)(VRAM_FONT + *text - FIRST_GLYPH);
}

void notice_show(const char *text)
{
    static const uint16_t registers[] = {
        SET_REGISTER(0, 0x14),    /* line interrupts */
        SET_REGISTER(MODE, 0x14), /* DMA; the picture comes on later */
        SET_REGISTER(2, VRAM_NAMES >> 5),
        SET_REGISTER(4, VRAM_NAMES >> 8),
        SET_REGISTER(5, VRAM_SPRITE_TABLE >> 4),
        SET_REGISTER(BACKDROP, 0),
        SET_REGISTER(LINES_SKIPPED, 0),
        SET_REGISTER(11, 0x03), /* each line scrolls across by itself */
        SET_REGISTER(12, 0x81), /* 320 pixels */
        SET_REGISTER(SCROLL_TABLE, VRAM_SCROLL_TABLES >> 5),
        SET_REGISTER(15, 2),
        SET_REGISTER(16, 0x11), /* 64 cells each way */
        SET_REGISTER(17, 0),    /* no window */
        SET_REGISTER(18, 0),
    };
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        vdp_ports.control.word = registers[i];
    clear(write_vram_at(VRAM_SPRITE_TABLE * TILE_WORDS),
          (VRAM_TILES - VRAM_SPRITE_TABLE) * TILE_WORDS);
    clear(WRITE_SCROLLS, PLANES);
    vdp_ports.control.pair = WRITE_CRAM;
    for (size_t i = 0; i < CRAM_COLOURS; i++)
        vdp_ports.data = i == MCD_ANY_BRIGHT ? CRAM_WHITE : 0;
    vdp_ports.control.pair = write_vram_at(VRAM_FONT * TILE_WORDS);
    for (size_t i = 0; i < (size_t)GLYPH_COUNT * TILE_WORDS; i++)
        vdp_ports.data = mcd_art.small_font[i];
    write_row(NAME_ROW, "CHICANE");
    write_row(TEXT_ROW, text);
    vdp_ports.control.word = SET_REGISTER(MODE, 0x74); /* the picture, and the blank's interrupt */
}
