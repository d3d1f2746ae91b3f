"""Checks of a cartridge's file, which need no emulator."""
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path

from emulator import Console

SECURITY_BLOCK = slice(0x3F0, 0x800)


def check_header(rom: bytes, system: str) -> None:
    words = struct.unpack(f">{len(rom) // 2}H", rom)
    assert rom[0x100:0x110] == system.encode().ljust(16), "the system's name"
    assert rom[0x150:0x180] == b"CHICANE".ljust(48), "the title"
    assert rom[0x1F0:0x200] == b"JUE".ljust(16), "the regions"
    assert words[0x18E // 2] == sum(words[0x100:]) % 65536, "the checksum"
    assert struct.unpack(">4I", rom[0x1A0:0x1B0]) == (0, len(rom) - 1, 0xFF0000, 0xFFFFFF), "the addresses"


def splice(console: Console, donor: bytes) -> "subprocess.CompletedProcess[str]":
    Path("donor.32x").write_bytes(donor)
    command = [console.build / "finish-cartridge", console.roms / "chicane.32x", Path("spliced.32x"), Path("donor.32x")]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def check_splicing(console: Console, rom: bytes) -> None:
    donor = b"D" * 0x512 + b"MARS" + b"D" * 4096
    swapped = bytes(donor[at ^ 1] for at in range(len(donor)))
    for bad_donor, complaint in ((swapped, "swapped in pairs"), (rom, "has no security block")):
        result = splice(console, bad_donor)
        assert result.returncode == 2 and complaint in result.stderr, f"it did not say '{complaint}'"
        assert not Path("spliced.32x").exists(), "a refusal left a file"
    assert splice(console, donor).returncode == 0, "it refused a donor"
    spliced = Path("spliced.32x").read_bytes()
    check_header(spliced, "SEGA 32X")
    assert spliced[SECURITY_BLOCK] == donor[SECURITY_BLOCK], "the block is not the donor's"
    assert spliced[SECURITY_BLOCK.stop :] == rom[SECURITY_BLOCK.stop :], "the game has changed"


def check_cartridge(console: Console) -> Iterator[str]:
    if console.machine == "32x":
        rom = (console.roms / "chicane.32x").read_bytes()
        check_header(rom, "SEGA 32X")
        check_splicing(console, rom)
        yield "the cartridge's header and checksum are right, with a security block spliced in or without"
    else:
        rom = (console.roms / "chicane-megacd.gen").read_bytes()
        check_header(rom, "SEGA MEGA DRIVE")
        assert (console.roms / "program-ram.bin").read_bytes() in rom, "it lacks the sub 68000's program"
        yield "the cartridge's header and checksum are right"
