/* The main 68000's program. `medium` is as in main_hardware.h. A cartridge moves the Mega-CD up by
 * 4 MB, and a disc's program runs from the last bank of Program RAM. */
ENTRY(main_main)

megacd = medium == 0 ? 0x400000 : 0;
bios = megacd;
program_ram = megacd + 0x20000; /* one bank of it */
mailbox = program_ram + 0x200;  /* in the first bank */
word_ram = megacd + 0x200000;
console_version = 0xA10001;
gate_array = 0xA12000;
vdp_ports = 0xC00000;
rom_telemetry = 0xFF0000;
rom_best_times = 0xFFF900; /* 1 KB, below the BIOS's table of jumps */
stack = rom_best_times;    /* start-up clears all that is below */

SECTIONS {
    .vectors (medium == 2 ? program_ram : 0) : { KEEP(*(.vectors)) . = ALIGN(4); }
    .resident 0xFF0100 : AT(ADDR(.vectors) + SIZEOF(.vectors)) {
        resident_start = .;
        *(.resident) *runtime.s.o(.text)
        . = ALIGN(4);
        resident_end = .;
    }
    resident_image = LOADADDR(.resident);
    .bss (NOLOAD) : AT(ADDR(.bss)) { *(.bss*) *(COMMON) }
    ASSERT(. + 12K <= stack, "the main 68000 has no room for its stack")
    .text resident_image + SIZEOF(.resident) : AT(ADDR(.text)) { *(.text*) *(.rodata*) . = ALIGN(4); }
    ASSERT(medium == 0 || . - ADDR(.vectors) <= 128K,
           "the tape is too long for the 128 KB of the boot image and the disc; the cartridge is built")
    .program : { program_start = .; KEEP(*/program.o(.data)) program_end = .; }
    .data : { *(.data*) }
    ASSERT(SIZEOF(.data) == 0, "nothing would initialise the main 68000's variables")
    /DISCARD/ : { *(.comment) *(.note*) *(.eh_frame) }
}
