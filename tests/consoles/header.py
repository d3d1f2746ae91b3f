"""Checks a cartridge's header. Usage: header.py CARTRIDGE SYSTEM [FILE-THAT-IT-CARRIES]"""
import struct
import sys
from pathlib import Path

rom = Path(sys.argv[1]).read_bytes()
words = struct.unpack(f">{len(rom) // 2}H", rom)
assert rom[0x100:0x110] == sys.argv[2].encode().ljust(16), "the system's name"
assert rom[0x150:0x180] == b"CHICANE".ljust(48), "the title"
assert rom[0x1F0:0x200] == b"JUE".ljust(16), "the regions"
assert words[0x18E // 2] == sum(words[0x100:]) % 65536, "the checksum"
assert struct.unpack(">4I", rom[0x1A0:0x1B0]) == (0, len(rom) - 1, 0xFF0000, 0xFFFFFF), "the addresses"
assert all(Path(name).read_bytes() in rom for name in sys.argv[3:]), "what it carries"
