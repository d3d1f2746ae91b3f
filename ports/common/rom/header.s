| What both 68000 programs that a console starts have in common.

| header SYSTEM, DEVICES: the 256 bytes from 0x100. The build fills in the size and checksum.
        .macro  padded text, width
1:      .ascii  "\text"
        .fill   \width - (. - 1b), 1, ' '
        .endm

        .macro  header system, devices
        .org    0x100
        padded  "\system", 16
        padded  "CHICANE", 16
        padded  "CHICANE", 48
        padded  "CHICANE", 48
        padded  "GM 00000000-00", 14
        .word   0
        padded  "\devices", 16
        .long   0, 0, 0xFF0000, 0xFFFFFF
        padded  "", 64
        padded  "JUE", 16
        .endm

| A later Mega Drive locks its VDP until it is given this word.
        .macro  unlock_vdp
        moveq   #15, %d0
        and.b   0xA10001, %d0
        beq.s   1f
        move.l  #0x53454741, 0xA14000
1:
        .endm

| Reads the first pad into d0, as the bits of pad.h. It uses d1 and a0.
        .macro  read_pad
        lea     0xA10003, %a0
        move.b  #0x40, 6(%a0)
        move.b  #0x40, (%a0)
        moveq   #0x3F, %d0              | these also give the pad time to answer
        moveq   #0x30, %d1
        and.b   (%a0), %d0
        move.b  #0, (%a0)
        nop
        nop
        and.b   (%a0), %d1
        move.b  #0x40, (%a0)
        lsl.b   #2, %d1
        or.b    %d1, %d0
        not.b   %d0
        .endm
