! mars_blit_glyph and mars_blit_line, as ports/32x/model/hud_blit.c defines them.
        .equ    LINE_BYTES, 512
        .equ    MOST_GLYPH_WORDS, 16
        .equ    MOST_BYTE_WRITES, 5

! Each row jumps into the copies of a word's four instructions, so that just enough are left.
! r1  the line, less the words that are skipped   r2  where to jump   r3  lines   r6  inks   r7  pairs
        .section .text.mars_blit_glyph, "ax"
        .global mars_blit_glyph
        .align  2
mars_blit_glyph:
        mov.l   @r4+, r1
        mov.l   @r4+, r2
        mov.l   @r4+, r3
        mov.l   @r4+, r6
        mov.l   @r4, r7
        add     #-MOST_GLYPH_WORDS, r2
        add     r2, r1
        add     r1, r1
        mov.l   glyph_origin, r0
        add     r0, r1
        neg     r2, r2
        shll2   r2
        mova    glyph_words, r0
        add     r2, r2
        add     r0, r2
        mov.w   line_bytes, r5
        jmp     @r2
        nop
        .align  2
glyph_words:
        .set    offset, 0
        .rept   MOST_GLYPH_WORDS
        mov.b   @r6+, r0
        add     r0, r0
        mov.w   @(r0, r7), r0
        mov.w   r0, @(offset, r1)
        .set    offset, offset + 2
        .endr
        dt      r3
        bt      2f
        jmp     @r2
        add     r5, r1
2:      rts
        nop
line_bytes:
        .word   LINE_BYTES
        .align  2
glyph_origin:
        .long   mars_overwrite_image

! A span is painted from right to left.
! r0  the pixel   r1  the fine byte   r2  its step   r3  lines   r4  the span's second byte
! r5  the origin, plus one   r6  the width, less one   r7  the colour, twice
        .section .text.mars_blit_line, "ax"
        .global mars_blit_line
        .align  2
mars_blit_line:
        mov.l   @r4+, r1
        mov.l   @r4+, r2
        mov.l   @r4+, r6
        mov.l   @r4+, r3
        mov.l   @r4, r7
        mov     #MOST_BYTE_WRITES, r0
        cmp/hi  r0, r6
        mov.l   line_origin, r5
        bf/s    narrow
        add     #-1, r6
        swap.b  r7, r0
        or      r0, r7
1:      mov     r1, r4
        shlr8   r4
        add     r5, r4
        mov     r4, r0
        add     r6, r0
        tst     #1, r0
        bt/s    2f
        add     r2, r1
        mov.b   r7, @-r0
2:      cmp/hi  r4, r0
        bf      4f
3:      mov.w   r7, @-r0
        cmp/hi  r4, r0
        bt      3b
4:      cmp/eq  r4, r0
        bf/s    5f
        dt      r3
        mov.b   r7, @-r0
5:      bf      1b
        rts
        nop

! Each line jumps to r4, which leaves just enough bytes.
narrow: add     r6, r5
        mova    no_bytes, r0
        not     r6, r4
        add     r4, r4
        add     r0, r4
        bra     1f
        add     #1, r3
        .align  2
        nop
        .rept   MOST_BYTE_WRITES
        mov.b   r7, @-r0
        .endr
no_bytes:
        add     r2, r1
1:      dt      r3
        bt/s    2f
        mov     r1, r0
        shlr8   r0
        jmp     @r4
        add     r5, r0
2:      rts
        nop
        .align  2
line_origin:
        .long   mars_overwrite_image + 1
