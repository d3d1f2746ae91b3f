! Where the SH-2s start, and their interrupts. The master takes the PWM's and the slave the blank's.
! Both take the reset button's, at any time.
!
! Early SH-2s can miss an interrupt, or take another's vector. The 32X's hardware manual, in its
! second supplement, has the cure: go by the level in SR and not by the vector, and in each handler
! invert the free-running timer's output, which is wired to the level's lowest bit.
        .equ    UNCACHED, 0x20000000
        .equ    CLEAR_RESET, 0x14       ! these are from `adapter`
        .equ    CLEAR_BLANK, 0x16
        .equ    CLEAR_PWM, 0x1C
        .equ    COMM, 0x20
        .equ    PWM_BOTH, 0x38
        .equ    TIMER, 0xFFFFFE10
        .equ    TIMER_OUTPUT, 7
        .equ    LEVEL_BITS, 0xE0        ! in SR, without the timer's
        .equ    PWM_LEVEL, 6 << 4
        .equ    BLANK_LEVEL, 12 << 4
        .equ    RESET_LEVEL, 14 << 4

        .section .vectors, "ax"
        .global vectors, master_start, slave_start
vectors:
        .long   master_start, master_stack, master_start, master_stack
        .rept   60
        .long   halt
        .endr
        .rept   8
        .long   interrupt
        .endr

halt:   bra     halt
        nop

! What tells the two apart: a stack, a function, and the word that a boot ROM sends the 68000.
        .align  2
master: .long   master_stack, master_main, adapter + COMM
        .ascii  "M_OK"
slave:  .long   slave_stack, slave_main, adapter + COMM + 4
        .ascii  "S_OK"

        .macro  set_timer register, value
        mov     #\value, r0
        mov.b   r0, @(\register, r1)
        .endm

master_start:
        mov.l   1f, r4
        bra     start
        nop
slave_start:
        mov.l   2f, r4

! GBR keeps `master` or `slave`, for a reset. C leaves it alone.
start:  ldc     r4, gbr
        mov.l   timer, r1
        set_timer 0, 0                  ! no interrupts of its own
        set_timer TIMER_OUTPUT, 0xE2 - 256 ! high at a match
        set_timer 4, 0                  ! which is at a count of 1
        set_timer 5, 1
        set_timer 6, 0                  ! the quickest clock
        set_timer 1, 1                  ! a match clears the count
        set_timer 2, 0
        set_timer 3, 0

! Waits until the 68000 has cleared this processor's word, and then calls C.
restart:
        stc     gbr, r4
        mov.l   @r4+, r15
        mov.l   @r4+, r5
        mov.l   @r4, r6
        mov.l   registers, r1
        mov     #0, r0
        mov.b   r0, @(1, r1)            ! the enables
        .irp    clear, CLEAR_BLANK, CLEAR_PWM, CLEAR_RESET
        mov.w   r0, @(\clear, r1)
        .endr
        mov.w   @(CLEAR_RESET, r1), r0  ! the write is done once this is, and shows 4 cycles later
        mov     #RESET_LEVEL - 0x10 - 256, r0
        extu.b  r0, r0
        nop
        nop
        ldc     r0, sr
3:      mov.l   @r6, r0
        tst     r0, r0
        bf      3b
        jmp     @r5
        nop
        .align  2
1:      .long   master
2:      .long   slave

interrupt:
        mov.l   r0, @-r15
        mov.l   r1, @-r15
        mov.l   timer, r1
        mov.b   @(TIMER_OUTPUT, r1), r0
        xor     #2, r0
        mov.b   r0, @(TIMER_OUTPUT, r1)
        stc     sr, r0
        and     #LEVEL_BITS, r0
        cmp/eq  #PWM_LEVEL, r0
        bf/s    not_pwm
        mov.l   r2, @-r15

! Feeds the chip the next three samples of pwm.c's ring. It comes 122 times in a video frame.
        mov.l   pwm_registers, r1
        mov.w   r0, @r1                 ! clears the interrupt
        mov.l   next_sample, r2
        mov.l   @r2, r2
        .rept   3
        mov.w   @r2+, r0
        mov.w   r0, @(PWM_BOTH - CLEAR_PWM, r1)
        .endr
        mov.l   ring_end, r0
        cmp/eq  r0, r2
        bf      1f
        mov.l   ring, r2
1:      mov.l   next_sample, r0
        mov.l   r2, @r0
leave:  mov.l   @r15+, r2
        mov.l   @r15+, r1
        mov.l   @r15+, r0
        rte
        nop

not_pwm:
        exts.b  r0, r0
        cmp/eq  #RESET_LEVEL - 256, r0
        bt      reset
        cmp/eq  #BLANK_LEVEL - 256, r0
        bf      leave
        mov.l   registers, r1
        mov.w   r0, @(CLEAR_BLANK, r1)
        .irp    number, 3,4,5,6,7       ! the rest of what C may change
        mov.l   r\number, @-r15
        .endr
        sts.l   pr, @-r15
        mov.l   on_blank, r0
        sts.l   mach, @-r15
        jsr     @r0
        sts.l   macl, @-r15
        lds.l   @r15+, macl
        lds.l   @r15+, mach
        lds.l   @r15+, pr
        .irp    number, 7,6,5,4
        mov.l   @r15+, r\number
        .endr
        bra     leave
        mov.l   @r15+, r3

! The button resets only the 68000, which then waits for the boot ROMs' words again.
reset:  stc     gbr, r4
        mov.l   @(8, r4), r6
        mov.l   @(12, r4), r0
        bra     restart
        mov.l   r0, @r6

        .align  2
timer:  .long   TIMER
registers:
        .long   adapter
pwm_registers:
        .long   adapter + CLEAR_PWM
next_sample:
        .long   pwm_next + UNCACHED
ring:   .long   pwm_ring + UNCACHED
ring_end:
        .long   pwm_ring + UNCACHED + 2 * 1536
on_blank:
        .long   blank_interrupt
