! mars_blit_sprite, as ports/32x/model/sprite_blit.c defines it. A run is painted from right to left, since a
! store can then move its own pointer. A texel's address and its fraction are one number of two
! registers; the fraction has 16 spare low bits, which take whatever T holds.
!
! r0-r2  scratch       r3:r4  the texel     r6:r5  its step      r7  the pixel    r8  where to stop
! r9, r10  the tables  r11    the row       r12    its texels    r13 the line     r14 the blit
        .equ    ROWS, 0
        .equ    ROW, 4
        .equ    ROW_STEP, 8
        .equ    COUNT, 12
        .equ    LEFT, 16                ! each mars_linear_t is a slope, then a start
        .equ    RIGHT, 24
        .equ    LEAST_X, 32
        .equ    END_X, 36
        .equ    TEXEL, 40
        .equ    NEXT_TABLES, 48
        .equ    PIXELS, 0
        .equ    WORDS, 1
        .equ    SQUARES, 2
        .equ    LINE_BYTES, 512
        .equ    MARGIN, 0x2000

        .macro  linear which, value, result
        mov.l   @(\which, r14), r0
        mul.l   r0, \value
        mov.l   @(\which + 4, r14), r0
        sts     macl, \result
        add     r0, \result
        .endm

        .macro  advance
        addc    r5, r4
        addc    r6, r3
        .endm

! Paints the ink in r0 at r7, which it moves back.
        .macro  single_pixel form, table, other
        mov.b   @(r0, \table), r1
        .if     \form == SQUARES
        mov.b   @(r0, \other), r2
        mov.b   r1, @-r7
        mov.l   @r15, r0
        mov.b   r2, @(r0, r7)
        .else
        mov.b   r1, @-r7
        .endif
        .endm

! Paints the word before r7, which it moves back.
        .macro  word form
        mov.b   @r3, r0
        advance
        mov.b   @(r0, r10), r1
        .if     \form == PIXELS
        mov.b   @r3, r0
        advance
        .endif
        mov.b   @(r0, r9), r2
        extu.b  r1, r1
        shll8   r2
        or      r1, r2
        mov.w   r2, @-r7
        .if     \form == SQUARES
        mov.l   @r15, r0
        swap.b  r2, r2
        mov.w   r2, @(r0, r7)
        .endif
        .endm

! Paints the run whose ends are in r0.
        .macro  run form, mirrors
        extu.b  r0, r2                  ! its end
        swap.b  r0, r1
        extu.b  r1, r1                  ! its start
        sub     r1, r12
        sub     r1, r12
        mov     r12, r3                 ! where the row's first texel would be
        add     r2, r12
        add     r2, r12
        .if     \mirrors
        linear  LEFT, r2, r8
        linear  RIGHT, r1, r7
        .else
        linear  LEFT, r1, r8
        linear  RIGHT, r2, r7
        .endif
        mov.l   @(LEAST_X, r14), r0
        shlr16  r8
        cmp/hi  r0, r8
        bt/s    1f
        shlr16  r7
        mov     r0, r8
1:      mov.l   @(END_X, r14), r0
        cmp/hi  r0, r7
        bf/s    1f
        mov     r7, r1
        mov     r0, r7
        mov     r0, r1
1:      cmp/hi  r8, r7
        bt/s    1f
        add     #-1, r1
        bra     9f
        nop
1:
        .if     \form != PIXELS
        shlr    r1
        shll    r1
        .endif
        linear  TEXEL, r1, r4
        swap.w  r4, r0
        exts.w  r0, r0
        add     r0, r3
        shll16  r4
        add     r13, r7
        mov     r7, r0
        tst     #1, r0
        bt/s    1f
        add     r13, r8
        mov.b   @r3, r0
        advance
        single_pixel \form, r9, r10
1:      add     #7, r8
        cmp/hi  r8, r7
        bf      4f
2:      .rept   4
        word    \form
        .endr
        cmp/hi  r8, r7
        bt      2b
4:      add     #-6, r8
        cmp/hi  r8, r7
        bf      3f
2:      word    \form
        cmp/hi  r8, r7
        bt      2b
3:      cmp/eq  r8, r7
        bf      9f
        .if     \form != PIXELS         ! it has gone a word on, and half of that is wanted
        mov.l   @(4, r15), r0
        addc    r0, r4
        mov.l   @(8, r15), r0
        addc    r0, r3
        .endif
        mov.b   @r3, r0
        single_pixel \form, r10, r9
9:
        .endm

        .macro  blit name, form, mirrors
\name:  mov.l   @(ROW, r14), r0
        mov.l   @(ROW_STEP, r14), r1
        mov.l   @(ROWS, r14), r12
        add     r0, r1
        mov.l   r1, @(ROW, r14)
        shlr16  r0
        shll    r0
        mov     r0, r11
        shll    r0
        add     r0, r11
        add     r12, r11
        mov.w   @r11+, r0
        extu.w  r0, r0
        add     r0, r12
        mov.w   @r11+, r0               ! a run that is not there has equal ends
        swap.b  r0, r1
        cmp/eq  r0, r1
        bf      7f
        bra     8f
        nop
7:      run     \form, \mirrors
        tst     r11, r11                ! it is 0 once the second run has been read
        bt      8f
        mov.w   @r11, r0
        swap.b  r0, r1
        cmp/eq  r0, r1
        bt      8f
        bra     7b
        mov     #0, r11
8:      mov.l   @r15, r0
        add     r0, r13
        .if     \form == SQUARES
        add     r0, r13
        .else
        mov.l   @(NEXT_TABLES, r14), r0
        mov.l   r9, @(NEXT_TABLES, r14)
        mov     r0, r9
        mov.l   @(NEXT_TABLES + 4, r14), r0
        mov.l   r10, @(NEXT_TABLES + 4, r14)
        mov     r0, r10
        .endif
        mov.l   @(COUNT, r14), r0
        dt      r0
        bt      6f
        bra     \name
        mov.l   r0, @(COUNT, r14)
6:      bra     finish
        nop
        .endm

        .section .text.mars_blit_sprite, "ax"
        .global mars_blit_sprite
        .align  2
mars_blit_sprite:
        .irp    number, 8,9,10,11,12,13,14
        mov.l   r\number, @-r15
        .endr
        mov.l   @r4+, r3                ! the mode
        mov.l   @r4+, r13
        mov.l   @r4+, r9
        mov.l   @r4+, r10
        mov     r4, r14
        mov.l   origin, r0
        add     r0, r13
        mov.l   @(TEXEL, r14), r5
        swap.w  r5, r0                  ! a pixel's step forward goes on the stack
        exts.w  r0, r0
        mov.l   r0, @-r15
        mov     r5, r0
        shll16  r0
        mov.l   r0, @-r15
        mov.w   line_bytes, r0
        mov.l   r0, @-r15
        mov     r3, r0
        tst     #3, r0
        bt/s    1f
        neg     r5, r5
        shll    r5
1:      swap.w  r5, r6
        exts.w  r6, r6
        shll16  r5
        shll2   r3
        mova    forms, r0
        mov.l   @(r0, r3), r0
        jmp     @r0
        nop

line_bytes:
        .word   LINE_BYTES
        .align  2
origin: .long   mars_overwrite_image - MARGIN
forms:  .long   pixels, words, squares, 0, mirrored_pixels, mirrored_words, mirrored_squares

        blit    pixels, PIXELS, 0
        blit    words, WORDS, 0
        blit    squares, SQUARES, 0

finish: add     #12, r15
        .irp    number, 14,13,12,11,10,9
        mov.l   @r15+, r\number
        .endr
        rts
        mov.l   @r15+, r8

        blit    mirrored_pixels, PIXELS, 1
        blit    mirrored_words, WORDS, 1
        blit    mirrored_squares, SQUARES, 1
