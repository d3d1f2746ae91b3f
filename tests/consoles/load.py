"""Holds the 32X model's `load` against the time that the ROM took over each picture. A rate alone would hide
an error, since nearly every picture is done early and waits."""
import csv
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from emulator import Console, Emulator
from playback import chicane, start_playback

SAMPLES_PER_FRAME = {False: 384_017 / 1046, True: 458_769 / 1036}  # by is_pal; see ports/32x/rom/pwm.c
MOST_BIAS = 0.05
LARGE_ERROR = 0.10
MOST_LARGE_ERRORS = 0.02


def address_of(console: Console, symbol: str) -> int:
    listing = subprocess.run(["sh-elf-nm", console.roms / "work/sh2.elf"], capture_output=True, text=True, check=True)
    return next(int(line.split()[0], 16) for line in listing.stdout.splitlines() if line.endswith(f" {symbol}"))


def measure_loads(console: Console, ticks: int) -> dict[int, float]:
    """In video frames, by the picture's tick."""
    address = address_of(console, "picture_samples")
    loads: dict[int, float] = {}
    with Emulator(console) as emulator:
        start_playback(emulator)
        for _ in range(ticks * round(emulator.hertz) // 60):
            emulator.run()
            tick = emulator.telemetry().shown_tick
            if tick > 0 and tick not in loads:
                loads[tick] = int.from_bytes(emulator.read(address, 4), "big") / SAMPLES_PER_FRAME[console.is_pal]
    return loads


def check_load(console: Console, replay: Path, ticks: int) -> Iterator[str]:
    budget = chicane(console, "render", replay, "--model", "32x", "--every-tick", "--budget", "--to", f"t{ticks}",
                     *(["--pal"] if console.is_pal else []))
    model = {int(row["tick"]): float(row["load"]) for row in csv.DictReader(budget.splitlines())}
    errors = [model[tick] / load - 1 for tick, load in measure_loads(console, ticks).items() if tick in model]
    assert len(errors) > ticks / 4, f"only {len(errors)} pictures were shown"
    bias = statistics.fmean(errors)
    large = sum(abs(error) > LARGE_ERROR for error in errors) / len(errors)
    report = f"the model's load is out by {bias:+.1%} over {len(errors)} pictures, and by over {LARGE_ERROR:.0%} for {large:.1%} of them"
    assert abs(bias) <= MOST_BIAS and large <= MOST_LARGE_ERRORS, report
    yield report
