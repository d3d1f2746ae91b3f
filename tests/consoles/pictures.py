"""The host's pictures, and how an emulator's are held against them."""
import ctypes as c
import struct
import sys
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

WIDTH, HEIGHT = 320, 224
MODELS = {"32x": 1, "megacd": 2}
CHASE, RAISED = 0, 1


class Picture(NamedTuple):
    width: int
    channels: tuple[bytes, ...]  # red, green and blue

    @staticmethod
    def from_pixels(width: int, pixels: bytes) -> "Picture":
        places = (2, 1, 0) if sys.byteorder == "little" else (1, 2, 3)
        return Picture(width, tuple(pixels[place::4] for place in places))

    def colour_count(self) -> int:
        return len(set(zip(*self.channels)))

    def save(self, path: str) -> None:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        pixels = bytes(level for pixel in zip(*self.channels) for level in pixel)
        rows = [b"\0" + pixels[at : at + 3 * self.width] for at in range(0, len(pixels), 3 * self.width)]
        header = struct.pack(">2I5B", self.width, len(rows), 8, 2, 0, 0, 0)
        Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header)
                               + chunk(b"IDAT" + zlib.compress(b"".join(rows))) + chunk(b"IEND"))


class Settings(c.Structure):
    """chicane_picture_t."""

    _fields_ = [*((name, c.c_int32) for name in ("model", "view", "width", "height", "car")),
                ("hides_hud", c.c_bool), ("shows_inputs", c.c_bool), ("reserved", c.c_int64 * 8)]


class Host:
    """Draws a replay's ticks as `chicane render` does, through libchicane."""

    def __init__(self, build: Path, replay: Path, machine: str, view: int = CHASE) -> None:
        self.library = library = c.CDLL(str(build / "lib/libchicane.so"))
        for function in (library.chicane_reader_open, library.chicane_reader_state, library.chicane_renderer_create):
            function.restype = c.c_void_p
        library.chicane_default_picture.restype = Settings
        settings = library.chicane_default_picture()
        settings.model, settings.view, settings.width, settings.height = MODELS[machine], view, WIDTH, HEIGHT
        self.reader = c.c_void_p(library.chicane_reader_open(bytes(replay), None))
        self.renderer = c.c_void_p(library.chicane_renderer_create(c.byref(settings), None))
        assert self.reader and self.renderer, f"the host cannot draw {replay}"

    def draw(self, tick: int) -> Picture:
        pixels = c.create_string_buffer(4 * WIDTH * HEIGHT)
        assert self.library.chicane_reader_seek(self.reader, c.c_int64(tick), None) == 0, f"the replay has no tick {tick}"
        state = c.c_void_p(self.library.chicane_reader_state(self.reader))
        assert self.library.chicane_render(self.renderer, state, pixels, None) == 0
        return Picture.from_pixels(WIDTH, pixels.raw)


class ColourTable:
    """What an emulator shows for each of the host's levels of red, green and blue.

    Emulators differ on the console's analogue levels. So unless the table is exact, a level is learnt from the
    first picture that has it, and must then hold for the whole run.
    """

    MOST_SHIFT = 40  # a Mega Drive's levels are far from even, and some emulators make them so

    def __init__(self, is_exact: bool) -> None:
        self.levels = [bytearray(range(256)) for _ in range(3)]
        self.known = [bytearray(range(256) if is_exact else ()) for _ in range(3)]

    def learn(self, wanted: Picture, shown: Picture) -> None:
        for levels, known, ours, theirs in zip(self.levels, self.known, wanted.channels, shown.channels):
            if ours.translate(None, known):
                for (our, their), _ in Counter(zip(ours, theirs)).most_common():
                    if our not in known:
                        known.append(our)
                        levels[our] = their

    def apply(self, wanted: Picture) -> Picture:
        return Picture(wanted.width, tuple(channel.translate(levels) for channel, levels in zip(wanted.channels, self.levels)))

    def is_faithful(self) -> bool:
        """Whether it keeps the levels apart, in their order, and near to where they were."""
        pairs = [[(level, levels[level]) for level in sorted(known)] for levels, known in zip(self.levels, self.known)]
        return all(abs(our - their) <= self.MOST_SHIFT for channel in pairs for our, their in channel) and all(
            lower[1] < upper[1] for channel in pairs for lower, upper in zip(channel, channel[1:]))


def differences(first: Picture, second: Picture) -> bytes:
    """A byte for each pixel, which is 0 where they agree."""
    bits = 0
    for ours, theirs in zip(first.channels, second.channels):
        bits |= int.from_bytes(ours, "big") ^ int.from_bytes(theirs, "big")
    return bits.to_bytes(len(first.channels[0]), "big")


class Comparison:
    """Holds every video frame against the host. Emulators hand a frame over at different points, so it may be
    of the tick that the ROM says is shown, or of what it said up to LAG frames before; but never go back."""

    LAG = 2
    MOST_SAVED = 5

    def __init__(self, host: Host, is_exact: bool) -> None:
        self.host, self.table = host, ColourTable(is_exact)
        self.said: list[int] = []
        self.drawn: dict[int, Picture] = {}
        self.seen: list[int] = []
        self.frames = 0
        self.faults: list[str] = []

    def add(self, shown_tick: int, shown: Picture) -> None:
        self.said.append(shown_tick)
        recent = self.said[-1 - self.LAG :]
        if len(recent) <= self.LAG or min(recent) < 0:
            return
        assert (shown.width, len(shown.channels[0])) == (WIDTH, WIDTH * HEIGHT), f"the picture is not {WIDTH} by {HEIGHT}"
        self.frames += 1
        self.drawn = {tick: self.drawn.get(tick) or self.host.draw(tick)
                      for tick in sorted(set(recent)) if not self.seen or tick >= self.seen[-1]}
        # Of two pictures that are alike, the one that has yet to be seen.
        ticks = sorted(self.drawn, key=lambda tick: tick in self.seen[-1:])
        tick = next((tick for tick in ticks if self.table.apply(self.drawn[tick]) == shown), None)
        if tick is None:
            tick = max(ticks, key=lambda tick: self.likeness(self.drawn[tick], shown))
        self.table.learn(self.drawn[tick], shown)
        self.note_faults(tick, self.table.apply(self.drawn[tick]), shown)
        if tick not in self.seen[-1:]:
            self.seen.append(tick)

    def likeness(self, wanted: Picture, shown: Picture) -> int:
        return differences(self.table.apply(wanted), shown).count(0)

    def note_faults(self, tick: int, wanted: Picture, shown: Picture) -> None:
        if wanted == shown:
            return
        wrong = differences(wanted, shown)
        row, column = divmod(len(wrong) - len(wrong.lstrip(b"\0")), WIDTH)
        if len(self.faults) < self.MOST_SAVED:
            marks = wrong.translate(b"\0" + b"\xff" * 255)
            Picture(WIDTH, tuple(ours + theirs + marks for ours, theirs in zip(wanted.channels, shown.channels))).save(
                f"wrong-{tick}.png")
        self.faults.append(f"tick {tick} in {len(wrong) - wrong.count(0)} pixels from {column},{row}")

    def check(self) -> None:
        assert not self.faults, (f"{len(self.faults)} of {self.frames} video frames differ: "
                                 f"{'; '.join(self.faults[:self.MOST_SAVED])}. See {Path.cwd()}/wrong-*.png")
        assert self.seen, "no picture was shown"
        missed = sorted({tick for tick in self.said[: -self.LAG] if tick > self.seen[0]} - set(self.seen))
        assert not missed, f"the pictures of these ticks never reached the screen: {missed[:10]}"
        assert self.table.is_faithful(), "the emulator's colours are not the host's"
