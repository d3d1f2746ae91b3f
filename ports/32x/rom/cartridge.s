| The start of the cartridge, and all that the 68000 does: it starts the SH-2s, and sends them the pad.
        .include "ports/common/rom/header.s"
        .equ    WINDOW, 0x880000        | where the cartridge is once the 32X is on
        .equ    ADAPTER, 0xA15100
        .equ    COMM, 0xA15120
        .equ    VDP_DATA, 0xC00000
        .equ    VDP_CONTROL, 0xC00004
        .equ    PSG, 0xC00011
        .equ    RAM, 0xFF0000

        .text
origin: .long   0xFFFFF0
        .fill   63, 4, 0x3F0
        header  "SEGA 32X", "J"

| With the 32X on, each of the 68000's vectors leads here.
        .org    0x200
        jmp     WINDOW + main - origin
        .rept   46
        jmp     WINDOW + halt - origin
        .endr

| The SH-2s' boot ROMs copy this much into SDRAM, and start there.
        .org    0x3C0
        padded  "CHICANE", 16
        .long   0, sdram_source, 0, sdram_bytes
        .long   master_start, slave_start, vectors, vectors

| Sega's security block belongs here, and a stock 32X insists on it. This only turns the 32X on.
        .org    0x3F0
        move    #0x2700, %sr
        unlock_vdp
        lea     switch(%pc), %a0
        lea     RAM, %a1
        moveq   #(switch_end - switch) / 2 - 1, %d0
1:      move.w  (%a0)+, (%a1)+
        dbra    %d0, 1b
        jmp     RAM
switch: move.b  #1, ADAPTER + 1         | the cartridge moves, so this runs from RAM
        clr.l   COMM
        clr.l   COMM + 4
        move.b  #3, ADAPTER + 1         | lets the SH-2s go, and leaves the carry clear
        jmp     WINDOW + entry - origin
switch_end:

        .org    0x800
entry:  bcs     halt                    | Sega's block sets the carry if it fails

| The reset button leads here too. The SH-2s then send their words again, as their boot ROMs did.
main:   move    #0x2700, %sr
        .irp    channel, 0, 1, 2, 3     | the PSG comes on at full volume
        move.b  #0x9F + 0x20 * \channel, PSG
        .endr
        lea     VDP_CONTROL, %a1
        tst.w   (%a1)                   | drops half a command, if a reset left one
        move.w  #0x8004, (%a1)
        move.w  #0x8104, (%a1)          | blank, so that only the 32X's picture shows
        move.w  #0x8700, (%a1)
        move.w  #0x8C81, (%a1)          | 320 pixels wide, as the 32X needs
        move.w  #0x8F02, (%a1)
        move.l  #0xC0000000, (%a1)
        move.w  #0, VDP_DATA
        move.l  #0x40000000, (%a1)
        move.w  #0x7FFF, %d0
1:      move.w  #0, VDP_DATA
        dbra    %d0, 1b
        move.w  #0x8144, (%a1)
1:      cmpi.l  #0x4D5F4F4B, COMM       | M_OK
        bne.s   1b
1:      cmpi.l  #0x535F4F4B, COMM + 4   | S_OK
        bne.s   1b
        move.b  #0x80, ADAPTER          | the SH-2s have the frame buffer
        clr.l   COMM + 8                | the pad
        clr.l   COMM + 12               | the slave's word to the master, that it has started
        clr.l   COMM
        clr.l   COMM + 4
        lea     poll(%pc), %a0          | from RAM, it leaves the cartridge's bus to them
        lea     RAM, %a2
        moveq   #(poll_end - poll) / 2 - 1, %d0
1:      move.w  (%a0)+, (%a2)+
        dbra    %d0, 1b
        jmp     RAM
halt:   bra.s   halt

| Once a frame, shortly before the vertical blank in which the race takes its step.
poll:   cmpi.b  #216, 4(%a1)            | the line counter
        bne.s   poll
        read_pad
        move.w  %d0, COMM + 8
1:      cmpi.b  #216, 4(%a1)
        beq.s   1b
        bra.s   poll
poll_end:
