| Stands in for a Mega-CD's BIOS, as far as a disc's loader uses one. disc.py adds the disc's two
| programs, at 0x1000 of the main 68000's part and 0x6000 of the sub's. disc.lua reads its sectors.
        .ifdef  MAIN
        .long   0xFFFD00, start
        .rept   28
        .long   halt
        .endr
        .long   0xFFFFFD06
        .org    0x200
start:  lea     0x1000, %a0
        lea     0xFF0000, %a1
        move.w  #0x600 / 4 - 1, %d0
1:      move.l  (%a0)+, (%a1)+
        dbra    %d0, 1b
        move.b  #2, 0xA12001
1:      tst.l   0x20000                 | until the script has loaded the sub's part
        beq.s   1b
        move.b  #1, 0xA12001
        jmp     0xFF0000
halt:   bra.s   halt
        .org    0x1000

        .else
        .long   0x5E80, start
        .org    0x200
start:  lea     0x6000, %a2
        add.l   0x18(%a2), %a2
        move.l  %a2, -(%sp)
        add.w   (%a2), %a2
        jsr     (%a2)
        move.l  (%sp)+, %a2
        add.w   2(%a2), %a2
        jmp     (%a2)
        .org    0x5F22
        move.w  %d0, 0x5F00
        moveq   #-1, %d0                | a BIOS may spoil these
        moveq   #-1, %d1
        move.l  %d0, %a0
        move.l  %d0, %a1
        move.w  0x5F02, %ccr
        rts
        .org    0x6000
        .endif
