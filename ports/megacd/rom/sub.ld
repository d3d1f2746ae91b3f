/* Program RAM. All of the sub 68000's variables are on its stack, which is below the mailbox. */
ENTRY(sub_main)

mailbox = 0x7E700;
word_ram = 0x80000;
pcm_registers = 0xFF0000;
pcm_bank = 0xFF2000;
gate_array = 0xFF8000;

SECTIONS {
    . = 0;
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); }
    ASSERT(. + 28K <= mailbox, "the track is too large for the Mega-CD's Program RAM")
    .variables : { *(.data*) *(.bss*) }
    ASSERT(SIZEOF(.variables) == 0, "nothing would initialise the sub 68000's variables")
    /DISCARD/ : { *(.comment) *(.note*) *(.eh_frame) }
}
