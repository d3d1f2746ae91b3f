! Where the SH-2s start, and their interrupts. The master takes the PWM's and the slave the blank's.
        .equ    UNCACHED, 0x20000000

        .section .vectors, "ax"
        .global vectors, master_start, slave_start
vectors:
        .long   master_start, master_stack, master_start, master_stack
        .rept   63
        .long   halt
        .endr
        .long   pwm_entry               ! 67: level 6
        .long   halt, halt
        .long   blank_entry             ! 70: level 12
        .long   halt                    ! 71: the reset button

halt:   bra     halt
        nop

! Each waits until the 68000 has cleared its boot ROM's word, and then calls C.
        .macro  start name, comm, stack, function
\name:  mov.l   2f, r1
1:      mov.l   @r1, r0
        tst     r0, r0
        bf      1b
        mov.l   3f, r15
        mov.l   4f, r0
        jmp     @r0
        nop
        .align  2
2:      .long   \comm
3:      .long   \stack
4:      .long   \function
        .endm

        start   master_start, 0x20004020, master_stack, master_main
        start   slave_start, 0x20004024, slave_stack, slave_main

! Saves what C may change.
blank_entry:
        .irp    number, 0,1,2,3,4,5,6,7
        mov.l   r\number, @-r15
        .endr
        sts.l   pr, @-r15
        mov.l   1f, r0
        sts.l   mach, @-r15
        jsr     @r0
        sts.l   macl, @-r15
        lds.l   @r15+, macl
        lds.l   @r15+, mach
        lds.l   @r15+, pr
        .irp    number, 7,6,5,4,3,2,1,0
        mov.l   @r15+, r\number
        .endr
        rte
        nop
        .align  2
1:      .long   blank_interrupt

! Feeds the chip the next three samples of pwm.c's ring. It comes 122 times in a video frame.
pwm_entry:
        mov.l   r0, @-r15
        mov.l   r1, @-r15
        mov.l   r2, @-r15
        mov.l   1f, r1
        mov.w   r0, @(0, r1)            ! clears the interrupt
        mov.l   2f, r2
        mov.l   @r2, r2
        .rept   3
        mov.w   @r2+, r0
        mov.w   r0, @(0x38 - 0x1C, r1)
        .endr
        mov.l   3f, r0
        cmp/eq  r0, r2
        bf/s    5f
        mov     r2, r0
        mov.l   4f, r0
5:      mov.l   2f, r2
        mov.l   r0, @r2
        mov.l   @r15+, r2
        mov.l   @r15+, r1
        mov.l   @r15+, r0
        rte
        nop
        .align  2
1:      .long   adapter + 0x1C
2:      .long   pwm_next + UNCACHED
3:      .long   pwm_ring + UNCACHED + 2 * 1536
4:      .long   pwm_ring + UNCACHED
