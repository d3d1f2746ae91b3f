/* The main 68000's program. `megacd` is where the Mega-CD is: 0 for the boot image, which takes the
 * place of its BIOS, and 0x400000 beside a cartridge. */
ENTRY(main_main)

program_ram = megacd + 0x20000; /* one bank of it */
mailbox = program_ram + 0x1E700; /* in the last bank */
word_ram = megacd + 0x200000;
console_version = 0xA10001;
gate_array = 0xA12000;
vdp_ports = 0xC00000;
rom_telemetry = 0xFF0000;

SECTIONS {
    . = 0;
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); }
    ASSERT(megacd != 0 || . <= 128K, "the tape is too long for the boot image's 128 KB; the cartridge is built")
    .program : { program_start = .; KEEP(*/program.o(.data)) program_end = .; }
    .bss 0xFF0060 (NOLOAD) : { *(.bss*) *(COMMON) }
    ASSERT(. + 12K <= 0x1000000, "the main 68000 has no room for its stack")
    .data : { *(.data*) }
    ASSERT(SIZEOF(.data) == 0, "nothing would initialise the main 68000's variables")
    /DISCARD/ : { *(.comment) *(.note*) *(.eh_frame) }
}
