! Where the SH-2s start, and their interrupts. The master takes the PWM's and the slave the blank's.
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
        .macro  interrupt name, function
\name:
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
1:      .long   \function
        .endm

        interrupt pwm_entry, pwm_interrupt
        interrupt blank_entry, blank_interrupt
