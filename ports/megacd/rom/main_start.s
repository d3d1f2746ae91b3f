| The main 68000's header and interrupts. C keeps off a4, the VDP's ports, and a5, the next entry in
| the raster, so that the line interrupt need save nothing.
        .include "ports/common/rom/header.s"
        .equ    CONTROL, 4
        .equ    PSG, 0x11
        .equ    BLANK_JUMP, 0xFFFD06    | where a BIOS's vector leads
        .equ    WRITE_SCROLLS, 0x40000010
        .equ    NO_GAP, 0x8A00          | between line interrupts

        .section .vectors, "ax"
        .long   stack, start
        .rept   26
        .long   halt
        .endr
        .long   line_interrupt, halt, blank
        .rept   33
        .long   halt
        .endr
        header  "SEGA MEGA DRIVE", "JC"

| At 0x200, where a disc's loader jumps.
start:  move    #0x2700, %sr
        lea     stack, %sp
        unlock_vdp
        lea     vdp_ports, %a4
1:      btst    #1, CONTROL + 1(%a4)    | a reset can come in the middle of a DMA, or of a command
        bne.s   1b
        .irp    channel, 0x9F, 0xBF, 0xDF, 0xFF
        move.b  #\channel, PSG(%a4)     | it starts at full volume
        .endr
        lea     0xFF0000, %a0
        moveq   #0, %d1
        move.w  #(0xF900 / 16) - 1, %d0 | up to the best times
1:      .rept   4
        move.l  %d1, (%a0)+
        .endr
        dbra    %d0, 1b
        lea     resident_image, %a0
        lea     resident_start, %a1
1:      move.l  (%a0)+, (%a1)+
        cmp.l   #resident_end, %a1
        bne.s   1b
        move.w  #0x4EF9, BLANK_JUMP
        move.l  #blank, BLANK_JUMP + 2
        jsr     main_main
halt:   bra.s   halt

        .section .resident, "ax"
        .global boot_medium, line_interrupt
boot_medium:
        .word   medium

| It sets up the line after its own. Emulators apply a change of backdrop to the whole of a line if
| it comes within 123 cycles of the start, so that waits until it is sure to be later.
line_interrupt:
        move    #0x2700, %sr
        move.w  (%a5)+, CONTROL(%a4)    | the gap between the next two interrupts
        move.l  #WRITE_SCROLLS, CONTROL(%a4)
        move.l  (%a5)+, (%a4)
        nop
        move.w  (%a5)+, CONTROL(%a4)
        rte

| dma_queue.h allows for the cycles here, up to the end of the loop. The race's tick runs on with
| interrupts allowed, since it outlasts the blank.
blank:  movem.l %d0-%d1/%a0-%a1, -(%sp)
        move.l  uploader_due, %a0
        move.l  (%a0)+, %d0
        move.l  (%a0), %a0
        lea     CONTROL(%a4), %a1
        move.w  #NO_GAP, (%a1)
        move.w  %d0, %d1
        bra.s   2f
1:      move.l  (%a0)+, (%a1)
        move.l  (%a0)+, (%a1)
        move.l  (%a0)+, (%a1)
        move.w  (%a0)+, (%a1)           | the write that starts a DMA must be a word, and from RAM
        move.l  (%a0)+, (%a1)
        move.w  (%a0)+, (%a4)
2:      dbra    %d1, 1b
        move.l  %d0, -(%sp)
        jsr     uploader_end_blank
        move.l  %d0, %a5
        move.l  #WRITE_SCROLLS, CONTROL(%a4)
        addq.l  #2, %a5
        move.l  (%a5)+, (%a4)
        move.w  (%a5)+, CONTROL(%a4)
        move    #0x2000, %sr
        moveq   #0, %d0
        read_pad
        move.l  %d0, (%sp)
        jsr     main_frame
        addq.l  #4, %sp
        movem.l (%sp)+, %d0-%d1/%a0-%a1
        rte
