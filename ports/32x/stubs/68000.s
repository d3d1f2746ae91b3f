| Stands in for the 32X's 68000 boot ROM in MAME: vectors that lead to the cartridge's jump table.
        .long   0
        .set    target, 0x880200
        .rept   47
        .long   target
        .set    target, target + 6
        .endr
        .org    0x100
