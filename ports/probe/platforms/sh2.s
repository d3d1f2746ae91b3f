! Linux system calls for a big-endian SH-2 program, which qemu-sh4eb can run.
        .text
        .global _start, platform_read, platform_write
        .equ    EXIT, 1
        .equ    READ, 3
        .equ    WRITE, 4

_start: mov.l   main, r0
        jsr     @r0
        nop
        mov     r0, r4
        bra     call
        mov     #EXIT, r3

platform_read:
        mov     r5, r6
        mov     r4, r5
        mov     #0, r4
        bra     call
        mov     #READ, r3

platform_write:
        mov     #WRITE, r3
call:   trapa   #0x13
        rts
        nop

        .align  2
main:   .long   probe_main
