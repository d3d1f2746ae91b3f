! Stands in for an SH-2's boot ROM in MAME: it follows the cartridge's header, and checks nothing.
! IS_MASTER is 1 or 0.
        .long   start, 0x06040000, start, 0x06040000
        .rept   60
        .long   halt
        .endr
halt:   bra     halt
        nop

start:  mov.l   header, r8
        mov.l   comm, r9
        mov.l   master_ok, r10
        .if     IS_MASTER
        mov.l   @r8, r1                 ! from the cartridge
        mov.l   cartridge, r0
        add     r0, r1
        mov.l   @(4, r8), r2            ! to SDRAM
        mov.l   sdram, r0
        add     r0, r2
        mov.l   @(8, r8), r3
        shlr2   r3
1:      mov.l   @r1+, r0
        mov.l   r0, @r2
        dt      r3
        bf/s    1b
        add     #4, r2
        mov.l   r10, @r9
        .else
1:      mov.l   @r9, r0
        cmp/eq  r0, r10
        bf      1b
        mov.l   slave_ok, r0
        mov.l   r0, @(4, r9)
        add     #4, r8                  ! each of the slave's entries follows the master's
        .endif
        mov.l   @(20, r8), r0
        ldc     r0, vbr
        mov.l   @(12, r8), r0
        jmp     @r0
        nop

        .align  2
header: .long   0x220003D4
comm:   .long   0x20004020
cartridge:
        .long   0x22000000
sdram:  .long   0x26000000
master_ok:
        .ascii  "M_OK"
slave_ok:
        .ascii  "S_OK"
        .org    1024 + 1024 * IS_MASTER
