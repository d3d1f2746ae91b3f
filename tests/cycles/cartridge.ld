/* There is no section for variables: the engine has none. */
ENTRY(cartridge_main)
signal_word = 0xFF0000;
signal_estimate = 0xFF0004;
spare_rom = 0xA0000;
SECTIONS {
    . = 0;
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
    /DISCARD/ : { *(.comment) *(.note*) *(.eh_frame) }
}
