| The main 68000's header and interrupts. C keeps off a4, the VDP's ports, and a5, the next line's
| entry in the raster, so that the line interrupt need save nothing.
        .include "ports/common/rom/header.s"
        .equ    CONTROL, 4
        .equ    LINE_VECTOR, 0xA12006
        .equ    LINE_HANDLER, 0xFFFF0040 | between the telemetry block and the variables
        .equ    WRITE_SCROLLS, 0x40000010

        .section .vectors, "ax"
        .long   0xFFFFFE, start
        .rept   26
        .long   halt
        .endr
        .long   LINE_HANDLER, halt, blank
        .rept   33
        .long   halt
        .endr
        header  "SEGA MEGA DRIVE", "JC"

start:  move    #0x2700, %sr
        unlock_vdp
        lea     0xFF0000, %a0
        move.w  #0x3FFF, %d0
1:      clr.l   (%a0)+
        dbra    %d0, 1b
        lea     line(%pc), %a0          | in place of a BIOS, that vector can lead only to RAM
        lea     LINE_HANDLER, %a1
        moveq   #(line_end - line) / 2 - 1, %d0
1:      move.w  (%a0)+, (%a1)+
        dbra    %d0, 1b
        move.w  #LINE_HANDLER & 0xFFFF, LINE_VECTOR
        lea     vdp_ports, %a4
        jsr     main_main
halt:   bra.s   halt

line:   move.l  (%a5)+, (%a4)           | both planes' scrolls
        move.w  (%a5)+, CONTROL(%a4)    | the backdrop
        move.l  #WRITE_SCROLLS, CONTROL(%a4)
        rte
line_end:

| The race's tick runs on from here with interrupts allowed, since it outlasts the blank.
blank:  movem.l %d0-%d1/%a0-%a1, -(%sp)
        jsr     uploader_use_blank
        move.l  %d0, %a5
        move.l  #WRITE_SCROLLS, CONTROL(%a4)
        move.l  (%a5)+, (%a4)
        move.w  (%a5)+, CONTROL(%a4)
        move.l  #WRITE_SCROLLS, CONTROL(%a4)
        move    #0x2000, %sr
        moveq   #0, %d0
        read_pad
        move.l  %d0, -(%sp)
        jsr     main_tick
        addq.l  #4, %sp
        movem.l (%sp)+, %d0-%d1/%a0-%a1
        rte
