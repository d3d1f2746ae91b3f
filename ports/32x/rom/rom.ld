/* The SH-2s' program. The boot ROM copies the busy code to SDRAM. The rest, the art and the race
 * data stay in the cartridge, where a cache miss costs about five times as much. */
MEMORY {
    cartridge : ORIGIN = 0x02001000, LENGTH = 4M - 4K
    sdram : ORIGIN = 0x06000000, LENGTH = 256K - 64
}

ENTRY(master_start)

/* From 0x20000000 up, an address goes past the cache. */
adapter = 0x20004000;
mars_registers = 0x20004100;
mars_palette = 0x20004200;
mars_buffer = 0x24000000;
mars_overwrite_image = 0x24020000;
cache_control = 0xFFFFFE92;
rom_telemetry = 0x2603FFC0;

SECTIONS {
    .bulk : { */art/32x.c.o(.rodata*) */work/race_data.c.o(.rodata*) . = ALIGN(16); } >cartridge
    .cold : {
        *(.text.unlikely* .rodata*.str1*)
        EXCLUDE_FILE(*/game.c.o */voices.c.o) */ports/common/rom/*(.text* .rodata*)
        */engine/art/font.c.o(.rodata*)
        */engine/hud/ghost_gaps.c.o(.text* .rodata*)
        */engine/hud/messages.c.o(.text* .rodata*)
        */engine/race/setup_check.c.o(.text* .rodata*)
        */engine/race/state_layout.c.o(.text* .rodata*)
        */engine/state/field_table.c.o(.text* .rodata*)
        */engine/state/setup.c.o(.text* .rodata*)
        *(.text.track_open .text.race_start .text.road_start .text.is_sound .rodata.*_fields)
        . = ALIGN(16);
    } >cartridge
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(16); } >sdram AT>cartridge
    sdram_source = LOADADDR(.text) - 0x02000000;
    sdram_bytes = SIZEOF(.text);
    .data : { *(.data*) } >sdram
    .bss (NOLOAD) : {
        bss_start = .;
        *(.bss*) *(COMMON)
        . = ALIGN(16);
        bss_end = .;
        rom_best_times = .;
        . += 1K;
        . += 10K;
        master_stack = .;
        . += 24K;
        slave_stack = .;
    } >sdram
    /DISCARD/ : { *(.comment) *(.note*) *(.eh_frame) }
}

ASSERT(SIZEOF(.data) == 0, "every variable must start as zero, since a reset only clears them")
