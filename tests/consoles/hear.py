"""Checks that MAME's recording of a race's start has the lights' 440 Hz, and then the green's 880."""
import array
import cmath
import sys
from pathlib import Path

RATE, WINDOW = 48000, 4800
# MAME is stopped before it fills in the header, so this goes by its defaults: 16 bits, in stereo.
data = Path(sys.argv[1]).read_bytes()[44:]
left = array.array("h", data[: len(data) // 4 * 4])[::2]


def strength(start: int, hertz: float) -> float:
    turn = -2j * cmath.pi * hertz / RATE
    return abs(sum(left[start + i] * cmath.exp(turn * i) for i in range(WINDOW))) / WINDOW


for hertz in (440, 880):
    start = max(range(0, len(left) - WINDOW, WINDOW), key=lambda at: strength(at, hertz))
    neighbours = max(strength(start, hertz * ratio) for ratio in (0.94, 1.06))
    assert strength(start, hertz) > max(200, 4 * neighbours), f"no note at {hertz} Hz"
