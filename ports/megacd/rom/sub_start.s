| The sub 68000's vectors. Level 2 comes from the main one, once it has filled the mailbox.
        .section .vectors, "ax"
        .long   mailbox, start
        .rept   24
        .long   halt
        .endr
        .long   level_2
        .rept   37
        .long   halt
        .endr
        .ascii  "CHICANE "              | at 0x100, which tells the main 68000 that this is loaded

start:  jsr     sub_main
halt:   bra.s   halt

level_2:
        movem.l %d0-%d1/%a0-%a1, -(%sp)
        jsr     sub_interrupt
        movem.l (%sp)+, %d0-%d1/%a0-%a1
        rte
