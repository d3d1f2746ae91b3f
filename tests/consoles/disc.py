"""Checks of the Mega-CD's disc image. It boots in MAME under a stand-in for the BIOS, and never under Sega's."""
import struct
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import playback
from emulator import Console, Emulator

BLOCK_AT = 0x200
REGIONS = {"J": (0xA1, 0x156), "U": (0x7A, 0x584), "E": (0x64, 0x56E)}


def made_up_donor(region: str) -> bytes:
    """Its block jumps over itself, as Sega's does in the end. All else would be an illegal instruction."""
    mark, size = REGIONS[region]
    block = struct.pack(">HH7sB", 0x6000, size - 2, b"\xff" * 7, mark)
    return (b"SEGADISCSYSTEM  ".ljust(BLOCK_AT) + block).ljust(0x8000, b"\xff")


def splice(console: Console, donor: bytes) -> "subprocess.CompletedProcess[str]":
    Path("donor.bin").write_bytes(donor)
    command = [console.build / "finish-disc", console.roms / "chicane-disc.iso", Path("disc.iso"), Path("donor.bin")]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def check_splicing(console: Console) -> None:
    """Leaves disc.iso, with a block in it."""
    plain = (console.roms / "chicane-disc.iso").read_bytes()
    for bad_donor, complaint in ((b"", "not a Mega-CD disc"), (bytes(4096), "not a Mega-CD disc"), (plain, "has no security block")):
        result = splice(console, bad_donor)
        assert result.returncode == 2 and complaint in result.stderr and not Path("disc.iso").exists(), result.stderr
    for region, (_, size) in REGIONS.items():
        donor, end = made_up_donor(region), BLOCK_AT + size
        for sector_header in (b"", bytes(16)):
            assert splice(console, sector_header + donor).returncode == 0
            wanted = plain[:0x1F0] + region.encode().ljust(16) + donor[BLOCK_AT:end] + plain[end:]
            assert Path("disc.iso").read_bytes() == wanted, f"region {region} is spliced wrongly"


def assemble_bios(*options: str) -> bytes:
    subprocess.run(["m68k-linux-gnu-as", "-m68000", *options, "-o", "bios.o", Path(__file__).with_name("disc_bios.s")], check=True)
    subprocess.run(["m68k-linux-gnu-ld", "-Ttext=0", "-e", "0", "--oformat=binary", "-o", "bios.bin", "bios.o"], check=True)
    return Path("bios.bin").read_bytes()


def write_stand_in(folder: Path, disc: bytes) -> None:
    main_at, main_bytes, _, _, sub_at, sub_bytes = struct.unpack_from(">6I", disc, 0x30)
    (folder / "mame/segacd").mkdir(parents=True)
    main = assemble_bios("--defsym", "MAIN=1") + disc[main_at : main_at + main_bytes]
    (folder / "mame/segacd/mpr-15045b.bin").write_bytes(main.ljust(128 << 10, b"\0"))
    (folder / "program-ram.bin").write_bytes(assemble_bios() + disc[sub_at : sub_at + sub_bytes])


def check_disc(console: Console, replay: Path, ticks: int) -> Iterator[str]:
    assert console.emulator == "mame", "the stand-in for the BIOS needs MAME"
    check_splicing(console)
    yield "each region's security block is spliced into the disc, from an .iso or a .bin"
    write_stand_in(Path("stand-in"), Path("disc.iso").read_bytes())
    with Emulator(replace(console, roms=Path("stand-in").resolve(), script="disc.lua")) as emulator:
        comparison, _ = playback.watch(emulator, replay, ticks)
    comparison.check()
    yield playback.report_states(console, replay, ticks)
    rate = playback.rates(comparison.said, ticks)[0]
    yield f"the disc boots under a stand-in for the BIOS, and all {len(comparison.seen)} pictures are right, at {rate:.1f} a second"
