# shellcheck shell=bash disable=SC2154
# Builds and runs the scenario in $work, on a Mega Drive.
PATH=$PATH:/usr/games
here=$PWD/tests/cycles

# Usage: build_cartridge NAME [SOURCE | FLAG]...
build_cartridge() {
    # The three -fno flags keep GCC from most word accesses at odd addresses, which a 68000 traps.
    m68k-linux-gnu-gcc -m68000 -std=c11 -O2 -I. -ffreestanding -nostdlib -static -fno-pic \
        -fno-store-merging -fno-expensive-optimizations -fno-tree-vectorize \
        -ffunction-sections -fdata-sections -Wl,--gc-sections,--build-id=none,-z,noexecstack \
        -T "$here/cartridge.ld" -o "$work/$1.elf" \
        ports/megacd/toolchain/runtime.s "$here"/{start.s,cartridge.c} "$work/scenario.c" engine/{math,track,state,race,road}/*.c "${@:2}"
    bash tests/consoles/check-alignment "$work/$1.elf"
    m68k-linux-gnu-objcopy -O binary "$work/$1.elf" "$work/$1.bin"
    truncate -s 1M "$work/$1.bin"
}

# Usage: count NAME MAME-ARGUMENT...
count() {
    env -C "$work" CARTRIDGE="$1" timeout 600 mame "${@:2}" -video none -sound none -nothrottle \
        -skip_gameinfo -noreadconfig -seconds_to_run 290 -autoboot_script "$here/count.lua" \
        2>"$work/mame.log" | tee "$work/report.txt"
    # MAME also exits with 0 when its time runs out.
    grep -q 'last state equals' "$work/report.txt"
}
