"""Measures of an emulator's recording."""
import cmath
import math
import statistics
from collections.abc import Sequence


def has_note(samples: Sequence[int], sample_rate: float, hertz: float) -> bool:
    """Whether some tenth of a second has that pitch, well above the semitones beside it."""
    window = round(sample_rate / 10)
    # Hann's, without which a steady offset would be heard at every pitch.
    weights = [1 - math.cos(2 * math.pi * i / window) for i in range(window)]

    def strength(start: int, pitch: float) -> float:
        turn = -2j * cmath.pi * pitch / sample_rate
        return abs(sum(samples[start + i] * weights[i] * cmath.exp(turn * i) for i in range(window))) / window

    start = max(range(0, len(samples) - window, window), key=lambda at: strength(at, hertz))
    return strength(start, hertz) > max(200, 4 * max(strength(start, hertz * ratio) for ratio in (0.94, 1.06)))


def loudness(samples: Sequence[int]) -> float:
    return statistics.pstdev(samples)
