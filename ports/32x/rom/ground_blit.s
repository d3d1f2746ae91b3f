! mars_blit_ground, as ports/32x/model/ground_blit.c defines it. Places count from the start of the frame
! buffer, and a fine one has half a pixel added. Each span is worked out during the fill before it.
!
! r0, r1  scratch    r2  the colour, twice    r3  polls that the fill may need    r4  the blit    r5  the chip's state
! r6  the stop       r7  the last stop's end  r8  what makes a stop's end a place r9  the limit   r10 the bank
! r11 the pixel      r12 the next             r13 the registers                   r14 the frame buffer
        .equ    STOPS, 0
        .equ    END, 4
        .equ    ORIGIN, 8
        .equ    LIMIT, 12
        .equ    BANK, 16
        .equ    X, 20
        .equ    FILL_LENGTH, 4
        .equ    FILL_ADDRESS, 6
        .equ    FILL_DATA, 8
        .equ    STATUS, 10
        .equ    FILLING, 2
        .equ    LEAST_FILL_WORDS, 12

        .macro  on_to_next_stop
        cmp/hi  r6, r7
        bt/s    stop
        mov     r12, r11
        .endm

        .section .text.mars_blit_ground, "ax"
        .global mars_blit_ground
        .align  2
mars_blit_ground:
        .irp    number, 8,9,10,11,12,13,14
        mov.l   r\number, @-r15
        .endr
        mov.l   @(STOPS, r4), r6
        mov.l   @(END, r4), r7
        mov.l   @(ORIGIN, r4), r8
        mov.l   @(LIMIT, r4), r9
        mov.l   @(BANK, r4), r10
        mov.l   @(X, r4), r11
        mov.l   @r5, r3
        mov.l   registers, r13
        mov.l   buffer, r14
        add     r8, r11
        shll8   r8
        add     #64, r8
        add     #64, r8

stop:   mov.l   @r6+, r12
        mov.l   @r6+, r2
        cmp/ge  r9, r12
        bt      last
1:      add     r8, r12
        cmp/pz  r12
        bf      skip
        shlr8   r12
        cmp/hi  r11, r12
        bf      skip
        add     r10, r2
        swap.b  r2, r0
        or      r0, r2
        tst     r3, r3
        bt/s    3f
        mov     r12, r1
2:      mov.w   @(STATUS, r13), r0
        tst     #FILLING, r0
        bt/s    3f
        dt      r3
        bf      2b
3:      mov     r11, r0
        shlr    r11
        bf/s    4f
        add     #-1, r1
        mov.b   r2, @(r0, r14)
        add     #1, r11
4:      shlr    r1
        sub     r11, r1                 ! the words, less one
        mov     #LEAST_FILL_WORDS - 1, r0
        cmp/ge  r0, r1
        bf/s    write
        mov     r1, r0
        mov.w   r0, @(FILL_LENGTH, r13)
        mov     r11, r0
        mov.w   r0, @(FILL_ADDRESS, r13)
        mov     r2, r0
        mov.w   r0, @(FILL_DATA, r13)
        mov     r1, r3                  ! as mars_fill has it
        add     #5, r3
        shlr    r3
        on_to_next_stop
        bra     finish
        nop

last:   mov     r9, r12
        bra     1b
        mov     r6, r7

skip:   cmp/hi  r6, r7
        bt      stop
        bra     finish
        nop

write:  add     r11, r0
        add     r0, r0
        add     r14, r0
        add     #2, r0
        not     r1, r1
        add     r1, r1
        add     #2 * (LEAST_FILL_WORDS - 1), r1
        braf    r1
        mov     #0, r3
        .rept   LEAST_FILL_WORDS - 1
        mov.w   r2, @-r0
        .endr
        on_to_next_stop

finish: mov.l   @(ORIGIN, r4), r0
        mov.l   r3, @r5
        sub     r0, r11
        mov.l   r11, @(X, r4)
        .irp    number, 14,13,12,11,10,9
        mov.l   @r15+, r\number
        .endr
        rts
        mov.l   @r15+, r8

        .align  2
registers:
        .long   mars_registers
buffer: .long   mars_buffer
