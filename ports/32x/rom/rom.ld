/* The SH-2s' program. The boot ROM copies the code to SDRAM; the art and the race data stay put. */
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
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.data*) . = ALIGN(16); } >sdram AT>cartridge
    sdram_source = LOADADDR(.text) - 0x02000000;
    sdram_bytes = SIZEOF(.text);
    .bss (NOLOAD) : {
        bss_start = .;
        *(.bss*) *(COMMON)
        . = ALIGN(16);
        bss_end = .;
        . += 10K;
        master_stack = .;
        . += 24K;
        slave_stack = .;
    } >sdram
    /DISCARD/ : { *(.comment) *(.note*) *(.eh_frame) }
}
