/* Program RAM. Once the stamps are in Word RAM, the variables and the stack take their place. They
 * stop short of the last bank, where a disc keeps the main 68000's program. */
ENTRY(sub_main)

mailbox = 0x200;
first_stack = 0x2000;
stack = 0x60000;
word_ram = 0x80000;
pcm_registers = 0xFF0000;
pcm_bank = 0xFF2000;
gate_array = 0xFF8000;

SECTIONS {
    .vectors 0 : { KEEP(*(.vectors)) }
    .stamps 0x52000 : { *(.rodata.mcd_stamps*) }
    ASSERT(SIZEOF(.stamps) > 0 && . <= word_ram, "the stamps do not fit Program RAM")
    .text first_stack : { *(.text*) *(.rodata*) }
    ASSERT(. <= ADDR(.stamps), "the track is too large for the Mega-CD's Program RAM")
    .bss ADDR(.stamps) (NOLOAD) : AT(word_ram) { *(.bss*) }
    ASSERT(. + 28K <= stack, "the sub 68000 has no room for its stack")
    .data : { *(.data*) }
    ASSERT(SIZEOF(.data) == 0, "nothing would initialise the sub 68000's variables")
    /DISCARD/ : { *(.comment) *(.note*) *(.eh_frame) }
}
