"""A console in MAME or in a libretro core, run a video frame at a time. Its files go in the current folder.

remote.lua and libretro.c each begin with a line of the video frames and the sound's samples in a second.
Then they answer these lines, until there are no more:

    run PAD                 one video frame, with those buttons down
    reset                   press the reset button
    read ADDRESS BYTES      replies with that memory, as the telemetry block's processor sees it
    write ADDRESS NUMBER    32 bits
    picture                 replies with a line of the width and height, and then a 0xRRGGBB for each pixel
"""
import array
import contextlib
import os
import shutil
import signal
import struct
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pictures import Picture

ROOT = Path(__file__).resolve().parents[2]
UP, DOWN, LEFT, RIGHT, B, C, A, START = (1 << bit for bit in range(8))
TITLE, PLAYBACK, RACE, MENU, RESULTS = range(5)
BLOCKS = {"32x": 0x0603FFC0, "megacd": 0xFF0000}
HOLD_TICK_OFFSET = 40


class Telemetry(NamedTuple):
    """As in chicane-rom(5)."""

    magic: bytes
    version: int
    car_count: int
    inputs: int
    field_count: int
    fields: int
    activity: int
    seed: int
    shown_tick: int
    hold_tick: int
    tick: int
    mode: int
    stage: int
    car: int
    gears: int


TELEMETRY = struct.Struct(">8s6I8i")


@dataclass
class Console:
    machine: str
    emulator: str  # "mame", or a core's path
    roms: Path
    build: Path
    is_pal: bool
    has_drive: bool = True
    script: str = "remote.lua"  # for MAME


def write_silent_disc() -> None:
    Path("silence.bin").write_bytes(bytes(2352 * 75 * 4))
    Path("game.cue").write_text('FILE "silence.bin" BINARY\n  TRACK 01 AUDIO\n    INDEX 01 00:00:00\n')


def core_command(console: Console) -> list[str]:
    content = "game.32x" if console.machine == "32x" else "game.gen"
    shutil.copy(console.roms / ("chicane.32x" if console.machine == "32x" else "chicane-megacd.gen"), content)
    bios = Path("bios_CD_E.bin" if console.is_pal else "bios_CD_U.bin")
    bios.unlink(missing_ok=True)
    if console.machine == "megacd" and console.has_drive:
        # PicoDrive attaches a Mega-CD for a disc that has a cartridge beside it. Genesis Plus GX does
        # for the cartridge's header, if it finds a BIOS, which is never run.
        if "picodrive" in Path(console.emulator).name:
            write_silent_disc()
            content = "game.cue"
        else:
            bios.write_bytes(bytes(128 << 10))
    regions = ("Europe", "pal") if console.is_pal else ("US", "ntsc-u")
    return [str(console.build / "tests/libretro"), console.emulator, f"./{content}",
            f"picodrive_region={regions[0]}", f"genesis_plus_gx_region_detect={regions[1]}"]


def mame_command(console: Console) -> list[str]:
    machine = [str(ROOT / "ports/common/mame/run"), console.machine + ("-pal" if console.is_pal else ""), str(console.roms)]
    if not console.has_drive:
        machine = [shutil.which("mame") or "/usr/games/mame", "megadriv" if console.is_pal else "genesis",
                   "-cart", str(console.roms / "chicane-megacd.gen"), "-skip_gameinfo", "-autoboot_delay", "0"]
    return [*machine, "-video", "none", "-sound", "none", "-nothrottle", "-noreadconfig", "-wavwrite", "sound.raw",
            # Without a short enough limit, MAME would wait for a key at its warning about our boot ROMs.
            "-seconds_to_run", "299", "-autoboot_script", str(ROOT / "tests/consoles" / console.script)]


class Emulator:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.is_mame = console.emulator == "mame"
        self.frames = 0
        self.pad = 0
        (theirs_in, ours_out), (ours_in, theirs_out) = os.pipe(), os.pipe()
        with open("emulator.log", "wb") as log:
            if self.is_mame:
                pipes = {"REQUESTS": f"/dev/fd/{theirs_in}", "REPLIES": f"/dev/fd/{theirs_out}"}
                self.process = subprocess.Popen(mame_command(console), stdout=log, stderr=log, env=os.environ | pipes,
                                                pass_fds=(theirs_in, theirs_out), start_new_session=True)
            else:
                self.process = subprocess.Popen(core_command(console), stdin=theirs_in, stdout=theirs_out, stderr=log,
                                                start_new_session=True)
        os.close(theirs_in)
        os.close(theirs_out)
        self.requests, self.replies = open(ours_out, "w"), open(ours_in, "rb")
        self.hertz, self.sample_rate = self.reply_numbers()
        assert round(self.hertz) == (50 if console.is_pal else 60), f"the emulator runs at {self.hertz} Hz"

    def __enter__(self) -> "Emulator":
        return self

    def __exit__(self, *_: object) -> None:
        with self.replies, contextlib.suppress(BrokenPipeError):
            self.requests.close()
        try:
            self.process.wait(timeout=60)
        except subprocess.TimeoutExpired:
            os.killpg(self.process.pid, signal.SIGKILL)
            raise AssertionError("the emulator would not stop") from None

    def reply_numbers(self) -> list[float]:
        self.requests.flush()
        line = self.replies.readline()
        assert line, f"the emulator stopped: {Path('emulator.log').read_text()[-500:]}"
        return [float(word) for word in line.split()]

    def read(self, address: int, size: int) -> bytes:
        address &= 0x0FFFFFFF if self.console.machine == "32x" else 0xFFFFFF
        print("read", address, size, file=self.requests, flush=True)
        data = self.replies.read(size)
        assert len(data) == size, f"the emulator stopped: {Path('emulator.log').read_text()[-500:]}"
        return data

    def run(self, frames: int = 1) -> None:
        self.requests.write(f"run {self.pad}\n" * frames)
        self.frames += frames

    def press(self, buttons: int, frames: int = 3) -> None:
        self.pad |= buttons
        self.run(frames)
        self.pad &= ~buttons
        self.run(3)

    def reset(self) -> None:
        print("reset", file=self.requests)

    def telemetry(self) -> Telemetry:
        return Telemetry(*TELEMETRY.unpack(self.read(BLOCKS[self.console.machine], TELEMETRY.size)))

    def hold_at(self, tick: int) -> None:
        print("write", BLOCKS[self.console.machine] + HOLD_TICK_OFFSET, tick & 0xFFFFFFFF, file=self.requests)

    def run_until(self, what: str, seconds: float, condition: Callable[[Telemetry], bool]) -> Telemetry:
        for _ in range(round(seconds * self.hertz)):
            block = self.telemetry()
            if block.magic == b"CHICTELE" and condition(block):
                return block
            self.run()
        raise AssertionError(f"gave up waiting for {what}")

    def field_addresses(self) -> dict[int, int]:
        """Of the state's fields, by their ids."""
        block = self.run_until("the telemetry block", 20, lambda block: block.field_count > 0)
        return {row[0]: row[1] for row in struct.iter_unpack(">2I", self.read(block.fields, 8 * block.field_count))}

    def picture(self) -> Picture:
        print("picture", file=self.requests)
        width, height = map(int, self.reply_numbers())
        return Picture.from_pixels(width, self.replies.read(4 * width * height))

    def sound(self) -> "array.array[int]":
        """The left channel, once the emulator has stopped. MAME's file has a header of 44 bytes."""
        data = Path("sound.raw").read_bytes()[44 if self.is_mame else 0 :]
        return array.array("h", data[: len(data) // 4 * 4])[::2]
