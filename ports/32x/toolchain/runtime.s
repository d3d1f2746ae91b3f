! The 32-bit helpers that GCC calls on an SH-2; Debian's libgcc is little-endian SH-4.
! GCC assumes that each keeps nearly every register, so they cannot be written in C.
        .text
        .macro  entry name
        .global \name
\name:
        .endm

! r0 = r4 shifted by r0, as a sum of the fixed shifts that the SH-2 has.
        .macro  shift_by_r0 by16, by8, by1
        mov.l   r4, @-r15
        tst     #24, r0
        bt      2f
        tst     #16, r0
        bt      1f
        \by16   r4
1:      tst     #8, r0
        bt      2f
        \by8    r4
2:      not     r0, r0
        and     #7, r0
        add     r0, r0
        braf    r0
        nop
        .rept   7
        \by1    r4
        .endr
        mov     r4, r0
        rts
        mov.l   @r15+, r4
        .endm

        entry   __ashlsi3_r0
        shift_by_r0 shll16, shll8, shll

        entry   __lshrsi3_r0
        shift_by_r0 shlr16, shlr8, shlr

! r0 = r4 >> r5, signed. A negative number is inverted before and after.
        entry   __ashrsi3
        mov     r5, r0
        cmp/pz  r4
        bt      __lshrsi3_r0
        sts.l   pr, @-r15
        bsr     __lshrsi3_r0
        not     r4, r4
        not     r4, r4
        lds.l   @r15+, pr
        rts
        not     r0, r0

! r4 >>= a constant, signed. Each falls into the next.
        .irp    count, 31,30,29,28,27,26,25,24,23,22,21,20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1
        entry   __ashiftrt_r4_\count
        shar    r4
        .endr
        rts
        nop

! r0 = r4 / r5, unsigned.
        entry   __udivsi3
        mov.l   r1, @-r15
        swap.w  r5, r1
        extu.w  r1, r0
        tst     r0, r0
        bf      1f
        cmp/hs  r1, r4
        bt      1f
        mov     r4, r0                  ! both the divisor and the quotient have 16 bits
        div0u
        .rept   16
        div1    r1, r0
        .endr
        rotcl   r0
        extu.w  r0, r0
        rts
        mov.l   @r15+, r1
1:      mov     #0, r1
        mov     r4, r0
        div0u
        .rept   32
        rotcl   r0
        div1    r5, r1
        .endr
        rotcl   r0
        rts
        mov.l   @r15+, r1

        .macro  magnitude register
        cmp/pz  \register
        bt      1f
        neg     \register, \register
1:
        .endm

! r0 = r4 / r5, signed.
        entry   __sdivsi3
        mov.l   r4, @-r15
        mov.l   r5, @-r15
        sts.l   pr, @-r15
        magnitude r4
        magnitude r5
        bsr     __udivsi3
        nop
        lds.l   @r15+, pr
        mov.l   @r15+, r5
        mov.l   @r15+, r4
        div0s   r4, r5
        bf      1f
        neg     r0, r0
1:      rts
        nop

! Copies a constant number of aligned bytes from r5 to r4. Each falls into the next.
        .irp    size, 64,60,56,52,48,44,40,36,32,28,24,20,16,12,8,4
        entry   __movmemSI\size
        mov.l   @(\size - 4, r5), r0
        mov.l   r0, @(\size - 4, r4)
        .endr
        rts
        nop

! A longer copy. GCC asks for 16q + r words by passing 16q - r in r6.
        entry   __movmem
        neg     r6, r0
        and     #15, r0
        shll    r0
        add     r0, r6
1:      mov.l   @r5+, r0
        mov.l   r0, @r4
        dt      r6
        bf/s    1b
        add     #4, r4
        rts
        nop
