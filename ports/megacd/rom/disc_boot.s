| A disc's system area. The BIOS runs its first program on the main 68000 and its second on the sub.
| Between them they load the disc's one file, which is Program RAM's image and then the main 68000's,
| and take the machine over from the BIOS.
        .include "ports/common/rom/header.s"
        .equ    WANTS_WORD_RAM, 0x4348  | what the sub says in its first status word
        .equ    HAS_LOADED, 0x474F
        .equ    SECTOR, 0x800
        .equ    BIOS_BYTES, 0x8000      | of Program RAM, which the BIOS and the loader are using
        .equ    STAMPS, 0x52000         | as in sub.ld
        .equ    WAITING_ROOM, 0x38000   | in Word RAM, for what belongs in place of the BIOS

disc:   .ascii  "SEGADISCSYSTEM  "
        .asciz  "CHICANE    "
        .word   0x100, 1
        .asciz  "CHICANE    "
        .word   0, 0
        .long   0x200, 0x600, 0, 0
        .long   sub - disc, SECTOR, 0, 0
        .org    0x100, ' '
        header  "SEGA MEGA DRIVE", "J"

| Room for the longest of Sega's security blocks, which runs on into what follows it.
        .rept   0x584 / 2
        nop
        .endr

        move    #0x2700, %sr
        lea     0xA12000, %a6
        move.w  #WANTS_WORD_RAM, %d1
        bsr.s   await
        bset    #1, 3(%a6)
        move.w  #HAS_LOADED, %d1
        bsr.s   await
        move.b  #2, 1(%a6)              | reset the sub, and take its bus
1:      btst    #1, 1(%a6)
        beq.s   1b
        move.w  #0, 2(%a6)              | the first bank, unprotected
        lea     0x200000 + WAITING_ROOM, %a0
        lea     0x20000, %a1
        move.w  #BIOS_BYTES / 4 - 1, %d0
1:      move.l  (%a0)+, (%a1)+
        dbra    %d0, 1b
        st      0x20108                 | has_loaded_stamps
        move.b  #0xC2, 3(%a6)           | the last bank, and Word RAM to the sub
        jmp     0x20200

| Until the sub says d1. Its BIOS needs an interrupt about once a video frame.
await:  move.b  #1, (%a6)
        move.w  #12800, %d0
1:      dbra    %d0, 1b
        cmp.w   0x20(%a6), %d1
        bne.s   await
        rts

        .org    2 * SECTOR
        .equ    MEMORY_MODE, 0xFF8003
        .equ    DESTINATION, 0xFF8004
        .equ    STATUS, 0xFF8020
        .equ    WORD_RAM, 0x80000
        .equ    ROMREADN, 0x20
        .equ    CDCSTOP, 0x89
        .equ    CDCSTAT, 0x8A
        .equ    CDCREAD, 0x8B
        .equ    CDCTRN, 0x8C
        .equ    CDCACK, 0x8D

        .macro  bios function
        move.w  #\function, %d0
        jsr     0x5F22
        .endm

sub:    .asciz  "MAIN       "
        .word   0x100, 0
        .long   0, 0, entries - sub, 0
entries:
        .word   return - entries, load - entries, return - entries, return - entries, 0

load:   bclr    #2, MEMORY_MODE         | Word RAM in one piece
        move.w  #WANTS_WORD_RAM, STATUS
1:      btst    #1, MEMORY_MODE
        beq.s   1b
        moveq   #16, %d0                | the volume descriptor, which has the root's record
        bsr.s   read_table
        move.l  WORD_RAM + 156 + 6, %d0
        bsr.s   read_table
        move.l  WORD_RAM + 2 * 34 + 6, %d0 | the file's record follows those of . and ..
        move.l  #0xA0000 / SECTOR, %d1
        bsr.s   seek
        lea     pieces(%pc), %a3
1:      move.l  (%a3)+, %a2
        move.w  (%a3)+, %d2
2:      bsr.s   read_sector
        subq.w  #1, %d2
        bne.s   2b
        tst.l   (%a3)
        bne.s   1b
        bset    #0, MEMORY_MODE
        move.w  #HAS_LOADED, STATUS
1:      bra.s   1b

| Sector d0, into Word RAM.
read_table:
        moveq   #1, %d1
        bsr.s   seek
        lea     WORD_RAM, %a2

| The next sector, to (a2)+.
read_sector:
        bios    CDCSTAT
        bcs.s   read_sector
1:      bios    CDCREAD
        bcs.s   1b
1:      move.l  %a2, %a0
        lea     sector_header(%pc), %a1
        bios    CDCTRN
        bcs.s   1b
        bios    CDCACK
        lea     SECTOR(%a2), %a2
return: rts

| Starts to read d1 sectors from d0.
seek:   lea     request(%pc), %a0
        movem.l %d0-%d1, (%a0)
        move.b  #3, DESTINATION         | the sub reads them itself
        bios    CDCSTOP
        lea     request(%pc), %a0
        bios    ROMREADN
        rts

        .macro  piece to, bytes
        .long   \to
        .word   (\bytes) / SECTOR
        .endm

pieces: piece   WORD_RAM+WAITING_ROOM, BIOS_BYTES
        piece   BIOS_BYTES, STAMPS-BIOS_BYTES
        piece   WORD_RAM, 0x80000-STAMPS
        piece   0x60000, 0x20000
        .long   0
request:
        .long   0, 0
sector_header:
        .long   0
        .org    16 * SECTOR
