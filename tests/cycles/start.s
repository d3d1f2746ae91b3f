| A Mega Drive cartridge's vectors and header.
        .section .vectors, "ax"
        .long   0xFFFFF0, start
        .rept   62
        .long   halt
        .endr
        .ascii  "SEGA MEGA DRIVE "
        .org    0x1F0
        .ascii  "U               "
start:  jsr     cartridge_main
halt:   bra.s   halt
