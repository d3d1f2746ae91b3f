! Lets ports/32x/rom/start.s run the scenario, on the slave. No interrupt is ever allowed.
        .global master_main, slave_main, blank_interrupt, pwm_next, pwm_ring, signal_word
        .equ    signal_word, 0x2603FFC0
        .equ    pwm_next, 0
        .equ    pwm_ring, 0
        .text
slave_main:
        mov.l   2f, r15                 ! a stunt track needs more stack than the game has
        mov.l   1f, r0
        jsr     @r0
        nop
master_main:
blank_interrupt:
        bra     master_main
        nop
        .align  2
1:      .long   cartridge_main
2:      .long   0x0603FFC0
