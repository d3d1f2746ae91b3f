! mars_blit_sprite, as ports/32x/model/sprite_blit.c defines it. A run is painted from right to left, since a
! store can then move its own pointer. A texel's address and its fraction are one number of two
! registers; the fraction has 16 spare low bits, which take whatever T holds.
!
! r0, r1  scratch      r2  the row          r3:r4  the texel     r6:r5  its step      r7  the word after
! r8  minus the words  r9, r10  the tables  r11    the run       r12    the rows      r13 the line    r14 the blit
        .equ    ROWS, 0                 ! of the blit; each mars_linear_t is a slope, then a start
        .equ    ROW, 4
        .equ    LEFT, 12
        .equ    RIGHT, 20
        .equ    TEXEL, 24
        .equ    TABLES, 32
        .equ    FIRST_WORD, 0           ! on the stack; its high half is zero, like a run that is not there
        .equ    END_WORD, 4
        .equ    END_LINE, 8
        .equ    ROW_STEP, 12
        .equ    NEXT_LINE, 16           ! bytes
        .equ    TOGGLES, 20             ! what turns each table into the next line's
        .equ    STACK_BYTES, 28
        .equ    PIXELS, 0
        .equ    WORDS, 1
        .equ    SQUARES, 2
        .equ    LINE_BYTES, 512
        .equ    MARGIN, 0x1000

! Paints the word before r7, which it moves back. The forms take 16, 14 and 20 bytes.
        .macro  word form, mirrors
        mov.b   @r3, r0
        addc    r5, r4
        .if     \form == PIXELS && \mirrors
        mov.w   @(r0, r10), r1
        mov.b   @(1, r3), r0
        addc    r6, r3
        mov.w   @(r0, r9), r0
        .else
        mov.w   @(r0, r9), r1
        .if     \form == PIXELS
        mov.b   @(1, r3), r0
        .endif
        mov.w   @(r0, r10), r0
        addc    r6, r3
        .endif
        or      r0, r1
        mov.w   r1, @-r7
        .if     \form == SQUARES
        mov.l   @(NEXT_LINE, r15), r0
        swap.b  r1, r1
        mov.w   r1, @(r0, r7)
        .endif
        .endm

! The words come first, so that they fall through to the next run, and that to the next row.
        .macro  blit name, form, mirrors
.Lwords\@:
        .rept   8
        word    \form, \mirrors
        .endr
        add     #8, r8
        cmp/pz  r8
        bf      .Lwords\@
.Lnext_run\@:
        mov.b   @r11+, r1
        mov.b   @r11+, r7
        cmp/eq  r1, r7
        bf      .Lsecond_run\@
.Lnext_row\@:
        mov.l   @(NEXT_LINE, r15), r0
        mov.l   @(ROW_STEP, r15), r1
        add     r0, r13
        add     r1, r2
        .if     \form == SQUARES
        add     r0, r13
        add     r1, r2
        .else
        mov.l   @(TOGGLES, r15), r0
        mov.l   @(TOGGLES + 4, r15), r1
        xor     r0, r9
        xor     r1, r10
        .endif
        mov.l   @(END_LINE, r15), r0
        cmp/eq  r0, r13
        bt      .Lfinish\@
\name:  mov     r2, r11
        shlr16  r11
        shll2   r11
        add     r11, r11
        add     r12, r11
        mov.b   @r11+, r1
        mov.b   @r11+, r7
        mov.w   @r11+, r3
        cmp/eq  r1, r7
        bt      .Lnext_row\@
.Lrun\@:
        mov.l   @(LEFT, r14), r0
        .if     \mirrors
        mul.l   r0, r7
        mov.l   @(LEFT + 4, r14), r4
        sts     macl, r8
        mul.l   r0, r1
        .else
        mul.l   r0, r1
        mov.l   @(LEFT + 4, r14), r4
        sts     macl, r8
        mul.l   r0, r7
        .endif
        mov.l   @(RIGHT, r14), r1
        add     r4, r8
        mov.l   @(FIRST_WORD, r15), r0
        shlr16  r8
        sts     macl, r7
        cmp/hi  r8, r0
        bt/s    .Lclip_left\@
        add     r1, r7
1:      mov.l   @(END_WORD, r15), r0
        shlr16  r7
        cmp/hi  r0, r7
        bt      .Lclip_right\@
2:      mov.l   @(TEXEL, r14), r0
        cmp/hi  r8, r7
        bf/s    .Lnext_run\@
        sub     r7, r8
        mul.l   r0, r7
        mov.l   @(TEXEL + 4, r14), r1
        add     r12, r3
        add     r7, r7
        sts     macl, r4
        add     r1, r4
        swap.w  r4, r0
        extu.w  r0, r0
        add     r0, r3
        shll16  r4
        mov     r8, r0                  ! it jumps in so that a multiple of 8 words is left
        and     #7, r0
        .if     \form == PIXELS
        shll2   r0
        shll2   r0
        .else
        mov     #14 + 6 * (\form - WORDS), r1
        mulu.w  r0, r1
        sts     macl, r0
        .endif
        mov.w   .Lreach\@, r1
        add     r1, r0
        braf    r0
        add     r13, r7
.Lfrom\@:
.Lreach\@:
        .word   .Lwords\@ - .Lfrom\@
.Lsecond_run\@:
        mov.w   @r11, r3
        bra     .Lrun\@
        mov     r15, r11
.Lclip_left\@:
        bra     1b
        mov     r0, r8
.Lclip_right\@:
        bra     2b
        mov     r0, r7
.Lfinish\@:
        add     #STACK_BYTES, r15
        .irp    number, 14,13,12,11,10,9
        mov.l   @r15+, r\number
        .endr
        rts
        mov.l   @r15+, r8
        .endm

        .section .text.mars_blit_sprite, "ax"
        .global mars_blit_sprite
        .align  2
mars_blit_sprite:
        .irp    number, 8,9,10,11,12,13,14
        mov.l   r\number, @-r15
        .endr
        mov     r4, r14
        mov.l   @r5+, r3                ! the mode
        mov.l   @r5+, r13               ! the first line
        mov.l   @(ROW, r14), r6
        mov.l   @(TABLES, r14), r9
        mov.l   @(TABLES + 4, r14), r10
        mov.l   @(TABLES + 8, r14), r1
        mov.l   @(TABLES + 12, r14), r2
        mul.l   r6, r13
        xor     r9, r1
        xor     r10, r2
        mov     r13, r0
        tst     #1, r0
        bt/s    1f
        mov.l   r2, @-r15
        xor     r1, r9
        xor     r2, r10
1:      mov.l   r1, @-r15
        mov.w   line_bytes, r0
        mov.l   @(ROW + 4, r14), r1
        mov.l   r0, @-r15
        mov.l   r6, @-r15
        sts     macl, r2
        add     r1, r2
        mov.l   @r5+, r1                ! the line to end at
        mov.l   origin, r0
        .irp    line, r13, r1
        shll8   \line
        add     \line, \line
        add     r0, \line
        .endr
        mov.l   r1, @-r15
        mov.l   @(4, r5), r0
        mov.l   @r5, r1
        mov.l   r0, @-r15
        mov.l   @(TEXEL, r14), r5
        mov.l   r1, @-r15
        neg     r5, r5
        swap.w  r5, r6
        exts.w  r6, r6
        shll2   r3
        mova    forms, r0
        mov.l   @(r0, r3), r0
        mov.l   @(ROWS, r14), r12
        jmp     @r0
        shll16  r5

line_bytes:
        .word   LINE_BYTES
        .align  2
origin: .long   mars_overwrite_image + LINE_BYTES - 2 * MARGIN ! past the line table
forms:  .long   pixels, words, squares, 0, mirrored_pixels, mirrored_words, mirrored_squares

        blit    pixels, PIXELS, 0
        blit    words, WORDS, 0
        blit    squares, SQUARES, 0
        blit    mirrored_pixels, PIXELS, 1
        blit    mirrored_words, WORDS, 1
        blit    mirrored_squares, SQUARES, 1
