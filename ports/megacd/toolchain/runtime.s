| The helpers that GCC calls on a 68000: Debian's libgcc holds 68020 instructions.
        .text
        .global memset, memcpy, __mulsi3, __udivsi3, __umodsi3, __divsi3, __modsi3

| Both go 16 bytes at a time where the addresses are even. A memset takes less than 64 KB,
| and so does a memcpy with an odd address.
memset: movem.l 4(%sp), %a0-%a1
        move.l  12(%sp), %d1
        moveq   #0, %d0
        cmp.l   %a1, %d0
        bne.s   4f
        btst    %d0, 7(%sp)
        beq.s   2f
        bra.s   4f
1:      .rept   4
        move.l  %d0, (%a0)+
        .endr
2:      sub.w   #16, %d1
        bcc.s   1b
        add.w   #16, %d1
4:      move.w  %a1, %d0
        bra.s   6f
5:      move.b  %d0, (%a0)+
6:      dbra    %d1, 5b
        move.l  4(%sp), %a0
        move.l  %a0, %d0
        rts

memcpy: movem.l 4(%sp), %a0-%a1
        move.l  12(%sp), %d1
        move.b  7(%sp), %d0
        or.b    11(%sp), %d0
        lsr.b   #1, %d0
        bcs.s   6f
        cmp.l   #256, %d1
        bcs.s   2f
        movem.l %d2-%d7/%a2-%a3, -(%sp) | a long copy goes 128 bytes at a time
        move.w  #128, %a3
        sub.l   %a3, %d1
3:      .irp    offset, 0,32,64,96
        movem.l (%a1)+, %d0/%d2-%d7/%a2
        movem.l %d0/%d2-%d7/%a2, \offset(%a0)
        .endr
        add.w   %a3, %a0
        sub.l   %a3, %d1
        bcc.s   3b
        add.w   #128, %d1
        movem.l (%sp)+, %d2-%d7/%a2-%a3
        bra.s   2f
1:      .rept   4
        move.l  (%a1)+, (%a0)+
        .endr
2:      sub.w   #16, %d1
        bcc.s   1b
        add.w   #16, %d1
        bra.s   6f
5:      move.b  (%a1)+, (%a0)+
6:      dbra    %d1, 5b
        move.l  4(%sp), %a0
        move.l  %a0, %d0
        rts

__mulsi3:
        move.w  4(%sp), %d0
        mulu.w  10(%sp), %d0
        move.w  6(%sp), %d1
        mulu.w  8(%sp), %d1
        add.w   %d0, %d1
        move.w  6(%sp), %d0
        mulu.w  10(%sp), %d0
        swap    %d0
        add.w   %d1, %d0
        swap    %d0
        rts

| Unsigned d0 / d1: the quotient in d0 and the remainder in d1.
divide: movem.l %d2-%d3, -(%sp)
        move.l  %d1, %d2
        moveq   #0, %d1
        cmp.l   #0x10000, %d2
        bcc.s   2f
        swap    %d0                     | a 16-bit divisor: one divu for each half
        move.w  %d0, %d1
        divu.w  %d2, %d1
        move.w  %d1, %d0
        swap    %d0
        move.w  %d0, %d1
        divu.w  %d2, %d1
        move.w  %d1, %d0
        clr.w   %d1
        swap    %d1
        bra.s   5f
2:      moveq   #31, %d3                | otherwise, a bit at a time
3:      add.l   %d0, %d0
        addx.l  %d1, %d1
        cmp.l   %d2, %d1
        bcs.s   4f
        sub.l   %d2, %d1
        addq.l  #1, %d0
4:      dbra    %d3, 3b
5:      movem.l (%sp)+, %d2-%d3
        rts

| The same on the magnitudes of the caller's caller's arguments.
divide_magnitudes:
        movem.l 8(%sp), %d0-%d1
        tst.l   %d0
        bpl.s   1f
        neg.l   %d0
1:      tst.l   %d1
        bpl.s   divide
        neg.l   %d1
        bra.s   divide

__udivsi3:
        movem.l 4(%sp), %d0-%d1
        bra.s   divide

__umodsi3:
        movem.l 4(%sp), %d0-%d1
        bsr.s   divide
        move.l  %d1, %d0
        rts

__divsi3:
        bsr.s   divide_magnitudes
        move.b  4(%sp), %d1
        eor.b   %d1, 8(%sp)
        bpl.s   1f
        neg.l   %d0
1:      rts

__modsi3:
        bsr.s   divide_magnitudes
        move.l  %d1, %d0
        tst.b   4(%sp)
        bpl.s   1f
        neg.l   %d0
1:      rts
