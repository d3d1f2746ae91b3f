| The sub 68000's vectors. Level 1 comes from the ASIC when a job ends, and level 2 from the main
| 68000 once it has filled the mailbox or handed Word RAM back.
        .section .vectors, "ax"
        .global has_loaded_stamps
        .long   first_stack, start
        .rept   23
        .long   halt
        .endr
        .long   interrupt, interrupt
        .rept   37
        .long   halt
        .endr
        .ascii  "CHICANE "              | at 0x100, which tells the main 68000 that this is loaded
has_loaded_stamps:                      | at 0x108, where a disc's loader sets it
        .word   0

start:  jsr     sub_load_stamps
        lea     stack, %sp
        jsr     sub_main
halt:   bra.s   halt

interrupt:
        move    #0x2200, %sr            | neither may interrupt the other
        movem.l %d0-%d1/%a0-%a1, -(%sp)
        jsr     sub_interrupt
        movem.l (%sp)+, %d0-%d1/%a0-%a1
        rte
